//! Domineering.
