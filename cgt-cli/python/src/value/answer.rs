//! The answers of expressions and functions as Python objects.

use cgt_core::BigUint;
use cgt_core::expression::Answer;
use cgt_core::loopy::{LoopyOutcome, LoopyValue};
use cgt_core::misere::Form;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::Value;
use crate::call::Call;
use crate::misere::MisereForm;
use crate::number;
use crate::player::outcome;

/// An [`Answer`] that has left its call.
pub(crate) enum OwnedAnswer {
    Value(LoopyValue),
    Count(BigUint),
    Truth(bool),
    Outcome(LoopyOutcome),
    List(Vec<LoopyValue>),
    Text(String),
    Misere(Form),
}

impl OwnedAnswer {
    pub(crate) fn new(answer: Answer<'_>) -> cgt_core::Result<Self> {
        Ok(match answer {
            Answer::Value(value) => Self::Value(value.into()),
            Answer::Count(count) => Self::Count(count),
            Answer::Truth(truth) => Self::Truth(truth),
            Answer::Outcome(outcome) => Self::Outcome(outcome.into()),
            Answer::Loopy(value) => Self::Value(value),
            Answer::LoopyOutcome(outcome) => Self::Outcome(outcome),
            Answer::LoopyList(values) => Self::List(values),
            Answer::List(values) => Self::List(values.into_iter().map(Into::into).collect()),
            Answer::Misere(form) => Self::Misere(form),
            other => Self::Text(other.to_text(Default::default())?),
        })
    }

    /// Values are copied out of the store that they were found in.
    pub(crate) fn into_python<'py>(
        self,
        py: Python<'py>,
        call: &Call,
    ) -> PyResult<Bound<'py, PyAny>> {
        let adopt = |value| Value::adopt(py, call, value);
        match self {
            Self::Value(value) => adopt(&value)?.into_bound_py_any(py),
            Self::Count(count) => number::int(py, count.into()),
            Self::Truth(truth) => truth.into_bound_py_any(py),
            Self::Outcome(who) => outcome(py, who),
            Self::List(values) => {
                let values = values.iter().map(|value| Value::adopt(py, call, value));
                values.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
            }
            Self::Text(text) => text.into_bound_py_any(py),
            Self::Misere(form) => MisereForm(form).into_bound_py_any(py),
        }
    }
}
