//! What a solver remembers of misère play, and the canonical forms of positions.

use std::fmt::Display;

use foldhash::{HashMap, HashSet};
use parking_lot::Mutex;

use super::forms::{self, Forms, Id};
use super::outcomes::Outcomes;
use crate::erased::AnyPosition;
use crate::fingerprint::Fingerprint;
use crate::game::outlined::Listing;
use crate::limits::Charge;
use crate::solver::endless;
use crate::{Error, ErrorKind, Player, Result, Sign, Solver, Stats, Store};

/// The most moves of one part, and the longest line of play.
pub(super) const MAX_MOVES: usize = 1 << 16;
const MAX_DEPTH: usize = 1 << 18;

/// From this depth on, positions are watched for repeats. A loop soon gets this deep.
const WATCH_FROM: usize = 64;

/// What a move costs, in [steps](forms::MAX_STEPS), and about the bytes of a remembered part.
const STEPS_PER_MOVE: u64 = 8;
const PART_BYTES: usize = 128;

/// How much work a canonical form is worth to the caller. It is counted in steps and not in time, so
/// that every machine gives the same report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// The form is a remark beside the answer.
    Slight,
    /// The form belongs in the report, but the outcome matters more.
    Moderate,
    /// The form is what was asked for.
    Full,
}

impl Effort {
    fn steps(self) -> u64 {
        match self {
            Self::Slight => 1 << 19,
            Self::Moderate => 1 << 23,
            Self::Full => forms::MAX_STEPS,
        }
    }
}

pub(super) struct Tables {
    pub(super) forms: Forms,
    pub(super) outcomes: Outcomes,
    /// The form of each normalised part that has been worked out.
    parts: HashMap<AnyPosition, Id>,
    /// The parts that a full effort was too little for. What leads to them fails at once.
    too_large: HashSet<AnyPosition>,
    charge: Charge,
}

impl Tables {
    fn new(forms: Forms, store: &Store) -> Self {
        Self {
            forms,
            outcomes: Outcomes::new(store),
            parts: HashMap::default(),
            too_large: HashSet::default(),
            charge: store.meter().charge(),
        }
    }
}

/// The work on one question. It is done on the calling thread.
pub(super) struct Engine<'a, 's> {
    pub(super) solver: &'a Solver<'s>,
    pub(super) store: &'s Store,
    pub(super) tables: Tables,
    /// Whether the whole sum is impartial, so that a part may give way to its canonical form.
    pub(super) is_impartial: bool,
    pub(super) nodes: u64,
    depth: usize,
    path: HashSet<Fingerprint>,
}

impl<'a, 's> Engine<'a, 's> {
    /// Lends `work` the solver's tables. They are taken out meanwhile, so no lock is held while a
    /// game's code runs, and another caller starts with tables of its own.
    pub(super) fn run<T>(
        solver: &'a Solver<'s>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (slot, store) = (
            solver.shared_by_games::<Mutex<Option<Tables>>>(),
            solver.store(),
        );
        let kept = slot.lock().take();
        let tables = kept.unwrap_or_else(|| Tables::new(Forms::new(store), store));
        let mut engine = Self::new(solver, tables);
        let result = work(&mut engine);
        if !matches!(&result, Err(error) if error.kind() == ErrorKind::MemoryLimit) {
            let replaced = slot.lock().replace(engine.tables);
            drop(replaced);
        }
        result
    }

    /// An engine whose forms are game trees, which is what a sum with a partizan game needs.
    pub(super) fn of_trees(solver: &'a Solver<'s>) -> Self {
        let store = solver.store();
        Self::new(solver, Tables::new(Forms::of_trees(store), store))
    }

    fn new(solver: &'a Solver<'s>, mut tables: Tables) -> Self {
        tables.forms.allow(u64::MAX);
        Self {
            solver,
            store: solver.store(),
            tables,
            is_impartial: false,
            nodes: 0,
            depth: 0,
            path: HashSet::default(),
        }
    }

    pub(super) fn allow(&mut self, effort: Effort) {
        self.tables.forms.allow(effort.steps());
    }

    /// The normalised parts of a position.
    pub(super) fn parts(&self, position: &AnyPosition) -> Vec<(AnyPosition, Sign)> {
        if !self.solver.uses_shortcuts() {
            return vec![(position.clone(), Sign::Same)];
        }
        let parts = position.split_keeping_tree().into_iter();
        parts.map(|part| part.normalize_keeping_tree()).collect()
    }

