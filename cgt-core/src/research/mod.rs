//! The research layer.
