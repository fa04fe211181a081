//! A region as a bitboard, turned so that the player in question places vertical dominoes.

use cgt_core::Player;
use cgt_core::game::Grid;

use crate::Domineering;

/// Regions of up to 11x11 all get this width, so that they look alike to the caches.
const USUAL_WIDTH: u32 = 11;

/// The layout of a bitboard: bit `row * width + column` is a cell.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Below 64.
    width: u32,
    first_column: u128,
}

impl Frame {
    const USUAL: Self = Self::new(USUAL_WIDTH);

    pub(super) const fn new(width: u32) -> Self {
        let (mut first_column, mut bit) = (0, 0);
        while bit < u128::BITS {
            first_column |= 1 << bit;
            bit += width;
        }
        Self {
            width,
            first_column,
        }
    }

    pub(super) fn fits(part: &Domineering) -> bool {
        part.0.bits().is_some() && part.0.rows().max(part.0.columns()) < 64
    }

    /// The free cells of `part` as Left would see them in `player`'s place, if they fit.
    pub(super) fn upright(part: &Domineering, player: Player) -> Option<(Self, u128)> {
        let [mut free] = part.0.bits()?;
        let (rows, columns) = (part.0.rows() as u32, part.0.columns() as u32);
        let across = if player == Player::Left {
            columns
        } else {
            rows
        };
        let frame = match rows.max(columns) {
            longest if longest <= USUAL_WIDTH => Self::USUAL,
            _ if Self::fits(part) => Self::new(across),
            _ => return None,
        };
        let mut image = 0;
        for row in 0..rows {
            let cells = free as u64 & ((1 << columns) - 1);
            free >>= columns & 63;
            image |= match player {
                Player::Left => u128::from(cells) << (row * frame.width),
                Player::Right => frame.column(cells) << row,
            };
        }
        Some((frame, image))
    }

    /// The cells of a row, stood on end in the first column.
    #[inline]
    fn column(self, mut cells: u64) -> u128 {
        if self.width == USUAL_WIDTH {
            // Copy k of ten cells is moved by 10k places, which takes its cell k to place 11k.
            const COPIES: u128 = Frame::new(USUAL_WIDTH - 1).first_column;
            let ten = u128::from(cells & 0x3ff).wrapping_mul(COPIES) & self.first_column;
            return ten & ((1 << 110) - 1) | u128::from(cells >> 10) << 110;
        }
        let mut column = 0;
        while cells != 0 {
            column |= 1 << (cells.trailing_zeros() * self.width);
            cells &= cells - 1;
        }
        column
    }

    #[inline]
    pub(super) fn width(self) -> u32 {
        // The mask tells the compiler that a shift stays within one word.
        self.width & 63
    }

    /// The first `rows` rows.
    #[inline]
    pub(super) fn top_rows(self, rows: u32) -> u128 {
        !u128::MAX.unbounded_shl(rows * self.width())
    }

    /// The position that has just these cells free. There must be some.
    pub(super) fn position(self, cells: u64) -> Domineering {
        let rows = cells.ilog2() / self.width + 1;
        Domineering(Grid::from_bits(
            rows as usize,
            self.width as usize,
            [cells.into()],
        ))
    }

    /// `cells` moved up until they touch the first row. There must be some.
    #[inline]
    pub(super) fn raised(self, mut cells: u128) -> u128 {
        while cells as u64 & ((1 << self.width()) - 1) == 0 {
            cells >>= self.width();
        }
        cells
    }

    /// The upper cells of the player's moves.
    #[inline]
    pub(super) fn moves(self, free: u128) -> u128 {
        free & free >> self.width()
    }

    /// The left cells of the opponent's moves.
    #[inline]
    pub(super) fn crossings(self, free: u128) -> u128 {
        free & (free & !self.first_column) >> 1
    }

    /// The cells that the opponent can never cover.
    #[inline]
    pub(super) fn sheltered(self, free: u128) -> u128 {
        let crossings = self.crossings(free);
        free & !(crossings | crossings << 1)
    }

    /// `free` without the cells that neither player can cover.
    #[inline]
    pub(super) fn playable(self, free: u128) -> u128 {
        let (moves, crossings) = (self.moves(free), self.crossings(free));
        moves | moves << self.width() | crossings | crossings << 1
    }

    /// `cells` moved left until they touch the first column. There must be some.
    #[inline]
    pub(super) fn flush_left(self, mut cells: u64) -> u64 {
        while cells & self.first_column as u64 == 0 {
            cells >>= 1;
        }
        cells
    }

    /// The cells of `free` that are connected to `seed`, given the `crossings` of `free`.
    #[inline]
    pub(super) fn flood(self, mut seed: u64, free: u64, crossings: u64) -> u64 {
        loop {
            let upright = (seed | seed << self.width() | seed >> self.width()) & free;
            // A carry runs along a row to the end of the free cells.
            let rightwards = ((upright & crossings) + crossings) ^ crossings;
            let grown = upright | rightwards | upright >> 1 & crossings;
            if grown == seed {
                return seed;
            }
            seed = grown;
        }
    }
}
