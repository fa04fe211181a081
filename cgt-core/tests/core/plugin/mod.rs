//! The registry and the conformance kit, as the author of a game meets them.

mod col;
mod kit;
mod registry;
