//! What an expression evaluates to.

use std::collections::BTreeMap;

use foldhash::HashSet;
use itertools::Itertools;
use num_bigint::BigUint;

use crate::loopy::{LoopyOutcome, LoopyValue};
use crate::misere::{Form, Genus};
use crate::notation::Notation;
use crate::registry::Position;
use crate::{Outcome, Result, Solver, Store, Value};

/// The result of an expression.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer<'s> {
    /// A game value, which may be a number.
    Value(Value<'s>),
    /// A count, such as a birthday. As an operand it is an integer.
    Count(BigUint),
    /// The result of a comparison or a test.
    Truth(bool),
    /// Who wins.
    Outcome(Outcome),
    /// A set of values, such as a player's options, in their structural order.
    List(Vec<Value<'s>>),
    /// Text that is not a value, such as a bracket or a position.
    Text(String),
    /// A misère canonical form.
    Misere(Form),
    /// The genus of an impartial game.
    Genus(Genus),
    /// A value that is not a short one.
    Loopy(LoopyValue),
    /// An outcome that has a draw in it.
    LoopyOutcome(LoopyOutcome),
    /// A set of values, of which some are not short ones. Those come last.
    LoopyList(Vec<LoopyValue>),
}

impl<'s> Answer<'s> {
    /// A [`Value`](Self::Value) in `store` if this is a short one, and otherwise [`Loopy`](Self::Loopy).
    pub fn of_loopy(value: LoopyValue, store: &'s Store) -> Result<Self> {
        match value.as_short() {
            Some(short) => short.in_store(store).map(Self::Value),
            None => Ok(Self::Loopy(value)),
        }
    }

    /// The value of a position.
    pub(crate) fn of_position(position: &Position, solver: &Solver<'s>) -> Result<Self> {
        match position.may_loop() {
            true => Self::of_loopy(position.loopy_value(solver)?, solver.store()),
            false => position.value(solver).map(Self::Value),
        }
    }

    /// The set of some values.
    pub(super) fn of_list(values: Vec<LoopyValue>, store: &'s Store) -> Result<Self> {
        let (mut short, mut loopy, mut met) = (Vec::new(), BTreeMap::new(), HashSet::default());
        for value in values.into_iter().filter(|value| met.insert(value.clone())) {
            match value.as_short() {
                Some(value) => short.push(value.in_store(store)?),
                None => drop(loopy.insert((value.to_text(Notation::Ascii)?, loopy.len()), value)),
            }
        }
        let short = store.sorted_values(short)?;
        Ok(match loopy.is_empty() {
            true => Self::List(short),
            false => Self::LoopyList(
                short
                    .into_iter()
                    .map_into()
                    .chain(loopy.into_values())
                    .collect(),
            ),
        })
    }

    /// The answer as text. A huge value is cut short, as by [`Value::to_text`].
    pub fn to_text(&self, notation: Notation) -> Result<String> {
        self.to_text_with(notation, |value| value.to_text(notation))
    }

    /// The answer as text, with each short value in it written by `write`.
    pub fn to_text_with(
        &self,
        notation: Notation,
        write: impl Fn(Value<'s>) -> Result<String>,
    ) -> Result<String> {
        self.write(notation, write, |value| value.to_text(notation))
    }

    pub(crate) fn write(
        &self,
        notation: Notation,
        write: impl Fn(Value<'s>) -> Result<String>,
        write_loopy: impl Fn(&LoopyValue) -> Result<String>,
    ) -> Result<String> {
        Ok(match self {
            Self::Value(value) => write(*value)?,
            Self::Count(count) => count.to_string(),
            Self::Truth(truth) => truth.to_string(),
            Self::Outcome(outcome) => outcome.to_string(),
            Self::List(values) => notation.list(
                values
                    .iter()
                    .copied()
                    .map(write)
                    .collect::<Result<Vec<_>>>()?,
            ),
            Self::Text(text) => text.clone(),
            Self::Misere(form) => form.to_text(notation)?,
            Self::Genus(genus) => genus.to_text(notation),
            Self::Loopy(value) => write_loopy(value)?,
            Self::LoopyOutcome(outcome) => outcome.to_string(),
            Self::LoopyList(values) => {
                notation.list(values.iter().map(write_loopy).collect::<Result<Vec<_>>>()?)
            }
        })
    }

    /// What sort of thing this is, for a message.
    pub(super) fn sort(&self) -> &'static str {
        match self {
            Self::Value(_) | Self::Count(_) | Self::Loopy(_) => "a value",
            Self::Truth(_) => "true or false",
            Self::Outcome(_) | Self::LoopyOutcome(_) => "an outcome",
            Self::List(_) | Self::LoopyList(_) => "a list",
            Self::Text(_) => "text",
            Self::Misere(_) => "a misère form",
            Self::Genus(_) => "a genus",
        }
    }
}

impl<'s> From<Value<'s>> for Answer<'s> {
    fn from(value: Value<'s>) -> Self {
        Self::Value(value)
    }
}

impl From<Form> for Answer<'_> {
    fn from(form: Form) -> Self {
        Self::Misere(form)
    }
}

impl From<bool> for Answer<'_> {
    fn from(truth: bool) -> Self {
        Self::Truth(truth)
    }
}

impl From<Outcome> for Answer<'_> {
    fn from(outcome: Outcome) -> Self {
        Self::Outcome(outcome)
    }
}

impl From<LoopyOutcome> for Answer<'_> {
    fn from(outcome: LoopyOutcome) -> Self {
        (outcome.decided()).map_or(Self::LoopyOutcome(outcome), Self::Outcome)
    }
}
