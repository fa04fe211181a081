//! The one way into the core: a call has limits, notices Ctrl-C, and lets other Python threads run.

mod options;
mod sessions;
pub(crate) mod watch;

use std::time::Instant;

use cgt_core::registry::Sum;
use cgt_core::{ErrorKind, Limits, Result, Solver, Stats};
use pyo3::prelude::*;

pub(crate) use self::options::Call;
use self::sessions::{SOLVING, Slot, VALUES};
pub(crate) use self::sessions::{forget, forget_ruleset};
use self::watch::{Status, Watch};

/// Whose code a call mostly runs, which decides what it does with the interpreter's lock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    /// The lock is released.
    Compiled,
    /// Rules in Python. The lock is kept, and offered to other threads as Python code offers it:
    /// taking it back for each position would cost 5 ms beside any busy thread.
    Scripted,
    /// Most such calls are over in a microsecond, so these keep the lock and offer it too.
    Values,
}

impl Work {
    pub(crate) fn of(is_scripted: bool) -> Self {
        if is_scripted {
            Self::Scripted
        } else {
            Self::Compiled
        }
    }

    pub(crate) fn of_sum(sum: &Sum) -> Self {
        Self::of((sum.parts().iter()).any(|part| part.game().is_single_threaded()))
    }
}

impl Call {
    /// Runs `job`, which must keep to [`limits`](Self::limits), and shows `status` if it takes long.
    ///
    /// Unless the work is compiled, no other thread of the job may need Python.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: Work,
        status: Option<Status>,
        job: impl FnOnce() -> Result<T> + Send,
    ) -> PyResult<T> {
        let watch = Watch::start(py, self, work, status);
        let result = match work {
            Work::Compiled => py.detach(job),
            Work::Scripted | Work::Values => job(),
        };
        watch.finish(py, result)
    }

    /// Lends the solver whose values users hold. It is for work on values, and solves no position.
    pub(crate) fn on_values<T: Send>(
        &self,
        py: Python<'_>,
        job: impl Fn(&Solver<'_>) -> Result<T> + Sync,
    ) -> PyResult<T> {
        self.in_session(py, &VALUES, Work::Values, job)
    }

    /// Lends the solver that remembers positions. A value must leave it by [`Value::adopt`].
    ///
    /// [`Value::adopt`]: crate::value::Value::adopt
    pub(crate) fn solving<T: Send>(
        &self,
        py: Python<'_>,
        work: Work,
        job: impl Fn(&Solver<'_>) -> Result<T> + Sync,
    ) -> PyResult<T> {
        self.in_session(py, &SOLVING, work, job)
    }

    fn in_session<T: Send>(
        &self,
        py: Python<'_>,
        slot: &'static Slot,
        work: Work,
        job: impl Fn(&Solver<'_>) -> Result<T> + Sync,
    ) -> PyResult<T> {
        if work == Work::Values && self.is_plain() {
            // An operator has no time to set limits up, and the session has the usual ones.
            return self.run(py, work, None, || slot.call(|session| session.call(&job)));
        }
        let (started, before) = (Instant::now(), slot.get().stats());
        let status = Box::new(move || counts(before, slot.get().stats()));
        self.run(py, work, Some(status), || {
            let attempt = |limits| slot.call(|session| self.session(session, limits).call(&job));
            match attempt(self.limits(work)) {
                // What earlier calls had left in the session may have been in the way.
                Err(error) if error.kind() == ErrorKind::MemoryLimit && before.values() > 1 => {
                    attempt(self.allowance.limits_after(started.elapsed(), work))
                }
                result => result,
            }
        })
    }
}

/// The counts start again when a session is replaced.
fn counts(before: Stats, now: Stats) -> String {
    let since = |count: fn(&Stats) -> u64| {
        count(&now)
            .checked_sub(count(&before))
            .unwrap_or(count(&now))
    };
    format!(
        "{} positions, {} values",
        since(Stats::positions),
        since(Stats::values)
    )
}

/// The limits of a call that names none, on what is not written in Python.
fn usual_limits() -> Limits {
    Limits::new().own_memory_only(true).on_poll(watch::poll)
}
