//! The formats of a table: what stands between its entries, above them and below them.

use std::io::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::cell::heading;
use super::{Cell, TableRow};
use crate::Error;

/// An entry that is wider than this sticks out, and does not widen its column.
const MAX_WIDTH: usize = 60;

/// How a [`TableWriter`](super::TableWriter) writes a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableFormat {
    /// Aligned columns.
    #[default]
    Text,
    /// Comma-separated values.
    Csv,
    /// A Markdown table.
    Markdown,
    /// A LaTeX `tabular` that needs no package. Its values are in the LaTeX notation.
    Latex,
    /// A JSON object for each row, on a line of its own.
    Jsonl,
}

impl TableFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Csv,
        Self::Markdown,
        Self::Latex,
        Self::Jsonl,
    ];

    /// The name that `parse` reads, in any case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Csv => "csv",
            Self::Markdown => "markdown",
            Self::Latex => "latex",
            Self::Jsonl => "jsonl",
        }
    }
}

impl FromStr for TableFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let formats = || Self::ALL.iter().copied();
        let found = formats().find(|format| format.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let names = formats().map(Self::name).join(", ");
            Error::input(format!("there is no format `{name}`"))
                .with_hint(format!("the formats are {names}"))
        })
    }
}

/// A format, with what it must remember of the rows that are written.
#[derive(Debug)]
pub(super) struct Layout {
    format: TableFormat,
    labels: Arc<[String]>,
    has_begun: bool,
    widths: Vec<usize>,
}

impl Layout {
    pub(super) fn new(format: TableFormat, labels: Arc<[String]>) -> Self {
        Self {
            format,
            has_begun: false,
            widths: vec![0; labels.len()],
            labels,
        }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Writes rows, after the headings if they are the first.
    pub(super) fn write(
        &mut self,
        rows: &[TableRow],
        may_go_on: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let headings = is_first.then(|| self.headings());
        let lines = headings.iter().chain(rows);
        match self.format {
            TableFormat::Jsonl => rows.iter().try_for_each(|row| {
                serde_json::to_writer(&mut *out, row)?;
                writeln!(out)
            }),
            TableFormat::Text => self.write_aligned(lines, may_go_on, out),
            TableFormat::Csv => {
                // The writer would hide the kind of an error, such as a closed pipe.
                let mut csv = csv::Writer::from_writer(Vec::new());
                for row in lines {
                    csv.write_record(row.texts())?;
                }
                out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
            }
            TableFormat::Markdown | TableFormat::Latex => {
                self.write_marked_up(lines, is_first, out)
            }
        }
    }

    pub(super) fn close(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            TableFormat::Latex => writeln!(out, "\\hline\n\\end{{tabular}}"),
            _ => Ok(()),
        }
    }

    /// Writes sentences under the table, or gives them back if the format has no place for them.
    pub(super) fn write_remarks(
        &self,
        mut remarks: Vec<String>,
        out: &mut dyn Write,
    ) -> io::Result<Vec<String>> {
        for (index, remark) in remarks.iter_mut().enumerate() {
            *remark = remark.replace(['\n', '\r'], " ");
            let gap = if index == 0 { "\n" } else { "" };
            match self.format {
                TableFormat::Text => writeln!(out, "{gap}{remark}")?,
                TableFormat::Markdown => writeln!(out, "{gap}- {}", markdown_prose(remark))?,
                TableFormat::Latex => writeln!(out, "% {remark}")?,
                TableFormat::Csv | TableFormat::Jsonl => {}
            }
        }
        remarks.retain(|_| matches!(self.format, TableFormat::Csv | TableFormat::Jsonl));
        Ok(remarks)
    }

    fn headings(&self) -> TableRow {
        let cell = |label: &String| Cell::Text(heading(self.format, label));
        TableRow {
            labels: self.labels.clone(),
            cells: self.labels.iter().map(cell).collect(),
            limit: None,
        }
    }

    /// Earlier rows are written already, so a column only ever widens, and takes some room to spare.
    fn write_aligned<'r>(
        &mut self,
        rows: impl Iterator<Item = &'r TableRow> + Clone,
        may_go_on: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for row in rows.clone() {
            for (width, text) in self.widths.iter_mut().zip(row.texts()) {
                if (*width + 1..=MAX_WIDTH).contains(&text.width()) {
                    *width = text.width().next_multiple_of(if may_go_on { 6 } else { 1 });
                }
            }
        }
        for row in rows {
            let mut padding = 0;
            for (width, text) in self.widths.iter().zip(row.texts()) {
                write!(out, "{:padding$}{text}", "")?;
                padding = width.saturating_sub(text.width()) + 2;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_marked_up<'r>(
        &self,
        rows: impl Iterator<Item = &'r TableRow>,
        is_first: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let columns = self.labels.len();
        let ([open, between, close], rule) = match self.format {
            TableFormat::Latex => (["", " & ", r" \\"], r"\hline".to_owned()),
            _ => (["| ", " | ", " |"], "| --- ".repeat(columns) + "|"),
        };
        if is_first && self.format == TableFormat::Latex {
            writeln!(out, "\\begin{{tabular}}{{{}}}\n{rule}", "l".repeat(columns))?;
        }
        for (index, row) in rows.enumerate() {
            writeln!(out, "{open}{}{close}", row.texts().format(between))?;
            if is_first && index == 0 {
                writeln!(out, "{rule}")?;
            }
        }
        Ok(())
    }
}

fn markdown_prose(text: &str) -> String {
    let escape = |c| {
        r"\`*_[]<>&~$"
            .contains(c)
            .then_some('\\')
            .into_iter()
            .chain([c])
    };
    text.chars().flat_map(escape).collect()
}
