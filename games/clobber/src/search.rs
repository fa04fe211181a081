//! Hints for the searches for winners and values.

use cgt_core::game::SearchHints;
use cgt_core::{Method, Player};

use crate::{Clobber, stones};

#[derive(Default)]
pub(crate) struct Hints {}

impl SearchHints<Clobber> for Hints {
    fn is_small(&mut self, part: &Clobber) -> bool {
        has_at_most(part, 8, 24)
    }

    fn is_affordable(&mut self, part: &Clobber) -> bool {
        has_at_most(part, 15, 24)
    }

    /// A row has few followers, and the work is in adding their values.
    fn method(&mut self, part: &Clobber) -> Method {
        match part.0.rows().min(part.0.columns()) == 1 || self.is_small(part) {
            true => Method::Exhaustive,
            false => Method::Auto,
        }
    }

    /// A guess at the atomic weight, less something for each stone and move that is left to search.
    fn promise(&mut self, part: &Clobber, player: Player) -> f32 {
        let Some(planes) = part.0.bits() else {
            return 0.0;
        };
        let (own, other) = (planes[stones(player)], planes[stones(player.opponent())]);
        let [by_own, by_other] = [own, other].map(|cells| Neighbours::of(cells, part));
        let lead = strength(own, &by_own, &by_other) - strength(other, &by_other, &by_own);
        let moves = count(own & by_other.one) + count(own & by_other.two);
        lead - 0.25 * moves - 0.12 * count(own | other)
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

/// Counts the stones. A row has far fewer followers than a two-dimensional group of its size, so it
/// has a limit of its own.
fn has_at_most(part: &Clobber, in_group: u32, in_row: u32) -> bool {
    let limit = if part.0.rows().min(part.0.columns()) == 1 {
        in_row
    } else {
        in_group
    };
    part.0
        .bits()
        .is_some_and(|[left, right]| (left | right).count_ones() <= limit)
}

/// The cells that have at least one, and at least two, neighbours in some set.
struct Neighbours {
    one: u128,
    two: u128,
}

impl Neighbours {
    fn of(cells: u128, board: &Clobber) -> Self {
        let (rows, columns) = (board.0.rows() as u32, board.0.columns() as u32);
        let first_column = (0..rows).fold(0, |mask, row| mask | 1 << (row * columns));
        let (left, right) = (cells << 1 & !first_column, (cells & !first_column) >> 1);
        let (above, below) = (cells.unbounded_shl(columns), cells.unbounded_shr(columns));
        let (across, along) = (left | right, above | below);
        Self {
            one: across | along,
            two: left & right | above & below | across & along,
        }
    }
}

/// Roughly what a player's stones are worth, in ups. A stone that is backed by another keeps a move
/// alive when it is taken, as in `xxo`, while a lone one can be taken with no reply.
fn strength(stones: u128, friends: &Neighbours, enemies: &Neighbours) -> f32 {
    let in_front = stones & enemies.one & !enemies.two;
    let (backed, lone) = (in_front & friends.one, in_front & !friends.one);
    let in_reserve = stones & !enemies.one & friends.two;
    0.15 * count(backed) - 0.2 * count(lone) + 0.35 * count(in_reserve)
}

fn count(cells: u128) -> f32 {
    cells.count_ones() as f32
}
