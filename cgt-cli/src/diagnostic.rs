//! How an error is shown, and the exit code that it gives.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use cgt_core::{Error, ErrorKind};
use unicode_width::UnicodeWidthStr;

use crate::interrupt;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const HINT: Style = AnsiColor::Cyan.on_default().bold();

/// How many characters of a long line are shown before the fault, and from it on.
const WINDOW: usize = 36;

/// A message may quote its input, which may be megabytes long.
const MAX_MESSAGE: usize = 2000;

/// The exit code for an error of this kind.
pub(crate) fn exit_code(kind: ErrorKind) -> u8 {
    match kind {
        ErrorKind::Input | ErrorKind::Domain => 2,
        ErrorKind::SizeLimit | ErrorKind::TimeLimit | ErrorKind::MemoryLimit => 3,
        ErrorKind::Interrupted => interrupt::EXIT_CODE,
        _ => 1,
    }
}

/// The message, the place with carets under it, and the hint.
pub(crate) fn render(error: &Error) -> String {
    let mut shown = format!("{ERROR}error:{ERROR:#} {}", prose(error.message()));
    if let (Some(text), Some(span)) = (error.text(), error.span()) {
        shown.push_str(&excerpt(text, span));
    }
    let usual = match error.kind() {
        ErrorKind::TimeLimit => Some("--timeout sets the limit"),
        ErrorKind::MemoryLimit => Some("--max-memory sets the limit"),
        _ => None,
    };
    for hint in error.hint().into_iter().chain(usual) {
        let _ = write!(
            shown,
            "\n{HINT}hint:{HINT:#} {}",
            prose(hint).replace('\n', "\n      ")
        );
    }
    shown
}

/// The line of `text` where `span` starts, and a line of carets.
fn excerpt(text: &str, span: Range<usize>) -> String {
    let start = text.floor_char_boundary(span.start);
    let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
    let line_end = text[start..]
        .find('\n')
        .map_or(text.len(), |end| start + end);
    let (before, after) = (&text[line_start..start], &text[start..line_end]);

    let kept_before = before
        .char_indices()
        .rev()
        .nth(WINDOW - 1)
        .map_or(0, |(at, _)| at);
    let room = 2 * WINDOW - before[kept_before..].chars().count();
    let kept_after = after
        .char_indices()
        .nth(room)
        .map_or(after.len(), |(at, _)| at);
    let marked = after.ceil_char_boundary(span.end.saturating_sub(start).min(kept_after));

    let mut lead = String::new();
    if text.trim_end().contains('\n') {
        let _ = write!(lead, "line {}: ", text[..start].matches('\n').count() + 1);
    }
    // Dots would pass for the empty cells of a board.
    lead.push_str(if kept_before > 0 { "[...] " } else { "" });
    lead.push_str(&visible(&before[kept_before..]));
    let rest = visible(&after[..kept_after]);
    let cut = if kept_after < after.len() {
        " [...]"
    } else {
        ""
    };
    let indent = " ".repeat(lead.width());
    let carets = "^".repeat(visible(&after[..marked]).width().max(1));
    format!("\n  {lead}{rest}{cut}\n  {indent}{ERROR}{carets}{ERROR:#}")
}

/// Input as it may be sent to a terminal: a control character could move the cursor.
fn visible(text: &str) -> String {
    let replace = |c: char| match c {
        '\t' | '\r' => ' ',
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(replace).collect()
}

fn prose(text: &str) -> String {
    let line = |line: &str| match line.char_indices().nth(MAX_MESSAGE) {
        Some((end, _)) => visible(&line[..end]) + " [...]",
        None => visible(line),
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, span: Range<usize>) -> String {
        let error = Error::input("bad").at(span).in_text(text);
        anstream::adapter::strip_str(&render(&error)).to_string()
    }

    #[test]
    fn carets_stand_under_the_fault() {
        assert_eq!(shown("↑ foo", 4..7), "error: bad\n  ↑ foo\n    ^^^");
        assert_eq!(shown("1+", 2..2), "error: bad\n  1+\n    ^");
        assert_eq!(
            shown("xo\nxq\n", 4..5),
            "error: bad\n  line 2: xq\n           ^"
        );
    }

    #[test]
    fn a_long_line_is_seen_through_a_window() {
        let text = format!("{0}q{0}", "x".repeat(100_000));
        let shown = shown(&text, 100_000..100_001);
        let lines: Vec<&str> = shown.lines().collect();
        assert!(lines[1].len() < 100);
        assert_eq!(lines[1].find('q'), lines[2].find('^'));
    }

    #[test]
    fn a_wrong_span_or_a_control_character_does_no_harm() {
        assert_eq!(shown("↑", 1..90), "error: bad\n  ↑\n  ^");
        assert_eq!(shown("\u{7}", 90..91), "error: bad\n  \u{fffd}\n   ^");
    }
}
