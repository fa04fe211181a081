//! The keywords that every long call takes.

use std::num::NonZero;
use std::sync::LazyLock;
use std::time::Duration;

use cgt_core::{Limits, Method, Session, Store};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use super::{Work, usual_limits, watch};

/// More would only use up the process's threads. The command line has the same limit.
const MAX_THREADS: usize = 1024;

/// In seconds. It is as good as no limit, and cannot overflow a clock.
const CENTURY: f64 = 3.2e9;

/// What one call may use.
#[derive(Default)]
pub(crate) struct Call {
    pub(super) allowance: Allowance,
    pub(crate) threads: Option<NonZero<usize>>,
    pub(crate) rules_alone: bool,
    pub(crate) method: Method,
    pub(super) progress: Option<Py<PyAny>>,
}

/// The time and the memory that a call was given.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Allowance {
    timeout: Option<Duration>,
    max_memory: Option<u64>,
}

impl Call {
    /// Reads the `**limits` of a call.
    pub(crate) fn new(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut call = Self::default();
        for (name, given) in keywords.into_iter().flatten() {
            let given = Some(&given).filter(|given| !given.is_none());
            match &*name.cast::<PyString>()?.to_cow()? {
                "timeout" => call.allowance.timeout = given.map(seconds).transpose()?,
                "max_memory" => call.allowance.max_memory = given.map(bytes).transpose()?,
                "threads" => call.threads = given.map(threads).transpose()?,
                "shortcuts" => {
                    call.rules_alone = given.map_or(Ok(false), |on| on.is_truthy().map(|on| !on))?
                }
                "method" => call.method = given.map(method).transpose()?.unwrap_or_default(),
                "progress" => call.progress = given.map(progress).transpose()?,
                name => {
                    return Err(PyTypeError::new_err(format!(
                        "unexpected keyword argument '{name}'; the limits are timeout, max_memory, \
                         threads, shortcuts, method and progress"
                    )));
                }
            }
        }
        if call.rules_alone && call.method == Method::Search {
            return Err(PyValueError::new_err(
                "method='search' cannot be used with shortcuts=False, which means the rules alone",
            ));
        }
        Ok(call)
    }

    pub(super) fn is_plain(&self) -> bool {
        self.allowance == Allowance::default() && self.progress.is_none()
    }

    /// The core's limits for this call, from now.
    pub(crate) fn limits(&self, work: Work) -> Limits {
        self.allowance.limits_after(Duration::ZERO, work)
    }

    pub(super) fn session(&self, shared: &Session, limits: Limits) -> Session {
        let session = shared
            .limited(limits)
            .method(self.method)
            .threads(self.threads.map_or(0, NonZero::get));
        if self.rules_alone {
            session.shortcuts(false)
        } else {
            session
        }
    }
}

impl Allowance {
    pub(super) fn limits_after(self, spent: Duration, work: Work) -> Limits {
        /// A store with the core's default limits, which reads the memory of the whole process.
        static GAUGE: LazyLock<Store> = LazyLock::new(Store::new);
        // The core cannot count Python's objects, so for a script it goes by the whole process.
        let process = || Limits::new().on_poll(watch::poll);
        let limits = match (work, self.max_memory) {
            (Work::Scripted, None) => process().max_memory(GAUGE.max_memory() / 3 * 4),
            (Work::Scripted, Some(bytes)) => process()
                .memory_of_others(GAUGE.memory_used())
                .max_memory(bytes),
            (_, None) => usual_limits(),
            (_, Some(bytes)) => usual_limits().max_memory(bytes),
        };
        match self.timeout {
            Some(timeout) => limits.timeout(timeout.saturating_sub(spent)),
            None => limits,
        }
    }
}

fn refused(name: &str, wanted: &str, given: &Bound<'_, PyAny>) -> PyErr {
    PyValueError::new_err(format!("{name} must be {wanted}, not {given:?}"))
}

fn seconds(given: &Bound<'_, PyAny>) -> PyResult<Duration> {
    match given.extract::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.min(CENTURY))),
        _ => Err(refused("timeout", "a number of seconds", given)),
    }
}

fn bytes(given: &Bound<'_, PyAny>) -> PyResult<u64> {
    let bytes = match given.extract::<String>() {
        Ok(text) => parse_size::Config::new()
            .with_binary()
            .parse_size(text.trim())
            .ok(),
        // The cast saturates, and turns what is negative into 0.
        Err(_) => given.extract::<f64>().ok().map(|bytes| bytes as u64),
    };
    let wanted = "a positive number of bytes, or a size such as '512M' or '1.5G'";
    (bytes.filter(|&bytes| bytes > 0)).ok_or_else(|| refused("max_memory", wanted, given))
}

fn threads(given: &Bound<'_, PyAny>) -> PyResult<NonZero<usize>> {
    let count = given
        .extract()
        .ok()
        .filter(|count: &NonZero<usize>| count.get() <= MAX_THREADS);
    count.ok_or_else(|| refused("threads", &format!("from 1 to {MAX_THREADS}"), given))
}

fn method(given: &Bound<'_, PyAny>) -> PyResult<Method> {
    let name = given.extract::<String>().ok();
    name.and_then(|name| name.parse().ok()).ok_or_else(|| {
        let names: Vec<String> = Method::ALL.iter().map(|name| format!("'{name}'")).collect();
        refused("method", &format!("one of {}", names.join(", ")), given)
    })
}

fn progress(given: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
    match given.is_instance_of::<PyBool>() || given.is_callable() {
        true => Ok(given.clone().unbind()),
        false => Err(refused(
            "progress",
            "True, False or a function of a line of text",
            given,
        )),
    }
}
