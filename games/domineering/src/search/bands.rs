//! Restrictions of a tall region, by the one-hand-tied principle.
//!
//! The vertical player keeps a band of rows at the top, and promises never to cross the lines that
//! cut the rest into strips of two rows. Her opponent loses no move.

use std::ops::Range;

use cgt_core::Player;
use cgt_core::game::Grid;

use super::strips::MAX_STRIP;
use crate::Domineering;

/// The heights of the band that is kept.
const KEPT_ROWS: Range<usize> = 5..8;

pub(super) fn restrictions(board: &Grid<1>, player: Player) -> Vec<Vec<Domineering>> {
    let (height, width) = match player {
        Player::Left => (board.rows(), board.columns()),
        Player::Right => (board.columns(), board.rows()),
    };
    let band = |top: usize, rows: usize| {
        let free = |row, column| board.get(row * board.columns() + column);
        Domineering(match player {
            Player::Left => Grid::new(rows, width, |cell| free(top + cell.row(), cell.column())),
            Player::Right => Grid::new(width, rows, |cell| free(cell.row(), top + cell.column())),
        })
    };
    let fits = |&kept: &usize| {
        kept < height && (height - kept) % 2 == 0 && 2 * width <= MAX_STRIP as usize
    };
    let sum = |kept| {
        let strips = (kept..height).step_by(2).map(|top| band(top, 2));
        [band(0, kept)].into_iter().chain(strips).collect()
    };
    KEPT_ROWS.filter(fits).map(sum).collect()
}
