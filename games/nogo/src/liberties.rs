//! The rules on a bitboard.

use std::ops::{BitAnd, BitOr, Not};

use cgt_core::game::Adjacency;
use cgt_core::game::bits::{CellSet, Planes, closure};

use crate::OPEN;

/// A set of cells in one or two machine words.
pub(crate) trait Bits:
    CellSet + Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
}

impl Bits for u64 {}
impl Bits for u128 {}

/// The cells that share a side with one of `cells`.
#[inline(always)]
pub(crate) fn beside<S: Bits>(board: &Planes<S, 3>, cells: S) -> S {
    board.touching(&cells, Adjacency::Sides)
}

/// What follows from the liberties of all the groups on a board.
pub(crate) struct Liberties<S> {
    /// Where a stone of each kind may be placed.
    pub(crate) legal: [S; 2],
    /// The stones of the groups that have just one liberty.
    pub(crate) in_atari: S,
    /// The stones of the groups that have none.
    pub(crate) captured: S,
}

impl<S: Bits> Liberties<S> {
    pub(crate) fn of(board: &Planes<S, 3>) -> Self {
        let open = board.kinds[OPEN];
        let (mut in_atari, mut captured) = (open.none(), open.none());
        // For each kind, the cells that are a group's last liberty, and those that are one of several.
        let (mut last, mut spare) = ([open.none(); 2], [open.none(); 2]);
        for kind in 0..OPEN {
            let mut rest = board.kinds[kind];
            while let Some(first) = rest.first() {
                let group = closure(rest.only(first), |&cells| beside(board, cells) & rest);
                rest = rest & !group;
                let liberties = beside(board, group) & open;
                let mut others = liberties;
                if others.pop().is_none() {
                    captured = captured | group;
                } else if others.is_empty() {
                    (last[kind], in_atari) = (last[kind] | liberties, in_atari | group);
                } else {
                    spare[kind] = spare[kind] | liberties;
                }
            }
        }
        // A new stone needs a liberty of its own or of a group that it joins, and must not capture.
        let with_liberty = open & beside(board, open);
        let legal = |kind: usize| (with_liberty | spare[kind]) & !last[1 - kind];
        Self {
            legal: [legal(0), legal(1)],
            in_atari,
            captured,
        }
    }
}
