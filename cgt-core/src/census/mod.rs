//! The census layer.
