//! A position of a Python game, as the core plays it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cgt_core::game::{Picture, RulesetId};
use cgt_core::{Error, Game, Player, Result, Sign};
use pyo3::prelude::*;

use super::Rules;
use super::failure::{fatal, kept, or_else};
use super::parts::{Numbers, Parts};
use super::states::States;
use crate::call::watch;
use crate::player;

/// A state, or a sum of the states that a move has left.
#[derive(Clone)]
pub(crate) struct Scripted {
    states: Arc<States>,
    parts: Parts,
}

impl Scripted {
    pub(super) fn new(states: Arc<States>, parts: Parts) -> Self {
        Self { states, parts }
    }

    #[inline]
    fn with(&self, parts: Parts) -> Self {
        Self::new(Arc::clone(&self.states), parts)
    }

    pub(crate) fn rules(&self) -> &'static Rules {
        self.states.rules
    }

    pub(crate) fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.states.object(py, self.parts)
    }

    fn script<'py>(&self, py: Python<'py>) -> &'py Bound<'py, PyAny> {
        self.rules().script.bind(py)
    }

    fn options(&self, py: Python<'_>, player: Player, keeps: bool) -> PyResult<Vec<Parts>> {
        let States { lists, .. } = &*self.states;
        let of = |number| {
            let options = self.states.options(py, number, player, keeps);
            options
                .inspect_err(|raised| drop(self.with(Parts::one(number)).note(py, player, raised)))
        };
        if let Some(number) = self.parts.only() {
            return of(number);
        }
        let (numbers, mut options) = (lists.unpack(self.parts), Vec::new());
        for (index, &number) in numbers.iter().enumerate() {
            py.check_signals()?;
            for option in of(number)? {
                let mut after = Numbers::from_slice(&numbers[..index]);
                after.extend(lists.unpack(option));
                after.extend_from_slice(&numbers[index + 1..]);
                options.push(lists.pack(&after));
            }
        }
        Ok(options)
    }

    #[inline(never)]
    fn split_up(&self, part: &mut dyn FnMut(Self)) {
        let States { lists, .. } = &*self.states;
        for number in lists.unpack(self.parts) {
            let parts = (!watch::has_raised()).then(|| kept(self.states.split(number)));
            for number in lists.unpack(parts.flatten().unwrap_or(Parts::one(number))) {
                part(self.with(Parts::one(number)));
            }
        }
    }

    /// Says in the exception which position the rules were asked about.
    fn note(&self, py: Python<'_>, player: Player, raised: &PyErr) -> PyResult<()> {
        let place = (
            raised.value(py),
            self.state(py)?,
            player::player(py, player)?,
        );
        self.script(py).call_method1("note", place).map(drop)
    }
}

impl Game for Scripted {
    /// What the move leaves.
    type Move = Parts;

    const SINGLE_THREADED: bool = true;

    fn parse(_: &str) -> Result<Self> {
        Err(Error::domain(
            "a position is read by the game that it belongs to",
        ))
    }

    fn try_moves(&self, player: Player) -> Result<Option<Vec<Parts>>> {
        let options = fatal(self.rules(), |py| self.options(py, player, false))?;
        match self.parts {
            Parts::FAILED => Err(Error::rules("a member of the family could not be made")),
            _ => Ok(Some(options)),
        }
    }

    /// Only the guesses of the winner search come here, and they come often.
    fn moves(&self, player: Player) -> impl Iterator<Item = Parts> {
        or_else(|py| self.options(py, player, true), Vec::new).into_iter()
    }

    #[inline]
    fn play(&self, _: Player, after: Parts) -> Self {
        self.with(after)
    }

