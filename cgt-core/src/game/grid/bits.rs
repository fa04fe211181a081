//! Boards as sets of cells, for rules that are written once for boards of every size.
//!
//! Code is generic over [`CellSet`], and [`on_planes!`](crate::on_planes) runs it with the smallest
//! set that holds the board: one machine word, two, or a vector of them.

use super::bitboard::{Bitboard, FIRST_COLUMN};
use super::word::Word;
use super::{Adjacency, Grid};

/// A set of the cells of one board. Bit `row * columns + column` is a cell.
pub trait CellSet: Clone + Eq {
    /// The cells in both sets.
    #[must_use]
    fn and(self, other: &Self) -> Self;

    /// The cells in either set.
    #[must_use]
    fn or(self, other: &Self) -> Self;

    /// The cells that are not in `other`.
    #[must_use]
    fn without(self, other: &Self) -> Self;

    /// Adds `by` to each number. Cells may land past the end of the board, or be lost there.
    #[must_use]
    fn later(self, by: u32) -> Self;

    /// Takes `by` from each number, and drops those below it.
    #[must_use]
    fn earlier(self, by: u32) -> Self;

    /// The empty set, for the same board.
    #[must_use]
    fn none(&self) -> Self;

    /// The set of one cell, for the same board.
    #[must_use]
    fn only(&self, cell: usize) -> Self;

    /// The cell with the least number.
    fn first(&self) -> Option<usize>;

    /// Removes the cell with the least number, and gives it.
    fn pop(&mut self) -> Option<usize>;

    /// How many cells there are.
    fn count(&self) -> usize;

    /// Whether there is no cell.
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.first().is_none()
    }

    /// See [`Planes::cropped`].
    fn crop<const N: usize>(&self, planes: &Planes<Self, N>) -> Grid<N>;
}

