//! How far stones can travel, by the argument for Conway's soldiers.
//!
//! Choose a cell, and give a stone that is `d` steps from it the weight `(5/8)^d`. A jump takes
//! two stones in a row and leaves one on the next cell, and `(5/8)^2 + 5/8 > 1`, so no move adds to
//! the total. A stone on the cell itself weighs 1. So no stone ever stands on a cell whose total is
//! less, and that cell may as well be blocked.

use cgt_core::game::Grid;

use crate::OPEN;

/// The weight 1. All the cells of the largest board weigh less than 20 times this.
const ONE: u32 = 1 << 16;

/// The board with the empty cells blocked that no stone can reach.
pub(crate) fn without_far_cells(grid: &Grid<3>) -> Grid<3> {
    let (rows, columns) = (grid.rows(), grid.columns());
    let mut totals = vec![0; rows * columns];
    for stone in (0..OPEN).flat_map(|kind| grid.cells(kind)) {
        totals[stone] = ONE;
    }
    // A weight is the product of a factor for the rows and one for the columns.
    let mut from_before = Vec::new();
    for row in totals.chunks_mut(columns) {
        spread(row, 1, &mut from_before);
    }
    for column in 0..columns {
        spread(&mut totals[column..], columns, &mut from_before);
    }
    Grid::new(rows, columns, |cell| {
        let index = cell.row() * columns + cell.column();
        grid.get(index).filter(|_| totals[index] >= ONE)
    })
}

/// Adds to every `step`th total what the others of that line weigh from there, rounded up.
fn spread(totals: &mut [u32], step: usize, from_before: &mut Vec<u32>) {
    let one_further = |weight: u32| (5 * weight).div_ceil(8);
    let mut carried = 0;
    from_before.clear();
    for total in totals.iter().step_by(step) {
        from_before.push(carried);
        carried = one_further(carried + total);
    }
    carried = 0;
    for (total, before) in totals.iter_mut().step_by(step).zip(from_before).rev() {
        (*total, carried) = (*total + *before + carried, one_further(carried + *total));
    }
}
