//! Col.
