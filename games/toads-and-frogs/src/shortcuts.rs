//! What can be said of a position without playing it.

use std::ops::Range;

use cgt_core::game::Grid;

use crate::{FROG, TOAD};

/// Calls `emit` with each stretch of a lane in which something may still move.
///
/// No frog passes two toads, and no toad passes two frogs. So a block with no gap that begins with
/// `tt` and ends with `ff` is a wall for ever. Each end of a lane acts like the wall `ttff`.
pub(crate) fn live_stretches(grid: &Grid<2>, mut emit: impl FnMut(Grid<2>)) {
    let length = grid.columns();
    for first in (0..grid.rows()).map(|lane| lane * length) {
        let mut emit = |cells: Range<usize>| {
            if cells.len() >= 2 {
                emit(strip(grid, first + cells.start, cells.len()));
            }
        };
        // Where the stretch begins, and where the first `tt` since the last gap does.
        let (mut start, mut toads) = (0, Some(0));
        let mut previous = Some(FROG);
        for at in 0..=length {
            let content = if at < length {
                grid.get(first + at)
            } else {
                Some(TOAD)
            };
            match (previous, content, toads) {
                (_, None, _) => toads = None,
                (Some(TOAD), Some(TOAD), None) => toads = Some(at - 1),
                (Some(FROG), Some(FROG), Some(wall)) => {
                    emit(start..wall);
                    start = at + 1;
                }
                _ => {}
            }
            previous = content;
        }
        emit(start..toads.unwrap_or(length));
    }
}

/// The `length` cells from `first` on.
fn strip(grid: &Grid<2>, first: usize, length: usize) -> Grid<2> {
    let cut = |plane: u128| plane >> first & u128::MAX >> (128 - length);
    match grid.bits() {
        Some(planes) => Grid::from_bits(1, length, planes.map(cut)),
        None => Grid::new(1, length, |cell| grid.get(first + cell.column())),
    }
}

/// The position turned round with toads and frogs exchanged, which is its negative, if that comes
/// before it in order. A position that is too long for a bitboard has none.
pub(crate) fn lesser_mirror_image(grid: &Grid<2>) -> Option<Grid<2>> {
    let ([toads, frogs], rows, columns) = (grid.bits()?, grid.rows(), grid.columns());
    let image = [frogs, toads].map(|plane| plane.reverse_bits() >> (128 - rows * columns));
    (image < [toads, frogs]).then(|| Grid::from_bits(rows, columns, image))
}

/// The value of one lane in which every toad has passed every frog. They never meet again, so each
/// has one free move for each empty cell ahead of it.
pub(crate) fn free_moves(grid: &Grid<2>) -> Option<i64> {
    let (mut toads, mut gaps, mut value) = (0, 0, 0);
    for index in 0..grid.columns() {
        match grid.get(index) {
            None => (gaps, value) = (gaps + 1, value + toads),
            Some(TOAD) => toads += 1,
            Some(_) if toads == 0 => value -= gaps,
            Some(_) => return None,
        }
    }
    (grid.rows() == 1).then_some(value)
}
