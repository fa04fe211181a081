//! The formats of a table.

use std::str::FromStr;

use itertools::Itertools;

use crate::Error;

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
    /// A LaTeX table that fits the page, with values in the LaTeX notation. It is a `tabular` that
    /// needs no package or, if it is higher than a page, a `longtable` where that package is loaded.
    Latex,
    /// A JSON object for each row, on a line of its own.
    Jsonl,
    /// A workbook for a spreadsheet, in which values are text. It is no text itself, and
    /// writing it needs this crate's feature `xlsx`.
    Xlsx,
}

impl TableFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Csv,
        Self::Markdown,
        Self::Latex,
        Self::Jsonl,
        Self::Xlsx,
    ];

    /// The name, which is what `parse` reads, in any case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Csv => "csv",
            Self::Markdown => "markdown",
            Self::Latex => "latex",
            Self::Jsonl => "jsonl",
            Self::Xlsx => "xlsx",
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
