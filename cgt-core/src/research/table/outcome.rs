//! Who wins a row, by its exact value or by search, whichever is quicker.

use std::time::Duration;

use crate::registry::Position;
use crate::research::clock::Clock;
use crate::winner::Search;
use crate::{Error, ErrorKind, Limits, Outcome, Result, Solver};

/// The first turn of a method.
const FIRST_TURN: Duration = Duration::from_millis(20);
/// How much longer the turns of the method that settled the last row are.
const FAVOUR: u32 = 4;

/// Nothing tells beforehand which method is quicker, so they take turns that double in length. Both
/// keep their tables, so little of a turn is lost.
pub(super) struct Race<'s> {
    solver: &'s Solver<'s>,
    search: Search<'s, 's>,
    favours_search: bool,
}

impl<'s> Race<'s> {
    pub(super) fn new(solver: &'s Solver<'s>) -> Self {
        Self {
            solver,
            search: Search::new(solver),
            favours_search: false,
        }
    }

    pub(super) fn outcome(&mut self, position: &Position, limits: &Limits) -> Result<Outcome> {
        let (store, clock) = (self.solver.store(), Clock::start(limits));
        // A value that will never fit must leave room for the search.
        let memory_for_value = store.max_memory() / 2;
        let mut value_may_fit = true;
        let mut turn = FIRST_TURN;
        loop {
            for (by_search, share) in [(self.favours_search, FAVOUR), (!self.favours_search, 1)] {
                let limits = clock.limits_for(turn * share);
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
                        self.favours_search = by_search;
                        return outcome;
                    }
                    Err(ErrorKind::TimeLimit) => clock.timed_out().map_or(Ok(()), Err)?,
                    Err(ErrorKind::SizeLimit | ErrorKind::MemoryLimit) if !by_search => {
                        value_may_fit = false
                    }
                    Err(_) => return outcome,
                }
            }
            turn *= 2;
        }
    }
}
