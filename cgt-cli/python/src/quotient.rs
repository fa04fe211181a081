//! The misère quotient of a heap game.

use std::sync::Arc;

use cgt_core::Store;
use cgt_core::notation::Notation;
use cgt_core::quotient::{self, Builder};
use cgt_core::report::{self, Style};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::Call;
use crate::error::{exception, to_json};
use crate::player::outcome;
use crate::position::Entry;

/// A quotient, and its report in ASCII.
#[pyclass(frozen, module = "cgtkit._engine")]
pub(crate) struct Quotient(quotient::Quotient, report::Presentation);

#[pymethods]
impl Quotient {
    /// The quotient of the heaps that were done, if any were, and the exception that ended the work, if one did.
    #[staticmethod]
    #[pyo3(signature = (game, rules, heaps, /, **limits))]
    fn find(
        py: Python<'_>,
        game: &Entry,
        rules: Option<&str>,
        heaps: Option<u64>,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<(Option<Self>, Option<PyErr>)> {
        let (call, work) = (Call::new(limits)?, game.work());
        let reached = Arc::new(Mutex::new((1, 0)));
        let status = {
            let reached = Arc::clone(&reached);
            Box::new(move || {
                let (order, heap) = *reached.lock();
                format!("order {order} up to heap {heap}")
            })
        };
        let mut found = None;
        let finished = call.run(py, work, Some(status), || {
            let store = Store::with_limits(call.limits(work));
            let mut builder = Builder::new(game.info, rules, &store)?;
            let finished = builder.extend(heaps, &store, |quotient| {
                if let Some(heap) = quotient.heaps() {
                    *reached.lock() = (quotient.order(), heap);
                }
            });
            let quotient = builder.into_quotient();
            let report = report::Presentation::new(&quotient, Style::new());
            found = Some(Self(quotient, report));
            finished
        });
        Ok((found, finished.err()))
    }

    fn json(&self) -> PyResult<String> {
        to_json(&self.1).map_err(exception)
    }

    fn text(&self, notation: &str, full: bool) -> PyResult<String> {
        let notation: Notation = notation.parse().map_err(exception)?;
        let style = Style::new().notation(notation).full(full);
        Ok(report::Presentation::new(&self.0, style).to_string())
    }

    fn element(&self, heaps: Vec<u64>) -> PyResult<&str> {
        self.1.element(&heaps).map_err(exception)
    }

    fn outcome<'py>(&self, py: Python<'py>, heaps: Vec<u64>) -> PyResult<Bound<'py, PyAny>> {
        outcome(py, self.0.outcome(&heaps).map_err(exception)?)
    }
}
