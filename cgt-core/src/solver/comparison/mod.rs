//! The value of a partizan part, by a search that compares parts with values.
//!
//! `docs/values.md` describes the method, and why it is sound.

mod form;
mod parts;
mod search;
mod table;
mod worker;

use super::{Solver, lossy};
use crate::erased::AnyPosition;
use crate::error::Result;
use crate::value::Id;
use crate::winner::{self, Counters, Flow, Shared, Techniques};
use parts::Sum;
pub(crate) use parts::{Normal, Part};
use worker::Worker;

/// What the searches of one ruleset have proved.
struct Tables {
    /// The latest and widest facts about each part.
    facts: lossy::Table<table::Entries>,
    /// The result of each comparison that took a search.
    results: winner::Table,
}

/// The value of a position. It fails with a size limit if a thread has to evaluate more than
/// `evaluations` options, which shows early that the value is not a simple one.
pub(super) fn value(solver: &Solver<'_>, position: &AnyPosition, evaluations: u64) -> Result<Id> {
    ask(solver, position, &|worker, sum| {
        worker.evaluations_left = evaluations;
        worker.value_of_sum(&sum)
    })
}

/// Whether `value` is at most the position or, if it is `negated`, its negative.
pub(super) fn is_at_least(
    solver: &Solver<'_>,
    position: &AnyPosition,
    negated: bool,
    value: Id,
) -> Result<bool> {
    ask(solver, position, &|worker, sum| {
        let sum = if negated { sum.negative() } else { sum };
        let sum = worker.beside(sum, -value)?;
        worker.is_at_least_zero(&sum, winner::NodeType::Cut)
    })
}

/// Tells the tables whether that `holds` for a part, as an earlier run has found.
pub(super) fn recall(
    solver: &Solver<'_>,
    part: &AnyPosition,
    negated: bool,
    value: Id,
    holds: bool,
) -> Result<()> {
    ask(solver, part, &|worker, sum| {
        let sum = if negated { sum.negative() } else { sum };
        if let ([part], Id::ZERO) = (&sum.parts[..], sum.value) {
            worker.keep(*part, value, holds, u32::MAX.into())?;
            let shared = worker.shared;
            (shared.table).refresh(&mut worker.results, 4, solver.store);
        }
        Ok(())
    })
}

/// Puts a question about a position to as many threads as it turns out to need.
fn ask<T: Send + Sync>(
    solver: &Solver<'_>,
    position: &AnyPosition,
    question: &(dyn Fn(&mut Worker<'_, '_, '_>, Sum) -> Flow<T> + Sync),
) -> Result<T> {
    let _span = tracing::debug_span!("comparison").entered();
    let (size, meter) = (solver.state.table_size, solver.store.meter());
    let tables = solver.table_of_game(position, &|| Tables {
        facts: lossy::Table::new(size.map(|bytes| bytes / 8 * 7), meter),
        results: lossy::Table::new(size.map(|bytes| bytes / 8), meter),
    });
    let counters = Counters::default();
    let shared = Shared::new(solver, Techniques::ALL, &tables.results, &counters);
    shared.run(position.is_single_threaded(), &|thread| {
        let mut worker = Worker::new(&shared, &tables.facts, position, thread);
        let answer = worker.sum_of(position).map_err(Into::into);
        let answer = answer.and_then(|sum| question(&mut worker, sum));
        worker.report();
        answer
    })
}
