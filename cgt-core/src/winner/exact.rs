//! Deciding first moves as the solver would, which is the rival of the search in its portfolio.
//!
//! The search plays a sum out, which costs the product of what its parts cost. Here the largest part
//! that a move leaves is compared with the value of all the rest, most of which the moves share.

use std::time::Duration;

use super::parallel::{RootMove, RootMoves};
use super::rules::lower_bound;
use crate::erased::AnyPosition;
use crate::solver::portfolio::{Attempt, Portfolio, Turns, turn};
use crate::{Player, Result, Sign, Solver, Value};

/// The search is at its best on one large part, so there its rival is only a safeguard.
const ONE_PART: Turns = Turns {
    first: Duration::from_millis(500),
    share: 24,
};
/// Where the search is expected to be quicker on a sum, its rival adds a twelfth to its time.
const SEARCH_FAVOURED: Turns = Turns {
    first: Duration::from_millis(100),
    share: 12,
};
const RIVAL_FAVOURED: Turns = Turns {
    first: Duration::from_millis(100),
    share: 4,
};
/// The search always goes first, since it decides a lopsided sum at once.
const HEAD_START: Duration = Duration::from_millis(20);

/// The turns of the search and its rival.
pub(super) struct Rivalry {
    search_favoured: Portfolio,
    rival_favoured: Portfolio,
}

impl Rivalry {
    pub(super) fn new() -> Self {
        Self {
            search_favoured: Portfolio::default(),
            rival_favoured: Portfolio::preferring_rival(),
        }
    }

    pub(super) fn run<T>(
        &self,
        solver: &Solver<'_>,
        moves: &RootMoves<'_>,
        search: Attempt<'_, T>,
        rival: Attempt<'_, T>,
    ) -> Result<T> {
        if let Some(turns) = favouring_search(solver, moves)? {
            return self.search_favoured.run(solver, turns, search, rival);
        }
        match turn(solver, HEAD_START, None, search)? {
            Some(answer) => Ok(answer),
            None => (self.rival_favoured).run(solver, &RIVAL_FAVOURED, search, rival),
        }
    }
}

/// Whether `player` wins the sum that `mv` leaves by moving second.
pub(super) fn wins_second<'s>(solver: &Solver<'s>, mv: &RootMove, player: Player) -> Result<bool> {
    let store = solver.store();
    let mut values: Vec<Value<'s>> = mv.values.iter().map(|&id| store.value(id)).collect();
    let mut parts: Vec<&AnyPosition> = mv.parts.iter().map(|(_, position)| position).collect();
    let largest = (mv.unmoved_parts..parts.len()).max_by_key(|&index| parts[index].size());
    let largest = largest.map(|index| parts.swap_remove(index));
    for part in parts {
        values.push(part.value(solver)?);
    }
    match largest {
        Some(part) => solver.wins_second(part, store.sum(values)?, player),
        None => {
            let last = values.pop().unwrap_or(store.zero());
            let sign = Sign::of(player);
            sign.apply(-store.sum(values)?).try_le(sign.apply(last))
        }
    }
}

/// The turns, if the search is likely to decide `moves` sooner. Bounds spare it the play in a sum of
/// several large parts. So do atomic weights, if values would be dear.
fn favouring_search(
    solver: &Solver<'_>,
    &RootMoves { moves, mover, .. }: &RootMoves<'_>,
) -> Result<Option<&'static Turns>> {
    let sums = Vec::from_iter(moves.iter().filter(|mv| mv.parts.len() > 1));
    if 2 * sums.len() <= moves.len() {
        return Ok(Some(&ONE_PART));
    }
    let parts = &sums[0].parts;
    if (parts.iter()).all(|(part, position)| part.all_small && !solver.would_search(position)) {
        return Ok(Some(&SEARCH_FAVOURED));
    }
    for (_, position) in parts {
        if lower_bound(position, None, mover, solver)?.is_none() {
            return Ok(None);
        }
    }
    Ok(Some(&SEARCH_FAVOURED))
}
