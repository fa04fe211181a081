//! The limits of a job that is done in many calls.

use std::sync::OnceLock;

use cgt_core::research::Settings;
use cgt_core::{Error, Result};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::watch::{self, Status};
use crate::call::{Call, Work};
use crate::position::Entry;

pub(crate) struct Job {
    call: Call,
    pub(crate) work: Work,
    /// They are fixed at the first step, so that all the steps share one allowance of memory.
    settings: OnceLock<Settings>,
}

impl Job {
    pub(crate) fn new(game: &Entry, limits: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Ok(Self {
            call: Call::new(limits)?,
            work: game.work(),
            settings: OnceLock::new(),
        })
    }

    /// Reads what the job is to do, which may run a game's code.
    pub(crate) fn prepare<T: Send>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&Settings) -> Result<T> + Send,
    ) -> PyResult<T> {
        let settings = self.settings_from_now();
        self.call.run(py, self.work, None, || read(&settings))
    }

    fn settings_from_now(&self) -> Settings {
        let settings = Settings::new()
            .limits(self.call.limits(self.work))
            .shortcuts(!self.call.rules_alone)
            .method(self.call.method);
        match self.call.threads {
            Some(threads) => settings.threads(threads.get()),
            None => settings,
        }
    }

    pub(crate) fn step<T: Send>(
        &self,
        py: Python<'_>,
        status: Status,
        step: impl FnOnce(&Settings) -> Result<T> + Send,
    ) -> PyResult<T> {
        let settings = self.settings.get_or_init(|| self.settings_from_now());
        self.call
            .run(py, self.work, Some(status), || step(settings))
    }
}

/// Runs Python code within a step, which ends with that code's exception. The code does not run
/// once the game has raised one, since the game's answers are then made up.
pub(crate) fn in_python<T>(code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T> {
    let result = (!watch::has_raised()).then(|| Python::try_attach(code));
    let result = result
        .flatten()
        .and_then(|result| result.map_err(watch::raise).ok());
    result.ok_or_else(Error::interrupted)
}
