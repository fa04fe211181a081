//! The canonical forms of misère play.

use std::hash::BuildHasher;

use cgt_core::expression::Scope;
use cgt_core::misere::Form;
use cgt_core::notation::Notation;
use cgt_core::report::Style;
use cgt_core::{Error, Result, Store};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};

use crate::call::{Call, Work};
use crate::error::{exception, to_json};
use crate::notebook::MAX_LATEX;
use crate::player::outcome;
use crate::value::on_expression;

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// An impartial game in misère canonical form, which never changes. `cgtkit.misere` makes one.
///
/// Forms add, and are equal when they have the same misère outcome beside every impartial game. They
/// have no order and no negatives, and do not mix with the values of normal play.
#[pyclass(frozen, eq, module = "cgtkit")]
#[derive(PartialEq)]
pub(crate) struct MisereForm(pub(crate) Form);

/// Runs `job` under limits. A form belongs to no store, so a new one will do.
fn limited<T: Send>(
    py: Python<'_>,
    limits: Option<&Bound<'_, PyDict>>,
    job: impl FnOnce(&Store) -> Result<T> + Send,
) -> PyResult<T> {
    let (call, work) = (Call::new(limits)?, Work::Values);
    call.run(py, work, None, || {
        job(&Store::with_limits(call.limits(work)))
    })
}

fn wrapped(forms: Vec<Form>) -> Vec<MisereForm> {
    forms.into_iter().map(MisereForm).collect()
}

#[pymethods]
impl MisereForm {
    #[staticmethod]
    #[pyo3(signature = (text, /, **limits))]
    fn _read(py: Python<'_>, text: &str, limits: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        on_expression(py, &Call::new(limits)?, text, |expression, solver| {
            Scope::new(solver).misere(expression).map(Self)
        })
    }

    #[staticmethod]
    fn _heap(size: u64) -> Self {
        Self(Form::nim_heap(size))
    }

    #[staticmethod]
    #[pyo3(signature = (options, /, **limits))]
    fn _of_options(
        py: Python<'_>,
        options: Vec<Bound<'_, Self>>,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let options = Vec::from_iter(options.iter().map(|option| option.get().0.clone()));
        limited(py, limits, |store| Form::new(&options, store).map(Self))
    }

    /// The forms that are born by a day of at most 4, the first born first.
    #[staticmethod]
    #[pyo3(signature = (day, /))]
    fn born_by(py: Python<'_>, day: i64) -> PyResult<Vec<Self>> {
        limited(py, None, |store| Form::born_by(read_day(day)?, store)).map(wrapped)
    }

    /// How many forms are born by a day of at most 5.
    #[staticmethod]
    #[pyo3(signature = (day, /))]
    fn count_born_by(py: Python<'_>, day: i64) -> PyResult<u64> {
        limited(py, None, |store| Form::count_born_by(read_day(day)?, store))
    }

    fn __add__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        limited(py, None, |store| self.0.try_add(&other.0, store).map(Self))
    }

    /// The built-in `sum` starts from 0.
    fn __radd__<'py>(slf: Bound<'py, Self>, other: &Bound<'py, PyAny>) -> Object<'py> {
        Ok(
            match other.is_exact_instance_of::<PyInt>() && other.eq(0)? {
                true => slf.into_any(),
                false => slf.py().NotImplemented().into_bound(slf.py()),
            },
        )
    }

    fn __hash__(&self) -> u64 {
        foldhash::quality::FixedState::default().hash_one(&self.0)
    }

    fn __repr__(&self) -> PyResult<String> {
        self.0.to_text(Notation::Ascii).map_err(exception)
    }

    fn __format__<'py>(&self, py: Python<'py>, spec: &str) -> Object<'py> {
        (self.__repr__()?.into_bound_py_any(py)?).call_method1("__format__", (spec,))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let load = py.import("cgtkit._engine")?.getattr("load_misere_form")?;
        Ok((load, (to_json(&self.0).map_err(exception)?,)))
    }

    /// The whole text, in "ascii", "unicode", "latex" or "plain". LaTeX is Conway's compact notation,
    /// and `cgtkit.misere` reads the others back.
    #[pyo3(signature = (notation = "ascii"))]
    fn to_text(&self, notation: &str) -> PyResult<String> {
        let style = Style::new().notation(notation.parse().map_err(exception)?);
        style.full(true).form(&self.0).map_err(exception)
    }

    fn _repr_latex_(&self) -> Option<String> {
        let text = self.0.to_text(Notation::Latex).ok()?;
        // Only the note on a form that is cut short has a space.
        (!text.contains(' ') && text.len() as u64 <= MAX_LATEX).then(|| format!("${text}$"))
    }

    /// The options, in the order in which they print.
    #[pyo3(signature = (**limits))]
    fn options(&self, py: Python<'_>, limits: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<Self>> {
        limited(py, limits, |store| self.0.options(store)).map(wrapped)
    }

    /// The height of the canonical tree.
    fn birthday(&self) -> u64 {
        self.0.birthday()
    }

    /// The nim-value under normal play.
    fn nim_value(&self) -> u64 {
        self.0.genus().nim_value()
    }

    /// Who wins under misère play.
    fn misere_outcome<'py>(&self, py: Python<'py>) -> Object<'py> {
        outcome(py, self.0.genus().misere_outcome())
    }

    /// The size of the Nim heap beside which the second player wins under misère play.
    fn misere_nim_value(&self) -> u64 {
        self.0.genus().misere_nim_value()
    }

    /// The genus, as text such as "2^1420".
    fn genus(&self) -> String {
        self.0.genus().to_string()
    }

    /// Whether this and all its followers play like Nim positions.
    fn is_tame(&self) -> bool {
        self.0.genus().is_tame()
    }

    /// Whether this has tame options, the nim-value 0 or 1, and a larger misère one.
    fn is_restive(&self) -> bool {
        self.0.genus().is_restive()
    }

    /// Whether this has generally tame options, misère nim-value 0 or 1, and a larger nim-value.
    fn is_restless(&self) -> bool {
        self.0.genus().is_restless()
    }
}

fn read_day(day: i64) -> Result<u32> {
    match day {
        ..0 => Err(Error::input("the first day is 0")),
        _ => Ok(u32::try_from(day).unwrap_or(u32::MAX)),
    }
}

/// Reads the JSON of a form. Pickles call this by name.
#[pyfunction]
pub(crate) fn load_misere_form(json: &str) -> PyResult<MisereForm> {
    let unreadable = |error| exception(Error::input(format!("not a saved misère form: {error}")));
    serde_json::from_str(json)
        .map(MisereForm)
        .map_err(unreadable)
}
