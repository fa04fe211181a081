//! Reading and writing a board.

use std::fmt;

use cgt_core::game::{Cell, Grid, Legend};
use cgt_core::{Error, Result};

use crate::FoxAndGeese;

pub(crate) const LEGEND: Legend<2> = Legend::new(".", ["x", "o"]);
const GOOSE: usize = 0;
const FOX: usize = 1;

const MAX_CELLS: usize = 128;

/// A board of this size with no geese.
pub(crate) fn empty(rows: usize, columns: usize) -> Result<FoxAndGeese> {
    if rows * columns > MAX_CELLS {
        return Err(Error::too_large(format!(
            "the largest board of Fox and Geese has {MAX_CELLS} cells"
        )));
    }
    Ok(FoxAndGeese {
        geese: 0,
        fox: 0,
        rows: rows as u32,
        columns: columns as u32,
    })
}

pub(crate) fn parse(text: &str) -> Result<FoxAndGeese> {
    let mut is_size = false;
    let grid = Grid::parse_or_size(text, &LEGEND, |_| {
        is_size = true;
        None
    })?;
    let mut board = empty(grid.rows(), grid.columns())?;
    if is_size {
        return Ok(start(board));
    }
    let mut foxes = grid.cells(FOX);
    let Some(fox) = foxes.next() else {
        return Err(
            Error::input("the board has no fox").with_hint("the fox is `o`, and the geese are `x`")
        );
    };
    if let Some(other) = foxes.next() {
        let [one, other] = [fox, other].map(|index| grid.cell(index));
        return Err(Error::input(format!(
            "there is just one fox, but both {one} and {other} have one"
        )));
    }
    board.fox = board.upside_down(fox as u32);
    for index in grid.cells(GOOSE) {
        let goose = board.upside_down(index as u32);
        if board.colour(goose) != board.colour(board.fox) {
            return Err(Error::input(format!(
                "the goose on {} and the fox on {} stand on cells of different colours",
                grid.cell(index),
                grid.cell(fox)
            ))
            .with_hint("all pieces move diagonally, on one colour of a chequered board"));
        }
        board.geese |= 1 << goose;
    }
    Ok(board)
}

/// The fox is in the middle of the bottom row, and geese fill his colour in the top one.
fn start(mut board: FoxAndGeese) -> FoxAndGeese {
    board.fox = board.columns / 2;
    let top = (0..board.columns).map(|column| (board.rows - 1) * board.columns + column);
    let own = |&cell: &u32| cell != board.fox && board.colour(cell) == board.colour(board.fox);
    board.geese = top.filter(own).fold(0, |all, cell| all | 1 << cell);
    board
}

impl FoxAndGeese {
    /// A grid numbers its cells from the top, so this turns its numbers into ours and back.
    pub(crate) fn upside_down(&self, cell: u32) -> u32 {
        (self.rows - 1 - cell / self.columns) * self.columns + cell % self.columns
    }

    pub(crate) fn cell(&self, cell: u32) -> Cell {
        Cell::new(
            (self.rows - 1 - cell / self.columns) as usize,
            (cell % self.columns) as usize,
        )
    }

    pub(crate) fn grid(&self) -> Grid<2> {
        let plane = |cells: &mut dyn Iterator<Item = u32>| {
            cells.fold(0, |all, cell| all | 1 << self.upside_down(cell))
        };
        let planes = [plane(&mut self.geese()), plane(&mut [self.fox].into_iter())];
        Grid::from_bits(self.rows as usize, self.columns as usize, planes)
    }
}

impl fmt::Display for FoxAndGeese {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.grid().to_text(&LEGEND))
    }
}
