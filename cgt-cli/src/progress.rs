//! A line of progress on a terminal, for work that turns out to be long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::host;

/// Work that ends sooner than this shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// How far some work has come.
pub(crate) struct Status {
    message: String,
    fraction: Option<(u64, u64)>,
}

impl Status {
    /// A spinner with a message.
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            fraction: None,
        }
    }

    /// Adds a bar, and an estimate of the time left.
    pub(crate) fn fraction(mut self, done: u64, total: u64) -> Self {
        self.fraction = Some((done, total));
        self
    }
}

/// The one line of progress that the program may be showing.
#[derive(Default)]
pub(crate) struct Progress {
    bar: Mutex<Option<ProgressBar>>,
}

impl Progress {
    /// Runs `work`, and shows `status` meanwhile if standard error is a terminal.
    pub(crate) fn show<T>(
        &self,
        status: impl Fn() -> Status + Sync,
        work: impl FnOnce() -> T,
    ) -> T {
        if !io::stderr().is_terminal() || !host::owns_process() {
            return work();
        }
        std::thread::scope(|scope| {
            // Dropping the sender, on a return or a panic, stops the watcher.
            let (_running, ended) = mpsc::channel();
            let status = &status;
            scope.spawn(move || self.watch(status, &ended));
            work()
        })
    }

    /// Takes the line off the screen while `print` runs.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &*self.bar() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch(&self, status: impl Fn() -> Status, ended: &Receiver<()>) {
        let runs_for = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        if !runs_for(DELAY) {
            return;
        }
        let bar = {
            let mut shown = self.bar();
            if shown.is_some() {
                // An enclosing piece of work has the line, and knows more.
                return;
            }
            shown
                .insert(ProgressBar::no_length().with_elapsed(DELAY))
                .clone()
        };
        while runs_for(TICK) {
            let Status { message, fraction } = status();
            let template = match fraction {
                Some(_) => "{elapsed_precise} [{bar:20}] {percent}%, {eta} left  {wide_msg}",
                None => "{spinner} {elapsed_precise}  {wide_msg}",
            };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            let _printing = self.bar();
            bar.set_style(style.tick_chars("-\\|/ ").progress_chars("=> "));
            if let Some((done, total)) = fraction {
                if bar.length().is_none() {
                    // Work that was done before the bar appeared says nothing of the speed.
                    bar.update(|state| {
                        state.set_len(total);
                        state.set_pos(done);
                    });
                    bar.reset_eta();
                }
                bar.set_length(total);
                bar.set_position(done);
            }
            bar.set_message(message);
            bar.tick();
        }
        let mut shown = self.bar();
        bar.finish_and_clear();
        *shown = None;
    }
}
