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

    const fn new(width: u32) -> Self {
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
            ..=USUAL_WIDTH => Self::USUAL,
            ..64 => Self::new(across),
            _ => return None,
        };
        let mut image = 0;
        for row in 0..rows {
            let mut cells = free as u64 & ((1 << columns) - 1);
            free >>= columns;
            if player == Player::Left {
                image |= u128::from(cells) << (row * frame.width);
                continue;
            }
            let mut column = 0u128;
            while cells != 0 {
                column |= 1 << (cells.trailing_zeros() * frame.width);
                cells &= cells - 1;
            }
            image |= column << row;
        }
        Some((frame, image))
    }

    pub(super) fn width(self) -> u32 {
        // The mask tells the compiler that a shift stays within one word.
        self.width & 63
    }

    /// The position that has just these cells free. There must be some.
    pub(super) fn position(self, cells: u128) -> Domineering {
        let rows = cells.ilog2() / self.width + 1;
        Domineering(Grid::from_bits(rows as usize, self.width as usize, [cells]))
    }

    /// `cells` moved up until they touch the first row. There must be some.
    pub(super) fn raised(self, mut cells: u128) -> u128 {
        while cells as u64 & ((1 << self.width()) - 1) == 0 {
            cells >>= self.width();
        }
        cells
    }

    /// The upper cells of the player's moves.
    pub(super) fn moves(self, free: u128) -> u128 {
        free & free >> self.width()
    }

    /// The left cells of the opponent's moves.
    fn crossings(self, free: u128) -> u128 {
        free & (free & !self.first_column) >> 1
    }

    /// The cells that the opponent can never cover.
    pub(super) fn sheltered(self, free: u128) -> u128 {
        let crossings = self.crossings(free);
        free & !(crossings | crossings << 1)
    }

    /// How many dominoes the player can place in `free` if nobody hinders her.
    pub(super) fn disjoint_moves(self, free: u128) -> u32 {
        let (mut moves, mut count) = (self.moves(free), 0);
        while moves != 0 {
            let first = moves & moves.wrapping_neg();
            moves &= !(first | first << self.width());
            count += 1;
        }
        count
    }

    /// The cells of `free` that are connected to `seed`.
    pub(super) fn flood(self, mut seed: u128, free: u128) -> u128 {
        let crossings = self.crossings(free);
        loop {
            let upright = (seed | seed << self.width() | seed >> self.width()) & free;
            // A carry runs along a row to the end of the free cells.
            let rightwards = (upright & crossings).wrapping_add(crossings) ^ crossings;
            let grown = upright | rightwards | upright >> 1 & crossings;
            if grown == seed {
                return seed;
            }
            seed = grown;
        }
    }
}
