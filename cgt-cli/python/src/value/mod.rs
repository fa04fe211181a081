//! Values: how they are made, and what stands for one in an argument.

pub(crate) mod answer;
mod methods;

use std::collections::BTreeMap;

use cgt_core::expression::{self, Answer, Expression, Scope};
use cgt_core::loopy::LoopyValue;
use cgt_core::{Dag, Dyadic, Error, Result, Solver, Store};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use self::answer::OwnedAnswer;
use crate::call::{Call, Work};
use crate::misere::MisereForm;
use crate::number;

/// The value of a game, short or loopy, which never changes.
///
/// Values add, subtract, negate and compare as games do, with ints and Fractions too. The order is
/// partial, so `not g < h` does not mean `g >= h`. `cgtkit.value` and `cgtkit.form` make values.
#[pyclass(frozen, module = "cgtkit")]
pub(crate) struct Value(pub(crate) LoopyValue);

impl Value {
    /// A copy among the values that users hold, which does not keep the store of `found` alive.
    pub(crate) fn adopt(py: Python<'_>, call: &Call, found: &LoopyValue) -> PyResult<Self> {
        Self::make(py, call, |store| found.in_store(store))
    }

    fn make(
        py: Python<'_>,
        call: &Call,
        make: impl Fn(&Store) -> Result<LoopyValue> + Sync,
    ) -> PyResult<Self> {
        call.on_values(py, |solver| make(solver.store()).map(Self))
    }
}

/// A value or a number, as an argument.
pub(crate) enum Operand {
    Value(LoopyValue),
    Number(Dyadic),
}

impl Operand {
    /// `None` means that `object` is neither a value nor a number.
    fn of(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        match object.cast::<Value>() {
            Ok(value) => Ok(Some(Self::Value(value.get().0.clone()))),
            Err(_) => Ok(number::dyadic(object)?.map(Self::Number)),
        }
    }

    /// Reads an expression too, and refuses anything else.
    pub(crate) fn read(call: &Call, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(text) = object.cast::<PyString>() {
            let value = on_expression(object.py(), call, &text.to_cow()?, |expression, solver| {
                Scope::new(solver).loopy_value(expression)
            });
            return value.map(Self::Value);
        }
        Self::of(object)?.ok_or_else(|| match object.get_type().name() {
            Ok(name) => PyTypeError::new_err(format!(
                "expected a Value, a number or an expression, not {name}"
            )),
            Err(error) => error,
        })
    }

    pub(crate) fn in_store(&self, store: &Store) -> Result<LoopyValue> {
        match self {
            Self::Value(value) => value.in_store(store),
            Self::Number(number) => Ok(store.number(number.clone()).into()),
        }
    }

    /// The value, if it is a short one.
    fn short<'s>(&self, store: &'s Store) -> Result<Option<cgt_core::Value<'s>>> {
        match self {
            Self::Value(value) => value.as_short().map(|it| it.in_store(store)).transpose(),
            Self::Number(number) => Ok(Some(store.number(number.clone()))),
        }
    }
}

