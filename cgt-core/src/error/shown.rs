//! An error as a person reads it.

use std::fmt::Write;
use std::ops::Range;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::Error;

/// How many characters of a long line are shown before the fault, and from it on.
const WINDOW: usize = 36;

/// A message may quote its input, which may be megabytes long.
const MAX_MESSAGE: usize = 2000;

impl Error {
    /// The message, the place with carets under it, and the hint followed by `advice`.
    #[doc(hidden)]
    pub fn shown(&self, advice: Option<&str>, carets: Style, label: Style) -> String {
        let mut shown = prose(self.message());
        if let (Some(text), Some(span)) = (self.text(), self.span()) {
            shown.push_str(&excerpt(text, span, carets));
        }
        for hint in self.hint().into_iter().chain(advice) {
            let hint = prose(hint).replace('\n', "\n      ");
            let _ = write!(shown, "\n{label}hint:{label:#} {hint}");
        }
        shown
    }
}

/// The line of `text` where `span` starts, and a line of carets in this style.
fn excerpt(text: &str, span: Range<usize>, style: Style) -> String {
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
    format!("\n  {lead}{rest}{cut}\n  {indent}{style}{carets}{style:#}")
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
