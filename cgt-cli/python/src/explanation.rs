//! Why a form or a position has its value.

use cgt_core::expression::Scope;
use cgt_core::reduction::Order;
use cgt_core::report::{Explainer, Style};
use cgt_core::{Error, OwnedValue, Result, Solver};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::Call;
use crate::error::exception;
use crate::question::Question;
use crate::value::{Value, on_expression};

/// The text, the JSON and the value of an explanation.
type Explained<V = Value> = (String, String, V);

fn manner(order: Option<&str>, seed: Option<u64>, notation: &str) -> PyResult<(Order, Style)> {
    let order = match (order, seed) {
        (Some("random"), seed) | (None, seed @ Some(_)) => Order::Random(seed.unwrap_or(0)),
        (Some("first") | None, None) => Order::First,
        (Some("last"), None) => Order::Last,
        (Some("first" | "last"), Some(_)) => {
            return Err(PyValueError::new_err(
                "only the order 'random' takes a seed",
            ));
        }
        (Some(other), _) => {
            let message = format!("order must be 'first', 'last' or 'random', not '{other}'");
            return Err(PyValueError::new_err(message));
        }
    };
    Ok((
        order,
        Style::new().notation(notation.parse().map_err(exception)?),
    ))
}

/// For the form that an expression writes out.
#[pyfunction]
#[pyo3(signature = (text, order, seed, notation, /, **limits))]
pub(crate) fn explain_form(
    py: Python<'_>,
    text: &str,
    order: Option<&str>,
    seed: Option<u64>,
    notation: &str,
    limits: Option<&Bound<'_, PyDict>>,
) -> PyResult<Explained> {
    let (call, (order, style)) = (Call::new(limits)?, manner(order, seed, notation)?);
    let explained = on_expression(py, &call, text, |form, solver| {
        finish(
            Explainer::of_form(form, &Scope::new(solver), order, style)?,
            solver,
        )
    })?;
    adopt(py, &call, explained)
}

/// For a sum of positions.
#[pyfunction]
pub(crate) fn explain_sum(
    py: Python<'_>,
    question: &Question,
    order: Option<&str>,
    seed: Option<u64>,
    notation: &str,
) -> PyResult<Explained> {
    let (order, style) = manner(order, seed, notation)?;
    let explained = question.ask(py, |sum, solver| {
        finish(Explainer::of_sum(sum, solver, order, style)?, solver)
    })?;
    adopt(py, &question.call, explained)
}

fn finish(explainer: Explainer<'_>, solver: &Solver<'_>) -> Result<Explained<OwnedValue>> {
    let explanation = explainer.finish()?;
    let text = explanation.to_text(solver.store())?;
    let json = serde_json::to_string(&explanation).map_err(|error| Error::io(error.to_string()))?;
    Ok((text, json, explanation.value().clone()))
}

fn adopt(py: Python<'_>, call: &Call, explained: Explained<OwnedValue>) -> PyResult<Explained> {
    let (text, json, value) = explained;
    Ok((text, json, Value::adopt(py, call, &value)?))
}
