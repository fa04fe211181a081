//! The registry layer.
