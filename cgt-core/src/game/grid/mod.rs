//! Rectangular boards, for all the games that are played on one.

mod bitboard;
pub mod bits;
mod cell;
mod flip;
mod large;
mod long;
mod measures;
mod note;
mod sheet;
mod text;
mod word;

use std::sync::Arc;

use super::{Picture, Sign, Tile};
use crate::unrolled::Unrolled;
use bitboard::Bitboard;
pub use cell::{Adjacency, Cell, Direction};
pub use flip::Flip;
use large::{IfLarge, Large};
pub(super) use sheet::is_sheet;
pub use text::Legend;
use word::{Word, ones};

/// A board on which each cell is empty or holds one of `N` kinds of thing.
///
/// Cells are numbered row by row from 0. A board of up to 128 cells is a bitboard for each kind,
/// and copying it costs nothing. A larger one does the same things more slowly.
///
/// ```
/// use cgt_core::game::{Adjacency, Direction, Grid, Legend};
///
/// const STONES: Legend<2> = Legend::new(".", ["x", "o"]);
/// let grid = Grid::parse("xo.x|...o", &STONES)?;
/// assert_eq!(grid.pairs(0, 1, Direction::Down).collect::<Vec<_>>(), [(3, 7)]);
///
/// let mut regions = Vec::new();
/// grid.regions(Adjacency::Sides, |region| regions.push(region.to_text(&STONES)));
/// assert_eq!(regions, ["xo", "x|o"]);
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<const N: usize> {
    /// Each plane is a `u128` in halves. Plain words, unlike an enum, stay in registers.
    planes: [[u64; 2]; N],
    rows: u32,
    columns: u32,
    /// The cells of a board that is too large for the planes, which are then empty.
    large: IfLarge,
}

/// How the value of a position follows the symmetries of its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// The players own the kinds 0 and 1. Flips and transposition keep the value, and swapping
    /// those kinds negates it.
    Colours,
    /// The players own the two directions. Flips keep the value, and transposition negates it.
    Directions,
    /// The players have the same moves. Flips and transposition keep the value.
    Impartial,
}

/// The cells that a bitboard or a large board lists.
enum Cells<L> {
    Bits(u128),
    Large(L),
}

impl<L: Iterator<Item = usize>> Iterator for Cells<L> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        #[inline(never)]
        fn next_of(large: &mut impl Iterator<Item = usize>) -> Option<usize> {
            large.next()
        }
        match self {
            Self::Bits(bits) => {
                let first = ones(*bits).next();
                *bits &= bits.wrapping_sub(1);
                first
            }
            Self::Large(large) => next_of(large),
        }
    }
}

#[inline(never)]
fn wide_normal_form<const N: usize>(
    board: Bitboard<u128, N>,
    symmetry: Symmetry,
) -> (Bitboard<u128, N>, bool) {
    board.normal_form(symmetry)
}

#[inline(always)]
fn join([low, high]: [u64; 2]) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

impl<W: Word, const N: usize> From<Bitboard<W, N>> for Grid<N> {
    #[inline(always)]
    fn from(board: Bitboard<W, N>) -> Self {
        let planes = board
            .planes
            .map(Into::into)
            .map(|plane: u128| [plane as u64, (plane >> 64) as u64]);
        Self {
            planes,
            rows: board.rows,
            columns: board.columns,
            large: IfLarge(None),
        }
    }
}

impl<const N: usize> Grid<N> {
    /// The most cells that text may describe: those of a board of 1024x1024.
    pub const MAX_CELLS: usize = 1 << 20;

