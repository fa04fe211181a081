//! What Cram tells the search for a nimber.
//!
//! The weights are rounded from a fit to the counts of nodes on random boards of about 30 cells.

use cgt_core::Method;
use cgt_core::game::bits::{CellSet, Planes};
use cgt_core::game::{Grid, SearchHints};

use crate::{Cram, FREE, theorems};

const MOVE: f32 = 1.5;
/// A cell in no free square of 2 by 2. It weighs more than the others, as it brings fewer moves.
const CORRIDOR_CELL: f32 = 0.75;
const SQUARE_CELL: f32 = 0.25;
/// A free block of 2 by 3. Open space is slow to fall apart.
const BLOCK: f32 = 0.5;
/// Three free cells of a square whose fourth is blocked. Ragged boards have more distinct followers.
const BEND: f32 = 1.25;
/// A *neck* is a straight line that few dominoes can cross, so that the board soon falls apart there.
/// This is what each cell on its smaller side saves, if one, two or three dominoes can cross it.
const NECK: [f32; 3] = [1.0, 0.6, 0.3];

pub(crate) struct Hints;

impl SearchHints<Cram> for Hints {
    fn method(&mut self, Cram(grid): &Cram) -> Method {
        let is_thin = grid
            .wide_planes()
            .is_some_and(|planes| is_thin_tree(&planes));
        if is_thin {
            Method::Exhaustive
        } else {
            Method::Search
        }
    }

    fn difficulty(&mut self, Cram(grid): &Cram) -> f32 {
        if theorems::can_be_mirrored(grid) {
            return 0.0;
        }
        match grid.narrow_planes() {
            Some(planes) => difficulty(&planes),
            None => wide_difficulty(grid),
        }
    }
}

/// Whether a connected board is a strip, however it winds, or strips that meet in one cell. It has few
/// distinct parts and they have large nimbers, so a search would visit each many times.
fn is_thin_tree(planes: &Planes<u128, 1>) -> bool {
    let free = planes.kinds[FREE];
    let [east, west, south, north] = [(0, -1), (0, 1), (-1, 0), (1, 0)]
        .map(|(down, right)| free & planes.step(free, down, right));
    let forks = (east & west & (south | north)) | (south & north & (east | west));
    east.count() + south.count() < free.count() && forks.count() <= 1
}

#[cold]
fn wide_difficulty(grid: &Grid<1>) -> f32 {
    match grid.wide_planes() {
        Some(planes) => difficulty(&planes),
        None => (MOVE + CORRIDOR_CELL) * grid.cells(FREE).count() as f32,
    }
}

#[inline(always)]
fn difficulty<S: CellSet + Copy>(planes: &Planes<S, 1>) -> f32 {
    let free = planes.kinds[FREE];
    let count = |cells: S| cells.count() as f32;
    // The members of a set that have another one step away. A shape goes by its top left cell.
    let with = |cells: S, down: i32, right: i32| cells.and(&planes.step(cells, -down, -right));
    let (across, down) = (with(free, 0, 1), with(free, 1, 0));
    let squares = with(across, 1, 0);
    let blocks = count(with(squares, 0, 1)) + count(with(squares, 1, 0));
    // A square with three or four free cells has a domino each way.
    let bends = (across.or(&planes.step(across, -1, 0)))
        .and(&down.or(&planes.step(down, 0, -1)))
        .without(&squares);
    let tops = squares.or(&planes.step(squares, 0, 1));
    let in_squares = tops.or(&planes.step(tops, 1, 0));
    MOVE * (count(across) + count(down))
        + CORRIDOR_CELL * count(free.without(&in_squares))
        + SQUARE_CELL * count(in_squares)
        + BLOCK * blocks
        + BEND * count(bends)
        - best_neck(planes, across, down)
}

/// The most that a [`NECK`] saves, given the first cells of the dominoes that lie each way.
#[inline(always)]
fn best_neck<S: CellSet + Copy>(planes: &Planes<S, 1>, across: S, down: S) -> f32 {
    let (free, all) = (planes.kinds[FREE], *planes.all());
    let (cells, mut best) = (free.count(), 0_f32);
    let mut sweep = |mut line: S, step: u32, lines: u32, dominoes: S| {
        let mut side = line;
        for _ in 1..lines {
            if let width @ 1..=3 = dominoes.and(&line).count() {
                let behind = free.and(&side).count();
                best = best.max(NECK[width - 1] * behind.min(cells - behind) as f32);
            }
            line = line.later(step);
            side = side.or(&line);
        }
    };
    let (rows, columns) = (planes.rows(), planes.columns());
    sweep(all.without(&all.later(columns)), columns, rows, down);
    sweep(all.without(&planes.clear_of_side(-1)), 1, columns, across);
    best
}
