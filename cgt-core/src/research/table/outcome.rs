//! Who wins a row, by its exact value or by search, whichever is quicker.

use std::time::Duration;

use crate::loopy::LoopyOutcome;
use crate::registry::Position;
use crate::solver::portfolio::{Portfolio, Turns};
use crate::winner::Search;
use crate::{Result, Solver};

/// The rows of a table have many followers in common, so values are worth more turns here than
/// the search gives them.
const TURNS: Turns = Turns {
    first: Duration::from_millis(80),
    share: 4,
};

pub(super) struct Outcomes<'s> {
    search: Search<'s, 's>,
    portfolio: Portfolio,
}

impl<'s> Outcomes<'s> {
    pub(super) fn new(solver: &'s Solver<'s>) -> Self {
        Self {
            search: Search::new(solver),
            portfolio: Portfolio::preferring_rival(),
        }
    }

    pub(super) fn solver(&self) -> &'s Solver<'s> {
        self.search.solver()
    }

    pub(super) fn of(&self, position: &Position) -> Result<LoopyOutcome> {
        if position.may_loop() {
            return position
                .loopy_value(self.solver())?
                .outcome(self.solver().store());
        }
        let outcome = self.portfolio.run(
            self.solver(),
            &TURNS,
            &|solver| self.search.outcome_on(solver, &[position.searchable()]),
            &|solver| position.value(solver)?.outcome(),
        );
        outcome.map(LoopyOutcome::from)
    }
}
