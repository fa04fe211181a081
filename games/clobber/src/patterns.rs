//! A guess at a board, as a sum of fitted weights of its neighbourhoods.

use cgt_core::Player;
use cgt_core::game::Grid;

/// The ways to fill three rows of three cells, each with nothing or a stone.
const PATTERNS: usize = 3_usize.pow(9);

/// The columns that are weighed at a time: with one more on each side, they fill half a word.
const SPAN: usize = 30;

/// Each set of nine bits, read as digits in base 3.
static TERNARY: [u16; 512] = {
    let (mut numbers, mut bits) = ([0; 512], 1);
    while bits < 512 {
        numbers[bits] = 3 * numbers[bits / 2] + (bits % 2) as u16;
        bits += 1;
    }
    numbers
};

/// For each player, a weight for each *pattern*: a stone with the eight cells round it.
pub(crate) struct Patterns([Box<[i16; PATTERNS]>; 2]);

impl Patterns {
    /// Reads a file that `cgt-bench/fit/clobber.py` wrote. A line is a comment, or has a pattern, row
    /// by row, and its weight for Left in thousandths. Flips and turns of a pattern share its weight.
    pub(crate) fn read(text: &str) -> Self {
        let [mut left, mut right] = [(); 2].map(|()| Box::new([0; PATTERNS]));
        for line in text.lines().filter(|line| !line.starts_with("//")) {
            let (pattern, weight) = line.split_once(' ').expect("a pattern and a weight");
            let weight: i16 = weight.parse().expect("a weight");
            let digit = |at| {
                b".xo"
                    .iter()
                    .position(|&cell| cell == pattern.as_bytes()[at])
            };
            let digits = [[0, 1, 2], [4, 5, 6], [8, 9, 10]]
                .map(|row| row.map(|at| digit(at).expect("a cell")));
            for image in 0..8 {
                let (mut index, mut swapped, is_turned) = (0, 0, image & 4 != 0);
                for place in (0..9).rev() {
                    let flip = |at: usize, bit| if image & bit == 0 { at } else { 2 - at };
                    let (row, column) = (flip(place / 3, 1), flip(place % 3, 2));
                    let digit = [digits[row][column], digits[column][row]][usize::from(is_turned)];
                    (index, swapped) = (3 * index + digit, 3 * swapped + [0, 2, 1][digit]);
                }
                (left[index], right[swapped]) = (weight, weight);
            }
        }
        Self([left, right])
    }

    /// The total of `player`'s weights on a board.
    #[inline]
    pub(crate) fn sum(&self, board: &Grid<2>, player: Player) -> f32 {
        let weights = &*self.0[usize::from(player == Player::Right)];
        let (rows, columns) = (board.rows(), board.columns());
        let mut total = 0;
        match board.bits() {
            Some(mut planes) if columns <= SPAN => {
                total = sum_of_span(weights, rows, || {
                    let mut row = 0;
                    for (kind, plane) in planes.iter_mut().enumerate() {
                        row |= (*plane as u64 & ((1 << columns) - 1)) << (32 * kind + 1);
                        *plane >>= columns & 31;
                    }
                    row
                });
            }
            _ => {
                for first in (0..columns).step_by(SPAN) {
                    let mut starts = (0..).step_by(columns);
                    total += sum_of_span(weights, rows, || {
                        let (start, mut row) = (starts.next().unwrap_or(0), 0);
                        for column in first.saturating_sub(1)..columns.min(first + SPAN + 1) {
                            if let Some(kind) = board.get(start + column) {
                                row |= 1 << (32 * kind + column + 1 - first);
                            }
                        }
                        row
                    });
                }
            }
        }
        total as f32 / 1000.0
    }
}

/// `next_row` gives each row in turn, with Left's stones in the low half of the word and Right's in
/// the high half. The outermost bits of a half are only neighbours.
#[inline(always)]
fn sum_of_span(weights: &[i16; PATTERNS], rows: usize, mut next_row: impl FnMut() -> u64) -> i64 {
    const THREE: u64 = 7 << 32 | 7;
    let (mut above, mut row, mut total) = (0, next_row(), 0);
    for number in 1..=rows {
        let below = if number < rows { next_row() } else { 0 };
        let mut centres = ((row | row >> 32) as u32 >> 1) & ((1 << SPAN) - 1);
        while centres != 0 {
            let at = centres.trailing_zeros();
            centres &= centres - 1;
            let nine = above >> at & THREE | (row >> at & THREE) << 3 | (below >> at & THREE) << 6;
            let index = TERNARY[nine as usize & 511] + 2 * TERNARY[(nine >> 32) as usize & 511];
            total += i64::from(weights[usize::from(index)]);
        }
        (above, row) = (row, below);
    }
    total
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    /// One pattern with no symmetry is counted in each of its images, on boards of every layout.
    #[test]
    fn the_sum_is_that_over_every_cell_and_image() {
        const PATTERN: [&[u8]; 3] = [b"xo.", b".x.", b"..."];
        let patterns = Patterns::read("// A comment\nxo.|.x.|... 1000");
        let (mut random, mut found) = (Pcg64::seed_from_u64(1), 0);
        for (rows, columns) in [(3, 3), (8, 8), (4, 30), (4, 31), (2, 64), (9, 70)].repeat(20) {
            let board = Grid::<2>::new(rows, columns, |_| {
                Some(random.random_range(0..5)).filter(|&kind| kind < 2)
            });
            for (player, letters) in [(Player::Left, b"xo"), (Player::Right, b"ox")] {
                let matches = |index: usize, image: usize| {
                    (0..9).all(|place| {
                        let [mut down, mut right] = [place / 3, place % 3].map(|i| i as isize - 1);
                        (down, right) = if image & 4 == 0 {
                            (down, right)
                        } else {
                            (right, down)
                        };
                        let sign = |bit| if image & bit == 0 { 1 } else { -1 };
                        let cell = board.cell(index).offset(down * sign(1), right * sign(2));
                        let kind = cell.and_then(|cell| board.get(board.index(cell)?));
                        kind.map_or(b'.', |kind| letters[kind]) == PATTERN[place / 3][place % 3]
                    })
                };
                let count = (0..8 * rows * columns)
                    .filter(|i| matches(i / 8, i % 8))
                    .count();
                assert_eq!(patterns.sum(&board, player), count as f32, "{board:?}");
                found += count;
            }
        }
        assert!(found > 100, "{found}");
    }
}