    /// A board on which `content` gives the kind on each cell, or `None` for an empty one.
    ///
    /// # Panics
    /// If there is no row or no column, or a kind is not below `N`.
    pub fn new(
        rows: usize,
        columns: usize,
        mut content: impl FnMut(Cell) -> Option<usize>,
    ) -> Self {
        assert!(rows > 0 && columns > 0, "a grid has at least one cell");
        let kinds = (0..rows)
            .flat_map(|row| (0..columns).map(move |column| Cell::new(row, column)))
            .map(&mut content);
        let kinds =
            kinds.inspect(|kind| assert!(kind.is_none_or(|kind| kind < N), "a kind is below {N}"));
        if rows.saturating_mul(columns) > 128 {
            let large = IfLarge(Some(Arc::new(Large::new(rows, columns, kinds))));
            let [rows, columns] =
                [rows, columns].map(|side| u32::try_from(side).expect("a side below 2^32"));
            return Self {
                planes: [[0; 2]; N],
                rows,
                columns,
                large,
            };
        }
        let mut planes = [0_u128; N];
        for (index, kind) in kinds.enumerate() {
            kind.into_iter().for_each(|kind| planes[kind] |= 1 << index);
        }
        Bitboard::new(rows as u32, columns as u32, planes).into()
    }

    /// A board of at most 128 cells from a bitboard for each kind, as [`bits`](Self::bits) gives them.
    ///
    /// # Panics
    /// If the size is out of range.
    #[inline]
    pub fn from_bits(rows: usize, columns: usize, planes: [u128; N]) -> Self {
        assert!(
            (1..=128).contains(&rows.saturating_mul(columns)),
            "a bitboard has 1 to 128 cells"
        );
        debug_assert!(
            planes
                .iter()
                .all(|&plane| plane >> (rows * columns - 1) <= 1),
            "bits lie on the board"
        );
        Bitboard::new(rows as u32, columns as u32, planes).into()
    }

    /// For a board of at most 128 cells, a bitboard for each kind, in which bit `i` is cell `i`.
    #[inline]
    pub fn bits(&self) -> Option<[u128; N]> {
        self.large.0.is_none().then(|| self.planes.map(join))
    }

