//! A program that runs commands and lives on after them, such as a Python interpreter.
//!
//! While it runs a command, that command either owns the process, as under [`main`](crate::main), or
//! is a guest. A guest handles no signal, never ends the process, counts only its own memory, frees
//! it afterwards, and has the host's streams in place of the standard ones.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cgt_core::{Error, Limits, Result};

/// What a command needs from the program that [runs](crate::run) it. Any thread may call these.
pub trait Host: Send + Sync {
    /// Whether the process was started for this command, which may then own it.
    fn offers_process(&self) -> bool;

    /// Adds what the host needs to the limits of a computation, such as a look for Ctrl-C.
    fn limits(&self, limits: Limits) -> Limits;

    /// Forgets a Ctrl-C that has been dealt with.
    fn forget_interrupt(&self);

    /// Shows an error that the host knows more about, and says whether it did.
    fn show(&self, error: &Error) -> bool;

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
        *running = Some(Running { host, is_guest });
        Ok(Self(()))
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        // The host's own code may run as it is dropped, so the lock is released first.
        let _left = running().take();
    }
}
