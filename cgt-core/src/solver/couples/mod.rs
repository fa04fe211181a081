//! The nimber of an impartial position, by a search over couples of a position and a nimber.

use super::Solver;
use crate::error::Result;
use crate::game::Game;
use crate::value::Id;

/// The value of a normalised part that has no closed form.
pub(crate) fn value<G: Game>(solver: &Solver<'_>, part: &G) -> Result<Id> {
    Ok(solver.exhaustive(part)?.id())
}

/// Whether any position is worth `*nimber`.
pub(crate) fn is_nimber<G: Game>(solver: &Solver<'_>, position: &G, nimber: u64) -> Result<bool> {
    Ok(solver.exhaustive(position)?.as_nimber() == Some(nimber))
}
