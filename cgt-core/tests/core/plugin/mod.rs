//! The registry and the conformance kit, as the author of a game meets them.

pub(crate) mod col;
mod foreign;
mod kit;
mod measures;
mod registry;
mod run_time;
