//! Rows of results, printed as they come in one of five formats.

use std::sync::mpsc;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use cgt_core::expression::Answer;
use cgt_core::notation::{LONG_VALUE, Notation};
use cgt_core::render::latex_text;
use cgt_core::{Error, Result, Value};
use serde_json::Value as Json;
use unicode_width::UnicodeWidthStr;

use crate::context::Context;
use crate::json::Object;

/// Aligned text waits this long for its first rows, or for this many, to learn their widths.
const PATIENCE: Duration = Duration::from_millis(500);
const MAX_HELD: usize = 10_000;
/// An entry that is wider than this sticks out, and does not widen its column.
const MAX_WIDTH: usize = 60;
/// TeX cannot make a box of much more text than this.
const MAX_LATEX: u64 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Aligned columns
    Text,
    /// Comma-separated values
    Csv,
    /// A Markdown table
    Markdown,
    /// A LaTeX tabular that needs no package
    Latex,
    /// A JSON object for each row, as with --json
    Jsonl,
}

impl Format {
    /// The format that `--format` and `--json` ask for.
    pub(crate) fn choose(format: Option<Self>, context: &Context) -> Result<Self> {
        match format {
            None | Some(Self::Jsonl) if context.json() => Ok(Self::Jsonl),
            Some(_) if context.json() => Err(Error::input("--json and --format disagree")),
            format => Ok(format.unwrap_or(Self::Text)),
        }
    }
}

/// An entry as the format has it: any JSON for JSON Lines, and a string that is escaped already for
/// the others.
pub(crate) type Cell = Json;

/// `Json` has no integers past 64 bits, so a count waits under this key until it is written.
const DIGITS: &str = "digits";

pub(crate) struct Sheet<'c> {
    context: &'c Context,
    format: Format,
    labels: Vec<String>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    is_holding: bool,
    /// Whether more rows may follow those that wait.
    is_running: bool,
    has_begun: bool,
    rows: Vec<Vec<Cell>>,
    widths: Vec<usize>,
}

