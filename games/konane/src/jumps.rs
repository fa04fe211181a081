//! The moves of the stones of one kind: by direction, then by stone, then by length.

use std::iter;

use cgt_core::game::bits::{CellSet, Planes};
use cgt_core::game::{Cell, Grid};

use crate::OPEN;

/// Rows down and columns to the right.
const DIRECTIONS: [(i32, i32); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// The cell that each move leaves, and the one where it stops.
#[inline(always)]
pub(crate) fn moves(grid: &Grid<3>, own: usize) -> impl Iterator<Item = (usize, usize)> {
    let mut narrow = grid.narrow_planes().map(|board| in_one_word(&board, own));
    let mut other = narrow.is_none().then(|| Box::new(cell_by_cell(grid, own)));
    iter::from_fn(move || match &mut narrow {
        Some(moves) => moves.next(),
        None => other.as_mut()?.next(),
    })
}

fn cell_by_cell(grid: &Grid<3>, own: usize) -> impl Iterator<Item = (usize, usize)> {
    DIRECTIONS.into_iter().flat_map(move |(down, right)| {
        let step = move |cell: Cell, kind| {
            let next = cell.offset(down as isize, right as isize)?;
            (grid.get(grid.index(next)?) == Some(kind)).then_some(next)
        };
        let jump = move |&cell: &Cell| step(step(cell, 1 - own)?, OPEN);
        grid.cells(own).flat_map(move |from| {
            let stops = iter::successors(jump(&grid.cell(from)), jump);
            stops.filter_map(move |to| Some((from, grid.index(to)?)))
        })
    })
}

#[inline(always)]
fn in_one_word(board: &Planes<u64, 3>, own: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
    // For each direction, the cells from which a stone could jump, and how far it would go.
    let (mut starts, mut strides) = ([0; 4], [0; 4]);
    for (side, (down, right)) in DIRECTIONS.into_iter().enumerate() {
        let behind = |cells| board.step(cells, -down, -right);
        starts[side] = behind(behind(board.kinds[OPEN]) & board.kinds[1 - own]);
        strides[side] = 2 * (down * board.columns() as i32 + right) as isize;
    }
    let stones = board.kinds[own];
    let (mut side, mut waiting, mut last) = (0, starts[0] & stones, None);
    iter::from_fn(move || {
        let (from, at): (usize, usize) = match last {
            Some((from, to)) if starts.get(side)? >> to & 1 == 1 => (from, to),
            _ => loop {
                if let Some(stone) = waiting.pop() {
                    break (stone, stone);
                }
                side += 1;
                waiting = starts.get(side)? & stones;
            },
        };
        last = Some((from, at.wrapping_add_signed(strides[side])));
        last
    })
}
