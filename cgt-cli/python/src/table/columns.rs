//! The columns of a table or a search, and their entries as Python objects.

use cgt_core::expression::Answer;
use cgt_core::registry::GameInfo;
use cgt_core::research::Column;
use cgt_core::{Dyadic, Error, Result};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::call::Call;
use crate::number;
use crate::value::answer::OwnedAnswer;

/// A label, if one is given, and either the command line's text or a function of the value.
pub(crate) type Shown<'py> = (Option<String>, Bound<'py, PyAny>);

/// The core's columns, and the functions that make the entries of some of them.
pub(crate) fn read(game: &GameInfo, show: &[Shown<'_>]) -> Result<(Vec<Column>, Functions)> {
    let (mut columns, mut functions) = (Vec::<Column>::new(), Vec::new());
    for (label, given) in show {
        let read = match (given.cast::<PyString>(), label.as_deref()) {
            (Ok(text), None) => Column::list_for(Some(game), &text.to_string_lossy())?,
            (Ok(text), Some(label)) => {
                match &Column::list_for(Some(game), &text.to_string_lossy())?[..] {
                    [column] => vec![column.clone().labelled(label)],
                    _ => return Err(Error::input(format!("`{label}` labels several columns"))),
                }
            }
            (Err(_), label) => {
                let label = label.unwrap_or_default();
                functions.push((label.to_owned(), given.clone().unbind()));
                vec![Column::of_function(label)?]
            }
        };
        for column in read {
            if columns.iter().any(|other| other.label() == column.label()) {
                let message = format!("two columns have the name `{}`", column.label());
                return Err(Error::input(message).with_hint("give labels with a dict"));
            }
            columns.push(column);
        }
    }
    Ok((columns, Functions(functions)))
}

/// The columns that are functions in Python, by their labels.
pub(crate) struct Functions(Vec<(String, Py<PyAny>)>);

impl Functions {
    pub(crate) fn get(&self, label: &str) -> Option<&Py<PyAny>> {
        let found = self.0.iter().find(|(other, _)| other == label);
        found.map(|(_, function)| function)
    }
}

/// An entry that has left its call.
pub(crate) enum Cell {
    Absent,
    Number(Dyadic),
    Answer(OwnedAnswer),
}

impl Cell {
    pub(crate) fn new(answer: Option<&Answer<'_>>, is_numeric: bool) -> Result<Self> {
        Ok(match answer {
            None => Self::Absent,
            Some(Answer::Value(value)) if is_numeric && let Some(number) = value.as_number() => {
                Self::Number(number)
            }
            Some(answer) => Self::Answer(OwnedAnswer::new(answer.clone())?),
        })
    }

    /// The entry, or what `function` makes of it. No value in it keeps the job's store alive.
    pub(crate) fn into_python<'py>(
        self,
        py: Python<'py>,
        function: Option<&Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let entry = match self {
            Self::Absent => return Ok(py.None().into_bound(py)),
            Self::Number(number) => number::fraction(py, &number)?,
            Self::Answer(answer) => answer.into_python(py, &Call::default())?,
        };
        match function {
            Some(function) => function.bind(py).call1((entry,)),
            None => Ok(entry),
        }
    }
}
