//! Ctrl-C.
//!
//! The first one asks the computation to stop, so that the command can say what it has settled.
//! The process ends at once only where nothing would notice that request.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cgt_core::Interrupt;

/// The exit code of an interrupted program: 128 plus the number of `SIGINT`.
pub(crate) const EXIT_CODE: u8 = 130;

/// Signals closer than this count as one: `timeout` sends its signal to the process and to its group.
const PATIENCE: Duration = Duration::from_secs(1);

static FLAG: LazyLock<Interrupt> = LazyLock::new(Interrupt::new);
static AWAITING_INPUT: AtomicBool = AtomicBool::new(false);

/// Installs the handler, and gives the flag that it raises.
pub(crate) fn install() -> Interrupt {
    let flag = &*FLAG;
    let mut first = Instant::now();
    let installed = ctrlc::set_handler(move || {
        if !flag.is_triggered() {
            first = Instant::now();
            flag.trigger();
        }
        if AWAITING_INPUT.load(Ordering::SeqCst) || first.elapsed() > PATIENCE {
            std::process::exit(EXIT_CODE.into());
        }
    });
    if let Err(error) = installed {
        tracing::warn!(%error, "Ctrl-C will end the program without a message");
    }
    flag.clone()
}

/// Runs a read that may block, during which Ctrl-C ends the process.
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