/// Lends `job` the expression, and warns of text in it that is often meant otherwise.
pub(crate) fn on_expression<T: Send>(
    py: Python<'_>,
    call: &Call,
    text: &str,
    job: impl Fn(&Expression, &Solver<'_>) -> Result<T> + Sync,
) -> PyResult<T> {
    let (answer, notes) = call.solving(py, work_of(text), |solver| {
        let expression = Expression::parse(text)?;
        Ok((
            job(&expression, solver)?,
            Vec::from_iter(expression.notes()),
        ))
    })?;
    for note in notes {
        py.import("warnings")?
            .call_method1("warn", (note, py.None(), 2))?;
    }
    Ok(answer)
}

/// A guess, on which only the speed and the way of counting memory depend.
fn work_of(expression: &str) -> Work {
    let games = expression
        .contains(['"', '\''])
        .then(cgt_core::registry::games);
    let mut games = games.into_iter().flatten().flatten();
    let text = expression.replace('_', "-");
    Work::of(games.any(|game| game.is_single_threaded() && text.contains(game.name())))
}

/// The value of an expression, a number or a value.
#[pyfunction]
#[pyo3(signature = (thing, /, **limits))]
pub(crate) fn to_value(
    thing: &Bound<'_, PyAny>,
    limits: Option<&Bound<'_, PyDict>>,
) -> PyResult<Value> {
    let call = Call::new(limits)?;
    let operand = Operand::read(&call, thing)?;
    Value::make(thing.py(), &call, |store| operand.in_store(store))
}

/// The value of `{left | right}`.
#[pyfunction]
#[pyo3(signature = (left, right, /, **limits))]
pub(crate) fn form(
    py: Python<'_>,
    left: Vec<Bound<'_, PyAny>>,
    right: Vec<Bound<'_, PyAny>>,
    limits: Option<&Bound<'_, PyDict>>,
) -> PyResult<Value> {
    let call = Call::new(limits)?;
    let options = read_all(&call, left.iter().chain(&right))?;
    let lefts = left.len();
    Value::make(py, &call, |store| {
        let options = all_in_store(&options, store)?;
        LoopyValue::form(&options[..lefts], &options[lefts..], store)
    })
}

fn read_all<'a, 'py: 'a>(
    call: &Call,
    objects: impl IntoIterator<Item = &'a Bound<'py, PyAny>>,
) -> PyResult<Vec<Operand>> {
    objects
        .into_iter()
        .map(|object| Operand::read(call, object))
        .collect()
}

fn all_in_store(operands: &[Operand], store: &Store) -> Result<Vec<LoopyValue>> {
    operands
        .iter()
        .map(|operand| operand.in_store(store))
        .collect()
}

/// The answer of an expression with these variables.
#[pyfunction]
#[pyo3(signature = (text, variables, /, **limits))]
pub(crate) fn evaluate<'py>(
    py: Python<'py>,
    text: &str,
    variables: BTreeMap<String, Bound<'py, PyAny>>,
    limits: Option<&Bound<'_, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let call = Call::new(limits)?;
    let (mut forms, mut operands) = (Vec::new(), Vec::new());
    for (name, variable) in &variables {
        match variable.cast::<MisereForm>() {
            Ok(form) => forms.push((name, form.get().0.clone())),
            Err(_) => operands.push((name, Operand::read(&call, variable)?)),
        }
    }
    let answer = |expression: &Expression, solver: &Solver<'_>| {
        let mut scope = Scope::new(solver);
        for (name, operand) in &operands {
            let store = solver.store();
            scope.set(name, Answer::of_loopy(operand.in_store(store)?, store)?);
        }
        for (name, form) in &forms {
            scope.set(name, form.clone());
        }
        OwnedAnswer::new(scope.evaluate(expression)?)
    };
    on_expression(py, &call, text, answer)?.into_python(py, &call)
}

/// The name, the parameters and the summary of each function of values in expressions.
#[pyfunction]
pub(crate) fn functions() -> PyResult<Vec<(String, Vec<&'static str>, &'static str)>> {
    let functions = expression::functions().map_err(crate::error::exception)?;
    let of_values = functions.iter().filter(|function| function.takes_values());
    Ok(of_values
        .map(|function| {
            (
                function.name().into(),
                function.parameters().into(),
                function.summary(),
            )
        })
        .collect())
}

/// Reads the JSON of a value's DAG. Pickles call this by name.
#[pyfunction]
pub(crate) fn load_value(py: Python<'_>, json: &str) -> PyResult<Value> {
    Value::make(py, &Call::default(), |store| {
        let dag = serde_json::from_str::<Dag>(json);
        Ok(store.import(&dag.map_err(unsaved)?)?.into())
    })
}

/// Reads the JSON of a loopy value. Pickles call this by name.
#[pyfunction]
pub(crate) fn load_loopy_value(py: Python<'_>, json: &str) -> PyResult<Value> {
    Value::make(py, &Call::default(), |store| {
        (serde_json::from_str::<LoopyValue>(json).map_err(unsaved)?).in_store(store)
    })
}

fn unsaved(error: serde_json::Error) -> Error {
    Error::input(format!("not a saved value: {error}"))
}
