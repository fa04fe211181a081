//! Whether a checker could evaluate a part that the engine has a shortcut for.

use foldhash::HashSet;

use crate::erased::AnyPosition;
use crate::game::outlined::Listing;
use crate::{Error, Method, Player, Result, Solver};

/// A checker knows no closed form, so it goes through all the moves that follow a part. There may be
/// this many, which take it some seconds; and this many in one position.
const MAX_MOVES: usize = 1 << 25;
const MAX_MOVES_IN_ONE: usize = 1 << 15;
/// With more than these, playing a part out is quicker, if its game says that searches suit it.
const MAX_MOVES_UNSEARCHED: usize = 1 << 20;
/// A position costs a checker as much as this many moves.
const MOVES_A_POSITION: usize = 32;

/// Whether `part` is impartial, and too large to evaluate. Fails if it is too large to play out too.
pub(super) fn must_be_played(part: &AnyPosition, solver: &Solver<'_>) -> Result<bool> {
    let values = &mut |smaller: &AnyPosition| smaller.value(solver);
    if !part.is_impartial() && part.normalize().0.closed_form(solver, values)?.is_none() {
        return Ok(false);
    }
    let is_searched = part.is_impartial() && solver.would_search(part);
    let most = match part.method() {
        Method::Search if is_searched => MAX_MOVES_UNSEARCHED,
        _ => MAX_MOVES,
    };
    match has_few_followers(part, most, solver)? {
        false if !is_searched => {
            let message = format!("`{:.60}` is too large for a proof", part.to_string());
            Err(Error::too_large(message).with_hint(
                "its value comes from a theorem of its game, and a checker trusts only the moves",
            ))
        }
        has_few => Ok(!has_few),
    }
}

/// Whether `part` and all that can follow it have at most this many moves in all.
fn has_few_followers(part: &AnyPosition, most: usize, solver: &Solver<'_>) -> Result<bool> {
    let (mut seen, mut waiting, mut moves) = (HashSet::default(), vec![part.clone()], 0);
    let players = if part.is_impartial() {
        &Player::BOTH[..1]
    } else {
        &Player::BOTH
    };
    while let Some(position) = waiting.pop() {
        for &player in players {
            for (index, option) in position.moves(player, Listing::All)?.options().enumerate() {
                solver.store().check()?;
                moves += 1;
                if moves > most || index == MAX_MOVES_IN_ONE || seen.len() > most / MOVES_A_POSITION
                {
                    return Ok(false);
                }
                let parts = option.split().into_iter().map(|part| part.normalize().0);
                waiting.extend(parts.filter(|part| seen.insert(part.clone())));
            }
        }
    }
    Ok(true)
}
