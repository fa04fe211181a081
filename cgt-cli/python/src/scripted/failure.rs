//! The ways in which an exception in a game's code reaches the user.
//!
//! In a call it is kept, and raised again as it was. The command line and helper threads are in no
//! call, so there the traceback becomes part of the core's error.

use cgt_core::{Error, ErrorKind, Result, with_stack_for_script};
use pyo3::exceptions::{PyException, PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;

use super::Rules;
use crate::call::watch;
use crate::error::{LimitError, exception};

/// Runs a game's code, with the interpreter's lock and with room on the stack.
pub(super) fn in_python<T>(code: impl FnOnce(Python<'_>) -> PyResult<T>) -> PyResult<T> {
    with_stack_for_script(|| Ok(Python::attach(code))).unwrap_or_else(|error| Err(exception(error)))
}

/// Runs code whose exception ends the work. So does one that [`or_else`] has kept.
pub(super) fn fatal<T>(rules: &Rules, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T> {
    let raised = match watch::take_raised() {
        Some(raised) => raised,
        None => match in_python(code) {
            Ok(result) => return Ok(result),
            Err(raised) => raised,
        },
    };
    Python::attach(|py| {
        let error = error_of(py, &raised, &format!("the rules of `{}`", rules.name));
        if error.kind() == ErrorKind::Rules {
            // A state that broke them must not stand in for an equal one later.
            rules.forget();
        }
        if watch::is_watched() {
            watch::raise(raised);
        }
        Err(error)
    })
}

/// The core's error for an exception that `source` has raised.
pub(crate) fn error_of(py: Python<'_>, raised: &PyErr, source: &str) -> Error {
    if raised.is_instance_of::<PyKeyboardInterrupt>(py) {
        Error::interrupted()
    } else if raised.is_instance_of::<LimitError>(py) {
        Error::too_large(raised.value(py).to_string())
    } else {
        with_traceback(
            py,
            raised,
            Error::rules(format!("{source} raised {raised}")),
        )
    }
}

fn with_traceback(py: Python<'_>, raised: &PyErr, error: Error) -> Error {
    let lines = || -> PyResult<Vec<String>> {
        let raised = (raised.clone_ref(py).into_value(py),);
        py.import("traceback")?
            .call_method1("format_exception", raised)?
            .extract()
    };
    match (!watch::is_watched()).then(lines) {
        Some(Ok(lines)) => error.with_hint(lines.concat()),
        _ => error,
    }
}

/// For a method that the core does not let fail. The work ends with the exception at its next step,
/// and no table may be the worse for `fallback` meanwhile.
pub(super) fn or_else<T>(
    code: impl FnOnce(Python<'_>) -> PyResult<T>,
    fallback: impl FnOnce() -> T,
) -> T {
    if watch::has_raised() {
        return fallback();
    }
    kept(in_python(code)).unwrap_or_else(fallback)
}

/// Keeps the exception, if there is one, for the end of the work.
pub(super) fn kept<T>(result: PyResult<T>) -> Option<T> {
    result.map_err(watch::raise).ok()
}

/// Runs code that reads a user's text, and whose exception means that the text is bad.
pub(super) fn bad_input<T>(code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T> {
    in_python(code).map_err(|raised| {
        Python::attach(|py| {
            if !raised.is_instance_of::<PyException>(py) {
                watch::raise(raised);
                return Error::interrupted();
            }
            let error = if raised.is_instance_of::<PyValueError>(py) {
                Error::input(raised.value(py).to_string())
            } else if raised.is_instance_of::<LimitError>(py) {
                Error::too_large(raised.value(py).to_string())
            } else {
                with_traceback(
                    py,
                    &raised,
                    Error::input(format!("reading this raised {raised}")),
                )
            };
            watch::blame(raised, &error);
            error
        })
    })
}
