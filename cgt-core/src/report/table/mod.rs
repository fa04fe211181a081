//! The rows of a table and the hits of a search, written as they come in one of five formats.

mod cell;
mod format;
mod hits;
mod remarks;
mod row;

use std::io::{self, Write};

pub use self::cell::reason_for_absence;
use self::cell::{Cell, CellStyle};
use self::format::Layout;
pub use self::format::TableFormat;
pub use self::hits::HitColumns;
pub use self::remarks::Truths;
pub use self::row::TableRow;
use super::Style;
use crate::research::{Column, Hit, Period, Query, Row, Settings, Table};
use crate::{Error, Result, registry};

/// Writes the rows of a [`Table`], or the hits of a search, in a [`TableFormat`].
///
/// Rows wait until they are [flushed](Self::flush). The columns of aligned text fit the rows that are
/// written together, so it looks best when the first rows are held back for a moment.
///
/// ```
/// use cgt_core::report::{Style, TableFormat, TableWriter};
/// use cgt_core::research::{Column, Settings, Table};
///
/// let table = Table::new("value", "{n|0}", "1..2".parse()?, None, Column::list("mean")?)?;
/// let mut writer = TableWriter::for_table(&table, TableFormat::Csv, Style::new());
/// let periods = table.run(&Settings::new(), |row| writer.push_row(row))?;
/// let mut csv = Vec::new();
/// writer.finish(&periods, &mut csv).unwrap();
/// assert_eq!(csv, b"n,mean\n1,1/2\n2,1\n");
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Debug)]
pub struct TableWriter {
    style: CellStyle,
    source: Source,
    layout: Layout,
    waiting: Vec<TableRow>,
    rows: usize,
    has_ended: bool,
    /// How many rows have reached a limit, and the last such limit.
    unfinished: Option<(usize, Error)>,
}

#[derive(Debug)]
enum Source {
    Table(row::Columns, Truths),
    Search(HitColumns),
}

impl TableWriter {
    /// A writer for the rows of a table.
    pub fn for_table(table: &Table, format: TableFormat, style: Style) -> Self {
        let columns = row::Columns::new(table);
        let layout = Layout::new(format, columns.labels.clone());
        let source = Source::Table(columns, Truths::new(table));
        Self::new(CellStyle::new(format, style), source, layout)
    }

    /// A writer for the hits of a query: their positions, values and scores, and then `columns`, which are
    /// worked out within `settings`. A hit from a list has the number and the text of its line in
    /// place of its position, and in JSON Lines as well as it.
    ///
    /// # Errors
    ///
    /// The expression of a column is wrong, or its label is that of a column of every hit.
    pub fn for_hits(
        query: &Query,
        columns: Vec<Column>,
        format: TableFormat,
        style: Style,
        settings: &Settings,
    ) -> Result<Self> {
        // A result file can be listed by a program that lacks its game.
        let game = registry::find(query.game()).ok();
        let columns = HitColumns::new(game, query, columns, format, settings)?;
        let layout = Layout::new(format, columns.labels.clone());
        let style = CellStyle::new(format, style);
        Ok(Self::new(style, Source::Search(columns), layout))
    }

    fn new(style: CellStyle, source: Source, layout: Layout) -> Self {
        Self {
            style,
            source,
            layout,
            waiting: Vec::new(),
            rows: 0,
            has_ended: false,
            unfinished: None,
        }
    }

    /// Adds a row of the table that the writer was made for.
    ///
    /// # Errors
    ///
    /// The writer is not for a table, or the store is interrupted. A limit only leaves an entry absent.
    pub fn push_row(&mut self, row: &Row<'_>) -> Result<()> {
        let Source::Table(columns, truths) = &mut self.source else {
            return Err(Error::input("this writer is for the hits of a search"));
        };
        let written = columns.row(row, self.style)?;
        truths.add(row);
        if let Some(limit) = &written.limit {
            let earlier = self.unfinished.take().map_or(0, |(rows, _)| rows);
            self.unfinished = Some((earlier + 1, limit.clone()));
        }
        self.rows += 1;
        self.waiting.push(written);
        Ok(())
    }

    /// Adds hits of the query that the writer was made for.
    ///
    /// # Errors
    ///
    /// The writer is not for a search, or a limit of time or memory is reached.
    pub fn push_hits(&mut self, hits: &[Hit]) -> Result<()> {
        let Source::Search(columns) = &self.source else {
            return Err(Error::input("this writer is for the rows of a table"));
        };
        self.waiting.extend(columns.rows(hits, self.style)?);
        Ok(())
    }

    /// The number of rows that have not been written yet.
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Writes the rows that wait, if there are any, with room in the columns for wider ones.
    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        match &std::mem::take(&mut self.waiting)[..] {
            [] => Ok(()),
            rows => self.layout.write(rows, true, out),
        }
    }

    /// Ends a table whose run has failed, so that what it has is well formed. A table with no rows
    /// leaves nothing, and one that has ended stays as it is.
    pub fn abandon(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.waiting.is_empty() && !self.layout.has_begun() {
            return Ok(());
        }
        self.close(out)
    }

    /// Ends the table, and writes under it a sentence for each period and each column of truths.
    ///
    /// CSV and JSON Lines have no place for sentences, so with these formats they are returned.
    pub fn finish(&mut self, periods: &[Period], out: &mut dyn Write) -> io::Result<Vec<String>> {
        self.close(out)?;
        let remarks = match &mut self.source {
            Source::Table(_, truths) => truths.remarks(periods, self.style.notation()),
            Source::Search(_) => Vec::new(),
        };
        self.layout.write_remarks(remarks, out)
    }

    /// An error that says how many rows have reached a limit, if any have.
    pub fn unfinished(&self) -> Option<Error> {
        let (count, limit) = self.unfinished.clone()?;
        let rows = if count == 1 { "row" } else { "rows" };
        Some(limit.with_context(format!("{count} {rows} of {} not finished", self.rows)))
    }

    fn close(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if std::mem::replace(&mut self.has_ended, true) {
            return Ok(());
        }
        let rows = std::mem::take(&mut self.waiting);
        self.layout.write(&rows, false, out)?;
        self.layout.close(out)
    }
}
