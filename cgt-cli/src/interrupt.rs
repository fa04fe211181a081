//! Ctrl-C, and the `SIGTERM` of `kill`, `timeout` and job schedulers.
//!
//! The first signal asks the computation to stop, so that the command can say what it has settled.
//! The process ends at once only where nothing would notice that request.
//!
//! `SIGHUP` is left alone: a handler would undo `nohup`.

use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use cgt_core::{Interrupt, Limits};

use crate::host;

/// The exit code after either signal: 128 plus the number of `SIGINT`.
pub(crate) const EXIT_CODE: u8 = 130;

/// Signals closer than this count as one: `timeout` sends its signal to the process and to its group.
const DEBOUNCE_MILLISECONDS: u64 = 1000;

static FLAG: LazyLock<Interrupt> = LazyLock::new(Interrupt::new);
static AWAITING_INPUT: AtomicBool = AtomicBool::new(false);

/// The flag that a signal raises.
pub(crate) fn flag() -> &'static Interrupt {
    &FLAG
}

/// The limits that every computation starts from: a signal stops it, and so does a host.
pub(crate) fn limits() -> Limits {
    let limits = Limits::new().interrupt(FLAG.clone());
    let Some(others) = host::memory_of_others() else {
        return limits;
    };
    limits.memory_of_others(others).on_poll(|| {
        // The flag stops the other stores of a table or a search too.
        if host::current().is_some_and(|host| host.must_stop()) {
            FLAG.trigger();
        }
        ControlFlow::Continue(())
    })
}

/// Forgets the signals so far.
pub(crate) fn forget() {
    FLAG.reset();
    if let Some(host) = host::current() {
        host.forget_interrupt();
    }
}

/// Installs the handler. A host's own handlers still run too.
pub(crate) fn install() {
    FLAG.reset();
    // On Windows a handler cannot be taken off again.
    if !host::owns_process() || (cfg!(windows) && host::current().is_some()) {
        return;
    }
    let (flag, start, first) = (FLAG.clone(), Instant::now(), AtomicU64::new(0));
    let installed = on_signal(move || {
        let now = start.elapsed().as_millis() as u64;
        if !flag.is_triggered() {
            first.store(now, Ordering::SeqCst);
            flag.trigger();
        }
        let waited = now.saturating_sub(first.load(Ordering::SeqCst));
        AWAITING_INPUT.load(Ordering::SeqCst) || waited > DEBOUNCE_MILLISECONDS
    });
    if let Err(error) = installed {
        tracing::warn!(%error, "Ctrl-C will end the program without a message");
    }
}

/// Calls `handler` for each signal, and ends the process if it gives `true`. It runs in the signal's
/// context, so it may use only atomics and the clock: a thread for it would add a tenth to a short run.
#[cfg(unix)]
#[allow(unsafe_code)]
fn on_signal(handler: impl Fn() -> bool + Send + Sync + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{SIGALRM, SIGINT, SIGTERM};
    use signal_hook::low_level::{exit, register};

    /// How long a command has to end after `SIGTERM`. Nobody is there to send a second one, and a
    /// write to a full pipe would wait for ever.
    const GRACE_SECONDS: u32 = 10;

    let handler = std::sync::Arc::new(handler);
    // SAFETY: the actions use only atomics, `clock_gettime`, `alarm` and `_exit`, all of which may be
    // called from a signal handler, and they do not panic.
    unsafe {
        register(SIGALRM, || exit(EXIT_CODE.into()))?;
        for signal in [SIGINT, SIGTERM] {
            let handler = handler.clone();
            register(signal, move || {
                if handler() {
                    exit(EXIT_CODE.into());
                }
                if signal == SIGTERM {
                    libc::alarm(GRACE_SECONDS);
                }
            })?;
        }
    }
    Ok(())
}

#[cfg(windows)]
fn on_signal(handler: impl Fn() -> bool + Send + 'static) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(move || {
        if handler() {
            std::process::exit(EXIT_CODE.into());
        }
    })
}

/// What the signals did before [`install`]. They do it again when this is dropped.
pub(crate) struct Saved {
    #[cfg(unix)]
    actions: [(libc::c_int, libc::sigaction); 3],
}

#[cfg(not(unix))]
impl Saved {
    pub(crate) fn now() -> Self {
        Self {}
    }
}

// signal-hook can drop an action, but its handler would stay and swallow the signal.
#[cfg(unix)]
#[allow(unsafe_code)]
impl Saved {
    pub(crate) fn now() -> Self {
        let actions = [libc::SIGALRM, libc::SIGINT, libc::SIGTERM].map(|signal| {
            // SAFETY: zeroes are a valid `sigaction`, and the call only fills it in.
            unsafe {
                let mut action = std::mem::zeroed();
                libc::sigaction(signal, std::ptr::null(), &mut action);
                (signal, action)
            }
        });
        Self { actions }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
impl Drop for Saved {
    fn drop(&mut self) {
        // The alarm comes last, when no `SIGTERM` can set it again.
        for (signal, action) in self.actions.iter().rev() {
            // SAFETY: the action is one that the system gave for this signal.
            unsafe {
                if *signal == libc::SIGALRM && FLAG.is_triggered() {
                    libc::alarm(0);
                }
                libc::sigaction(*signal, action, std::ptr::null_mut());
            }
        }
    }
}

/// Runs a read that may block, during which a signal ends a process that the command owns.
pub(crate) fn awaiting_input<T>(read: impl FnOnce() -> T) -> T {
    if !host::owns_process() {
        return read();
    }
    AWAITING_INPUT.store(true, Ordering::SeqCst);
    if FLAG.is_triggered() {
        // It came just too late for the last computation to notice.
        std::process::exit(EXIT_CODE.into());
    }
    let result = read();
    AWAITING_INPUT.store(false, Ordering::SeqCst);
    result
}