impl<'c> Sheet<'c> {
    /// Lends `work` a sheet with these headings, and ends the sheet properly even if `work` fails.
    pub(crate) fn fill<T>(
        context: &'c Context,
        format: Format,
        labels: Vec<String>,
        work: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let widths = vec![0; labels.len()];
        let state = State {
            is_holding: format == Format::Text,
            is_running: true,
            widths,
            ..State::default()
        };
        let sheet = &Self {
            context,
            format,
            labels,
            state: state.into(),
        };
        let result = thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let timer = scope.spawn(move || {
                let _ = ended.recv_timeout(PATIENCE);
                sheet.state().is_holding = false;
                sheet.push(Vec::new())
            });
            let result = work(sheet);
            sheet.state().is_running = false;
            drop(running);
            timer.join().unwrap_or(Ok(())).and(result)
        });
        let mut state = sheet.state();
        if result.is_ok() {
            sheet.print(&mut state)?;
        }
        if state.has_begun && format == Format::Latex {
            context.print("\\hline\n\\end{tabular}")?;
        }
        result
    }

    /// Adds rows. In JSON Lines, an object after the last column gives the row more keys.
    pub(crate) fn push(&self, rows: Vec<Vec<Cell>>) -> Result<()> {
        let mut state = self.state();
        state.rows.extend(rows);
        if state.rows.len() > if state.is_holding { MAX_HELD } else { 0 } {
            self.print(&mut state)?;
        }
        Ok(())
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn notation(&self) -> Notation {
        if self.format == Format::Latex {
            Notation::Latex
        } else {
            self.context.notation()
        }
    }

    /// Text that must stay as it is, such as a position.
    pub(crate) fn verbatim(&self, text: &str) -> Cell {
        match self.format {
            Format::Latex => format!(r"\texttt{{{}}}", latex_text(text)).into(),
            Format::Markdown => code_span(text).into(),
            _ => text.into(),
        }
    }

    /// Text in the sheet's notation.
    pub(crate) fn notated(&self, text: &str) -> Cell {
        match (self.format, self.notation()) {
            (Format::Latex, _) => format!("${text}$").into(),
            (Format::Markdown, Notation::Latex) => {
                format!("${}$", text.replace('|', r"\vert")).into()
            }
            _ => self.verbatim(text),
        }
    }

    pub(crate) fn integer(&self, integer: i64) -> Cell {
        match self.format {
            Format::Jsonl => integer.into(),
            _ => self.notated(&integer.to_string()),
        }
    }

    pub(crate) fn answer(&self, answer: &Answer<'_>) -> Result<Cell> {
        if self.format == Format::Jsonl {
            return match answer {
                Answer::Count(count) => Ok(serde_json::json!({ DIGITS: count.to_string() })),
                _ => self.context.answer_json(answer),
            };
        }
        let value_text = |value: Value<'_>| {
            let printed = value.printed(self.notation())?;
            let limit = if self.format == Format::Latex {
                MAX_LATEX
            } else {
                LONG_VALUE
            };
            if self.context.full() {
                printed.whole()
            } else {
                printed.cut(limit)
            }
        };
        Ok(match answer {
            Answer::Value(_) | Answer::List(_) | Answer::Count(_) => {
                self.notated(&answer.to_text_with(self.notation(), value_text)?)
            }
            Answer::Text(text) => self.verbatim(text),
            word => word.to_text(Notation::Ascii)?.into(),
        })
    }

    /// An entry that is absent, for a reason in a few plain words.
    pub(crate) fn absent(&self, reason: &str) -> Cell {
        match self.format {
            Format::Jsonl => Json::Null,
            Format::Latex => format!(r"\emph{{{reason}}}").into(),
            _ => format!("({reason})").into(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn heading(&self, label: &str) -> Cell {
        match self.format {
            Format::Latex if label == "n" || label == "m" => format!("${label}$").into(),
            _ if label.bytes().all(|byte| byte.is_ascii_alphanumeric()) => label.into(),
            _ => self.verbatim(label),
        }
    }

    /// Prints the rows that wait, after the headings if they are the first.
    fn print(&self, state: &mut State) -> Result<()> {
        let mut rows = std::mem::take(&mut state.rows);
        let is_first = !std::mem::replace(&mut state.has_begun, true);
        if is_first && self.format != Format::Jsonl {
            rows.insert(
                0,
                self.labels
                    .iter()
                    .map(|label| self.heading(label))
                    .collect(),
            );
        }
        self.context.write(|out| match self.format {
            Format::Jsonl => rows
                .into_iter()
                .try_for_each(|row| self.write_object(row, out)),
            Format::Text => write_aligned(&rows, state, out),
            Format::Csv => {
                let mut csv = csv::Writer::from_writer(Vec::new());
                rows.iter()
                    .try_for_each(|row| csv.write_record(texts(row)))?;
                out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
            }
            Format::Markdown | Format::Latex => self.write_marked_up(&rows, is_first, out),
        })
    }

    fn write_object(&self, mut row: Vec<Cell>, out: &mut dyn io::Write) -> io::Result<()> {
        let more = row.split_off(self.labels.len());
        let mut object: serde_json::Map<_, _> = self.labels.iter().cloned().zip(row).collect();
        for (key, value) in more.iter().filter_map(Json::as_object).flatten() {
            object.entry(key).or_insert_with(|| value.clone());
        }
        let mut line = Object::default();
        for (key, value) in &object {
            match value[DIGITS].as_str() {
                Some(digits) => line.insert_written(key, digits),
                None => line.insert_written(key, value),
            }
        }
        writeln!(out, "{line}")
    }

    fn write_marked_up(
        &self,
        rows: &[Vec<Cell>],
        is_first: bool,
        out: &mut dyn io::Write,
    ) -> io::Result<()> {
        let columns = self.labels.len();
        let ([open, between, close], rule) = match self.format {
            Format::Latex => (["", " & ", r" \\"], r"\hline".to_owned()),
            _ => (["| ", " | ", " |"], "| --- ".repeat(columns) + "|"),
        };
        if is_first && self.format == Format::Latex {
            writeln!(out, "\\begin{{tabular}}{{{}}}\n{rule}", "l".repeat(columns))?;
        }
        for (index, row) in rows.iter().enumerate() {
            writeln!(
                out,
                "{open}{}{close}",
                texts(row).collect::<Vec<_>>().join(between)
            )?;
            if is_first && index == 0 {
                writeln!(out, "{rule}")?;
            }
        }
        Ok(())
    }
}

fn texts(row: &[Cell]) -> impl Iterator<Item = &str> {
    row.iter().filter_map(Json::as_str)
}

/// Earlier rows are printed already, so a column only ever widens, and takes some room to spare.
fn write_aligned(
    rows: &[Vec<Cell>],
    State {
        widths, is_running, ..
    }: &mut State,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    for row in rows {
        for (width, text) in widths.iter_mut().zip(texts(row)) {
            if (*width + 1..=MAX_WIDTH).contains(&text.width()) {
                *width = text
                    .width()
                    .next_multiple_of(if *is_running { 6 } else { 1 });
            }
        }
    }
    for row in rows {
        let mut padding = 0;
        for (width, text) in widths.iter().zip(texts(row)) {
            write!(out, "{:padding$}{text}", "")?;
            padding = width.saturating_sub(text.width()) + 2;
        }
        writeln!(out)?;
    }
    Ok(())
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
