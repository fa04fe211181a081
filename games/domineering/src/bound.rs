//! The lower bound that a proof may use, by the one-hand-tied principle.

use std::collections::BTreeMap;

use cgt_core::Player;
use cgt_core::game::Grid;

use crate::Domineering;

/// The pieces' rectangles may have this many times the board's cells in all.
const MAX_OVERLAP: usize = 64;

/// Divides a board into pieces, given the number of its piece for each cell, row by row. If no domino
/// of her opponent lies across two pieces, `player` only gives up moves, so their sum is no better for her.
pub(crate) fn pieces(
    board: &Domineering,
    player: Player,
    numbers: &[u32],
) -> Option<Vec<Domineering>> {
    let (grid, columns) = (&board.0, board.0.columns());
    if numbers.len() != grid.rows() * columns
        || cgt_core::Game::moves(board, player.opponent()).any(|(a, b)| numbers[a] != numbers[b])
    {
        return None;
    }
    // The top, left, bottom and right of each piece.
    let mut rectangles = BTreeMap::new();
    for cell in grid.cells(crate::FREE) {
        let (row, column) = (cell / columns, cell % columns);
        let edges = rectangles
            .entry(numbers[cell])
            .or_insert([row, column, row, column]);
        *edges = [edges[0], edges[1].min(column), row, edges[3].max(column)];
    }
    let mut room = MAX_OVERLAP * numbers.len();
    let piece = |(number, [top, left, bottom, right]): (u32, [usize; 4])| {
        let (height, width) = (bottom - top + 1, right - left + 1);
        room = room.checked_sub(height * width)?;
        Some(Domineering(Grid::new(height, width, |cell| {
            let cell = (top + cell.row()) * columns + left + cell.column();
            grid.get(cell).filter(|_| numbers[cell] == number)
        })))
    };
    rectangles.into_iter().map(piece).collect()
}
