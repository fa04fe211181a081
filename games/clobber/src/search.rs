//! Hints for the searches for winners and values.

use std::sync::LazyLock;

use cgt_core::game::SearchHints;
use cgt_core::{Method, Player};

use crate::Clobber;
use crate::patterns::Patterns;

static WEIGHTS: LazyLock<Patterns> = LazyLock::new(|| Patterns::read(include_str!("weights.txt")));

#[derive(Default)]
pub(crate) struct Hints {
    /// The most stones in a position that the search starts from.
    largest: usize,
}

impl SearchHints<Clobber> for Hints {
    fn start(&mut self, position: &Clobber) {
        self.largest = self.largest.max(count_stones(position));
    }

    /// Larger values cut the search shorter, but there are many more of them to find. That pays only
    /// in a long search, which meets each again and again. The narrower a group, the fewer its shapes.
    fn is_small(&mut self, part: &Clobber) -> bool {
        let most = match (part.0.rows().min(part.0.columns()), self.largest) {
            (1, ..=72) => 24,
            (1, _) => 32,
            (_, ..=27) => 8,
            (_, ..=29) => 9,
            (2, 34..) => 12,
            _ => 10,
        };
        count_stones(part) <= most
    }

    fn is_affordable(&mut self, part: &Clobber) -> bool {
        count_stones(part) <= if is_row(part) { 24 } else { 15 }
    }

    /// In a row, nearly all the work is in sums of values.
    fn is_hard(&mut self, part: &Clobber) -> bool {
        !is_row(part) && count_stones(part) > 18
    }

    /// A row has few followers, and the work is in adding their values.
    fn method(&mut self, part: &Clobber) -> Method {
        match is_row(part) || self.is_small(part) {
            true => Method::Exhaustive,
            false => Method::Auto,
        }
    }

    fn move_key(&mut self, _: &Clobber, (from, to): (usize, usize)) -> Option<u32> {
        Some((from << 16 ^ to) as u32)
    }

    /// The weights were fitted to rank first the winning move whose proof takes the least work.
    fn promise(&mut self, part: &Clobber, player: Player) -> f32 {
        WEIGHTS.sum(&part.0, player)
    }

    /// Swapping the colours negates a board, and a mirror image is equal to it.
    fn is_own_negative(&mut self, part: &Clobber) -> bool {
        let (rows, columns) = (part.0.rows(), part.0.columns());
        let swapped = |image: &dyn Fn(usize, usize) -> (usize, usize)| {
            (0..rows * columns).all(|index| {
                let (row, column) = image(index / columns, index % columns);
                part.0.get(row * columns + column) == part.0.get(index).map(|kind| 1 - kind)
            })
        };
        swapped(&|row, column| (row, columns - 1 - column))
            || swapped(&|row, column| (rows - 1 - row, column))
            || swapped(&|row, column| (rows - 1 - row, columns - 1 - column))
    }
}

/// A row has far fewer followers than a two-dimensional group of its size.
fn is_row(part: &Clobber) -> bool {
    part.0.rows().min(part.0.columns()) == 1
}

/// A board that is too large for a bitboard counts as full.
#[inline]
fn count_stones(part: &Clobber) -> usize {
    match part.0.bits() {
        Some([left, right]) => (left | right).count_ones() as usize,
        None => part.0.rows() * part.0.columns(),
    }
}
