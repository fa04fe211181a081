//! Limits that are hard to keep.
