//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use cgt_core::{Error, Result};

static HAS_FILE_TO_FINISH: AtomicBool = AtomicBool::new(false);

/// Lets the command go on when the reader of its output has gone, because it has a file to write.
pub(crate) fn outlive_reader() {
    HAS_FILE_TO_FINISH.store(true, Ordering::Relaxed);
}

/// Gives `write` standard output, and flushes it. It may write colours only if [`has_color`].
///
/// When the reader has gone, as `head` does, the process ends quietly, unless it is to
/// [outlive the reader](outlive_reader).
pub(crate) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    // To look for colours in plain output would cost more than many results do.
    let mut stdout = BufWriter::<Box<dyn Write>>::new(match has_color() {
        true => Box::new(anstream::stdout().lock()),
        false => Box::new(io::stdout().lock()),
    });
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            if !HAS_FILE_TO_FINISH.load(Ordering::Relaxed) {
                std::process::exit(0);
            }
            Ok(())
        }
        Err(error) => Err(error.downcast::<Error>().unwrap_or_else(|error| {
            Error::io(format!("cannot write to standard output: {error}"))
        })),
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(crate) fn to_stderr(line: impl Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Whether standard output shows colours. This honours `NO_COLOR` and `CLICOLOR_FORCE`.
pub(crate) fn has_color() -> bool {
    static HAS_COLOR: LazyLock<bool> = LazyLock::new(|| {
        anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    });
    *HAS_COLOR
}

/// Whether standard output is a terminal that shows UTF-8.
pub(crate) fn is_utf8_terminal() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty())
        .unwrap_or_default();
    io::stdout().is_terminal()
        && (cfg!(windows)
            || locale
                .to_ascii_lowercase()
                .replace('-', "")
                .contains("utf8"))
}
