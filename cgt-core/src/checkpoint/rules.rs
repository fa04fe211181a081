//! Telling whether the rules are those that a checkpoint was made with.

use xxhash_rust::xxh3::xxh3_64_with_seed as hash;

use crate::game::outlined::Listing;
use crate::registry::Sum;
use crate::{Player, Result, Store};

/// About how many bytes of positions are looked at, for all the terms together.
const SAMPLE_BYTES: usize = 1 << 20;
/// What a position counts for, beside its text.
const POSITION_BYTES: usize = 32;
const PLAYOUTS: u64 = 256;
const MAX_MOVES: usize = 4096;

/// A hash of all the moves along some games from each term. A game's name does not identify its
/// rules, which a user may have edited, and its code cannot be compared; but what it does can be.
///
/// It depends on the texts of positions alone, and not on the order of moves. It is part of the
/// format, so it must never change.
pub(super) fn digest(sum: &Sum, store: &Store) -> Result<u64> {
    let mut digest = 0;
    for term in sum.parts().iter().filter(|term| !term.game().is_value()) {
        let mut left = SAMPLE_BYTES / sum.parts().len();
        let most = MAX_MOVES.min(4 * SAMPLE_BYTES / (term.to_string().len() + 1) + 1);
        for playout in 0..PLAYOUTS {
            let (mut position, mut seed) = (Some(term.any().clone()), playout);
            while let Some(current) = position.take().filter(|_| left > 0) {
                let (mut least, mut total) = (u64::MAX, 0_u64);
                for player in Player::BOTH {
                    for option in current.moves(player, Listing::All)?.options().take(most) {
                        store.check()?;
                        let text = format!("{}{option}", player as u8);
                        left = left.saturating_sub(POSITION_BYTES + text.len());
                        let rank = hash(text.as_bytes(), seed);
                        total = total.wrapping_add(rank);
                        if rank < least {
                            (least, position) = (rank, Some(option));
                        }
                    }
                }
                (digest, seed) = (hash(&total.to_le_bytes(), digest), least);
            }
        }
    }
    Ok(digest)
}