    fn move_name(&self, player: Player, after: Parts) -> String {
        let name = |py: Python<'_>| {
            let mv = (
                self.state(py)?,
                player::player(py, player)?,
                self.states.object(py, after)?,
            );
            self.script(py).call_method1("move_name", mv)?.extract()
        };
        or_else(name, || UNKNOWN.into())
    }

    /// States may differ in nothing but case, so the exact name goes first.
    fn find_move(&self, player: Player, name: &str) -> Option<Parts> {
        let named = Vec::from_iter(
            self.moves(player)
                .map(|mv| (self.move_name(player, mv), mv)),
        );
        let exact = named.iter().find(|(other, _)| other == name);
        let found = exact.or_else(|| {
            named
                .iter()
                .find(|(other, _)| other.eq_ignore_ascii_case(name))
        });
        found.map(|&(_, mv)| mv)
    }

    #[inline(always)]
    fn split(&self, mut part: impl FnMut(Self)) {
        let is_whole = self.parts.only().is_some() && !self.states.splits();
        match is_whole || self.parts == Parts::FAILED {
            true => part(self.clone()),
            false => self.split_up(&mut part),
        }
    }

    #[inline(always)]
    fn normalize(self) -> (Self, Sign) {
        if !self.states.normalizes() {
            return (self, Sign::Same);
        }
        let number = self.parts.only().filter(|_| !watch::has_raised());
        match number.and_then(|number| kept(self.states.normalize(number))) {
            Some((parts, sign)) => (Self { parts, ..self }, sign),
            None => (self, Sign::Same),
        }
    }

    /// A `Sum` is a sum by definition, whatever the game's own `split` keeps.
    fn split_keeping_tree(&self, mut part: impl FnMut(Self)) {
        if self.states.split_keeps_tree || self.parts == Parts::FAILED {
            return self.split(part);
        }
        for number in self.states.lists.unpack(self.parts) {
            part(self.with(Parts::one(number)));
        }
    }

    fn normalize_keeping_tree(self) -> (Self, Sign) {
        match self.states.normalize_keeps_tree {
            true => self.normalize(),
            false => (self, Sign::Same),
        }
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        // The packed table has no room for the key 0.
        self.parts.only().map(|number| u64::from(number) + 1)
    }

    fn picture(&self) -> Picture {
        let picture = |py: Python<'_>| {
            let given = self
                .script(py)
                .call_method1("picture", (self.state(py)?,))?;
            crate::picture::Picture::returned(&given)
        };
        or_else(picture, || None).unwrap_or_else(|| Picture::text(self.to_string()))
    }

    /// States that are whole numbers are taken for heaps. A quotient tests that their options are smaller.
    fn heap_sizes(&self) -> Option<Vec<u64>> {
        if !self.rules().impartial || self.rules().loopy || self.parts == Parts::FAILED {
            return None;
        }
        let numbers = self.states.lists.unpack(self.parts);
        Python::attach(|py| {
            let size = |&number| {
                self.states
                    .object(py, Parts::one(number))
                    .ok()?
                    .extract()
                    .ok()
            };
            numbers.iter().map(size).collect()
        })
    }

    fn single_heap(&self, size: u64) -> Result<Self> {
        let parts = |py: Python<'_>| self.states.parts_of(size.into_pyobject(py)?.as_any());
        Ok(self.with(fatal(self.rules(), parts)?))
    }

    fn ruleset(&self) -> RulesetId {
        self.states.id
    }

    fn has_impartial_rules(&self) -> bool {
        self.rules().impartial
    }

    fn may_loop(&self) -> bool {
        self.rules().loopy
    }
}

/// What is shown of a text that the game's code has failed to give.
const UNKNOWN: &str = "?";

impl fmt::Display for Scripted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |py: Python<'_>| {
            self.script(py)
                .call_method1("write", (self.state(py)?,))?
                .extract()
        };
        f.write_str(&or_else(text, || UNKNOWN.to_owned()))
    }
}

impl PartialEq for Scripted {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts && Arc::ptr_eq(&self.states, &other.states)
    }
}

impl Eq for Scripted {}

impl Hash for Scripted {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parts.hash(state);
    }
}
