//! The reduction layer.
