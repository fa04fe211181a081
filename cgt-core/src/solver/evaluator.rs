//! What a game's theorems are given to ask for values.

use std::sync::Arc;

use super::Solver;
use crate::game::{Evaluate, Game, LendsThreads, RulesetId};
use crate::{Result, Store, Value};

/// The only [`Evaluate`], so that a game's theorems are compiled once whoever applies them.
pub(crate) struct Evaluator<'a, 's, G> {
    solver: &'a Solver<'s>,
    ruleset: RulesetId,
    value: &'a mut dyn FnMut(&G) -> Result<Value<'s>>,
}

impl<'a, 's, G: Game> Evaluator<'a, 's, G> {
    /// For the theorems about `position`. `solver` has the store and the game's own tables, and
    /// `value` evaluates the positions of the same ruleset.
    pub(crate) fn new(
        solver: &'a Solver<'s>,
        position: &G,
        value: &'a mut dyn FnMut(&G) -> Result<Value<'s>>,
    ) -> Self {
        Self {
            solver,
            ruleset: position.ruleset(),
            value,
        }
    }
}

impl<G> LendsThreads for Evaluator<'_, '_, G> {
    fn lend(&self, work: &mut dyn FnMut(usize)) {
        let helpers = self.solver.helpers();
        work(1 + helpers.count);
    }
}

impl<'s, G: Game> Evaluate<'s, G> for Evaluator<'_, 's, G> {
    fn store(&self) -> &'s Store {
        self.solver.store()
    }

    fn value(&mut self, position: &G) -> Result<Value<'s>> {
        match position.ruleset() == self.ruleset {
            true => (self.value)(position),
            false => self.solver.value_here(position),
        }
    }

    fn shared<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        self.solver.shared(self.ruleset)
    }
}
