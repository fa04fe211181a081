//! A lower bound by counting moves, on a part of up to 64 cells. A proof needs no witness for it.

use cgt_core::Player;
use cgt_core::game::bits::{CellSet, closure};

use crate::liberties::{Liberties, beside};
use crate::{NoGo, OPEN, stones};

/// The eyes that `player` can fill, less all the cells that her opponent may fill.
///
/// An *eye* is an empty cell with only her stones beside it, so he can never fill it. Of the eyes
/// that her groups join together she can fill all but one, since that one keeps them a liberty.
/// A move that is illegal for him stays illegal.
pub(crate) fn lead(part: &NoGo, player: Player) -> Option<i32> {
    let board = part.0.narrow_planes()?;
    let (own, other, open) = (stones(player), stones(player.opponent()), board.kinds[OPEN]);
    let mut eyes = open & !beside(&board, open | board.kinds[other]);
    let mut lead = -(Liberties::of(&board).legal[other].count_ones() as i32);
    while let Some(first) = eyes.first() {
        let within = eyes | board.kinds[own];
        let joined = closure(eyes.only(first), |&cells| beside(&board, cells) & within);
        lead += (joined & eyes).count_ones() as i32 - 1;
        eyes &= !joined;
    }
    Some(lead)
}
