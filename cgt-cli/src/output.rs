//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use cgt_core::{Error, ErrorKind, Result};

use crate::{host, input, interrupt};

static HAS_FILE_TO_FINISH: AtomicBool = AtomicBool::new(false);
static IS_ABANDONED: AtomicBool = AtomicBool::new(false);

/// Forgets what an earlier command has set.
pub(crate) fn reset() {
    HAS_FILE_TO_FINISH.store(false, Ordering::Relaxed);
    IS_ABANDONED.store(false, Ordering::Relaxed);
}

/// Whether the command is ending because the reader of its output has gone, which is no error.
pub(crate) fn is_abandoned() -> bool {
    IS_ABANDONED.load(Ordering::Relaxed)
}

/// Lets the command go on when the reader of its output has gone, because it has a file to write.
pub(crate) fn outlive_reader() {
    HAS_FILE_TO_FINISH.store(true, Ordering::Relaxed);
}

/// For a file that is written at the end: a missing folder shows now, and not after the work.
pub(crate) fn expect_file(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
    if let Some(Err(error)) = folder.map(Path::metadata) {
        return Err(input::file_error(path, &error));
    }
    outlive_reader();
    Ok(())
}

/// Gives `write` standard output, and flushes it. It may write colours only if [`has_color`].
///
/// When the reader has gone, as `head` does, the command ends quietly, unless it is to
/// [outlive the reader](outlive_reader).
pub(crate) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    // To look for colours in plain output would cost more than many results do.
    let mut stdout = BufWriter::<Box<dyn Write>>::new(match host::of_guest() {
        Some(host) => host.stdout(),
        None if has_color() => Box::new(anstream::stdout().lock()),
        None => Box::new(io::stdout().lock()),
    });
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            if HAS_FILE_TO_FINISH.load(Ordering::Relaxed) {
                return Ok(());
            }
            if host::current().is_none() {
                std::process::exit(0);
            }
            // A host has its own files to close, so the command unwinds.
            IS_ABANDONED.store(true, Ordering::Relaxed);
            Err(Error::io("the reader of the output has gone"))
        }
        Err(error) => Err(error.downcast::<Error>().unwrap_or_else(|error| {
            Error::io(format!("cannot write to standard output: {error}"))
        })),
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(crate) fn to_stderr(line: impl Display) {
    let written = stderr().write_all(format!("{line}\n").as_bytes());
    // A host's stream may be where a Ctrl-C lands.
    if let Err(Ok(error)) = written.map_err(io::Error::downcast::<Error>)
        && error.kind() == ErrorKind::Interrupted
    {
        interrupt::flag().trigger();
    }
}

/// Standard error, which drops the colours that it cannot show.
pub(crate) fn stderr() -> Box<dyn Write> {
    match host::of_guest() {
        Some(host) => Box::new(anstream::StripStream::new(host.stderr())),
        None => Box::new(anstream::stderr()),
    }
}

/// Prints the help, the version or an error in the arguments, and gives the exit code.
pub(crate) fn usage(usage: &clap::Error) -> u8 {
    let _ = match host::of_guest() {
        None => usage.print(),
        Some(host) if usage.use_stderr() => write!(host.stderr(), "{}", usage.render()),
        Some(host) => write!(host.stdout(), "{}", usage.render()),
    };
    usage.exit_code() as u8
}

/// Whether standard output shows colours. This honours `NO_COLOR` and `CLICOLOR_FORCE`.
pub(crate) fn has_color() -> bool {
    static HAS_COLOR: LazyLock<bool> = LazyLock::new(|| {
        anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    });
    host::owns_process() && *HAS_COLOR
}

/// Whether standard output is a terminal that shows UTF-8.
pub(crate) fn is_utf8_terminal() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty())
        .unwrap_or_default();
    host::owns_process()
        && io::stdout().is_terminal()
        && (cfg!(windows)
            || locale
                .to_ascii_lowercase()
                .replace('-', "")
                .contains("utf8"))
}
