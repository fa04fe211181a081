//! Boards that fit a machine word or two: bit `row * columns + column` is a cell.

use std::hint::select_unpredictable;

use super::word::{Word, byte_window, scatter};
use super::{Adjacency, Direction, Symmetry};
use crate::unrolled;

/// For each width, the bits of the first column of an endless board.
pub(super) static FIRST_COLUMN: [u128; 129] = {
    let mut masks = [0; 129];
    let mut columns = 1;
    while columns <= 128 {
        let mut bit = 0;
        while bit < 128 {
            masks[columns] |= 1 << bit;
            bit += columns;
        }
        columns += 1;
    }
    masks
};

/// For each width, 2^16 over it, rounded up. The error is below 2^7 times 2^7, so multiplying by
/// this divides the index of any cell exactly.
static RECIPROCALS: [u32; 129] = {
    let (mut reciprocals, mut columns) = ([0; 129], 1);
    while columns <= 128 {
        reciprocals[columns] = (1_u32 << 16).div_ceil(columns as u32);
        columns += 1;
    }
    reciprocals
};

#[derive(Clone, Copy)]
pub(super) struct Bitboard<W, const N: usize> {
    pub(super) rows: u32,
    pub(super) columns: u32,
    pub(super) planes: [W; N],
}

impl<W: Word, const N: usize> Bitboard<W, N> {
    #[inline(always)]
    pub(super) fn new(rows: u32, columns: u32, planes: [W; N]) -> Self {
        Self {
            rows,
            columns,
            planes,
        }
    }

    #[inline(always)]
    fn first_column(&self) -> W {
        W::narrow(FIRST_COLUMN[self.columns as usize])
    }

    /// The cells whose neighbour in `direction` is in `cells`, and perhaps some past the last cell.
    #[inline(always)]
    fn beside(&self, cells: W, direction: Direction) -> W {
        match direction {
            Direction::Up => cells.up(self.columns),
            Direction::Down => cells.down(self.columns),
            Direction::Left => cells << 1 & !self.first_column(),
            Direction::Right => (cells & !self.first_column()) >> 1,
        }
    }

    #[inline(always)]
    pub(super) fn pairs(&self, from: usize, to: usize, direction: Direction) -> W {
        self.planes[from] & self.beside(self.planes[to], direction)
    }

    #[inline(always)]
    fn touching(&self, cells: W, adjacency: Adjacency) -> W {
        let sideways = self.beside(cells, Direction::Left) | self.beside(cells, Direction::Right);
        let row = if adjacency == Adjacency::Sides {
            cells
        } else {
            cells | sideways
        };
        sideways | self.beside(row, Direction::Up) | self.beside(row, Direction::Down)
    }

    #[inline(always)]
    pub(super) fn regions(&self, adjacency: Adjacency, mut emit: impl FnMut(Self)) {
        let occupied = self
            .planes
            .iter()
            .fold(W::zero(), |all, &plane| all | plane);
        let mut rest = occupied & self.touching(occupied, adjacency);
        let linked = rest & self.beside(rest, Direction::Right);
        while rest != W::zero() {
            // The carry of an addition runs to the right end of each row segment in one step.
            let spread = |cells: W| {
                let cells = cells | (linked + (cells & linked)) ^ linked;
                cells | self.touching(cells, adjacency) & rest
            };
            let mut region = rest & !(rest - W::one());
            loop {
                let before = spread(spread(region));
                region = spread(before);
                if (region == rest) | (region == before) {
                    break;
                }
            }
            rest = rest & !region;
            emit(self.cropped(region));
        }
    }

    /// What stands on `region`, on a board that just fits it.
    #[inline(always)]
    pub(super) fn cropped(&self, region: W) -> Self {
        let row_of = |cell: u32| (cell * RECIPROCALS[self.columns as usize]) >> 16;
        let top = row_of(region.trailing_zeros());
        let rows = row_of(W::width() - 1 - region.leading_zeros()) + 1 - top;
        let shift = top * self.columns;
        // Each step folds the rows in half, until all lie on the first.
        let fold = |cells: W, step: u32| cells | cells.down(self.columns << step);
        let mut shadow = (0..3).fold(region.unsigned_shr(shift), fold);
        if rows > 8 {
            shadow = (3..7).fold(shadow, fold);
        }
        let shadow = shadow & W::low_bits(self.columns);
        let left = shadow.trailing_zeros();
        let columns = W::width() - shadow.leading_zeros() - left;
        let window = self.first_column().wrapping_mul(&W::low_bits(columns));
        Self {
            rows,
            columns,
            planes: unrolled::each(self.planes, |plane| {
                (plane & region)
                    .unsigned_shr(shift + left)
                    .gather(window, columns, self.columns)
            }),
        }
    }

    /// The images under the four flips, given the board and the board upside down.
    #[inline(always)]
    fn flips(&self, upright: [W; N], upside_down: [W; N]) -> [[W; N]; 4] {
        let unused = W::width() - self.rows * self.columns;
        let half_turn = |planes: [W; N]| {
            unrolled::each(planes, |plane| plane.reverse_bits().unsigned_shr(unused))
        };
        [
            upright,
            upside_down,
            half_turn(upright),
            half_turn(upside_down),
        ]
    }

