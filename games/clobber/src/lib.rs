//! Clobber.
