//! The states that one game has met, and what its rules say of each.

use std::sync::OnceLock;

use cgt_core::game::RulesetId;
use cgt_core::{Player, Sign};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyString, PyTuple, PyType};
use smallvec::SmallVec;

use super::Rules;
use super::numbering::Numbering;
use super::parts::{LongLists, Numbers, Parts};
use crate::call::watch;
use crate::error::{LimitError, exception};
use crate::player;

/// The most options of a position, and the most parts of one. A generator may never end.
const MAX_LISTED: usize = 1 << 20;

/// Options are taken from the rules this many at a time.
const BATCH: usize = 256;

/// States by number. To the core this is a ruleset of its own, so a number is a key for good.
pub(super) struct States {
    pub(super) rules: &'static Rules,
    pub(super) id: RulesetId,
    numbers: Numbering,
    states: boxcar::Vec<State>,
    pub(super) lists: LongLists,
    sum_class: Py<PyAny>,
    moves: Py<PyAny>,
    split: Option<Py<PyAny>>,
    normalize: Option<Py<PyAny>>,
    /// Whether these two are marked with `keeps_tree`.
    pub(super) split_keeps_tree: bool,
    pub(super) normalize_keeps_tree: bool,
}

struct State {
    object: Py<PyAny>,
    known: OnceLock<Box<Known>>,
}

/// Answers that the core asks for again and again. No lock is held while Python finds one.
#[derive(Default)]
struct Known {
    parts: OnceLock<Parts>,
    normal: OnceLock<(Parts, Sign)>,
    options: [OnceLock<Box<[Parts]>>; 2],
}

impl State {
    fn known(&self) -> &Known {
        self.known.get_or_init(Box::default)
    }
}

fn sum_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "cgtkit._position", "Sum")
}

fn too_many(things: &str) -> PyErr {
    LimitError::new_err((
        format!("a position has more than {MAX_LISTED} {things}"),
        "size",
    ))
}

impl States {
    pub(super) fn new(rules: &'static Rules, script: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (moves, split, normalize) = script.call_method0("functions")?.extract()?;
        let keeps_tree = |method| script.call_method1("keeps_tree", (method,))?.is_truthy();
        Ok(Self {
            sum_class: sum_class(script.py())?.clone().into_any().unbind(),
            moves,
            split,
            normalize,
            split_keeps_tree: keeps_tree("split")?,
            normalize_keeps_tree: keeps_tree("normalize")?,
            ..Self::without_rules(rules, script.py())
        })
    }

    /// For a position that has no parts, and so never needs the rules.
    pub(super) fn without_rules(rules: &'static Rules, py: Python<'_>) -> Self {
        Self {
            rules,
            id: RulesetId::unique(),
            numbers: Numbering::default(),
            states: boxcar::Vec::new(),
            lists: LongLists::default(),
            sum_class: py.None(),
            moves: py.None(),
            split: None,
            normalize: None,
            split_keeps_tree: false,
            normalize_keeps_tree: false,
        }
    }

