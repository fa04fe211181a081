//! The nimber of an impartial position, by a search over couples of a position and a nimber.
//!
//! The couple of a position and `*n` is their sum, which the player to move loses just if the position
//! is worth `*n`. One winning move refutes that, so most followers need no value (Lemoine and Viennot,
//! "Nimbers are inevitable").

mod candidates;
mod costs;
mod couple;
mod node;
mod options;
mod rules;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::any::TypeId;
use std::sync::Arc;

use super::parallel::{self, Thread};
use super::{AnyTable, FILED_BY_TYPE, FINISHES, Solver};
use crate::error::Result;
use crate::game::{Game, RulesetId};
use crate::value::{Id, StopAt};
use rules::Rules;
use search::Search;
use table::Table;

/// The value of a normalised part.
pub(crate) fn value<G: Game>(solver: &Solver<'_>, part: &G) -> Result<Id> {
    search(solver, part, Question::Value)
}

/// Whether any position is worth `*nimber`.
pub(crate) fn is_nimber<G: Game>(solver: &Solver<'_>, position: &G, nimber: u64) -> Result<bool> {
    let found = search(solver, position, Question::Is(nimber))?;
    Ok(solver.store.value(found).as_nimber() == Some(nimber))
}

/// Tells the table whether a part is worth `*nimber`, as an earlier run has found.
pub(crate) fn recall<G: Game>(solver: &Solver<'_>, part: &G, nimber: u64, is: bool) -> Result<()> {
    search(solver, part, Question::Recall(nimber, is)).map(drop)
}

#[derive(Clone, Copy)]
enum Question {
    Value,
    Is(u64),
    Recall(u64, bool),
}

/// Lends one thread's rules to a search.
type WithRules<'a> =
    &'a (dyn for<'t> Fn(StopAt<'t>, Option<Thread<'t>>, &mut dyn FnMut(&mut dyn Rules)) + Sync);

/// See [`Search::run`].
#[inline(never)]
fn search<G: Game>(solver: &Solver<'_>, position: &G, question: Question) -> Result<Id> {
    let values = solver.table_of(position);
    let values = values.downcast_ref().expect(FILED_BY_TYPE);
    let with_rules: WithRules<'_> =
        &|stop_at, thread, work| work(&mut rules::new(solver, position, values, stop_at, thread));
    let game = (TypeId::of::<G>(), position.ruleset());
    on_threads(solver, game, with_rules, G::SINGLE_THREADED, question)
}

fn on_threads(
    solver: &Solver<'_>,
    (game, ruleset): (TypeId, RulesetId),
    with_rules: WithRules<'_>,
    is_scripted: bool,
    question: Question,
) -> Result<Id> {
    let store = solver.store;
    let new = || -> AnyTable { Arc::new(Table::new(solver.state.table_size, store.meter())) };
    let table = solver.table([TypeId::of::<Table>(), game], ruleset, &new);
    let table = table.downcast_ref().expect(FILED_BY_TYPE);
    let work: parallel::Work<'_> = &|stop_at, thread| {
        let mut answer = None;
        with_rules(stop_at, thread, &mut |rules| {
            let mut search = Search::new(solver, rules, is_scripted, table, stop_at, thread);
            let nimber = match question {
                Question::Value => search.run(None),
                Question::Is(guess) => search.run(Some(guess)),
                Question::Recall(nimber, is) => Ok(search.recall(nimber, is)),
            };
            let result = nimber.map(|nimber| store.nimber(nimber).id());
            answer = (result.is_ok() || !search.has_stopped()).then_some(result);
        });
        answer
    };
    let threads = if is_scripted {
        parallel::alone
    } else {
        parallel::together
    };
    threads(solver, work).expect(FINISHES)
}
