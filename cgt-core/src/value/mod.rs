//! Canonical forms: their store, and the algebra on them.
//!
//! Everything here is written for Left alone. Right's options in `G` are the negatives of Left's
//! options in `-G`, and a value shares one record with its negative.

mod arena;
mod bounds;
mod canonical;
mod closed_form;
mod compare;
mod dag;
mod domination;
mod engine;
mod handle;
mod id;
mod intern;
mod measures;
mod memo;
mod ordinal;
mod remote_star;
mod stats;
mod store;
mod structure;
mod sum;
mod tables;

pub use dag::Dag;
pub(crate) use engine::{Engine, Leash};
pub use handle::Value;
pub(crate) use id::Id;
pub use stats::Stats;
pub use store::Store;
pub(crate) use tables::{KeyTable, Shared, View};
