//! What can be said of a board without playing it.

use cgt_core::game::{Direction, Grid};

use crate::FREE;

/// From this length on, strips of Cram, which are heaps of Dawson's Kayles, repeat with [`PERIOD`].
/// By the theorem of Guy and Smith, the strips of fewer than 176 cells prove it.
const PREPERIOD: usize = 53;
const PERIOD: usize = 34;

/// Whether the second player wins by answering each domino with its image under a half turn.
///
/// That needs a board that is its own image, and on which no domino meets its own image. Only one
/// that covers the middle of the board can. If both sides are even the middle is a corner of four
/// cells, and otherwise it is one cell or the line between two, which must be blocked.
pub(crate) fn can_be_mirrored(grid: &Grid<1>) -> bool {
    let (rows, columns) = (grid.rows(), grid.columns());
    let is_free = |cell| grid.get(cell).is_some();
    let is_even = rows % 2 == 0 && columns % 2 == 0;
    (is_even || !is_free(rows / 2 * columns + columns / 2))
        && (grid.cells(FREE)).all(|cell| is_free(rows * columns - 1 - cell))
}

/// For a connected board that is too large for a bitboard, and whose cells form a path however it
/// winds, a short strip of the same value. Smaller paths are quickly searched.
pub(crate) fn equal_strip(grid: &Grid<1>) -> Option<Grid<1>> {
    if grid.bits().is_some() {
        return None;
    }
    let (mut degrees, mut dominoes) = (vec![0_u8; grid.rows() * grid.columns()], 0);
    for direction in [Direction::Right, Direction::Down] {
        for (first, second) in grid.pairs(FREE, FREE, direction) {
            degrees[first] += 1;
            degrees[second] += 1;
            dominoes += 1;
        }
    }
    let cells = grid.cells(FREE).count();
    let periods = cells.saturating_sub(PREPERIOD) / PERIOD;
    let is_path = dominoes + 1 == cells && degrees.iter().all(|&degree| degree <= 2);
    is_path.then(|| Grid::new(1, cells - periods * PERIOD, |_| Some(FREE)))
}
