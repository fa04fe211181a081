//! Canonical forms: their store, and the algebra on them.
//!
//! Everything here is written for Left alone. Right's options in `G` are the negatives of Left's
//! options in `-G`, and a value shares one record with its negative.

mod arena;
mod bounds;
mod canonical;
mod closed_form;
mod compare;
mod contents;
mod dag;
mod domination;
mod engine;
mod handle;
mod id;
mod intern;
mod measures;
mod memo;
mod ordinal;
mod owned;
mod remote_star;
mod stats;
mod store;
mod structure;
mod sum;
mod tables;

pub(crate) use contents::Contents;
pub use dag::Dag;
pub(crate) use engine::{Engine, StopAt};
pub use handle::Value;
pub(crate) use id::Id;
pub use owned::OwnedValue;
pub use stats::Stats;
pub use store::Store;
pub(crate) use tables::{Bytes, KeyTable, Shared, View};
