//! A lower bound that a proof can check.

/// Some positions and some free moves, which together are no better for a player than another
/// position: see [`Game::bound`](super::Game::bound).
#[derive(Clone, Debug)]
pub struct Bound<G> {
    pub(crate) pieces: Vec<G>,
    pub(crate) moves: i32,
}

impl<G> Bound<G> {
    /// The sum of `pieces` and of this many free `moves` for the player. A negative count is of free
    /// moves for her opponent.
    pub fn new(pieces: Vec<G>, moves: i32) -> Self {
        Self { pieces, moves }
    }

    /// The positions.
    pub fn pieces(&self) -> &[G] {
        &self.pieces
    }

    /// The player's free moves.
    pub fn moves(&self) -> i32 {
        self.moves
    }
}
