//! The answer of a search.

use std::fmt;

use crate::erased::AnyPosition;
use crate::game::Game;

/// Whether a player wins by moving first, and how.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub(super) winning_move: Option<Move>,
    pub(super) nodes: u64,
}

impl Verdict {
    /// Whether the player wins.
    pub fn wins(&self) -> bool {
        self.winning_move.is_some()
    }

    /// A move that wins. It is the same for any number of threads and any size of table.
    pub fn winning_move(&self) -> Option<&Move> {
        self.winning_move.as_ref()
    }

    /// The positions whose moves were listed, by all threads together.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// A move in one term of a sum, in the coordinates of that term.
#[derive(Clone)]
pub struct Move {
    part: usize,
    name: String,
    pub(crate) after: AnyPosition,
}

impl Move {
    pub(super) fn new(part: usize, name: String, after: AnyPosition) -> Self {
        Self { part, name, after }
    }

    /// The index of the term that the move is made in.
    pub fn part(&self) -> usize {
        self.part
    }

    /// The [name](Game::move_name) of the move.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the move leaves of that term, if `G` is its game.
    pub fn after<G: Game>(&self) -> Option<&G> {
        self.after.downcast_ref()
    }

    /// The text of what the move leaves of that term.
    pub fn after_text(&self) -> String {
        self.after.to_string()
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Move");
        fields.field("part", &self.part).field("name", &self.name);
        fields.field("after", &self.after_text()).finish()
    }
}