    /// The state, or the `Sum` of the states, that has these numbers.
    pub(super) fn object<'py>(&self, py: Python<'py>, parts: Parts) -> PyResult<Bound<'py, PyAny>> {
        let object = |number: u32| self.states[number as usize].object.bind(py);
        match parts.only() {
            Some(number) => Ok(object(number).clone()),
            None => sum_class(py)?.call1(PyTuple::new(
                py,
                self.lists.unpack(parts).into_iter().map(object),
            )?),
        }
    }

    /// The numbers of a state, or of a `Sum` of states.
    #[inline(always)]
    pub(super) fn parts_of(&self, object: &Bound<'_, PyAny>) -> PyResult<Parts> {
        match object.get_type_ptr() == self.sum_class.as_ptr().cast() {
            true => self.parts_of_sum(object),
            false => Ok(Parts::one(self.number(object)?)),
        }
    }

    #[inline(never)]
    fn parts_of_sum(&self, object: &Bound<'_, PyAny>) -> PyResult<Parts> {
        let py = object.py();
        // A `Sum` has no `Sum` among its parts.
        let parts = object
            .getattr(intern!(py, "_parts"))?
            .cast_into::<PyTuple>()?;
        if parts.len() > MAX_LISTED {
            return Err(too_many("parts"));
        }
        let numbers = parts.iter().map(|part| self.number(&part));
        Ok(self.lists.pack(&numbers.collect::<PyResult<Numbers>>()?))
    }

    #[inline(always)]
    fn number(&self, object: &Bound<'_, PyAny>) -> PyResult<u32> {
        let full = || LimitError::new_err(("a game has at most 2^32 positions", "size"));
        self.numbers
            .number(object, |new| self.add(new))?
            .ok_or_else(full)
    }

    fn add(&self, object: &Bound<'_, PyAny>) -> Option<u32> {
        let state = State {
            object: object.clone().unbind(),
            known: OnceLock::new(),
        };
        self.states.push(state).try_into().ok()
    }

    /// The options of one state. The solver asks once, but the winner search `keeps` them.
    pub(super) fn options(
        &self,
        py: Python<'_>,
        number: u32,
        player: Player,
        keeps: bool,
    ) -> PyResult<Vec<Parts>> {
        let state = &self.states[number as usize];
        let side = usize::from(player == Player::Right && !self.rules.impartial);
        if let Some(options) = state
            .known
            .get()
            .and_then(|known| known.options[side].get())
        {
            return Ok(options.to_vec());
        }
        let given = match self.rules.impartial {
            true => self.moves.bind(py).call1((&state.object,)),
            false => self
                .moves
                .bind(py)
                .call1((&state.object, player::player(py, player)?)),
        }?;
        let options = self.listed(&given)?;
        if keeps {
            state.known().options[side].get_or_init(|| options[..].into());
        }
        Ok(options)
    }

    fn listed(&self, given: &Bound<'_, PyAny>) -> PyResult<Vec<Parts>> {
        // A string can be iterated over, but here it is one position that lacks its `yield`.
        if given.is_none()
            || given.is_instance_of::<PyString>()
            || given.is_instance_of::<PyBytes>()
        {
            let message = format!(
                "the rules must yield the options or return a list of them, but returned {given:?}"
            );
            return Err(PyTypeError::new_err(message));
        }
        let (mut given, mut options, mut gauge) = (given.try_iter()?, Vec::new(), None);
        loop {
            let mut batch = SmallVec::<[_; 32]>::new();
            for option in given.by_ref().take(BATCH) {
                batch.push(option?);
            }
            options.reserve(batch.len());
            let add = |object: &Bound<'_, PyAny>| self.add(object);
            let done = self
                .numbers
                .leading_integers(&batch, add, |number| options.push(Parts::one(number)));
            for option in &batch[done..] {
                options.push(self.parts_of(option)?);
            }
            if options.len() > MAX_LISTED {
                return Err(too_many("moves"));
            }
            if batch.len() < BATCH {
                return Ok(options);
            }
            // The core looks at the limits only between lists of options.
            gauge
                .get_or_insert_with(watch::gauge)
                .check()
                .map_err(exception)?;
        }
    }

    pub(super) fn splits(&self) -> bool {
        self.split.is_some()
    }

    pub(super) fn normalizes(&self) -> bool {
        self.normalize.is_some()
    }

    /// The parts that a state falls into.
    #[inline]
    pub(super) fn split(&self, number: u32) -> PyResult<Parts> {
        let Some(split) = &self.split else {
            return Ok(Parts::one(number));
        };
        let state = &self.states[number as usize];
        remembered(&state.known().parts, |py| {
            self.parts_of(&split.bind(py).call1((&state.object,))?)
        })
    }

    #[inline]
    pub(super) fn normalize(&self, number: u32) -> PyResult<(Parts, Sign)> {
        let Some(normalize) = &self.normalize else {
            return Ok((Parts::one(number), Sign::Same));
        };
        let state = &self.states[number as usize];
        remembered(&state.known().normal, |py| {
            let (normal, negated) = normalize.bind(py).call1((&state.object,))?.extract()?;
            Ok((Parts::one(self.number(&normal)?), Sign::negated_if(negated)))
        })
    }
}

fn remembered<T: Copy>(
    cell: &OnceLock<T>,
    find: impl FnOnce(Python<'_>) -> PyResult<T>,
) -> PyResult<T> {
    match cell.get() {
        Some(&known) => Ok(known),
        None => super::failure::in_python(find).map(|found| *cell.get_or_init(|| found)),
    }
}
