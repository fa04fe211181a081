//! A program that runs commands and lives on after them, such as a Python interpreter.
//!
//! While it runs a command, that command either owns the process, as under [`main`](crate::main), or
//! is a guest. A guest handles no signal, never ends the process, counts only its own memory, frees
//! it afterwards, and has the host's streams in place of the standard ones.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cgt_core::{Error, Result, Store};

/// What a command needs from the program that [runs](crate::run) it. Any thread may call these.
pub trait Host: Send + Sync {
    /// Whether the process was started for this command, which may then own it.
    fn offers_process(&self) -> bool;

    /// Whether the work must stop, for a Ctrl-C or an [error](Self::take_error). It is asked about
    /// once a millisecond.
    fn must_stop(&self) -> bool;

    /// The failure of a game's method that has no way to return one, or a Ctrl-C.
    fn take_error(&self) -> Option<Error>;

    /// Forgets a Ctrl-C that has been dealt with.
    fn forget_interrupt(&self);

    /// Each built-in game that the host has a game in place of, and the name of that game.
    fn replaced_games(&self) -> &[(String, String)];

    /// A guest's standard input.
    fn stdin(&self) -> Box<dyn Read + Send>;

    /// A guest's standard output.
    fn stdout(&self) -> Box<dyn Write>;

    /// A guest's standard error.
    fn stderr(&self) -> Box<dyn Write>;
}

#[derive(Clone)]
struct Running {
    host: Arc<dyn Host>,
    is_guest: bool,
    /// What a guest finds in use.
    memory_of_others: u64,
}

static RUNNING: Mutex<Option<Running>> = Mutex::new(None);

fn running() -> MutexGuard<'static, Option<Running>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The host of the command that is running.
pub(crate) fn current() -> Option<Arc<dyn Host>> {
    running().clone().map(|running| running.host)
}

/// The host of the command that is running, if that is a guest.
pub(crate) fn of_guest() -> Option<Arc<dyn Host>> {
    let running = running().clone()?;
    running.is_guest.then_some(running.host)
}

/// Whether the command may handle signals and end the process.
pub(crate) fn owns_process() -> bool {
    of_guest().is_none()
}

/// The memory that does not count against the running command, if there is a host.
pub(crate) fn memory_of_others() -> Option<u64> {
    running().as_ref().map(|running| running.memory_of_others)
}

/// See [`Host::take_error`].
pub(crate) fn take_error() -> Option<Error> {
    current()?.take_error()
}

/// Makes a host the current one until this is dropped.
pub(crate) struct Entered(());

impl Entered {
    pub(crate) fn new(host: Arc<dyn Host>) -> Result<Self> {
        /// The signal handlers and the memory watcher can be set up only once.
        static WAS_OWNED: AtomicBool = AtomicBool::new(false);

        let is_offered = host.offers_process();
        let mut running = running();
        if running.is_some() {
            return Err(Error::input("another command is running in this process"));
        }
        let is_guest = !is_offered || WAS_OWNED.swap(true, Ordering::Relaxed);
        let memory_of_others = if is_guest {
            Store::new().memory_used()
        } else {
            0
        };
        *running = Some(Running {
            host,
            is_guest,
            memory_of_others,
        });
        Ok(Self(()))
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        // The host's own code may run as it is dropped, so the lock is released first.
        let _left = running().take();
    }
}
