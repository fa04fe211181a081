//! Proofs and checkpoints.

use std::path::PathBuf;

use cgt_core::checkpoint::Checkpoint;
use cgt_core::proof;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{Call, Work};
use crate::player::{player, read_player};
use crate::position::{Terms, terms};

#[pyclass(frozen, module = "cgtkit._engine")]
pub(crate) struct Proof(pub(crate) proof::Proof);

#[pymethods]
impl Proof {
    #[new]
    #[pyo3(signature = (path, /, **limits))]
    fn new(py: Python<'_>, path: PathBuf, limits: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        // Its position may be of a game in Python.
        let (call, work) = (Call::new(limits)?, Work::Scripted);
        let open = || proof::Proof::open(path, call.limits(work));
        call.run(py, work, None, open).map(Self)
    }

    fn terms(&self, py: Python<'_>) -> PyResult<Terms> {
        terms(py, self.0.position())
    }

    fn winner<'py>(&self, first: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let winner = self.0.claimed_winner(read_player(first)?);
        winner
            .map(|winner| player(first.py(), winner).cloned())
            .transpose()
    }

    /// The claim in words, and the step that fails if one does.
    #[pyo3(signature = (**limits))]
    fn verify(
        &self,
        py: Python<'_>,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<(String, Option<String>, u64)> {
        let (call, work) = (Call::new(limits)?, Work::of_sum(self.0.position()));
        let status = Box::new(|| "checking the proof".to_owned());
        let verified = call.run(py, work, Some(status), || self.0.verify(call.limits(work)))?;
        Ok((
            verified.claim(),
            verified.failure().map(Into::into),
            verified.steps(),
        ))
    }
}

/// Gives the numbers of results and of damaged lines.
#[pyfunction]
#[pyo3(signature = (files, out, /, **limits))]
pub(crate) fn merge_checkpoints(
    py: Python<'_>,
    files: Vec<PathBuf>,
    out: PathBuf,
    limits: Option<&Bound<'_, PyDict>>,
) -> PyResult<(u64, u64)> {
    // A message may name a position of a game in Python.
    let (call, work) = (Call::new(limits)?, Work::Scripted);
    let merged = call.run(py, work, None, || {
        Checkpoint::merge(&files, out, call.limits(work))
    })?;
    Ok((merged.results(), merged.damaged_lines()))
}