    /// The images under flips of this board or, if `turned`, of its transpose, in the order of
    /// [`Flip::ALL`](super::Flip::ALL).
    #[inline(always)]
    pub(super) fn images(&self, turned: bool) -> [[W; N]; 4] {
        let (rows, columns) = if turned {
            (self.columns, self.rows)
        } else {
            (self.rows, self.columns)
        };
        if rows <= 8 && columns <= 8 {
            // With a row in each byte, turning upside down is a swap of bytes.
            let mut squares = [0; N];
            for (square, plane) in squares.iter_mut().zip(&self.planes) {
                *square = scatter(plane.wide() as u64, self.columns);
            }
            if turned {
                squares = unrolled::each(squares, transposed_8x8);
            }
            let pack =
                |square: u64| W::narrow(square.gather(byte_window(columns), columns, 8).into());
            let (mut upright, mut upside_down) = (self.planes, self.planes);
            for (kind, &square) in squares.iter().enumerate() {
                upright[kind] = pack(square);
                upside_down[kind] = pack(square.swap_bytes() >> (64 - 8 * rows));
            }
            return self.flips(upright, upside_down);
        }
        let upright = if turned {
            unrolled::each(self.planes, |plane| self.transposed(plane))
        } else {
            self.planes
        };
        let upside_down = unrolled::each(upright, |mut plane| {
            let mut image = W::zero();
            for _ in 0..rows {
                image = image.up(columns) | plane & W::low_bits(columns);
                plane = plane.down(columns);
            }
            image
        });
        self.flips(upright, upside_down)
    }

    #[inline(never)]
    fn transposed(self, plane: W) -> W {
        let mut image = W::zero();
        for column in (0..self.columns).rev() {
            let cells = (plane.unsigned_shr(column)).gather(self.first_column(), 1, self.columns);
            image = image.up(self.rows) | cells;
        }
        image
    }

    /// The least of [`images`](Self::images), and whether its value is the negative.
    #[inline(always)]
    fn least_image(&self, symmetry: Symmetry, turned: bool) -> Image<W, N> {
        let [a, b, c, d] = self.images(turned);
        let image = |planes| Image::new(planes, symmetry, turned);
        image(a).min(image(b)).min(image(c).min(image(d)))
    }

    /// The least image that is no higher than wide, and whether its value is the negative.
    #[inline(always)]
    pub(super) fn normal_form(&self, symmetry: Symmetry) -> (Self, bool) {
        let mut best = self.least_image(symmetry, self.rows > self.columns);
        if self.rows == self.columns {
            best = best.min(self.least_image(symmetry, true));
        }
        (
            Self::new(
                self.rows.min(self.columns),
                self.rows.max(self.columns),
                best.planes,
            ),
            best.negated,
        )
    }
}

/// A board after a symmetry.
#[derive(Clone, Copy)]
struct Image<W, const N: usize> {
    planes: [W; N],
    negated: bool,
}

impl<W: Word, const N: usize> Image<W, N> {
    /// Swaps the colours if `symmetry` allows it and that gives a lesser image.
    #[inline(always)]
    fn new(mut planes: [W; N], symmetry: Symmetry, turned: bool) -> Self {
        let mut negated = turned && symmetry == Symmetry::Directions;
        if symmetry == Symmetry::Colours && N >= 2 {
            negated = planes[0] > planes[1];
            (planes[0], planes[1]) = (planes[0].min(planes[1]), planes[0].max(planes[1]));
        }
        Self { planes, negated }
    }

    /// Chooses word by word, without a branch and without a trip through memory.
    #[inline(always)]
    fn min(mut self, other: Self) -> Self {
        let mut less = false;
        for (own, theirs) in self.planes.into_iter().zip(other.planes).rev() {
            less = (theirs < own) | (theirs == own) & less;
        }
        for (own, theirs) in self.planes.iter_mut().zip(other.planes) {
            *own = select_unpredictable(less, theirs, *own);
        }
        self.negated = select_unpredictable(less, other.negated, self.negated);
        self
    }
}

/// Transposes a board with a row in each byte, by swapping blocks of 1, 2 and 4 cells across.
#[inline(always)]
fn transposed_8x8(mut square: u64) -> u64 {
    for (mask, distance) in [
        (0x00aa_00aa_00aa_00aa, 7),
        (0x0000_cccc_0000_cccc, 14),
        (0x0000_0000_f0f0_f0f0, 28),
    ] {
        let differing = (square ^ square >> distance) & mask;
        square ^= differing | differing << distance;
    }
    square
}

#[test]
fn the_reciprocals_divide_every_cell_exactly() {
    for (columns, reciprocal) in (1..).zip(&RECIPROCALS[1..]) {
        assert!((0..128).all(|cell| (cell * reciprocal) >> 16 == cell / columns));
    }
}
