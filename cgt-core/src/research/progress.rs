//! How far a search has come.

use serde::{Deserialize, Serialize};

/// How far a search has come. A resumed search counts its earlier runs too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub(super) done: u64,
    pub(super) steps: u64,
    pub(super) examined: u64,
    pub(super) matched: u64,
    /// Whether the last hit has been written.
    pub(super) finished: bool,
}

impl Progress {
    /// The steps that are done. A step is one filling, which a symmetry may make needless.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The steps of the whole search, or 0 while they are being counted.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The positions that have been solved.
    pub fn examined(&self) -> u64 {
        self.examined
    }

    /// The positions that have passed the filter, before any choice of top or distinct hits.
    pub fn matched(&self) -> u64 {
        self.matched
    }
}
