//! Konane.
