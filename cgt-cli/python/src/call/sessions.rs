//! The two sessions of a process.
//!
//! A value keeps its whole session alive. So positions are solved in a session that no value of the
//! user's belongs to, and which can be dropped when memory runs out.

use std::sync::Arc;

use cgt_core::game::RulesetId;
use cgt_core::{ErrorKind, Result, Session};
use parking_lot::Mutex;
use pyo3::prelude::*;

pub(super) static VALUES: Slot = Slot(Mutex::new(None));
pub(super) static SOLVING: Slot = Slot(Mutex::new(None));

pub(super) struct Slot(Mutex<Option<Arc<Session>>>);

impl Slot {
    pub(super) fn get(&self) -> Arc<Session> {
        let new = || Arc::new(Session::new().limited(super::usual_limits()));
        Arc::clone(self.0.lock().get_or_insert_with(new))
    }

    /// Lends the session to `job`, and drops it if that runs out of memory.
    pub(super) fn call<T>(&self, job: impl FnOnce(&Session) -> Result<T>) -> Result<T> {
        let result = job(&self.get());
        if (result.as_ref()).is_err_and(|error| error.kind() == ErrorKind::MemoryLimit) {
            drop(self.take());
        }
        result
    }

    /// The lock is free again by the time that the session is dropped, which may run Python code.
    fn take(&self) -> Option<Arc<Session>> {
        self.0.lock().take()
    }
}

/// Frees what has been found under rules that have been replaced.
pub(crate) fn forget_ruleset(ruleset: RulesetId) {
    SOLVING.get().forget(ruleset);
}

/// Starts new sessions. After a fork the old ones are left as they are, since threads that the child
/// lacks may have been in the middle of changing them.
#[pyfunction]
pub(crate) fn forget(after_fork: bool) {
    let sessions = [SOLVING.take(), VALUES.take()];
    if after_fork {
        std::mem::forget(sessions);
    }
}
