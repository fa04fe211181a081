//! All that the search asks of a game. Only this file is compiled for each game.

use std::ops::Range;

use super::table::{Entries, Key};
use crate::erased::AnyPosition;
use crate::error::Result;
use crate::fingerprint::Fingerprint;
use crate::game::{Game, SearchHints, outlined};
use crate::player::Player;
use crate::solver::parallel::Thread;
use crate::solver::table::{self as values, Address};
use crate::solver::worker::Worker;
use crate::solver::{Evaluator, Solver};
use crate::value::{Id, StopAt};

/// A normalised part, which has the same index among the search's parts as in the [`Rules`].
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) key: Key,
    /// Whether it is the first of those that its move leaves.
    pub(super) is_first: bool,
}

/// A stack of normalised parts, and a list of the moves of one of them.
pub(super) trait Rules {
    /// Pushes the parts of the position that was asked about.
    fn start(&mut self, parts: &mut Vec<Part>);

    /// The value of a part, if the solver's table or a closed form has it.
    fn known_value(&mut self, part: usize) -> Result<Option<Id>>;

    /// Lists the moves of a part in place of the last list, and counts them. It may stop after
    /// `at_most`.
    fn list_moves(&mut self, part: usize, at_most: usize) -> Result<usize>;

    /// Pushes the parts that some moves of a part leave, and starts to load their entries. Says
    /// whether one of the moves leaves nothing.
    fn play(
        &mut self,
        part: usize,
        moves: Range<usize>,
        parts: &mut Vec<Part>,
        table: &Entries,
    ) -> bool;

    fn truncate(&mut self, parts: usize);

    fn position(&self, part: usize) -> AnyPosition;

    /// See [`SearchHints::difficulty`].
    fn difficulty(&mut self, part: usize) -> f32;

    /// The value of a part by the exhaustive method.
    fn exhaustive(&mut self, part: usize) -> Result<Id>;

    /// Whether the exhaustive method has stopped as it was told.
    fn has_stopped(&self) -> bool;

    /// Puts the value of a part into the solver's table.
    fn remember(&mut self, part: usize, id: Id) -> Result<()>;
}

struct RulesOf<'w, 's, G: Game, H> {
    solver: &'w Solver<'s>,
    position: &'w G,
    hints: H,
    values: values::Access<'w, G>,
    worker: Worker<'w, 's, G>,
    parts: Vec<G>,
    moves: Vec<G::Move>,
}

/// The rules for one thread.
pub(super) fn new<'w, G: Game>(
    solver: &'w Solver<'_>,
    position: &'w G,
    values: &'w values::Table<G>,
    stop_at: StopAt<'w>,
    thread: Option<Thread<'w>>,
) -> impl Rules {
    RulesOf {
        solver,
        position,
        hints: G::search_hints(),
        values: values::Access::new(values),
        worker: Worker::new(solver, values, stop_at, thread),
        parts: Vec::new(),
        moves: Vec::new(),
    }
}

#[inline(always)]
fn key_of<G: Game>(part: &G) -> Key {
    #[inline(never)]
    fn fingerprint<G: Game>(part: &G) -> Key {
        Key::fingerprint(Fingerprint::of(part))
    }
    part.key().map_or_else(|| fingerprint(part), Key::whole)
}

impl<G: Game, H: SearchHints<G>> Rules for RulesOf<'_, '_, G, H> {
    fn start(&mut self, parts: &mut Vec<Part>) {
        outlined::split(self.position, &mut self.parts);
        for part in &mut self.parts {
            *part = outlined::normalize(part.clone()).0;
            let (key, is_first) = (key_of(part), parts.is_empty());
            parts.push(Part { key, is_first });
        }
    }

    fn known_value(&mut self, part: usize) -> Result<Option<Id>> {
        let (solver, part) = (self.solver, &self.parts[part]);
        if let Some(id) = self.values.get(part, Address::of(part, true)) {
            return Ok(Some(id));
        }
        let value = &mut |smaller: &G| Ok(solver.store.value(self.worker.value(smaller)?));
        let value = part.closed_form(&mut Evaluator::new(solver, part, value))?;
        Ok(value.map(|value| value.id_in(solver.store)))
    }

    fn list_moves(&mut self, part: usize, at_most: usize) -> Result<usize> {
        let part = &self.parts[part];
        match part.try_moves(Player::Left)? {
            Some(moves) => self.moves = moves,
            None => {
                self.moves.clear();
                for mv in part.useful_moves(Player::Left).take(at_most) {
                    self.moves.push(mv);
                }
            }
        }
        Ok(self.moves.len())
    }

    fn play(
        &mut self,
        part: usize,
        moves: Range<usize>,
        parts: &mut Vec<Part>,
        table: &Entries,
    ) -> bool {
        let mut leaves_nothing = false;
        for &mv in &self.moves[moves] {
            let mut is_first = true;
            self.parts[part].play(Player::Left, mv).split(
                #[inline(always)]
                |part| {
                    // A nimber is its own negative.
                    let (part, _) = part.normalize();
                    let key = key_of(&part);
                    table.prefetch(key);
                    parts.push(Part { key, is_first });
                    self.parts.push(part);
                    is_first = false;
                },
            );
            leaves_nothing |= is_first;
        }
        leaves_nothing
    }

    fn truncate(&mut self, parts: usize) {
        self.parts.truncate(parts);
    }

    fn position(&self, part: usize) -> AnyPosition {
        AnyPosition::new(self.parts[part].clone())
    }

    fn difficulty(&mut self, part: usize) -> f32 {
        self.hints.difficulty(&self.parts[part])
    }

    fn exhaustive(&mut self, part: usize) -> Result<Id> {
        self.worker.value(&self.parts[part])
    }

    fn has_stopped(&self) -> bool {
        self.worker.has_stopped()
    }

    fn remember(&mut self, part: usize, id: Id) -> Result<()> {
        let part = self.parts[part].clone();
        let address = Address::of(&part, true);
        self.values.insert(part, address, id, self.solver.store)
    }
}
