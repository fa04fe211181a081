//! Restrictions of a tall region, by the one-hand-tied principle.
//!
//! The vertical player keeps a band of rows at the top, and promises never to cross the lines that
//! cut the rest into strips of two rows. Her opponent loses no move.

use std::ops::Range;

use cgt_core::Player;
use cgt_core::game::Grid;

use super::strips::MAX_STRIP;

/// The heights of the band that is kept.
const KEPT_ROWS: Range<usize> = 5..8;

/// For each restriction, the [number of the piece](crate::bound::pieces) of each cell.
pub(super) fn restrictions(board: &Grid<1>, player: Player) -> Vec<Vec<u32>> {
    let (rows, columns) = (board.rows(), board.columns());
    let (height, width) = match player {
        Player::Left => (rows, columns),
        Player::Right => (columns, rows),
    };
    let fits = |&kept: &usize| {
        kept < height && (height - kept) % 2 == 0 && 2 * width <= MAX_STRIP as usize
    };
    let numbers = |kept: usize| {
        let row = |cell: usize| {
            if player == Player::Left {
                cell / columns
            } else {
                cell % columns
            }
        };
        let number = |cell| (row(cell) + 2).saturating_sub(kept) as u32 / 2;
        (0..rows * columns).map(number).collect()
    };
    KEPT_ROWS.filter(fits).map(numbers).collect()
}
