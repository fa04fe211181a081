//! Cram: either player places a domino on two free cells, either way round.
//!
//! ```
//! use cgt_core::{Solver, Store};
//! use cgt_cram::Cram;
//!
//! let store = Store::new();
//! let board: Cram = "3x6".parse()?;
//! assert_eq!(Solver::new(&store).value(&board)?.to_string(), "*4");
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod theorems;

use std::fmt;

use cgt_core::game::{
    Adjacency, Direction, Family, Grid, Legend, Measure, Picture, Symmetry, Tile, Workload,
};
use cgt_core::{Evaluate, Game, Player, Result, Sign, Value};

/// The one kind on the grid. Blocked cells are its empty ones, since they separate regions.
const FREE: usize = 0;
const LEGEND: Legend<1> = Legend::new("#", ["."]);

/// A Cram board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cram(Grid<1>);

cgt_core::register_game!(
    Cram,
    name = "cram",
    summary = "Place a domino on two free cells, either way round",
    syntax = "rows of free cells . and blocked cells #, joined by |; or a size, rows by columns",
    examples = ["3x4", "..#|...|#..", "...|.#.|...", "#...|.#..|....|..#."]
);

impl Game for Cram {
    /// The two cells of the domino, numbered row by row from 0.
    type Move = (usize, usize);

    const IMPARTIAL: bool = true;

    fn parse(text: &str) -> Result<Self> {
        Grid::parse_or_size(text, &LEGEND, |_| Some(FREE)).map(Self)
    }

    #[inline]
    fn moves(&self, _: Player) -> impl Iterator<Item = Self::Move> {
        let dominoes = |direction| self.0.pairs(FREE, FREE, direction);
        dominoes(Direction::Right).chain(dominoes(Direction::Down))
    }

    #[inline]
    fn play(&self, _: Player, (first, second): Self::Move) -> Self {
        Self(self.0.clone().with(first, None).with(second, None))
    }

    fn reading_note(&self, text: &str) -> Option<String> {
        LEGEND.reading_note(self, text)
    }

    fn move_name(&self, _: Player, (first, second): Self::Move) -> String {
        format!("{}-{}", self.0.cell(first), self.0.cell(second))
    }

    fn find_move(&self, player: Player, name: &str) -> Option<Self::Move> {
        let [a, b] = self.0.cells_named(name)?;
        self.moves(player).find(|&mv| mv == (a, b) || mv == (b, a))
    }

    #[inline]
    fn split(&self, mut part: impl FnMut(Self)) {
        (self.0).regions(Adjacency::Sides, |region| part(Self(region)));
    }

    #[inline]
    fn normalize(self) -> (Self, Sign) {
        (Self(self.0.normal_form(Symmetry::Impartial).0), Sign::Same)
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        self.0.key()
    }

    fn closed_form<'s>(&self, solver: &mut impl Evaluate<'s, Self>) -> Result<Option<Value<'s>>> {
        if theorems::can_be_mirrored(&self.0) {
            return Ok(Some(solver.store().zero()));
        }
        let strip = theorems::equal_strip(&self.0);
        strip.map(|strip| solver.value(&Self(strip))).transpose()
    }

    fn explain<'s>(&self, _: &mut impl Evaluate<'s, Self>) -> Result<Vec<String>> {
        let mirrored = "The second player wins, by answering each domino with its image under a half turn of the board.";
        let lines = theorems::can_be_mirrored(&self.0).then(|| mirrored.into());
        Ok(Vec::from_iter(lines))
    }

    fn picture(&self) -> Picture {
        self.0.picture(Tile::Blocked, [Tile::Empty])
    }

    fn family(size: &str) -> Result<Family<Self>> {
        Ok(Grid::family(size, Symmetry::Impartial)?.map(Self))
    }

    fn measures() -> Vec<Measure<Self>> {
        Grid::measures(Adjacency::Sides, |board: &Self| board.0.clone())
    }

    fn workloads() -> Vec<Workload> {
        let rung = |(rows, columns, answer): (u64, u64, &str)| {
            let board = Workload::new(format!("{rows}x{columns}"));
            board.size(rows * columns).expect(answer)
        };
        [
            (3, 6, "*4"),
            (4, 5, "*2"),
            (5, 5, "0"),
            (4, 7, "*3"),
            (3, 11, "0"),
            (5, 7, "*"),
        ]
        .map(rung)
        .into()
    }
}

impl fmt::Display for Cram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_text(&LEGEND))
    }
}
