//! The last line of defence for the memory limit.
//!
//! The solvers keep to the limit by themselves, and end with an error that a command can report
//! around. Other code, such as a game's parser, is stopped from here.

use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;

use cgt_core::{ErrorKind, Limits, Store};

use crate::{diagnostic, host};

/// Tables grow by whole huge pages, so a small limit needs this much slack.
const MIN_SLACK: u64 = 3 << 20;
/// No process grows by more than this many bytes in a millisecond.
const MAX_GROWTH: u64 = 8 << 20;

/// The watcher holds this while it looks, so that it cannot end the process once it is stopped.
static IS_STOPPED: Mutex<bool> = Mutex::new(false);

/// Stops the watcher for good when it is dropped.
pub(crate) struct Stopper;

impl Drop for Stopper {
    fn drop(&mut self) {
        *IS_STOPPED.lock().unwrap_or_else(PoisonError::into_inner) = true;
    }
}

/// Ends the process if it grows well past `chosen` bytes or, without that, nears all that it can have.
/// Only the first call counts, and only if the command owns the process.
pub(crate) fn watch(chosen: Option<u64>) {
    static STARTED: Once = Once::new();
    if host::owns_process() {
        STARTED.call_once(|| start(chosen));
    }
}

fn start(chosen: Option<u64>) {
    let watch = move || {
        if chosen.is_none() {
            // Most commands are over by then, and need not look the default limit up.
            std::thread::sleep(Duration::from_millis(50));
        }
        let limits = chosen.map_or_else(Limits::new, |bytes| Limits::new().max_memory(bytes));
        let gauge = Store::with_limits(limits);
        let limit = gauge.max_memory();
        let slack = if chosen.is_some() {
            limit / 10
        } else {
            limit / 2
        };
        let ceiling = limit.saturating_add(slack.max(MIN_SLACK));
        loop {
            let is_stopped = IS_STOPPED.lock().unwrap_or_else(PoisonError::into_inner);
            if *is_stopped {
                return;
            }
            let room = ceiling.saturating_sub(gauge.memory_used());
            if room == 0
                && let Err(error) = gauge.check()
            {
                anstream::eprintln!("{}", diagnostic::render(&error));
                std::process::exit(diagnostic::exit_code(ErrorKind::MemoryLimit).into());
            }
            drop(is_stopped);
            std::thread::sleep(Duration::from_millis((room / MAX_GROWTH).clamp(1, 1000)));
        }
    };
    let watcher = std::thread::Builder::new().stack_size(256 << 10);
    if let Err(error) = watcher.spawn(watch) {
        tracing::warn!(%error, "only the solvers will keep to the memory limit");
    }
}
