//! A game's methods behind calls that are not inlined.
//!
//! A game on bitboards inlines a great deal into `moves`, `split` and `normalize`. Only the solver's
//! innermost loop is worth a copy of that, and all other callers share the one here.

use super::{Game, Sign};
use crate::{Player, Result};

/// Which of a player's moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Listing {
    All,
    /// See [`Game::useful_moves`].
    Useful,
}

/// Gives the next move each time that it is called.
pub(crate) type NextMove<'a, G> = Box<dyn FnMut() -> Option<<G as Game>::Move> + 'a>;

pub(crate) fn boxed<'a, G: Game>(mut moves: impl Iterator<Item = G::Move> + 'a) -> NextMove<'a, G> {
    Box::new(move || moves.next())
}

/// The moves that an answer may rest on.
#[inline(never)]
pub(crate) fn moves<G: Game>(
    position: &G,
    player: Player,
    listing: Listing,
) -> Result<NextMove<'_, G>> {
    Ok(match (position.try_moves(player)?, listing) {
        (Some(moves), _) => boxed::<G>(moves.into_iter()),
        (None, Listing::All) => boxed::<G>(position.moves(player)),
        (None, Listing::Useful) => boxed::<G>(position.useful_moves(player)),
    })
}

/// Appends the parts of a position.
#[inline(never)]
pub(crate) fn split<G: Game>(position: &G, parts: &mut Vec<G>) {
    position.split(
        #[inline(always)]
        |part| parts.push(part),
    );
}

#[inline(never)]
pub(crate) fn normalize<G: Game>(part: G) -> (G, Sign) {
    part.normalize()
}
