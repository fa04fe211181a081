//! Ctrl-C, and the `SIGTERM` of `kill`, `timeout` and job schedulers.
//!
//! The first signal asks the computation to stop, so that the command can say what it has settled.
//! The process ends at once only where nothing would notice that request.
//!
//! `SIGHUP` is left alone: a handler would undo `nohup`.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cgt_core::Interrupt;

/// The exit code after either signal: 128 plus the number of `SIGINT`.
pub(crate) const EXIT_CODE: u8 = 130;

/// Signals closer than this count as one: `timeout` sends its signal to the process and to its group.
const DEBOUNCE: Duration = Duration::from_secs(1);

static FLAG: LazyLock<Interrupt> = LazyLock::new(Interrupt::new);
static AWAITING_INPUT: AtomicBool = AtomicBool::new(false);

/// Installs the handler, and gives the flag that it raises.
///
/// `later` runs in a moment, on the handler's thread if it has one, so that a short command need not
/// wait for it.
pub(crate) fn install(later: impl FnOnce() + Send + 'static) -> Interrupt {
    let mut first = Instant::now();
    let installed = on_signal(later, move || {
        if !FLAG.is_triggered() {
            first = Instant::now();
            FLAG.trigger();
        }
        if AWAITING_INPUT.load(Ordering::SeqCst) || first.elapsed() > DEBOUNCE {
            std::process::exit(EXIT_CODE.into());
        }
    });
    if let Err(error) = installed {
        tracing::warn!(%error, "Ctrl-C will end the program without a message");
    }
    FLAG.clone()
}

#[cfg(unix)]
fn on_signal(
    later: impl FnOnce() + Send + 'static,
    mut handler: impl FnMut() + Send + 'static,
) -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    /// How long a command has to end after `SIGTERM`. Nobody is there to send a second one, and a
    /// write to a full pipe would wait for ever.
    const GRACE_PERIOD: Duration = Duration::from_secs(10);

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    let listen = move || {
        // A signal that comes meanwhile waits.
        std::thread::sleep(Duration::from_millis(3));
        later();
        for signal in &mut signals {
            handler();
            if signal == SIGTERM {
                let _ = std::thread::Builder::new().spawn(|| {
                    std::thread::sleep(GRACE_PERIOD);
                    std::process::exit(EXIT_CODE.into());
                });
            }
        }
    };
    std::thread::Builder::new().spawn(listen).map(drop)
}

#[cfg(windows)]
fn on_signal(
    later: impl FnOnce(),
    handler: impl FnMut() + Send + 'static,
) -> Result<(), ctrlc::Error> {
    later();
    ctrlc::set_handler(handler)
}

/// Runs a read that may block, during which a signal ends the process.
pub(crate) fn awaiting_input<T>(read: impl FnOnce() -> T) -> T {
    AWAITING_INPUT.store(true, Ordering::SeqCst);
    if FLAG.is_triggered() {
        // It came just too late for the last computation to notice.
        std::process::exit(EXIT_CODE.into());
    }
    let result = read();
    AWAITING_INPUT.store(false, Ordering::SeqCst);
    result
}
