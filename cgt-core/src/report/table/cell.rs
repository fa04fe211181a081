//! One entry of a table, escaped as its format needs.

use serde::Serialize;

use super::TableFormat;
use crate::expression::Answer;
use crate::notation::{LONG_VALUE, Notation};
use crate::render::latex_text;
use crate::report::{self, Style};
use crate::{Error, ErrorKind, Result};

/// TeX cannot make a box of much more text than this.
const MAX_LATEX: u64 = 1500;

/// In every format but JSON Lines an entry is text, which is escaped already.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Cell {
    Text(String),
    Integer(i64),
    Answer(report::Answer),
    Null,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CellStyle {
    format: TableFormat,
    style: Style,
}

impl CellStyle {
    pub(super) fn new(format: TableFormat, mut style: Style) -> Self {
        if format == TableFormat::Latex {
            style = style.notation(Notation::Latex);
        }
        Self { format, style }
    }

    pub(super) fn notation(self) -> Notation {
        self.style.notation
    }

    /// Text that a user may have written, such as a position.
    pub(super) fn user_text(self, text: &str) -> Cell {
        Cell::Text(user_text(self.format, text))
    }

    /// Text in the table's notation.
    pub(super) fn notated(self, text: &str) -> Cell {
        Cell::Text(match (self.format, self.notation()) {
            (TableFormat::Latex, _) => format!("${text}$"),
            (TableFormat::Markdown, Notation::Latex) => {
                format!("${}$", text.replace('|', r"\vert"))
            }
            _ => verbatim(self.format, text),
        })
    }

    pub(super) fn integer(self, integer: i64) -> Cell {
        match self.format {
            TableFormat::Jsonl => Cell::Integer(integer),
            _ => self.notated(&integer.to_string()),
        }
    }

    /// An answer. If it is text, `is_users` says whether a user may have written it.
    pub(super) fn answer(self, answer: &Answer<'_>, is_users: bool) -> Result<Cell> {
        let limit = match self.format {
            TableFormat::Latex => MAX_LATEX,
            _ => LONG_VALUE,
        };
        Ok(match answer {
            _ if self.format == TableFormat::Jsonl => {
                Cell::Answer(report::Answer::new(answer, self.style)?)
            }
            Answer::Text(text) if is_users => self.user_text(text),
            Answer::Text(text) => Cell::Text(verbatim(self.format, text)),
            Answer::Truth(_) | Answer::Outcome(_) | Answer::LoopyOutcome(_) => {
                Cell::Text(answer.to_text(Notation::Ascii)?)
            }
            _ => self.notated(&self.style.answer_within(answer, limit, None)?),
        })
    }

    /// An entry that is absent, if this is an error that leaves the other entries standing.
    pub(super) fn absent(self, error: &Error) -> Result<Cell> {
        let reason = reason_for_absence(error).ok_or_else(|| error.clone())?;
        Ok(match self.format {
            TableFormat::Jsonl => Cell::Null,
            TableFormat::Latex => Cell::Text(format!(r"\emph{{{reason}}}")),
            _ => Cell::Text(format!("({reason})")),
        })
    }
}

/// Why an entry is absent, in a few plain words.
pub fn reason_for_absence(error: &Error) -> Option<&'static str> {
    match error.kind() {
        ErrorKind::Domain => Some("undefined"),
        ErrorKind::TimeLimit => Some("time limit"),
        ErrorKind::MemoryLimit => Some("memory limit"),
        ErrorKind::SizeLimit => Some("size limit"),
        _ => None,
    }
}

pub(super) fn heading(format: TableFormat, label: &str) -> String {
    match format {
        TableFormat::Latex if label == "n" || label == "m" => format!("${label}$"),
        _ if label.bytes().all(|byte| byte.is_ascii_alphanumeric()) => label.into(),
        _ => user_text(format, label),
    }
}

fn user_text(format: TableFormat, text: &str) -> String {
    // A spreadsheet would take such a cell for a formula.
    if format == TableFormat::Csv && text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        verbatim(format, text)
    }
}

fn verbatim(format: TableFormat, text: &str) -> String {
    match format {
        TableFormat::Latex => format!(r"\texttt{{{}}}", latex_text(text)),
        TableFormat::Markdown => code_span(text),
        _ => text.into(),
    }
}

/// Markdown for text in a table, where a bar ends the cell even inside a code span.
fn code_span(text: &str) -> String {
    if text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || b"-/".contains(&byte))
    {
        return text.to_owned();
    }
    let ticks = text.matches('`').count();
    let (fence, space) = ("`".repeat(ticks + 1), if ticks > 0 { " " } else { "" });
    let text = text.replace('|', r"\|").replace(['\n', '\r'], " ");
    format!("{fence}{space}{text}{space}{fence}")
}
