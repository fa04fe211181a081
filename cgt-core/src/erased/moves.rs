//! The moves of a position whose type has been erased.

use std::collections::VecDeque;

use super::AnyPosition;
use crate::game::outlined::{self, NextMove};
use crate::{Game, Player};

/// Moves of one player, which are named and played only on request: there may be very many.
pub(crate) struct Moves<'a> {
    cursors: VecDeque<Box<dyn Cursor + 'a>>,
    /// How many there are, if they come from a list.
    pub(crate) listed: Option<usize>,
}

impl<'a> Moves<'a> {
    pub(super) fn new<G: Game>(
        position: &'a G,
        player: Player,
        next: NextMove<'a, G>,
        listed: Option<usize>,
    ) -> Self {
        let cursor = TypedCursor {
            position,
            player,
            next,
            current: None,
        };
        Self::of(Box::new(cursor), listed)
    }

    fn of(cursor: Box<dyn Cursor + 'a>, listed: Option<usize>) -> Self {
        let cursors = VecDeque::from([cursor]);
        Self { cursors, listed }
    }

    pub(super) fn listed<G: Game>(position: &'a G, player: Player, moves: Vec<G::Move>) -> Self {
        let count = Some(moves.len());
        Self::new(
            position,
            player,
            outlined::boxed::<G>(moves.into_iter()),
            count,
        )
    }

    /// All these, one after another.
    pub(crate) fn chain(all: Vec<Self>) -> Self {
        Self {
            cursors: all.into_iter().flat_map(|moves| moves.cursors).collect(),
            listed: None,
        }
    }

    fn map<T>(mut self, look: impl Fn(&dyn Cursor) -> T) -> impl Iterator<Item = T> {
        std::iter::from_fn(move || {
            while !self.cursors.front_mut()?.advance() {
                self.cursors.pop_front();
            }
            Some(look(&*self.cursors[0]))
        })
    }

    /// The name of each move, and the position that it leaves.
    pub(crate) fn played(self) -> impl Iterator<Item = (String, AnyPosition)> {
        self.map(|mv| (mv.name(), mv.play()))
    }

    /// The position that each move leaves.
    pub(crate) fn options(self) -> impl Iterator<Item = AnyPosition> {
        self.map(|mv| mv.play())
    }

    /// The number of moves, or `at_most` if there are more.
    pub(crate) fn count(self, at_most: usize) -> usize {
        self.map(|_| ()).take(at_most).count()
    }
}

trait Cursor {
    /// Goes to the next move, if there is one.
    fn advance(&mut self) -> bool;
    fn name(&self) -> String;
    fn play(&self) -> AnyPosition;
}

struct TypedCursor<'a, G: Game> {
    position: &'a G,
    player: Player,
    next: NextMove<'a, G>,
    current: Option<G::Move>,
}

const ADVANCED: &str = "a cursor is read only after it has advanced";

impl<G: Game> Cursor for TypedCursor<'_, G> {
    fn advance(&mut self) -> bool {
        self.current = (self.next)();
        self.current.is_some()
    }

    fn name(&self) -> String {
        let mv = self.current.expect(ADVANCED);
        self.position.move_name(self.player, mv)
    }

    fn play(&self) -> AnyPosition {
        let mv = self.current.expect(ADVANCED);
        AnyPosition::new(self.position.play(self.player, mv))
    }
}
