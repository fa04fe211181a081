//! What the calling thread attends to during a call: signals, other threads, progress, and
//! exceptions that have to get past the core, whose errors are only text.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use cgt_core::{Error, Result, Store};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::options::Allowance;
use super::{Call, Work};
use crate::error::exception;

/// How often signals and progress are attended to. A thread that has released the interpreter's
/// lock may wait 5 ms to get it back.
const ROUND: Duration = Duration::from_millis(100);

/// Says how far the work has come.
pub(crate) type Status = Box<dyn Fn() -> String>;

struct State {
    holds_lock: bool,
    allowance: Allowance,
    /// The first poll comes at once, and most calls have no second one.
    polls: u8,
    last_round: Option<Instant>,
    progress: Option<Progress>,
    /// The exception behind the latest error in a position's text, and that error's message.
    cause: Option<(PyErr, String)>,
}

struct Progress {
    status: Status,
    /// The keyword `progress`.
    choice: Option<Py<PyAny>>,
    /// A `_progress.Line`, from the first round on.
    line: Option<Py<PyAny>>,
}

thread_local! {
    /// That of the innermost call on this thread. It is taken out while Python code runs, as that
    /// may make calls of its own.
    static STATE: RefCell<Option<State>> = const { RefCell::new(None) };
    /// The exception that the call must end with.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
    /// The scripts of the games that the outermost call has used.
    static USED: RefCell<Vec<&'static Py<PyAny>>> = const { RefCell::new(Vec::new()) };
}

/// One call. It holds the state of the call that it was made from, which rules may do.
pub(super) struct Watch(Option<State>, Option<PyErr>);

impl Watch {
    pub(super) fn start(py: Python<'_>, call: &Call, work: Work, status: Option<Status>) -> Self {
        let progress = status.map(|status| Progress {
            status,
            choice: call.progress.as_ref().map(|choice| choice.clone_ref(py)),
            line: None,
        });
        let state = State {
            holds_lock: work != Work::Compiled,
            allowance: call.allowance,
            polls: 0,
            last_round: None,
            progress,
            cause: None,
        };
        Self(STATE.replace(Some(state)), RAISED.take())
    }

    pub(super) fn finish<T>(self, py: Python<'_>, result: Result<T>) -> PyResult<T> {
        let (state, raised) = (STATE.take(), RAISED.take());
        let is_outermost = self.0.is_none();
        drop(self);
        if is_outermost {
            settle(py)?;
        }
        let State {
            progress, cause, ..
        } = state.expect("a call that has started has a state");
        if let Some(line) = progress.and_then(|progress| progress.line) {
            line.call_method0(py, "close")?;
        }
        if let Some(raised) = raised {
            return Err(raised);
        }
        result.map_err(|error| {
            let cause = cause.filter(|(_, message)| error.message().contains(message));
            let raised = exception(error);
            raised.set_cause(py, cause.map(|(cause, _)| cause));
            raised
        })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        STATE.set(self.0.take());
        RAISED.set(self.1.take());
    }
}

/// The core's callback. On a helper thread, which has no state, it does nothing.
pub(super) fn poll() -> ControlFlow<()> {
    let is_due = STATE.with_borrow_mut(|state| {
        state.as_mut().is_some_and(|state| {
            state.polls = state.polls.saturating_add(1);
            state.polls > 1
        })
    });
    if is_due
        && !has_raised()
        && let Some(mut state) = STATE.take()
    {
        let result = state.attend();
        STATE.set(Some(state));
        result.unwrap_or_else(raise);
    }
    match has_raised() && is_watched() {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    }
}

impl State {
    fn attend(&mut self) -> PyResult<()> {
        static OFFER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let now = Instant::now();
        let is_round = now - *self.last_round.get_or_insert(now) >= ROUND;
        if !is_round && !self.holds_lock {
            return Ok(());
        }
        let attend = |py: Python<'_>| {
            py.check_signals()?;
            OFFER
                .import(py, "cgtkit._progress", "offer_lock")?
                .call0()?;
            if is_round {
                self.last_round = Some(now);
                self.progress
                    .as_mut()
                    .map_or(Ok(()), |progress| progress.show(py))?;
            }
            Ok(())
        };
        // There is no interpreter for a daemon thread that is still at work when Python exits.
        Python::try_attach(attend).unwrap_or(Ok(()))
    }
}

impl Progress {
    fn show(&mut self, py: Python<'_>) -> PyResult<()> {
        let line = match self.line.take() {
            Some(line) => line,
            None => py
                .import("cgtkit._progress")?
                .call_method1("Line", (&self.choice,))?
                .unbind(),
        };
        let line = self.line.insert(line);
        line.call_method1(py, "show", ((self.status)(),)).map(drop)
    }
}

/// Notes that a game's script is in use, and says whether that is new in this call.
pub(crate) fn note_use(script: &'static Py<PyAny>) -> bool {
    USED.with_borrow_mut(|used| {
        let is_new = !used.iter().any(|other| other.is(script));
        used.extend(is_new.then_some(script));
        is_new
    })
}

/// Tells the scripts that were used that the call is over: see `_version.Version`.
pub(crate) fn settle(py: Python<'_>) -> PyResult<()> {
    (USED.take().into_iter()).try_for_each(|script| script.call_method0(py, "settle").map(drop))
}

/// A store that reaches a limit if one step of a script, from now on, takes all that its call has.
pub(crate) fn gauge() -> Store {
    let allowance = STATE.with_borrow(|state| state.as_ref().map(|state| state.allowance));
    Store::with_limits(
        allowance
            .unwrap_or_default()
            .limits_after(Duration::ZERO, Work::Scripted),
    )
}

/// Whether this thread is in a call. It is not when it serves the command line.
pub(crate) fn is_watched() -> bool {
    STATE.with_borrow(Option::is_some)
}

/// Makes the call end with this exception, unless it has an earlier one.
pub(crate) fn raise(raised: PyErr) {
    RAISED.set(RAISED.take().or(Some(raised)));
}

pub(crate) fn has_raised() -> bool {
    let raised = RAISED.take();
    let has_raised = raised.is_some();
    RAISED.set(raised);
    has_raised
}

/// The exception that is waiting, for a thread that is in no call.
pub(crate) fn take_raised() -> Option<PyErr> {
    RAISED.take()
}

/// Makes `cause` the cause of the call's exception, if the call ends with `error`.
pub(crate) fn blame(cause: PyErr, error: &Error) {
    let cause = Some((cause, error.message().to_owned()));
    // The earlier cause is dropped after the borrow has ended.
    drop(STATE.with_borrow_mut(|state| Some(std::mem::replace(&mut state.as_mut()?.cause, cause))));
}
