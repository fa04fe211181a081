//! Rows that Python holds, given back to the core to be written or plotted.

use std::path::PathBuf;

use cgt_core::expression::Answer;
use cgt_core::loopy::{LoopyOutcome, LoopyValue};
use cgt_core::misere::Genus;
use cgt_core::registry::Position;
use cgt_core::report::{self, Style, TableFormat, TableWriter, reason_for_absence};
use cgt_core::research::Period;
use cgt_core::{Dyadic, Error, Player, Result, Store};
use foldhash::HashMap;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString};

use crate::call::{Call, Work};
use crate::misere::MisereForm;
use crate::number::{self, Real};
use crate::player::outcome;
use crate::position::Part;
use crate::value::Value;

/// The arguments of `to_latex` and its like.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Asked {
    format: String,
    pub(crate) matrix: bool,
    diagrams: bool,
    full: bool,
    /// The position of each row, where its text may not give it.
    parts: Vec<Option<Py<Part>>>,
    /// Where a workbook goes.
    path: Option<PathBuf>,
}

impl Asked {
    /// Makes a writer, lets `push` give it each row by its index, and gives the text or saves the workbook.
    pub(crate) fn write(
        &self,
        py: Python<'_>,
        rows: &[Vec<Entry>],
        periods: &[Period],
        writer: impl FnOnce(TableFormat, Style) -> Result<TableWriter> + Send,
        push: impl Fn(&mut TableWriter, usize, Answers<'_>, Option<Position>) -> Result<()> + Send,
    ) -> PyResult<String> {
        with_store(py, move |store| {
            let mut writer = writer(self.format.parse()?, Style::new().full(self.full))?;
            if self.diagrams {
                writer = writer.with_diagrams()?;
            }
            for (index, row) in rows.iter().enumerate() {
                let part = self.parts.get(index).and_then(Option::as_ref);
                let position = part.map(|part| part.get().position()).transpose()?;
                push(&mut writer, index, answers(row, store)?, position)?;
            }
            let mut bytes = Vec::new();
            (writer.finish(periods, &mut bytes)).map_err(|error| Error::io(error.to_string()))?;
            match &self.path {
                Some(path) => report::save(path, bytes).map(|()| String::new()),
                None => Ok(String::from_utf8_lossy(&bytes).into()),
            }
        })
    }
}

/// A store of its own lets a game's `picture` work with values meanwhile.
pub(crate) fn with_store<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Store) -> Result<T> + Send,
) -> PyResult<T> {
    let call = Call::default();
    let store = Store::with_limits(call.limits(Work::Values));
    call.run(py, Work::Values, None, || work(&store))
}

pub(crate) type Answers<'s> = Vec<Result<Answer<'s>>>;

pub(crate) fn answers<'s>(row: &[Entry], store: &'s Store) -> Result<Answers<'s>> {
    store.check()?;
    let answer = |entry: &Entry| match entry {
        Entry::Absent(error) => Err(error.clone()),
        Entry::Number(number) => Ok(store.number(number.clone()).into()),
        Entry::Value(value) => Answer::of_loopy(value.clone(), store),
        Entry::Other(answer) => Ok(answer.clone()),
    };
    Ok(row.iter().map(answer).collect())
}

/// An entry of a row, apart from Python and from any one store.
pub(crate) enum Entry {
    Absent(Error),
    Number(Dyadic),
    Value(LoopyValue),
    Other(Answer<'static>),
}

/// Reads rows back. Python has a genus and a limit only as text, so this remembers what those were.
#[derive(Default)]
pub(crate) struct Reader {
    genera: HashMap<(String, String), Genus>,
    limits: HashMap<&'static str, Error>,
}

impl Reader {
    pub(crate) fn remember(&mut self, label: &str, answer: Option<&Answer<'_>>) {
        if let Some(Answer::Genus(genus)) = answer {
            (self.genera).insert((label.into(), genus.to_string()), genus.clone());
        }
    }

    pub(crate) fn remember_limit(&mut self, error: &Error) {
        (self.limits).extend(reason_for_absence(error).map(|reason| (reason, error.clone())));
    }

    /// The entries under these labels. With `is_rough`, a float such as 0.1 is a number too.
    pub(crate) fn read<'l>(
        &self,
        row: &Bound<'_, PyDict>,
        labels: impl Iterator<Item = &'l str>,
        is_rough: bool,
    ) -> PyResult<Vec<Entry>> {
        let read = |label: &str| {
            let entry = row.as_any().get_item(label)?;
            if entry.is_none() {
                let limit = row.get_item("unfinished")?.map(|it| it.to_string());
                let limit = limit.and_then(|reason| self.limits.get(&*reason).cloned());
                return Ok(Entry::Absent(limit.unwrap_or_else(|| Error::domain(""))));
            }
            let number = match is_rough {
                true if let Some(Real::Dyadic(number)) = Real::of(&entry)? => Some(number),
                _ => number::dyadic(&entry).unwrap_or_default(),
            };
            Ok(match (other(&entry)?, entry.cast::<Value>(), number) {
                (Some(answer), ..) => Entry::Other(answer),
                (_, Ok(value), _) => Entry::Value(value.get().0.clone()),
                (.., Some(number)) => Entry::Number(number),
                _ => {
                    let key = (label.to_owned(), entry.str()?.to_string());
                    let genus = self.genera.get(&key).cloned();
                    Entry::Other(genus.map_or(Answer::Text(key.1), Answer::Genus))
                }
            })
        };
        labels.map(read).collect()
    }
}

/// A truth, a count, an outcome, a misère form or a list of values.
fn other(entry: &Bound<'_, PyAny>) -> PyResult<Option<Answer<'static>>> {
    if let Ok(truth) = entry.cast::<PyBool>() {
        return Ok(Some(truth.is_true().into()));
    }
    if let (true, Ok(count)) = (entry.is_instance_of::<PyInt>(), entry.extract::<u64>()) {
        return Ok(Some(Answer::Count(count.into())));
    }
    if let Ok(form) = entry.cast::<MisereForm>() {
        return Ok(Some(form.get().0.clone().into()));
    }
    if let Ok(list) = entry.cast::<PyList>() {
        let value = |item: Bound<'_, PyAny>| Some(item.cast::<Value>().ok()?.get().0.clone());
        let values: Option<_> = list.iter().map(value).collect();
        return Ok(values.map(Answer::LoopyList));
    }
    if entry.is_instance_of::<PyString>() && !entry.is_exact_instance_of::<PyString>() {
        let winners = [Some(Player::Left), Some(Player::Right), None];
        for who in winners
            .map(|first| winners.map(|then| LoopyOutcome::new(first, then)))
            .concat()
        {
            if outcome(entry.py(), who)?.is(entry) {
                return Ok(Some(who.into()));
            }
        }
    }
    Ok(None)
}
