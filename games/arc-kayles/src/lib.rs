//! Arc Kayles.
