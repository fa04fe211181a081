//! The expression layer.
