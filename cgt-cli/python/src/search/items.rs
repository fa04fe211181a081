//! A Python iterator as the list of a search.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cgt_core::registry::Position;
use cgt_core::research::{Item, Listed};
use cgt_core::{Error, Result};
use parking_lot::Mutex;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyString};

use crate::call::Work;
use crate::position::Part;
use crate::table::job::in_python;

/// Taking the interpreter's lock may cost 5 ms, so compiled work reads this many items at once, or as
/// many as come in that time.
const BATCH: (usize, Duration) = (1024, Duration::from_millis(5));

const HAS_RAISED: &str = "the iterator has raised an exception";

/// Something that the user gave, and the position that it stands for.
pub(super) struct Given(pub(super) Py<PyAny>, pub(super) Py<Part>);

impl Item for Given {
    fn position(&self) -> Result<Position> {
        self.1.get().position()
    }
}

/// The exception of an iterator. It waits until the search has come to its place, so that the hits
/// before it are not lost.
#[derive(Clone, Default)]
pub(super) struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    /// The exception, if it is the cause of `error`.
    pub(super) fn behind(&self, error: &Error) -> Option<PyErr> {
        (self.0.lock()).take_if(|_| error.message().ends_with(HAS_RAISED))
    }
}

pub(super) struct Items {
    /// It gives lines of text, and pairs of an object and its `Part`.
    iterator: Option<Py<PyIterator>>,
    batch: usize,
    ready: VecDeque<Result<Listed>>,
    raised: Raised,
}

impl Items {
    pub(super) fn new(iterator: Py<PyIterator>, work: Work, raised: Raised) -> Self {
        Self {
            iterator: Some(iterator),
            batch: if work == Work::Compiled { BATCH.0 } else { 1 },
            ready: VecDeque::new(),
            raised,
        }
    }

    fn read(&mut self, py: Python<'_>) -> PyResult<()> {
        let (Some(iterator), started) = (self.iterator.take(), Instant::now()) else {
            return Ok(());
        };
        for item in iterator.bind(py) {
            match item.and_then(|item| listed(&item)) {
                Ok(item) => self.ready.push_back(Ok(item)),
                Err(raised) if raised.is_instance_of::<PyException>(py) => {
                    *self.raised.0.lock() = Some(raised);
                    self.ready.push_back(Err(Error::input(HAS_RAISED)));
                    break;
                }
                Err(interruption) => return Err(interruption),
            }
            if self.ready.len() >= self.batch || started.elapsed() >= BATCH.1 {
                self.iterator = Some(iterator.clone_ref(py));
                break;
            }
        }
        Ok(())
    }
}

fn listed(item: &Bound<'_, PyAny>) -> PyResult<Listed> {
    if let Ok(text) = item.cast::<PyString>() {
        return Ok(Listed::Text(text.to_cow()?.into()));
    }
    let (object, part) = item.extract()?;
    Ok(Listed::Item(Arc::new(Given(object, part))))
}

impl Iterator for Items {
    type Item = Result<Listed>;

    fn next(&mut self) -> Option<Result<Listed>> {
        if self.ready.is_empty()
            && let Err(error) = in_python(|py| self.read(py))
        {
            return Some(Err(error));
        }
        self.ready.pop_front()
    }
}
