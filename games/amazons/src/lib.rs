//! Amazons.
