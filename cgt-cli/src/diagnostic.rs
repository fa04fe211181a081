//! How an error is shown, and the exit code that it gives.

use anstyle::{AnsiColor, Style};
use cgt_core::{Error, ErrorKind};

use crate::interrupt;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const HINT: Style = AnsiColor::Cyan.on_default().bold();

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
    let usual = match error.kind() {
        ErrorKind::TimeLimit => Some("--timeout sets the limit"),
        ErrorKind::MemoryLimit => Some("--max-memory sets the limit"),
        _ => None,
    };
    format!("{ERROR}error:{ERROR:#} {}", error.shown(usual, ERROR, HINT))
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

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
