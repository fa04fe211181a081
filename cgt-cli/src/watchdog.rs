//! The last line of defence for `--max-memory`.
//!
//! The solvers keep to the limit by themselves, and end with an error that a command can report
//! around. Code that has no store to ask, such as a game's parser, is stopped from here.

use std::time::Duration;

use cgt_core::{ErrorKind, Limits, Store};

use crate::diagnostic;

/// Tables grow by whole huge pages, so a small limit needs this much slack.
const MIN_SLACK: u64 = 3 << 20;

/// Ends the process if it grows well past `limit` bytes.
pub(crate) fn watch_memory(limit: u64) {
    let watch = move || {
        let gauge = Store::with_limits(Limits::new().max_memory(limit));
        let ceiling = limit.saturating_add((limit / 10).max(MIN_SLACK));
        loop {
            std::thread::sleep(Duration::from_millis(1));
            if gauge.memory_used() > ceiling
                && let Err(error) = gauge.check()
            {
                anstream::eprintln!("{}", diagnostic::render(&error));
                std::process::exit(diagnostic::exit_code(ErrorKind::MemoryLimit).into());
            }
        }
    };
    if let Err(error) = std::thread::Builder::new().spawn(watch) {
        tracing::warn!(%error, "only the solvers will keep to the memory limit");
    }
}
