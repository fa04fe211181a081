//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use cgt_core::{Error, Result};

/// Gives `write` standard output, and flushes it. Colours are dropped where they are not wanted.
///
/// When the reader has gone, as `head` does, the process ends quietly.
pub(crate) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = BufWriter::new(anstream::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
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
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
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
