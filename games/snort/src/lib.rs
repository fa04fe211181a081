//! Snort.
