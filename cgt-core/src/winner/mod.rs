//! The winner layer.
