//! Which method each part of a position gets.

use std::time::Duration;

use super::{Solver, portfolio};
use crate::erased::AnyPosition;
use crate::error::Result;
use crate::game::Method;
use crate::value::Id;

/// How long the exhaustive method has to itself where the game does not say which is quicker.
const FIRST_TURN: Duration = Duration::from_millis(500);

/// The value of a position.
pub(super) fn value(solver: &Solver<'_>, position: &AnyPosition) -> Result<Id> {
    let mut undecided = Vec::new();
    for part in position.split() {
        solver.store().check()?;
        let (part, _) = part.normalize();
        match (solver.state.method, part.method()) {
            (Method::Search, _) | (_, Method::Search) => search(solver, &part)?,
            (_, Method::Auto) => undecided.push(part),
            (_, Method::Exhaustive) => {}
        }
    }
    // This finds the parts that have been searched in the table.
    let exhaustive = |solver: &Solver<'_>| Ok(position.exhaustive(solver)?.id());
    if undecided.is_empty() {
        return exhaustive(solver);
    }
    portfolio::take_turns(solver, FIRST_TURN, &mut { exhaustive }, &mut |solver| {
        undecided.iter().try_for_each(|part| search(solver, part))?;
        exhaustive(solver)
    })
}

/// Puts the value of a normalised part into the table.
fn search(solver: &Solver<'_>, part: &AnyPosition) -> Result<()> {
    if part.look_up(solver).is_some() {
        return Ok(());
    }
    let values = &mut |smaller: &AnyPosition| smaller.value(solver);
    let id = match part.closed_form(solver, values)? {
        Some(value) => value.id(),
        None if part.is_impartial() => part.nimber_by_search(solver)?,
        None => part.exhaustive(solver)?.id(),
    };
    part.remember(solver, id)
}
