//! A region of any length as a word for each row, turned so that one player's dominoes are vertical.

use cgt_core::Player;

use crate::Domineering;

/// Bit `i` of a row is its cell in column `i`.
#[derive(Default)]
pub(super) struct Lines {
    pub(super) rows: Vec<u64>,
    pub(super) width: u32,
}

impl Lines {
    /// Takes the free cells of `part` as Left would see them in `player`'s place, and says whether
    /// the rows are short enough for that.
    pub(super) fn read(&mut self, part: &Domineering, player: Player) -> bool {
        let (rows, columns) = (part.0.rows(), part.0.columns());
        let (count, width, down, across) = match player {
            Player::Left => (rows, columns, columns, 1),
            Player::Right => (columns, rows, 1, columns),
        };
        if width >= 64 {
            return false;
        }
        self.width = width as u32;
        self.rows.clear();
        match part.0.bits() {
            Some([mut free]) if player == Player::Left => self.rows.extend((0..count).map(|_| {
                let row = free as u64 & ((1 << width) - 1);
                free >>= width & 63;
                row
            })),
            _ => self.rows.extend((0..count).map(|row| {
                let is_free = |column| part.0.get(row * down + column * across).is_some();
                (0..width).fold(0, |cells, column| {
                    cells | u64::from(is_free(column)) << column
                })
            })),
        }
        true
    }

    /// The moves of the vertical player and of the horizontal one.
    pub(super) fn counts(&self) -> [Counts; 2] {
        let [mut vertical, mut horizontal] = [Counts::default(); 2];
        // `unpaired` has the sheltered cells of the row above that are in no safe move yet.
        let (mut above, mut unpaired) = (0, 0);
        for (index, &row) in self.rows.iter().enumerate() {
            let below = self.rows.get(index + 1).copied().unwrap_or(0);
            vertical.moves += (row & below).count_ones();
            horizontal.moves += (row & row >> 1).count_ones();
            let sheltered = row & !(row << 1 | row >> 1);
            let mut safe = sheltered & unpaired;
            while safe != 0 {
                safe &= safe - 1;
                vertical.safe += 1;
            }
            unpaired = sheltered & !unpaired;
            let sheltered = row & !(above | below);
            let mut safe = sheltered & sheltered >> 1;
            while safe != 0 {
                safe &= !(3 << safe.trailing_zeros());
                horizontal.safe += 1;
            }
            above = row;
        }
        [vertical, horizontal]
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub(super) moves: u32,
    /// How many dominoes fit the cells that the opponent can never cover.
    pub(super) safe: u32,
}
