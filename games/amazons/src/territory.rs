//! Regions in which only one player has amazons.
//!
//! Such a territory is worth the most moves that its owner can make in it. Each move blocks a cell,
//! so that is at most the number of open cells. It can be less, so it takes a search; but the search
//! ends as soon as one line of play fills every cell.

use cgt_core::{Evaluate, Game, Player, Result, Sign, Value};

use crate::{Amazons, DIRECTIONS, OPEN};

pub(crate) fn value<'s>(
    board: &Amazons,
    owner: Player,
    solver: &mut impl Evaluate<'s, Amazons>,
) -> Result<Value<'s>> {
    let (store, sign) = (solver.store(), Sign::negated_if(owner == Player::Right));
    let open = board.0.cells(OPEN).count() as u64;
    // In a strip, each amazon has a stretch of its own, and can always move and block one of its ends.
    if board.0.rows().min(board.0.columns()) == 1 {
        return Ok(sign.apply(store.number(cells_within_reach(board))));
    }
    // A long territory has moves by the square of its length. Single steps nearly always fill it.
    if board.0.bits().is_none() {
        let filled = longest(board, owner, board.steps(owner).collect(), &[false], solver)?;
        if filled == store.number(open) {
            return Ok(sign.apply(filled));
        }
    }
    // Moves that wall off no open cell come first, since only they can fill the territory.
    let moves = board.moves(owner).collect();
    longest(board, owner, moves, &[false, true], solver).map(|length| sign.apply(length))
}

/// The length of the longest play that starts with one of `moves`. Each of `passes` tries those
/// that wall off an open cell, if it is true, or those that do not.
fn longest<'s>(
    board: &Amazons,
    owner: Player,
    mut moves: Vec<[usize; 3]>,
    passes: &[bool],
    solver: &mut impl Evaluate<'s, Amazons>,
) -> Result<Value<'s>> {
    let (store, sign) = (solver.store(), Sign::negated_if(owner == Player::Right));
    let open = board.0.cells(OPEN).count() as u64;
    // Blocking corners and dead ends first keeps the rest easy to fill.
    moves.sort_by_cached_key(|&[_, _, arrow]| unblocked_neighbours(board, arrow));

    let mut best = store.zero();
    for &walls_off in passes {
        for &mv in &moves {
            store.check()?;
            let after = board.play(owner, mv);
            let at_most = 1 + cells_within_reach(&after);
            if (at_most < open) != walls_off || store.number(at_most).try_le(best)? {
                continue;
            }
            let length = sign.apply(solver.value(&after)?).try_add(store.number(1))?;
            if length == store.number(open) {
                return Ok(length);
            } else if best.try_le(length)? {
                best = length;
            }
        }
    }
    Ok(best)
}

/// The open cells that share a region with an amazon.
fn cells_within_reach(board: &Amazons) -> u64 {
    let mut cells = 0;
    board.split(|region| cells += region.0.cells(OPEN).count() as u64);
    cells
}

fn unblocked_neighbours(Amazons(grid): &Amazons, index: usize) -> usize {
    let neighbour = |&(down, right)| grid.get(grid.index(grid.cell(index).offset(down, right)?)?);
    DIRECTIONS.iter().filter_map(neighbour).count()
}
