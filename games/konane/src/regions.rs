//! The parts of a board that can never affect each other.
//!
//! Stones travel, so a gap does not part them. Let each cell have a set of contents that it may ever
//! hold, starting with what it holds now. Wherever three cells in a line may hold a stone, an
//! opposing stone and nothing, call that a possible jump, and add what it leaves to their sets.
//! Once the sets stop growing, by induction every jump of every line of play is a possible one.
//!
//! A move reads and writes only the cells of its jumps, and each jump starts where the last one
//! ended. So possible jumps that share a cell make one part, and a cell in none may be blocked.

use cgt_core::game::bits::{CellSet, Planes, closure};
use cgt_core::game::{Adjacency, Grid};
use cgt_core::on_planes;

use crate::{OPEN, reach};

/// Finding the possible jumps takes up to the square of the number of cells, and cannot be
/// interrupted. A region with more than this many in its bounding box is left whole.
const MAX_CELLS: usize = 1 << 12;

/// On a board of no more cells than this, hardly any is out of reach.
const SMALL: usize = 28;

/// Calls `part` with each part, on a board that just fits it.
pub(crate) fn split(grid: &Grid<3>, part: &mut dyn FnMut(Grid<3>)) {
    let area = |grid: &Grid<3>| grid.rows() * grid.columns();
    let is_crowded = |planes: &Planes<u64, 3>| 2 * planes.kinds[OPEN].count() < area(grid);
    match grid.narrow_planes() {
        Some(planes) if area(grid) <= SMALL && seldom_splits(&planes) => part(grid.clone()),
        Some(planes) if area(grid) <= SMALL || is_crowded(&planes) => by_jumps(&planes, part),
        _ => reach::without_far_cells(grid).regions(Adjacency::Sides, |region| {
            if area(&region) > MAX_CELLS {
                part(region);
            } else {
                on_planes!(region, |planes| by_jumps(&planes, part));
            }
        }),
    }
}

/// On a small open board with stones on a quarter of its cells, nearly every jump is a possible
/// one, and to look for parts costs more than it saves.
#[inline(always)]
fn seldom_splits(board: &Planes<u64, 3>) -> bool {
    let stones = board.kinds[0] | board.kinds[1];
    board.rows().min(board.columns()) >= 3
        && board.occupied() == *board.all()
        && 4 * stones.count_ones() >= board.rows() * board.columns()
}

fn by_jumps<S: CellSet>(board: &Planes<S, 3>, part: &mut dyn FnMut(Grid<3>)) {
    let step = |cells: &S, down, right| board.step(cells.clone(), down, right);
    let [in_rows, in_columns] = jumped_cells(board);
    // The cells that are in one jump with the cell to their right, and with the cell below.
    let across = step(&in_rows, 0, -1).or(&in_rows);
    let down = step(&in_columns, -1, 0).or(&in_columns);
    let mut rest = across.clone().or(&down);
    while let Some(first) = rest.first() {
        let region = closure(rest.only(first), |cells| {
            (cells.clone().and(&across).later(1))
                .or(&cells.clone().earlier(1).and(&across))
                .or(&cells.clone().and(&down).later(board.columns()))
                .or(&cells.clone().earlier(board.columns()).and(&down))
        });
        rest = rest.without(&region);
        part(board.cropped(&region));
    }
}

/// The middle cells of the possible jumps along rows, and of those along columns.
#[inline]
fn jumped_cells<S: CellSet>(board: &Planes<S, 3>) -> [S; 2] {
    let inner = board.clear_of_side(-1).and(&board.clear_of_side(1));
    let mut may_hold = board.kinds.clone();
    loop {
        let [x, o, open] = may_hold.clone();
        let in_rows = add_jumps(&mut may_hold, 1, &inner);
        let in_columns = add_jumps(&mut may_hold, board.columns(), board.all());
        if (x == may_hold[0]) & (o == may_hold[1]) & (open == may_hold[OPEN]) {
            return [in_rows, in_columns];
        }
    }
}

/// Adds what the possible jumps along lines of cells `step` apart leave, both ways. Gives the cells
/// that are jumped, which must be among the `middles`.
#[inline(always)]
fn add_jumps<S: CellSet>(may_hold: &mut [S; 3], step: u32, middles: &S) -> S {
    let later = |cells: &S| cells.clone().later(step);
    let earlier = |cells: &S| cells.clone().earlier(step);
    let [x, o, open] = &*may_hold;
    let (room_after, room_before) = (earlier(open).and(middles), later(open).and(middles));
    // The cells that each colour may jump on the way to higher numbers, and on the way back.
    let x_on = later(x).and(o).and(&room_after);
    let o_on = later(o).and(x).and(&room_after);
    let x_back = earlier(x).and(o).and(&room_before);
    let o_back = earlier(o).and(x).and(&room_before);
    let x = later(&x_on).or(&earlier(&x_back)).or(x);
    let o = later(&o_on).or(&earlier(&o_back)).or(o);
    let (on, back) = (x_on.or(&o_on), x_back.or(&o_back));
    let vacated = earlier(&on).or(&later(&back));
    let jumped = on.or(&back);
    *may_hold = [x, o, vacated.or(&jumped).or(open)];
    jumped
}