    /// What each move of `player` leaves.
    pub(super) fn options(&self, part: &AnyPosition, player: Player) -> Result<Vec<AnyPosition>> {
        let mut options = Vec::new();
        for option in part.moves(player, Listing::All)?.options() {
            match options.len() {
                MAX_MOVES => return Err(too_many_moves(part)),
                count if count % 64 == 63 => self.store.check()?,
                _ => {}
            }
            options.push(option);
        }
        Ok(options)
    }

    /// Runs `work` one move further down. `key` stands for the position, and `name` shows it.
    pub(super) fn descend<T>(
        &mut self,
        key: impl FnOnce() -> Fingerprint,
        name: &dyn Display,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth == MAX_DEPTH {
            let message = format!("misère play follows a line of at most {MAX_DEPTH} moves");
            return Err(Error::too_large(message));
        }
        let watched = (self.depth >= WATCH_FROM).then(key);
        if watched.is_some_and(|key| !self.path.insert(key)) {
            return Err(endless(name).with_hint("misère play needs a short game"));
        }
        self.depth += 1;
        let result = self.store.deeper(|| work(self));
        self.depth -= 1;
        watched.inspect(|key| _ = self.path.remove(key));
        result
    }

    /// The form of a normalised part, if it is known without trying a move.
    pub(super) fn known_form(&mut self, part: &AnyPosition) -> Option<Id> {
        match part.as_nim_heap().filter(|_| self.solver.uses_shortcuts()) {
            Some(size) => Some(self.tables.forms.heap(size)),
            None if self.is_impartial => self.tables.parts.get(part).copied(),
            None => None,
        }
    }

    /// The forms of the parts of a position that a question is about.
    pub(super) fn forms_of_parts(
        &mut self,
        position: &AnyPosition,
        effort: Effort,
    ) -> Result<Vec<Id>> {
        let mut ids = Vec::new();
        for (part, _) in self.parts(position) {
            if effort == Effort::Full {
                self.allow(effort);
            }
            ids.push(self.form_of_part(&part).inspect_err(|error| {
                if effort == Effort::Full && *error == forms::too_large() {
                    self.tables.too_large.insert(part.clone());
                }
            })?);
        }
        Ok(ids)
    }

    pub(super) fn form_of(&mut self, position: &AnyPosition) -> Result<Id> {
        let parts = self.parts(position).into_iter();
        let ids = parts.map(|(part, _)| self.form_of_part(&part));
        let ids = ids.collect::<Result<_>>()?;
        self.tables.forms.sum_all(ids, self.store)
    }

    pub(super) fn form_of_part(&mut self, part: &AnyPosition) -> Result<Id> {
        if let Some(id) = self.known_form(part) {
            return Ok(id);
        }
        if self.tables.too_large.contains(part) {
            return Err(forms::too_large());
        }
        let key = || Fingerprint::of(&(part.game_id(), part));
        let options = self.descend(key, part, |engine| engine.forms_of_options(part))?;
        let Tables { forms, parts, .. } = &mut self.tables;
        let id = forms.form(options, self.store)?;
        if parts.len() == parts.capacity() {
            self.store.reserve(parts.len() * PART_BYTES)?;
        }
        parts.insert(part.clone(), id);
        self.tables.charge.add(PART_BYTES);
        self.store.count(Stats {
            positions: 1,
            ..Stats::default()
        });
        Ok(id)
    }

    /// A position of partizan rules may be impartial too, as a green Hackenbush picture is.
    pub(super) fn forms_of_options(&mut self, position: &AnyPosition) -> Result<Vec<Id>> {
        let options = self.options(position, Player::Left)?;
        (self.tables.forms).spend(STEPS_PER_MOVE * (options.len() as u64 + 4))?;
        if !position.is_impartial() {
            let others = self.options(position, Player::Right)?;
            if HashSet::from_iter(&options) != HashSet::from_iter(&others) {
                return Err(Error::domain("the players have different moves"));
            }
        }
        options.iter().map(|option| self.form_of(option)).collect()
    }
}

pub(super) fn too_many_moves(part: &dyn Display) -> Error {
    Error::too_large(format!(
        "`{:.60}` has too many moves for misère play: the limit is {MAX_MOVES}",
        part.to_string()
    ))
}
