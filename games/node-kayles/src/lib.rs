//! Node Kayles.
