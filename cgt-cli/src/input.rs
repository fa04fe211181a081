//! Text files and standard input, as Unix and Windows save them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::iter;
use std::path::{Path, PathBuf};

use cgt_core::research::Search;
use cgt_core::{Error, ErrorKind, Result};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::interrupt::awaiting_input;
use crate::{host, memory};

/// The most that is read as one piece, a file or a line, in MiB.
const MAX_MIB: u64 = 128;

/// The whole text of a file, or of standard input for `-`, with `\n` for every line end.
pub(crate) fn read_file(path: &Path) -> Result<String> {
    let mut lines = Lines::open(path)?;
    let mut text = String::new();
    while let Some(line) = lines.next() {
        text.push_str(&line.map_err(|error| lines.locate(error))?);
        text.push('\n');
        if text.len() as u64 > MAX_MIB << 20 {
            return Err(too_large(&name(path), MAX_MIB));
        }
    }
    Ok(text)
}

/// The text of a file that holds a position. A blank one is more likely a failed export than an
/// empty position, which every game has a text for.
pub(crate) fn read_position_file(path: &Path) -> Result<String> {
    if path.as_os_str().is_empty() {
        return Err(Error::input(
            "the name of a file must follow the `@`, with no space",
        ));
    }
    let text = read_file(path)?;
    if text.trim().is_empty() {
        return Err(Error::input(format!("{} is empty", name(path))));
    }
    Ok(text)
}

/// The lines of a list of positions.
///
/// A search waits for them on another thread, and saves its work after a signal, so here a signal
/// must not end the process. Opening a named pipe may wait too, so the first read does it.
pub(crate) fn list(path: PathBuf) -> impl Iterator<Item = Result<String>> + Send + 'static {
    iter::once_with(move || Lines::open_unwatched(&path)).flat_map(|opened| {
        let mut opened = opened.map_err(Some);
        iter::from_fn(move || match &mut opened {
            Ok(lines) => {
                lines.max_mib = Search::MAX_LINE as u64 >> 20;
                lines.next_unwatched()
            }
            Err(error) => error.take().map(Err),
        })
    })
}

/// The error for a file that could not be read or written.
pub(crate) fn file_error(path: &Path, error: &io::Error) -> Error {
    // A host's stream has errors of its own, such as a Ctrl-C.
    let own = error
        .get_ref()
        .and_then(|error| error.downcast_ref::<Error>());
    own.map_or_else(
        || Error::io(format!("{}: {error}", name(path))),
        Error::clone,
    )
}

/// Whether standard input is a terminal.
pub(crate) fn is_terminal() -> bool {
    host::owns_process() && io::stdin().is_terminal()
}

/// What to call the input at `path` in a message.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

fn too_large(what: &str, max_mib: u64) -> Error {
    Error::too_large(format!("{what} is longer than the limit of {max_mib} MiB"))
}

/// The lines of a file, without their ends, each as soon as it has arrived.
///
/// A line that is not text is an error of kind `Input`, and the next line follows it. Any other
/// error is the last item.
pub(crate) struct Lines {
    path: PathBuf,
    reader: Box<dyn BufRead + Send>,
    number: usize,
    /// Whether the last line ended with `\r`, so that a `\n` now belongs to it.
    after_return: bool,
    is_utf16: bool,
    max_mib: u64,
}

