//! Boards that fit a machine word or two: bit `row * columns + column` is a cell.

use num_traits::PrimInt;

use super::{Adjacency, Direction, Symmetry};

pub(super) trait Word: PrimInt + Into<u128> {
    fn narrow(bits: u128) -> Self;

    /// Shifts by 1 or more, up to the whole width.
    fn up(self, by: u32) -> Self;
    fn down(self, by: u32) -> Self;

    #[inline(always)]
    fn wide(self) -> u128 {
        self.into()
    }

    #[inline(always)]
    fn width() -> u32 {
        Self::zero().count_zeros()
    }

    /// The lowest `count` bits, for a count of at least 1.
    #[inline(always)]
    fn low_bits(count: u32) -> Self {
        Self::max_value().unsigned_shr(Self::width() - count)
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn narrow(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn up(self, by: u32) -> Self {
                self << 1 << (by - 1)
            }

            #[inline(always)]
            fn down(self, by: u32) -> Self {
                self >> 1 >> (by - 1)
            }
        }
    )*};
}
words!(u64, u128);

/// For each width, the bits of the first column of an endless board.
static FIRST_COLUMN: [u128; 129] = {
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

/// The indices of the bits that are set, from the lowest.
#[inline(always)]
pub(super) fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}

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
            let mut region = rest & !(rest - W::one());
            loop {
                // The carry of an addition runs to the right end of each row segment in one step.
                let spread = |cells: W| {
                    let cells = cells | (linked + (cells & linked)) ^ linked;
                    cells | self.touching(cells, adjacency) & rest
                };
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
    fn cropped(&self, region: W) -> Self {
        let top = region.trailing_zeros() / self.columns;
        let rows = (W::width() - 1 - region.leading_zeros()) / self.columns + 1 - top;
        let shift = top * self.columns;
        let shadow = (0..rows).fold(W::zero(), |all, row| {
            all | region.unsigned_shr(shift + row * self.columns)
        });
        let shadow = shadow & W::low_bits(self.columns);
        let left = shadow.trailing_zeros();
        let columns = W::width() - shadow.leading_zeros() - left;
        let planes = self.planes.map(|plane| {
            let plane = (plane & region).unsigned_shr(shift + left);
            if columns == self.columns {
                return plane;
            }
            (0..rows).fold(W::zero(), |packed, row| {
                packed
                    | (plane.unsigned_shr(row * self.columns) & W::low_bits(columns))
                        .unsigned_shl(row * columns)
            })
        });
        Self {
            rows,
            columns,
            planes,
        }
    }

    #[inline(always)]
    fn transposed(&self) -> Self {
        let planes = self.planes.map(|plane| {
            if self.rows <= 8 && self.columns <= 8 {
                return W::narrow(
                    transposed_within_8x8(plane.wide() as u64, self.rows, self.columns).into(),
                );
            }
            ones(plane.wide()).fold(W::zero(), |image, index| {
                let (row, column) = (index as u32 / self.columns, index as u32 % self.columns);
                image | W::one().unsigned_shl(column * self.rows + row)
            })
        });
        Self {
            rows: self.columns,
            columns: self.rows,
            planes,
        }
    }

    /// The least image under flips and, with `swap`, the exchange of kinds 0 and 1. The flag says
    /// that they were exchanged.
    #[inline(always)]
    fn least_flip(&self, swap: bool) -> ([W; N], bool) {
        let upside_down = self.planes.map(|plane| {
            (1..self.rows).fold(plane & W::low_bits(self.columns), |image, row| {
                image.unsigned_shl(self.columns)
                    | plane.unsigned_shr(row * self.columns) & W::low_bits(self.columns)
            })
        });
        let half_turn = |planes: [W; N]| {
            planes.map(|plane| {
                plane
                    .reverse_bits()
                    .unsigned_shr(W::width() - self.rows * self.columns)
            })
        };
        let ordered = |mut planes: [W; N]| {
            let exchange = swap && N >= 2 && planes[0] > planes[1];
            if exchange {
                planes.swap(0, 1);
            }
            (planes, exchange)
        };
        let images = [upside_down, half_turn(self.planes), half_turn(upside_down)];
        images
            .into_iter()
            .map(ordered)
            .fold(ordered(self.planes), |least, image| {
                if image.0 < least.0 { image } else { least }
            })
    }

    /// The least image that is no higher than wide, and whether its value is the negative.
    #[inline(always)]
    pub(super) fn normal_form(&self, symmetry: Symmetry) -> (Self, bool) {
        let colours = symmetry == Symmetry::Colours;
        let least = |board: &Self, turned: bool| {
            let (planes, exchanged) = board.least_flip(colours);
            (
                Self { planes, ..*board },
                if colours { exchanged } else { turned },
            )
        };
        if self.rows < self.columns {
            return least(self, false);
        }
        let turned = least(&self.transposed(), true);
        if self.rows > self.columns {
            return turned;
        }
        let straight = least(self, false);
        if turned.0.planes < straight.0.planes {
            turned
        } else {
            straight
        }
    }
}

/// Spreads the rows over the bytes of a word, transposes that by three block swaps, and packs it again.
#[inline(always)]
fn transposed_within_8x8(plane: u64, rows: u32, columns: u32) -> u64 {
    let mut square = (0..rows).fold(0, |square, row| {
        square | (plane >> (row * columns) & u64::low_bits(columns)) << (8 * row)
    });
    for (mask, distance) in [
        (0x00aa_00aa_00aa_00aa, 7),
        (0x0000_cccc_0000_cccc, 14),
        (0x0000_0000_f0f0_f0f0, 28),
    ] {
        let differing = (square ^ square >> distance) & mask;
        square ^= differing | differing << distance;
    }
    (0..columns).fold(0, |packed, row| {
        packed | (square >> (8 * row) & 0xff) << (row * rows)
    })
}
