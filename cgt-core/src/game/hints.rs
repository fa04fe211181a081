//! What a game tells the winner search.

use super::Game;

/// What the winner search may assume of a game.
pub trait SearchHints<G: Game> {}

/// The hints of a game that gives none.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoHints;

impl<G: Game> SearchHints<G> for NoHints {}
