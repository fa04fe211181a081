//! Why a position or an expression has its answer.

use cgt_core::expression::Scope;
use cgt_core::reduction::Order;
use cgt_core::report::{Explainer, Manner, Style};
use cgt_core::{Result, Solver};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::Call;
use crate::error::{exception, to_json};
use crate::question::Question;
use crate::value::answer::OwnedAnswer;
use crate::value::on_expression;

/// The text, the JSON and the value of an explanation.
type Explained<V = OwnedAnswer> = (String, String, V);

fn manner(
    order: Option<&str>,
    seed: Option<u64>,
    notation: &str,
    misere: bool,
) -> PyResult<Manner> {
    let order = match (order, seed) {
        (Some("random"), seed) | (None, seed @ Some(_)) => Some(Order::Random(seed.unwrap_or(0))),
        (Some("first"), None) => Some(Order::First),
        (Some("last"), None) => Some(Order::Last),
        (None, None) => None,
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
    let style = Style::new().notation(notation.parse().map_err(exception)?);
    Ok(Manner::new().order(order).misere(misere).style(style))
}

/// For what an expression asks.
#[pyfunction]
#[pyo3(signature = (text, order, seed, notation, misere, /, **limits))]
pub(crate) fn explain_form<'py>(
    py: Python<'py>,
    text: &str,
    order: Option<&str>,
    seed: Option<u64>,
    notation: &str,
    misere: bool,
    limits: Option<&Bound<'_, PyDict>>,
) -> PyResult<Explained<Bound<'py, PyAny>>> {
    let (call, manner) = (Call::new(limits)?, manner(order, seed, notation, misere)?);
    let explained = on_expression(py, &call, text, |form, solver| {
        finish(
            Explainer::of_expression(form, &Scope::new(solver), manner)?,
            solver,
        )
    })?;
    adopt(py, &call, explained)
}

/// For a sum of positions.
#[pyfunction]
pub(crate) fn explain_sum<'py>(
    py: Python<'py>,
    question: &Question,
    order: Option<&str>,
    seed: Option<u64>,
    notation: &str,
    misere: bool,
) -> PyResult<Explained<Bound<'py, PyAny>>> {
    let manner = manner(order, seed, notation, misere)?;
    let explained = question.ask(py, |sum, solver| {
        finish(Explainer::of_sum(sum, solver, manner)?, solver)
    })?;
    adopt(py, &question.call, explained)
}

fn finish(explainer: Explainer<'_>, solver: &Solver<'_>) -> Result<Explained> {
    let explanation = explainer.finish()?;
    let text = explanation.to_text(solver.store())?;
    let value = match (explanation.value(), explanation.misere_form()) {
        (Some(value), _) => OwnedAnswer::Value(value.clone().into()),
        (None, Some(form)) => OwnedAnswer::Misere(form.clone()),
        (None, None) => unreachable!("play is either normal or misère"),
    };
    Ok((text, to_json(&explanation)?, value))
}

fn adopt<'py>(
    py: Python<'py>,
    call: &Call,
    (text, json, value): Explained,
) -> PyResult<Explained<Bound<'py, PyAny>>> {
    Ok((text, json, value.into_python(py, call)?))
}