    /// The height.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    /// The width.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns as usize
    }

    /// The row and column of a cell, which print as its name.
    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.columns(), index % self.columns())
    }

    /// The number of the cell at a row and column, if that is on the board.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        (cell.row() < self.rows() && cell.column() < self.columns())
            .then(|| cell.row() * self.columns() + cell.column())
    }

    /// The numbers of the `K` cells that a move's name lists, for [`Game::find_move`]. Any signs or
    /// spaces may stand between them: `a1-c1/b2`, `A1 C1 (B2)` and `a1c1b2` are all the same.
    ///
    /// [`Game::find_move`]: crate::Game::find_move
    pub fn cells_named<const K: usize>(&self, name: &str) -> Option<[usize; K]> {
        let cells = Cell::list(name)?.into_iter().map(|cell| self.index(cell));
        cells.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// The kind on a cell, or `None` if it is empty.
    #[inline]
    pub fn get(&self, index: usize) -> Option<usize> {
        match &self.large.0 {
            None => self
                .planes
                .iter()
                .position(|&plane| join(plane) >> index & 1 == 1),
            Some(large) => large.get(index),
        }
    }

    /// This board with a cell changed.
    #[must_use]
    #[inline(always)]
    pub fn with(self, index: usize, content: Option<usize>) -> Self {
        debug_assert!(
            index < self.rows() * self.columns(),
            "the cell is on the board"
        );
        // Taken apart, so that a bitboard can stay in registers.
        let Self {
            mut planes,
            rows,
            columns,
            mut large,
        } = self;
        if let Some(cells) = large.0.take() {
            let large = IfLarge(Some(cells.with(index, content)));
            return Self {
                planes,
                rows,
                columns,
                large,
            };
        }
        let bit = 1 << (index % 64);
        let bits = if index < 64 { [bit, 0] } else { [0, bit] };
        for (kind, plane) in planes.iter_mut().enumerate() {
            *plane = [0, 1].map_unrolled(|half| {
                if content == Some(kind) {
                    plane[half] | bits[half]
                } else {
                    plane[half] & !bits[half]
                }
            });
        }
        Self {
            planes,
            rows,
            columns,
            large: IfLarge(None),
        }
    }

    /// The cells that hold `kind`, in order.
    #[inline]
    pub fn cells(&self, kind: usize) -> impl Iterator<Item = usize> {
        match &self.large.0 {
            None => Cells::Bits(join(self.planes[kind])),
            Some(large) => Cells::Large(large.cells(kind)),
        }
    }

    /// Each cell of kind `from` whose neighbour in `direction` is of kind `to`, with that neighbour.
    #[inline(always)]
    pub fn pairs(
        &self,
        from: usize,
        to: usize,
        direction: Direction,
    ) -> impl Iterator<Item = (usize, usize)> {
        let starts = match (self.narrow(), &self.large.0) {
            (Some(board), _) => Cells::Bits(board.pairs(from, to, direction).wide()),
            (None, None) => Cells::Bits(self.wide().pairs(from, to, direction)),
            (None, Some(large)) => Cells::Large(large.pairs(from, to, direction)),
        };
        let step = direction.step(self.columns());
        starts.map(move |start| (start, start.wrapping_add_signed(step)))
    }

    /// Calls `region` with each connected group of two or more cells that are not empty, on a board
    /// that just fits it.
    #[inline(always)]
    pub fn regions(&self, adjacency: Adjacency, mut region: impl FnMut(Self)) {
        match self.narrow() {
            Some(board) => board.regions(
                adjacency,
                #[inline(always)]
                |part| region(part.into()),
            ),
            None => self.clone().wide_regions(adjacency, &mut region),
        }
    }

    /// The board in one word, if it fits. Only that case is worth inlining into every caller.
    #[inline(always)]
    fn narrow(&self) -> Option<Bitboard<u64, N>> {
        if self.large.0.is_some() || self.rows * self.columns > 64 {
            return None;
        }
        Some(Bitboard::new(
            self.rows,
            self.columns,
            self.planes.map(|plane| plane[0]),
        ))
    }

    #[inline(always)]
    fn wide(&self) -> Bitboard<u128, N> {
        Bitboard::new(self.rows, self.columns, self.planes.map(join))
    }

    #[inline(never)]
    fn wide_regions(self, adjacency: Adjacency, mut region: &mut dyn FnMut(Self)) {
        match &self.large.0 {
            None => self.wide().regions(adjacency, |part| region(part.into())),
            Some(large) => large.regions(adjacency, &mut region),
        }
    }

    /// The same image for every image of this board under `symmetry`, for [`Game::normalize`].
    /// A board of more than 128 cells stands for itself.
    ///
    /// [`Game::normalize`]: crate::Game::normalize
    #[inline(always)]
    pub fn normal_form(self, symmetry: Symmetry) -> (Self, Sign) {
        match self.narrow() {
            Some(board) => {
                let (image, negated) = board.normal_form(symmetry);
                (image.into(), Sign::negated_if(negated))
            }
            None if self.large.0.is_some() => (self, Sign::Same),
            None => {
                let (image, negated) = wide_normal_form(self.wide(), symmetry);
                (image.into(), Sign::negated_if(negated))
            }
        }
    }

    /// The board drawn with one tile for empty cells and one for each kind, for [`Game::picture`].
    ///
    /// [`Game::picture`]: crate::Game::picture
    pub fn picture(&self, empty: Tile, kinds: [Tile; N]) -> Picture {
        Picture::grid(self.rows(), self.columns(), |row, column| {
            self.get(row * self.columns() + column)
                .map_or(empty, |kind| kinds[kind])
        })
    }

    /// The board in one word, for [`Game::key`], if it has at most 57 cells with one kind, 28 with up
    /// to three, 19 with up to seven, and so on.
    ///
    /// [`Game::key`]: crate::Game::key
    #[inline(always)]
    pub fn key(&self) -> Option<u64> {
        let (area, digits) = (self.rows() * self.columns(), (N | 1).ilog2() as usize + 1);
        if digits * area > 57 {
            return None;
        }
        // A leading one gives the area, and the last six bits give the width. Between them is a
        // plane for each binary digit of the kinds, which are counted from 1.
        let mut key = 1;
        for digit in 0..digits {
            key <<= area;
            for kind in 0..N {
                key |= self.planes[kind][0] * ((kind as u64 + 1) >> digit & 1);
            }
        }
        Some(key << 6 | u64::from(self.columns))
    }
}
