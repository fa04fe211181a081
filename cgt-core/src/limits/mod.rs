//! Limits on time and memory, and the means of keeping to them.

mod budget;
mod clock;
mod meter;

use std::fmt;
use std::ops::ControlFlow;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub(crate) use budget::{Budget, POLL_INTERVAL};
pub(crate) use clock::Clock;
pub(crate) use meter::{Charge, Meter};

use crate::error::{Error, Result};

/// When the computations of a [`Store`](crate::Store) or a [`Session`](crate::Session) must give up.
///
/// A limit ends a computation with an [`Error`], and the store stays usable.
///
/// ```
/// use std::time::Duration;
/// use cgt_core::{ErrorKind, Limits, Store};
///
/// let store = Store::with_limits(Limits::new().timeout(Duration::ZERO));
/// assert_eq!(store.check().unwrap_err().kind(), ErrorKind::TimeLimit);
/// store.set_limits(Limits::new());
/// assert!(store.check().is_ok());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    timeout: Option<Duration>,
    max_memory: Option<u64>,
    own_memory_only: bool,
    memory_of_others: u64,
    interrupt: Option<Interrupt>,
    on_poll: Option<Callback>,
}

#[derive(Clone)]
struct Callback(Arc<dyn Fn() -> ControlFlow<()> + Send + Sync + RefUnwindSafe>);

impl fmt::Debug for Callback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Callback")
    }
}

impl Limits {
    /// No time limit, and 60% of the memory that the machine, a container or a job allows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the time from the moment that a store is given these limits, or a call of a
    /// session begins.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Limits the memory, in bytes: the resident size of the whole process, unless
    /// [`own_memory_only`](Self::own_memory_only) is set.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = Some(bytes);
        self
    }

    /// With `true`, the memory limit counts only the values and tables of one session, or of one
    /// store and its solvers. That suits a process that holds other things, as a notebook's does.
    ///
    /// The count is the library's own estimate. It leaves out the stack, and a table that a game
    /// keeps for itself counts only at the moment that it [grows](crate::Store::reserve).
    #[must_use]
    pub fn own_memory_only(mut self, only: bool) -> Self {
        self.own_memory_only = only;
        self
    }

    /// Leaves this many bytes of the process's resident size out of the count, such as those that
    /// were in use before a call. Unlike [`own_memory_only`](Self::own_memory_only), this still
    /// counts positions that are objects of an interpreter.
    #[must_use]
    #[doc(hidden)]
    pub fn memory_of_others(mut self, bytes: u64) -> Self {
        self.memory_of_others = bytes;
        self
    }

    /// Calls `callback` when work begins and then about once a millisecond, on any of the threads
    /// that do the work. `Break` ends the work of them all, as an [`Interrupt`] does.
    ///
    /// It is for a host that has duties on the calling thread, such as an interpreter's signals. It
    /// may let other threads use the session: whoever waits for a lock that is held meanwhile polls
    /// too.
    #[must_use]
    pub fn on_poll(
        mut self,
        callback: impl Fn() -> ControlFlow<()> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        self.on_poll = Some(Callback(Arc::new(callback)));
        self
    }

    /// Ends computations once `interrupt` is triggered.
    #[must_use]
    pub fn interrupt(mut self, interrupt: Interrupt) -> Self {
        self.interrupt = Some(interrupt);
        self
    }

    /// What [`timeout`](Self::timeout) has set.
    pub fn time_limit(&self) -> Option<Duration> {
        self.timeout
    }

    pub(crate) fn check_interrupt(&self) -> Result<()> {
        match self.interrupt.as_ref().is_some_and(Interrupt::is_triggered) {
            true => Err(Error::interrupted()),
            false => Ok(()),
        }
    }
}

/// A switch that another thread, or a Ctrl-C handler, throws to end computations.
///
/// Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// A switch that is not triggered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the computations that watch this switch, within about a millisecond.
    pub fn trigger(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Lets computations run again.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Whether the switch is triggered.
    pub fn is_triggered(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
