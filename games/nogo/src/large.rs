//! The rules on a board that is too large for a bitboard.
//!
//! They go cell by cell. A flood fill of the whole board for each group would take the square of the
//! number of cells.

use cgt_core::game::Grid;

use crate::OPEN;

fn neighbours(grid: &Grid<3>, cell: usize) -> impl Iterator<Item = usize> {
    let cell = grid.cell(cell);
    [(-1, 0), (0, -1), (0, 1), (1, 0)]
        .into_iter()
        .filter_map(move |(down, right)| grid.index(cell.offset(down, right)?))
}

/// Calls `each` with the cells of each connected set, where `joins` says of two kinds whether they
/// connect. A kind that does not join itself is in no set.
fn components(grid: &Grid<3>, joins: fn(usize, usize) -> bool, each: &mut dyn FnMut(&[usize])) {
    let are_joined = |a, b| (grid.get(a).zip(grid.get(b))).is_some_and(|(a, b)| joins(a, b));
    let mut seen = vec![false; grid.rows() * grid.columns()];
    let mut cells = Vec::new();
    for first in 0..seen.len() {
        if seen[first] || !are_joined(first, first) {
            continue;
        }
        seen[first] = true;
        cells.clear();
        cells.push(first);
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            done += 1;
            for next in neighbours(grid, cell) {
                if !seen[next] && are_joined(cell, next) {
                    seen[next] = true;
                    cells.push(next);
                }
            }
        }
        each(&cells);
    }
}

/// Calls `region` with each set of cells that empty cells and groups connect, on a board that just fits it.
pub(crate) fn regions(grid: &Grid<3>, region: &mut dyn FnMut(Grid<3>)) {
    components(
        grid,
        |a, b| a == b || a == OPEN || b == OPEN,
        &mut |cells| {
            let [mut top, mut left, mut bottom, mut right] = [usize::MAX, usize::MAX, 0, 0];
            for cell in cells.iter().map(|&cell| grid.cell(cell)) {
                (top, bottom) = (top.min(cell.row()), bottom.max(cell.row()));
                (left, right) = (left.min(cell.column()), right.max(cell.column()));
            }
            let columns = right - left + 1;
            let blocked = Grid::new(bottom - top + 1, columns, |_| None);
            region(cells.iter().fold(blocked, |board, &index| {
                let cell = grid.cell(index);
                let place = (cell.row() - top) * columns + cell.column() - left;
                board.with(place, grid.get(index))
            }));
        },
    );
}

/// The groups of a board.
pub(crate) struct Groups<'g> {
    grid: &'g Grid<3>,
    /// For each stone, whether its group has 0, 1, or 2 or more liberties.
    liberties: Vec<Option<u8>>,
}

impl<'g> Groups<'g> {
    pub(crate) fn of(grid: &'g Grid<3>) -> Self {
        let mut liberties = vec![None; grid.rows() * grid.columns()];
        components(grid, |a, b| a == b && a != OPEN, &mut |group| {
            let around = group.iter().flat_map(|&stone| neighbours(grid, stone));
            let mut open = around.filter(|&cell| grid.get(cell) == Some(OPEN));
            let count = match open.next() {
                Some(first) => 1 + u8::from(open.any(|other| other != first)),
                None => 0,
            };
            for &stone in group {
                liberties[stone] = Some(count);
            }
        });
        Self { grid, liberties }
    }

    /// The first stone whose group has no liberty.
    pub(crate) fn first_captured(&self) -> Option<usize> {
        self.liberties.iter().position(|&count| count == Some(0))
    }

    /// Where a stone of the kind `own` may be placed.
    pub(crate) fn legal(&self, own: usize) -> Vec<usize> {
        let is_legal = |&cell: &usize| {
            let touches = |kind, count| {
                let mut around = neighbours(self.grid, cell);
                around
                    .any(|next| self.grid.get(next) == Some(kind) && self.liberties[next] == count)
            };
            (touches(OPEN, None) || touches(own, Some(2))) && !touches(1 - own, Some(1))
        };
        self.grid.cells(OPEN).filter(is_legal).collect()
    }
}
