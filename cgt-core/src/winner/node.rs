//! A position of the search: a sum of parts and values.

use smallvec::SmallVec;

use super::key::Key;
use super::ledger::{Ledger, Values};
use crate::Player;

/// A part of a position that is too large to evaluate.
#[derive(Clone)]
pub(super) struct Part<P> {
    pub(super) position: P,
    /// The keys of the part and of its negative.
    pub(super) keys: [Key; 2],
    pub(super) all_small: bool,
}

#[derive(Clone)]
pub(super) struct Node<P> {
    pub(super) parts: SmallVec<[Part<P>; 1]>,
    pub(super) values: Values,
}

impl<P> Node<P> {
    pub(super) fn of_values(values: Values) -> Self {
        Self {
            parts: SmallVec::new(),
            values,
        }
    }

    /// The key of the sum as `player` sees it: G with Right to move is -G with Left to move.
    pub(super) fn key(&self, player: Player, ledger: &Ledger<'_, '_>) -> Key {
        let side = usize::from(player == Player::Right);
        let parts = self.parts.iter().map(|part| part.keys[side]);
        parts
            .chain(
                self.values
                    .iter()
                    .map(|value| ledger.facts(value.seen_by(player)).key),
            )
            .sum()
    }
}

impl<P: Clone> Node<P> {
    pub(super) fn without_part(&self, index: usize) -> Self {
        let others = self.parts[..index].iter().chain(&self.parts[index + 1..]);
        Self {
            parts: others.cloned().collect(),
            values: self.values.clone(),
        }
    }
}
