//! What a long job may use.

use crate::machine::threads;
use crate::{Limits, Method};

/// The limits, threads and shortcuts of a table or a search.
///
/// These jobs take settings, not a solver, because they replace their store whenever it is full.
#[derive(Clone, Debug)]
pub struct Settings {
    pub(super) limits: Limits,
    pub(super) threads: usize,
    pub(super) shortcuts: bool,
    pub(super) method: Method,
}

impl Settings {
    /// The default limits, all cores and all shortcuts.
    pub fn new() -> Self {
        Self {
            limits: Limits::new(),
            threads: threads::cores(),
            shortcuts: true,
            method: Method::Auto,
        }
    }

    /// Sets the limits. A time limit applies to a whole search, but to each row of a table.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Sets the number of threads, which never changes a result.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Says whether positions are solved with the game's shortcuts, or by its rules alone.
    #[must_use]
    pub fn shortcuts(mut self, shortcuts: bool) -> Self {
        self.shortcuts = shortcuts;
        self
    }

    /// As [`Solver::method`](crate::Solver::method).
    #[must_use]
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}
