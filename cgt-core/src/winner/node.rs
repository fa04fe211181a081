//! A position of the search: a sum of parts and values.

use smallvec::SmallVec;

use super::values::{ValueTable, Values};
use crate::Player;
use crate::fingerprint::Fingerprint;

/// A part of a position that is too large to evaluate.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Which of a thread's [`Games`](super::rules::Games) holds the position, and where.
    pub(super) game: u32,
    pub(super) index: u32,
    /// The fingerprints of the part and of its negative.
    pub(super) keys: [Fingerprint; 2],
    pub(super) all_small: bool,
}

pub(crate) struct Node {
    pub(super) parts: SmallVec<[Part; 1]>,
    pub(super) values: Values,
}

/// The derived one would copy the terms one at a time.
impl Clone for Node {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            parts: SmallVec::from_slice(&self.parts),
            values: SmallVec::from_slice(&self.values),
        }
    }
}

impl Node {
    pub(super) fn of_values(values: Values) -> Self {
        Self {
            parts: SmallVec::new(),
            values,
        }
    }

    /// The key of the sum as `player` sees it: G with Right to move is -G with Left to move.
    #[inline]
    pub(super) fn key(&self, player: Player, value_table: &ValueTable<'_, '_>) -> Fingerprint {
        let side = usize::from(player == Player::Right);
        let mut key = Fingerprint::default();
        for part in &self.parts {
            key += part.keys[side];
        }
        for value in &self.values {
            key += value_table.facts(value.seen_by(player)).key;
        }
        key
    }

    #[inline]
    pub(super) fn without_part(&self, index: usize) -> Self {
        let mut node = Self::of_values(Values::from_slice(&self.values));
        if self.parts.len() > 1 {
            node.parts.extend_from_slice(&self.parts[..index]);
            node.parts.extend_from_slice(&self.parts[index + 1..]);
        }
        node
    }
}

/// What a node is expected to be, in the terms of alpha-beta search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NodeType {
    /// The player to move wins, so one good move is enough.
    Cut,
    /// The player to move loses, so every move must be tried.
    All,
}

impl NodeType {
    /// The type of a child, when this many have been tried in vain. Only the first move of a cut
    /// node is expected to win.
    pub(crate) fn of_child(self, tried: usize) -> Self {
        match (self, tried) {
            (Self::Cut, 0) => Self::All,
            _ => Self::Cut,
        }
    }
}
