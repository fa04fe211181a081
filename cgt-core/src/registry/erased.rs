//! The object-safe face of a game, derived from its [`Game`](crate::Game) implementation.

use std::any::Any;
use std::fmt::Display;
use std::hash::Hasher;

use super::{GameInfo, Move, Position, Registered};
use crate::game::{Picture, Sign};
use crate::winner::{self, Searchable};
use crate::{Player, Result, Solver, Value};

/// The trait object behind a [`Position`].
///
/// typetag refuses generic implementations, so this trait is empty and `register_game!` implements
/// it for each game by name, while the methods sit in `Erased`, which is implemented once.
#[typetag::serde(tag = "game", content = "position")]
pub trait Tagged: Erased {}

pub(super) type Moves<'a> = Box<dyn Iterator<Item = Move> + 'a>;

/// The methods of `Game` in a form that needs no type parameter.
pub trait Erased: Searchable + Display + Send + Sync {
    fn game(&self) -> &'static GameInfo;
    fn value<'s>(&self, solver: &Solver<'s>) -> Result<Value<'s>>;
    fn moves(&self, player: Player) -> Moves<'_>;
    fn useful_moves(&self, player: Player) -> Moves<'_>;
    fn moves_to_nimber(
        &self,
        player: Player,
        nimber: u64,
        at_most: usize,
        solver: &Solver<'_>,
    ) -> Result<Option<Moves<'_>>>;
    fn count_moves(&self, player: Player, at_most: usize) -> usize;
    fn find_move(&self, player: Player, name: &str) -> Option<Move>;
    fn move_of(&self, found: &winner::Move) -> Option<Move>;
    fn normalize(&self) -> (Position, Sign);
    fn reading_note(&self, text: &str) -> Option<String>;
    fn picture(&self) -> Picture;
    fn explain(&self, solver: &Solver<'_>) -> Result<Vec<String>>;
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, state: &mut dyn Hasher);
}

impl<G: Registered> Erased for G {
    fn game(&self) -> &'static GameInfo {
        G::info()
    }

    fn value<'s>(&self, solver: &Solver<'s>) -> Result<Value<'s>> {
        solver.value(self)
    }

    fn moves(&self, player: Player) -> Moves<'_> {
        played(self, player, G::moves(self, player))
    }

    fn useful_moves(&self, player: Player) -> Moves<'_> {
        played(self, player, G::useful_moves(self, player))
    }

    fn moves_to_nimber(
        &self,
        player: Player,
        nimber: u64,
        at_most: usize,
        solver: &Solver<'_>,
    ) -> Result<Option<Moves<'_>>> {
        let moves = solver.moves_to_nimber(self, nimber, at_most)?;
        Ok(moves.map(|moves| played(self, player, moves.into_iter())))
    }

    fn count_moves(&self, player: Player, at_most: usize) -> usize {
        G::moves(self, player).take(at_most).count()
    }

    fn find_move(&self, player: Player, name: &str) -> Option<Move> {
        G::find_move(self, player, name).map(|mv| play(self, player, mv))
    }

    fn move_of(&self, found: &winner::Move) -> Option<Move> {
        let after = found.after::<G>()?.clone().into_position();
        Some(Move::new(found.name().to_owned(), after))
    }

    fn normalize(&self) -> (Position, Sign) {
        let (normal, sign) = G::normalize(self.clone());
        (normal.into_position(), sign)
    }

    fn reading_note(&self, text: &str) -> Option<String> {
        G::reading_note(self, text)
    }

    fn picture(&self) -> Picture {
        G::picture(self)
    }

    fn explain(&self, solver: &Solver<'_>) -> Result<Vec<String>> {
        solver.explain(self)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

fn play<G: Registered>(position: &G, player: Player, mv: G::Move) -> Move {
    let after = position.play(player, mv).into_position();
    Move::new(position.move_name(player, mv), after)
}

fn played<'a, G: Registered>(
    position: &'a G,
    player: Player,
    moves: impl Iterator<Item = G::Move> + 'a,
) -> Moves<'a> {
    Box::new(moves.map(move |mv| play(position, player, mv)))
}