macro_rules! word_set {
    ($word:ty) => {
        impl CellSet for $word {
            #[inline(always)]
            fn and(self, other: &Self) -> Self {
                self & other
            }

            #[inline(always)]
            fn or(self, other: &Self) -> Self {
                self | other
            }

            #[inline(always)]
            fn without(self, other: &Self) -> Self {
                self & !other
            }

            #[inline(always)]
            fn later(self, by: u32) -> Self {
                self.unbounded_shl(by)
            }

            #[inline(always)]
            fn earlier(self, by: u32) -> Self {
                self.unbounded_shr(by)
            }

            #[inline(always)]
            fn none(&self) -> Self {
                0
            }

            #[inline(always)]
            fn only(&self, cell: usize) -> Self {
                1 << cell
            }

            #[inline(always)]
            fn first(&self) -> Option<usize> {
                (*self != 0).then(|| self.trailing_zeros() as usize)
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<usize> {
                let first = self.first();
                *self &= self.wrapping_sub(1);
                first
            }

            #[inline(always)]
            fn count(&self) -> usize {
                self.count_ones() as usize
            }

            #[inline(always)]
            fn crop<const N: usize>(&self, planes: &Planes<Self, N>) -> Grid<N> {
                let board = Bitboard::new(planes.rows, planes.columns, planes.kinds);
                board.cropped(*self).into()
            }
        }
    };
}
word_set!(u64);
word_set!(u128);

/// A board with a set of cells for each kind.
#[derive(Clone, Debug)]
pub struct Planes<S, const N: usize> {
    /// The cells of each kind.
    pub kinds: [S; N],
    pub(super) rows: u32,
    pub(super) columns: u32,
    pub(super) all: S,
    pub(super) first_column: S,
    pub(super) last_column: S,
}

impl<S: CellSet, const N: usize> Planes<S, N> {
    /// The height of the board.
    #[inline(always)]
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The width of the board.
    #[inline(always)]
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// Every cell of the board.
    #[inline(always)]
    pub fn all(&self) -> &S {
        &self.all
    }

    /// The cells that are not empty.
    #[inline(always)]
    pub fn occupied(&self) -> S {
        let mut cells = self.all.none();
        for kind in &self.kinds {
            cells = cells.or(kind);
        }
        cells
    }

    /// The cells from which a step of -1, 0 or 1 columns to the `right` does not cross a side.
    #[inline(always)]
    pub fn clear_of_side(&self, right: i32) -> S {
        match right {
            0 => self.all.clone(),
            1.. => self.all.clone().without(&self.last_column),
            _ => self.all.clone().without(&self.first_column),
        }
    }

    /// Moves each cell -1, 0 or 1 rows `down` and columns to the `right`. Those that leave the
    /// board are lost.
    #[inline(always)]
    pub fn step(&self, cells: S, down: i32, right: i32) -> S {
        let cells = cells.and(&self.clear_of_side(right));
        let by = down * self.columns as i32 + right;
        match by >= 0 {
            true => cells.later(by.unsigned_abs()).and(&self.all),
            false => cells.earlier(by.unsigned_abs()),
        }
    }

    /// The cells that touch one of `cells`.
    #[inline(always)]
    pub fn touching(&self, cells: &S, adjacency: Adjacency) -> S {
        let sideways = (self.step(cells.clone(), 0, 1)).or(&self.step(cells.clone(), 0, -1));
        let row = match adjacency {
            Adjacency::Sides => cells.clone(),
            Adjacency::SidesAndCorners => cells.clone().or(&sideways),
        };
        (sideways.or(&self.step(row.clone(), 1, 0))).or(&self.step(row, -1, 0))
    }

    /// What stands on `region`, which is not empty, on a board that just fits it. The other cells
    /// of that board are empty.
    #[inline(always)]
    pub fn cropped(&self, region: &S) -> Grid<N> {
        region.crop(self)
    }
}

/// Adds what `grow` gives for the set to it, until that adds nothing: a flood fill.
#[inline(always)]
pub fn closure<S: CellSet>(mut cells: S, mut grow: impl FnMut(&S) -> S) -> S {
    loop {
        let more = grow(&cells).or(&cells);
        if more == cells {
            return cells;
        }
        cells = more;
    }
}

impl<const N: usize> Grid<N> {
    /// The planes of a board of at most 64 cells.
    #[doc(hidden)]
    #[inline(always)]
    pub fn narrow_planes(&self) -> Option<Planes<u64, N>> {
        self.narrow().map(planes_of)
    }

    /// The planes of a board of at most 128 cells.
    #[doc(hidden)]
    #[inline]
    pub fn wide_planes(&self) -> Option<Planes<u128, N>> {
        self.large.0.is_none().then(|| planes_of(self.wide()))
    }
}

#[inline(always)]
fn planes_of<W: Word, const N: usize>(board: Bitboard<W, N>) -> Planes<W, N> {
    let all = W::low_bits(board.rows * board.columns);
    let first_column = W::narrow(FIRST_COLUMN[board.columns as usize]) & all;
    Planes {
        kinds: board.planes,
        rows: board.rows,
        columns: board.columns,
        all,
        first_column,
        last_column: first_column.unsigned_shl(board.columns - 1),
    }
}

/// A set of the cells of a board that has at most 128, which can be flipped at once.
pub trait Images: CellSet + Copy + Ord + Into<u128> {
    /// The images under the four flips that are `transposed`, or the four that are not, in the
    /// order of [`Flip::ALL`](super::Flip::ALL).
    fn images(self, rows: u32, columns: u32, transposed: bool) -> [Self; 4];
}

impl<W: Word + CellSet> Images for W {
    #[inline(always)]
    fn images(self, rows: u32, columns: u32, transposed: bool) -> [Self; 4] {
        let [[a], [b], [c], [d]] = Bitboard::new(rows, columns, [self]).images(transposed);
        [a, b, c, d]
    }
}

/// Evaluates an expression with the [`Planes`](crate::game::bits::Planes) of a grid, in the
/// smallest kind of set that holds them.
#[doc(hidden)]
#[macro_export]
macro_rules! on_planes {
    ($grid:expr, |$planes:ident| $work:expr) => {{
        let grid = &$grid;
        if let Some($planes) = grid.narrow_planes() {
            $work
        } else if let Some($planes) = grid.wide_planes() {
            $work
        } else {
            let $planes = grid.long_planes();
            $work
        }
    }};
}
