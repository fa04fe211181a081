//! Who wins a row, by its exact value or by search, whichever is quicker.

use std::time::Duration;

use crate::registry::Position;
use crate::research::clock::Clock;
use crate::winner::Search;
use crate::{Error, ErrorKind, Limits, Outcome, Result, Solver};

/// The first time slice of a method.
const FIRST_SLICE: Duration = Duration::from_millis(20);
/// How much longer the slices of the method that settled the last row are.
const PREFERRED_SHARE: u32 = 4;

/// A portfolio of the two methods. Nothing tells beforehand which is quicker, so they get time slices
/// that double in length. Both keep their tables, so little of a slice is lost.
pub(super) struct Portfolio<'s> {
    solver: &'s Solver<'s>,
    search: Search<'s, 's>,
    prefers_search: bool,
}

impl<'s> Portfolio<'s> {
    pub(super) fn new(solver: &'s Solver<'s>) -> Self {
        Self {
            solver,
            search: Search::new(solver),
            prefers_search: false,
        }
    }

    pub(super) fn solver(&self) -> &'s Solver<'s> {
        self.solver
    }

    pub(super) fn outcome(&mut self, position: &Position, limits: &Limits) -> Result<Outcome> {
        let (store, clock) = (self.solver.store(), Clock::start(limits));
        // A value that will never fit must leave room for the search.
        let memory_for_value = store.max_memory() / 2;
        let mut value_may_fit = true;
        let mut slice = FIRST_SLICE;
        loop {
            for (by_search, share) in [
                (self.prefers_search, PREFERRED_SHARE),
                (!self.prefers_search, 1),
            ] {
                let limits = clock.limits_for(slice * share);
                let outcome = if by_search {
                    store.set_limits(limits);
                    self.search.outcome(&[position.searchable()])
                } else if value_may_fit {
                    store.set_limits(limits.max_memory(memory_for_value));
                    position
                        .value(self.solver)
                        .and_then(|value| value.outcome())
                } else {
                    continue;
                };
                match outcome.as_ref().map_err(Error::kind) {
                    Ok(_) => {
                        self.prefers_search = by_search;
                        return outcome;
                    }
                    Err(ErrorKind::TimeLimit) => clock.timed_out().map_or(Ok(()), Err)?,
                    Err(ErrorKind::SizeLimit | ErrorKind::MemoryLimit) if !by_search => {
                        value_may_fit = false
                    }
                    Err(_) => return outcome,
                }
            }
            slice *= 2;
        }
    }
}
