//! Phrases that several commands print.

use std::ffi::OsString;
use std::sync::{Mutex, PoisonError};

use indicatif::HumanCount;
use unicode_width::UnicodeWidthStr;

/// A count with its thousands marked: `12,345`.
pub(crate) fn count(count: u64) -> String {
    HumanCount(count).to_string()
}

/// A count of things whose plural ends in `s`: `1 hit`, `12,345 hits`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", count(number))
}

/// Rows of cells as aligned lines, with no line end after the last.
pub(crate) fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|i| rows.iter().map(|row| row[i].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let mut line = String::new();
        for (i, cell) in row.iter().enumerate() {
            line += cell;
            if i + 1 < N {
                line += &" ".repeat(widths[i] - cell.width() + 2);
            }
        }
        line.trim_end().to_string()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

static PROGRAM: Mutex<Option<String>> = Mutex::new(None);

/// Says how a host is started, which the process's own arguments do not.
pub(crate) fn set_program(name: Option<&OsString>) {
    *PROGRAM.lock().unwrap_or_else(PoisonError::into_inner) =
        name.map(|name| name.to_string_lossy().into());
}

/// The name that the program was started by: a game crate's own binary has its own.
pub(crate) fn program() -> String {
    if let Some(name) = &*PROGRAM.lock().unwrap_or_else(PoisonError::into_inner) {
        return name.clone();
    }
    let path = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_stem()
        .map_or("cgt-cli".into(), |name| name.to_string_lossy().into())
}

/// Breaks a paragraph at spaces into lines of at most `width` columns.
pub(crate) fn wrap(paragraph: &str, width: usize) -> Vec<String> {
    // A hyphen is as often part of a position, which must stay whole.
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(paragraph, options);
    lines.into_iter().map(String::from).collect()
}
