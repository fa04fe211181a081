//! A lower bound by counting moves, on a part of up to 64 cells. A proof needs no witness for it.

use cgt_core::Player;
use cgt_core::game::Adjacency;
use cgt_core::game::bits::{CellSet, closure};

use crate::{Amazons, OPEN, amazons};

/// The moves that `player` can make in her territory, less all that her opponent could make.
///
/// Her territory is the open cells that he cannot reach while her amazons stand still. She keeps
/// it closed by *plodding*: an amazon steps to a neighbouring cell and shoots at the one that it
/// left. Each move of his blocks one of the cells that he can reach.
pub(crate) fn lead(part: &Amazons, player: Player) -> Option<i32> {
    let board = part.0.narrow_planes()?;
    let near = |cells: u64| board.touching(&cells, Adjacency::SidesAndCorners);
    let open = board.kinds[OPEN];
    let his = open
        & closure(board.kinds[amazons(player.opponent())], |&cells| {
            near(cells) & open
        });
    let (mut territory, mut own) = (open & !his, board.kinds[amazons(player)]);
    let mut lead = -(his.count_ones() as i32);
    while let Some(start) = own.pop() {
        let mut steps = near(1 << start) & territory;
        // Warnsdorff's rule: go where the ways on are fewest, but to a dead end only at the last.
        while let Some(step) = std::iter::from_fn(|| steps.pop())
            .min_by_key(|&cell| (near(1 << cell) & territory).count_ones().wrapping_sub(1))
        {
            territory &= !(1 << step);
            (steps, lead) = (near(1 << step) & territory, lead + 1);
        }
    }
    Some(lead)
}
