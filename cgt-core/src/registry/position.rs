//! A position of any registered game, and a move from it.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::GameInfo;
use super::erased::Tagged;
use super::value_game::ValueGame;
use crate::game::{Picture, Sign};
use crate::winner::Searchable;
use crate::{Game, Player, Result, Solver, Value};

/// A game that is in the registry. [`register_game!`](crate::register_game) implements it.
pub trait Registered: Game + Serialize + DeserializeOwned {
    /// The game's entry in the registry.
    fn info() -> &'static GameInfo;

    #[doc(hidden)]
    fn into_position(self) -> Position;
}

/// A position of any registered game. Cloning it is cheap.
///
/// It prints as the game's own text, and serialises with the game's name as a tag:
/// `{"game": "clobber", "position": "xxo"}`.
#[derive(Clone)]
pub struct Position(pub(super) Arc<dyn Tagged>);

impl Position {
    /// Forgets the type of a position.
    pub fn new<G: Registered>(position: G) -> Self {
        position.into_position()
    }

    /// A position of the built-in game `value`, whose moves are the canonical options of `value`.
    pub fn from_value(value: Value<'_>) -> Result<Self> {
        ValueGame::new(value).map(Self::new)
    }

    /// The game that this is a position of.
    pub fn game(&self) -> &'static GameInfo {
        self.0.game()
    }

    /// The position in its own type, if that is `G`.
    pub fn downcast_ref<G: Game>(&self) -> Option<&G> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// The position as the [winner search](crate::winner) takes it.
    pub fn searchable(&self) -> &dyn Searchable {
        &*self.0
    }

    /// The exact value.
    pub fn value<'s>(&self, solver: &Solver<'s>) -> Result<Value<'s>> {
        match self.downcast_ref::<ValueGame>() {
            // A value that is given needs no solving, so this is no shortcut to switch off.
            Some(given) => given.import(solver.store()),
            None => self.0.value(solver),
        }
    }

    /// The moves of `player`, made one at a time: there may be too many to collect.
    pub fn moves(&self, player: Player) -> impl Iterator<Item = Move> {
        self.0.moves(player)
    }

    /// The number of moves of `player`, or `at_most` if there are more. No move is made.
    pub fn count_moves(&self, player: Player, at_most: usize) -> usize {
        self.0.count_moves(player, at_most)
    }

    /// The move of `player` that has this name.
    pub fn find_move(&self, player: Player, name: &str) -> Option<Move> {
        self.0.find_move(player, name)
    }

    /// The game's [normal form](Game::normalize) of this position.
    pub fn normalize(&self) -> (Position, Sign) {
        self.0.normalize()
    }

    /// The game's [note](Game::reading_note) on how `text`, which gave this position, was read.
    pub fn reading_note(&self, text: &str) -> Option<String> {
        self.0.reading_note(text)
    }

    /// What to draw.
    pub fn picture(&self) -> Picture {
        self.0.picture()
    }

    /// The game's own account of the theorems that give the value, as lines of text.
    pub fn explain(&self, solver: &Solver<'_>) -> Result<Vec<String>> {
        self.0.explain(solver)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash_into(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {self}", self.game().name())
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(&*self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Box::<dyn Tagged>::deserialize(deserializer).map(|position| Self(position.into()))
    }
}

/// A move in a [`Position`] or a [`Sum`](super::Sum), in the coordinates that the position was
/// written in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    part: usize,
    name: String,
    after: Position,
}

impl Move {
    pub(super) fn new(name: String, after: Position) -> Self {
        Self {
            part: 0,
            name,
            after,
        }
    }

    pub(super) fn in_part(self, part: usize) -> Self {
        Self { part, ..self }
    }

    /// The index of the part of a sum that the move is made in; 0 for a move of a [`Position`].
    pub fn part(&self) -> usize {
        self.part
    }

    /// The game's name for the move.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the move leaves of its part.
    pub fn after(&self) -> &Position {
        &self.after
    }
}
