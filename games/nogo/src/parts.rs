//! The parts of a board that can never affect each other, with no more stones than they need.
//!
//! Whether a move is legal depends only on the empty cells and the groups beside it, and on the
//! liberties of those groups. So a part grows from an empty cell through empty cells and whole groups,
//! and never from a stone to an opposing stone.
//!
//! **A move that is illegal stays illegal.** It is so because of groups whose last liberty is its cell,
//! and since a group grows only through a liberty, they stay as they are. Call an empty cell *dead* if
//! neither player may fill it, and a group *safe* if it touches a dead cell. A safe group, and any
//! that it becomes part of, always has a liberty. Its other liberties then do not matter, so **a safe
//! group does not join the regions that it touches**. Each of them takes a copy of it, with its dead
//! cells and the groups in atari that keep those dead.

use cgt_core::game::Grid;
use cgt_core::game::bits::{Planes, closure};

use crate::liberties::{Bits, Liberties, beside};
use crate::{OPEN, large};

/// Calls `part` with each part, on a board that just fits it.
pub(crate) fn split(grid: &Grid<3>, part: &mut dyn FnMut(Grid<3>)) {
    if let Some(planes) = grid.narrow_planes() {
        split_bitboard(&planes, part);
    } else if let Some(planes) = grid.wide_planes() {
        split_bitboard(&planes, part);
    } else {
        large::regions(grid, &mut |region| match region.bits() {
            Some(_) => split(&region, part),
            None => part(region),
        });
    }
}

fn split_bitboard<S: Bits>(board: &Planes<S, 3>, part: &mut dyn FnMut(Grid<3>)) {
    let [x, o, open] = board.kinds;
    let near = |cells| beside(board, cells);
    let groups_at = |cells: S| closure(cells & (x | o), |&c| near(c & x) & x | near(c & o) & o);
    let liberties = Liberties::of(board);
    let live = liberties.legal[0] | liberties.legal[1];
    let dead = open & !live;
    let safe = groups_at(near(dead));
    let joining = live | (x | o) & !safe;

    let mut rest = live;
    while let Some(first) = rest.first() {
        let mut region = closure(rest.only(first), |&cells| {
            near(cells & live) & joining
                | near(cells & x) & (live | x)
                | near(cells & o) & (live | o)
        });
        rest = rest & !region;
        if !dead.is_empty() {
            let walls = groups_at(near(region & live) & safe);
            let eyes = near(region & live | walls) & dead;
            region = region | walls | eyes | groups_at(near(eyes) & liberties.in_atari);
        }
        part(board.cropped(&without_loose_ends(board, region)));
    }
}

/// A stone that touches no empty cell, and only one stone of its group, neither gives the group a
/// liberty nor holds it together.
fn without_loose_ends<S: Bits>(board: &Planes<S, 3>, mut region: S) -> S {
    let inner = !beside(board, region & board.kinds[OPEN]);
    for kind in 0..OPEN {
        loop {
            let stones = region & board.kinds[kind];
            let (a, b) = (board.step(stones, 0, 1), board.step(stones, 0, -1));
            let (c, d) = (board.step(stones, 1, 0), board.step(stones, -1, 0));
            let ends = stones & inner & !(a & b | c & d | (a | b) & (c | d));
            if ends.is_empty() {
                break;
            }
            region = region & !ends;
        }
    }
    region
}

/// Of two equal rows or columns side by side that have no empty cell, keeps one. Each stone takes over
/// the neighbours of its twin, so the groups keep their liberties. In a strip, `xxx` becomes `x`.
pub(crate) fn without_repeated_lines(grid: Grid<3>) -> Grid<3> {
    let Some([x, o, open]) = grid.bits() else {
        return grid;
    };
    let (rows, columns) = (grid.rows(), grid.columns());
    let unlike_next = |step: usize| {
        let next = |plane: u128| plane.unbounded_shr(step as u32);
        open | next(open) | x ^ next(x) | o ^ next(o)
    };
    let (across, down) = (unlike_next(1), unlike_next(columns));
    let first_row = u128::MAX >> (128 - columns);
    let (mut kept_rows, mut kept_columns) = (1_u128 << (rows - 1), 1_u128 << (columns - 1));
    for row in 0..rows {
        kept_rows |= u128::from(down >> (row * columns) & first_row != 0) << row;
        kept_columns |= across >> (row * columns) & first_row;
    }
    if kept_columns == first_row && kept_rows == u128::MAX >> (128 - rows) {
        return grid;
    }
    let (mut planes, mut cells) = ([0; 3], 0);
    for row in (0..rows).filter(|row| kept_rows >> row & 1 == 1) {
        for column in (0..columns).filter(|column| kept_columns >> column & 1 == 1) {
            if let Some(kind) = grid.get(row * columns + column) {
                planes[kind] |= 1 << cells;
            }
            cells += 1;
        }
    }
    let height = kept_rows.count_ones() as usize;
    Grid::from_bits(height, cells / height, planes)
}
