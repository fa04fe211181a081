//! The conformance kit.

use std::sync::Arc;

use cgt_core::check::{Check, Law};
use cgt_core::{Error, Store};
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{Call, watch};
use crate::position::{Entry, Part};

/// A report as text and as JSON, and the exception for its broken law, if it has one.
type Checked = (String, String, Option<Py<PyBaseException>>);

/// Tests a game against the laws, apart from those named in `skipped`.
#[pyfunction]
#[pyo3(signature = (game, starts, seed, playouts, skipped, /, **limits))]
pub(crate) fn check(
    py: Python<'_>,
    game: &Entry,
    starts: Vec<Py<Part>>,
    seed: u64,
    playouts: Option<usize>,
    skipped: Vec<String>,
    limits: Option<&Bound<'_, PyDict>>,
) -> PyResult<Checked> {
    let (call, work, game) = (Call::new(limits)?, game.work(), game.info);
    let store = Arc::new(Store::with_limits(call.limits(work)));
    let watched = Arc::clone(&store);
    let status = move || {
        format!(
            "checking {}: {} values",
            game.name(),
            watched.stats().values()
        )
    };
    let mut written = None;
    let result = call.run(py, work, Some(Box::new(status)), || {
        let mut check = Check::new()
            .seed(seed)
            .playouts(playouts.unwrap_or(Check::PLAYOUTS));
        for start in &starts {
            check = check.start(start.get().position()?);
        }
        let is_skipped = |law: &Law| skipped.iter().any(|name| name == law.name());
        let laws = Law::ALL.iter().copied().filter(is_skipped);
        let report = laws.fold(check, Check::skip).run(game, &store)?;
        // After an exception in the rules, the report is only about its effects.
        written = (!watch::has_raised())
            .then(|| (report.to_string(), serde_json::json!(report).to_string()));
        // As an error of the call, a text that is refused keeps the exception behind it.
        report
            .failure()
            .map_or(Ok(()), |failure| Err(Error::rules(failure.to_string())))
    });
    match (written, result.err()) {
        (Some((text, json)), broken) => Ok((text, json, broken.map(|error| error.into_value(py)))),
        (None, raised) => Err(raised.expect("a check without a report has failed")),
    }
}
