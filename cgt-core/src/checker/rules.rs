//! All that the checker asks of a game, and so all that it trusts of one.

use crate::erased::AnyPosition;
use crate::game::outlined::Listing;
use crate::{Error, Player, Result, Sign, registry};

const MAX_MOVES: usize = 1 << 20;

/// A position of any game. Two are equal if the game's `Eq` says so.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position(pub(crate) AnyPosition);

impl Position {
    pub(super) fn read(game: &str, text: &str) -> Result<Self> {
        Ok(Self(registry::find(game)?.parse(text)?.any().clone()))
    }

    /// What each move leaves. A script's moves may come from a set, whose order changes from run to
    /// run, so they are numbered in the order of their texts.
    pub(super) fn options(&self, player: Player, are_numbered: bool) -> Result<Vec<Self>> {
        let options = self.0.moves(player, Listing::All)?.options();
        let mut options = Vec::from_iter(options.take(MAX_MOVES + 1).map(Self));
        if options.len() > MAX_MOVES {
            return Err(Error::too_large("a part has more than 2^20 moves"));
        } else if are_numbered && self.0.is_single_threaded() {
            options.sort_by_cached_key(|option| option.0.to_string());
        }
        Ok(options)
    }

    /// Positions whose sum equals this one.
    pub(super) fn split(&self) -> Vec<Self> {
        self.0.split().into_iter().map(Self).collect()
    }

    /// A position that equals this one or, if the flag is set, its negative.
    pub(super) fn normalize(&self) -> (Self, bool) {
        let (normal, sign) = self.0.normalize();
        (Self(normal), sign == Sign::Negated)
    }

    /// Whether both players can move or neither can, here and in all that follows.
    pub(super) fn is_all_small(&self) -> bool {
        self.0.is_impartial() || self.0.is_all_small()
    }

    /// Whether a symmetry turns it into its own negative, as exchanging the players does in an
    /// impartial game.
    pub(super) fn is_own_negative(&self) -> bool {
        self.0.is_impartial() || self.0.is_own_negative()
    }

    /// Pieces, and a number of free moves for `player`, that together are no better for her.
    pub(super) fn bound(&self, player: Player, witness: &[u32]) -> Option<(Vec<Self>, i32)> {
        let bound = self.0.bound(player, witness)?;
        Some((bound.pieces.into_iter().map(Self).collect(), bound.moves))
    }
}
