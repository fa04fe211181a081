//! All that the core asks of the machine: clock, memory, pages, processor, stack, threads,
//! vector instructions and replacing a file.
//!
//! No other module depends on the target. Where a system lacks something, as WebAssembly lacks
//! nearly all of it, there is a fallback that gives the same answers.

pub(crate) mod file;
pub(crate) mod memory;
mod pages;
pub(crate) mod processor;
mod stack;
pub(crate) mod threads;
pub(crate) mod vectors;

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

pub(crate) use pages::{Zeroable, Zeroed};
pub(crate) use stack::with_stack;
pub use stack::with_stack_for_script;
/// The standard clock panics in a browser.
#[cfg(target_family = "wasm")]
pub(crate) use web_time::Instant;