impl Lines {
    /// Opens a file, or standard input for `-`.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        awaiting_input(|| Self::open_unwatched(path))
    }

    fn open_unwatched(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::stdin());
        }
        let file = File::open(path).map_err(|error| file_error(path, &error))?;
        Ok(Self::new(path, BufReader::new(file)))
    }

    /// The lines of standard input.
    pub(crate) fn stdin() -> Self {
        let stdin =
            host::of_guest().map_or_else(|| Box::new(io::stdin()) as _, |host| host.stdin());
        Self::new(Path::new("-"), BufReader::new(stdin))
    }

    fn new(path: &Path, reader: impl BufRead + Send + 'static) -> Self {
        memory::watch(None);
        Self {
            path: path.into(),
            reader: Box::new(reader),
            number: 0,
            after_return: false,
            is_utf16: false,
            max_mib: MAX_MIB,
        }
    }

    /// The number of the last line given, from 1.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// The file and the number of the last line given, for a message.
    pub(crate) fn place(&self) -> String {
        format!("{}, line {}", name(&self.path), self.number)
    }

    /// Adds the place to an error that the last line was read with, unless it is about the file.
    pub(crate) fn locate(&self, error: Error) -> Error {
        if error.kind() == ErrorKind::Io {
            error
        } else {
            error.with_context(self.place())
        }
    }

    /// PowerShell's `>` and Notepad's "Unicode" write UTF-16. No UTF-8 text starts with the bytes
    /// of its byte-order mark, and without a mark it shows by the zero half of its first letter.
    ///
    /// UTF-8 does not pass through the decoder, which would wait for three bytes where a pipe or a
    /// terminal may have sent a line of two.
    fn decode_utf16(&mut self) -> Result<()> {
        let start = self
            .reader
            .fill_buf()
            .map_err(|error| file_error(&self.path, &error))?;
        let encoding = match start {
            [0xFF, 0xFE, ..] | [1..0x80, 0, ..] => UTF_16LE,
            [0xFE, 0xFF, ..] | [0, 1..0x80, ..] => UTF_16BE,
            [] => {
                // A terminal reports Ctrl-D once, and would wait for more if it were asked again.
                self.reader = Box::new(io::empty());
                return Ok(());
            }
            _ => return Ok(()),
        };
        let bytes = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .build(bytes);
        (self.reader, self.is_utf16) = (Box::new(BufReader::new(text)), true);
        Ok(())
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>> {
        if self.number == 1 {
            self.decode_utf16()?;
        }
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(file_error(&self.path, &error)),
            };
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            if line.len() as u64 > self.max_mib << 20 {
                return Err(too_large("the line", self.max_mib));
            }
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }

    fn next_unwatched(&mut self) -> Option<Result<String>> {
        self.number += 1;
        let bytes = match self.read_line() {
            Ok(line) => line?,
            Err(error) => {
                self.reader = Box::new(io::empty());
                return Some(Err(error));
            }
        };
        Some(match String::from_utf8(bytes) {
            // This is what the decoder leaves of bytes that are not UTF-16.
            Ok(line) if self.is_utf16 && line.contains(char::REPLACEMENT_CHARACTER) => {
                Err(Error::input("this is neither UTF-8 nor UTF-16 text"))
            }
            // Files that were joined with `cat` have byte-order marks on later lines too.
            Ok(line) if line.starts_with('\u{feff}') => {
                Ok(line.trim_start_matches('\u{feff}').into())
            }
            Ok(line) => Ok(line),
            Err(error) => {
                let at = error.utf8_error().valid_up_to();
                Err(Error::input("this is not UTF-8 text")
                    .at(at..at + 1)
                    .in_text(String::from_utf8_lossy(error.as_bytes()))
                    .with_hint("save the file as UTF-8"))
            }
        })
    }
}

impl Iterator for Lines {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        awaiting_input(|| self.next_unwatched())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn lines(bytes: Vec<u8>) -> Vec<Option<String>> {
        let reader = BufReader::with_capacity(3, Cursor::new(bytes));
        Lines::new(Path::new("test"), reader)
            .map(Result::ok)
            .collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let expected = ["a↑", "", "b"].map(|line| Some(line.to_string()));
        for text in [
            "a↑\n\nb",
            "a↑\r\n\r\nb\r\n",
            "a↑\r\rb\r",
            "\u{feff}a↑\r\n\nb\n",
        ] {
            assert_eq!(lines(text.into()), expected);
            for unit in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(
                    lines(text.encode_utf16().flat_map(unit).collect()),
                    expected
                );
            }
        }
    }

    #[test]
    fn a_line_that_is_not_text_spoils_no_other() {
        assert_eq!(
            lines(b"1\n\xBD\n2".into()),
            [Some("1".into()), None, Some("2".into())]
        );
        // Half of a surrogate pair, and then half of a letter.
        assert_eq!(
            lines(b"1\0\n\0\0\xD8\n\x002\0\n\x003".into()),
            [Some("1".into()), None, Some("2".into()), None]
        );
    }
}
