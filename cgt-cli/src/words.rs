//! Phrases that several commands print.

use std::ffi::OsString;
use std::sync::{Mutex, PoisonError};

use indicatif::HumanCount;

/// A count with its thousands marked: `12,345`.
pub(crate) fn count(count: u64) -> String {
    HumanCount(count).to_string()
}

/// A count of things whose plural ends in `s`: `1 hit`, `12,345 hits`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", count(number))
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
