//! Boards as a spreadsheet copies them: a tab between cells, and nothing in a blank one.

use std::ops::Range;

use super::text::{ROW_ENDS, uneven};
use super::{Cell, Grid, Legend};
use crate::error::{Error, Result};

/// Whether tabs part the text into single characters and blanks. Other tabs are only white space.
pub(in crate::game) fn is_sheet(text: &str) -> bool {
    let is_cell = |field: &str| field.trim().chars().nth(1).is_none();
    text.contains('\t')
        && !text.trim().is_empty()
        && text.split(ROW_ENDS).flat_map(fields).all(is_cell)
}

fn fields(row: &str) -> impl Iterator<Item = &str> {
    row.split('\t')
}

struct Row {
    span: Range<usize>,
    /// How many cells there are, and the least range that has all those with something in them.
    length: usize,
    written: Option<Range<usize>>,
}

pub(super) fn parse<const N: usize>(text: &str, legend: &Legend<N>) -> Result<Grid<N>> {
    let blank = legend.blank();
    let mut rows = rows(text);
    let written = || rows.iter().filter_map(|row| row.written.clone());
    let first = written().map(|cells| cells.start).min().unwrap_or(0);
    let last = written().map(|cells| cells.end).max().unwrap_or(1);
    let has_dots = text
        .chars()
        .any(|c| !c.is_whitespace() && legend.read(c) == Some(blank));
    let columns = if has_dots {
        // The board says which cells are empty, so the blanks round it are not part of it.
        let end = rows.iter().rposition(|row| row.written.is_some());
        rows.truncate(end.map_or(0, |end| end + 1));
        rows.drain(..rows.iter().take_while(|row| row.written.is_none()).count());
        first..last
    } else if rows.iter().all(|row| row.length == rows[0].length) {
        0..rows[0].length
    } else {
        // No spreadsheet wrote this, so the tabs after the last column are strays.
        0..last
    };
    if rows.len().saturating_mul(columns.len()) > Grid::<N>::MAX_CELLS {
        return Err(Grid::<N>::too_large());
    }
    if let Some(short) = rows.iter().position(|row| row.length < columns.end) {
        let length = |row: usize| {
            rows[row]
                .length
                .min(columns.end)
                .saturating_sub(columns.start)
        };
        let row = match short {
            0 => rows.iter().position(|row| row.length > rows[0].length),
            _ => None,
        };
        let row = row.unwrap_or(short);
        return Err(uneven(row + 1, length(row), length(0)).at(rows[row].span.clone()));
    }

    let mut cells = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let mut at = row.span.start;
        for (column, field) in fields(&text[row.span.clone()])
            .take(columns.end)
            .enumerate()
        {
            let span = at..at + field.len();
            at = span.end + 1;
            cells.push(match field.trim().chars().next() {
                _ if column < columns.start => continue,
                Some(symbol) => legend
                    .read(symbol)
                    .ok_or_else(|| legend.unknown(symbol).at(span))?,
                // Beside free cells that are written, a blank may well be no cell at all.
                None if has_dots && blank.is_some() => {
                    let cell = Cell::new(number, column - columns.start);
                    let hint = format!("write `.` or `{}` in it", legend.symbol(None));
                    return Err(Error::input(format!("cell {cell} is blank"))
                        .at(span)
                        .with_hint(hint));
                }
                None => blank,
            });
        }
    }
    Ok(Grid::new(rows.len(), columns.len(), |cell| {
        cells[cell.row() * columns.len() + cell.column()]
    }))
}

/// A note if a whole row or column at the edge is blank and is read as cells, since a selection
/// is easily too large. It is for text that writes no empty cell.
pub(super) fn edge_note(text: &str, dot: char) -> Option<String> {
    let rows = rows(text);
    let (top, bottom) = (rows.first()?, rows.last()?);
    let written = || rows.iter().filter_map(|row| row.written.as_ref());
    let is_even = rows.iter().all(|row| row.length == top.length);
    let edges = [
        ("first row", top.written.is_none()),
        ("last row", bottom.written.is_none()),
        ("first column", written().all(|cells| cells.start > 0)),
        (
            "last column",
            is_even && written().all(|cells| cells.end < top.length),
        ),
    ];
    let (edge, _) = edges.into_iter().find(|&(_, is_blank)| is_blank)?;
    Some(format!(
        "the {edge} is blank, and is read as `{dot}` in each cell; delete its tabs if it is not part of the board"
    ))
}

/// The rows that have a tab or a cell.
fn rows(text: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut start = 0;
    for line in text.split(ROW_ENDS) {
        let span = start..start + line.len();
        start = span.end + 1;
        let (mut length, mut written) = (0, None);
        for field in fields(line) {
            if !field.trim().is_empty() {
                written.get_or_insert(length..length).end = length + 1;
            }
            length += 1;
        }
        if length > 1 || written.is_some() {
            rows.push(Row {
                span,
                length,
                written,
            });
        }
    }
    rows
}
