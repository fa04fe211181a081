//! Reading and writing boards.

use std::iter;
use std::ops::Range;

use super::{Cell, Grid, sheet};
use crate::error::{Error, Result};

/// What ends a row.
pub(super) const ROW_ENDS: [char; 4] = ['|', '/', '\n', '\r'];

/// The characters that stand for an empty cell and for each kind.
///
/// The first character of each string is the one that is written. The others, and either letter
/// case, are read too. So are `_` and the boxes of the books for `.`, and `■` for `#`.
#[derive(Clone, Copy, Debug)]
pub struct Legend<const N: usize> {
    empty: &'static str,
    kinds: [&'static str; N],
}

impl<const N: usize> Legend<N> {
    /// A legend such as `Legend::new(".", ["xb", "ow"])`.
    pub const fn new(empty: &'static str, kinds: [&'static str; N]) -> Self {
        Self { empty, kinds }
    }

    pub(super) fn read(&self, character: char) -> Option<Option<usize>> {
        self.find(character).or_else(|| match character {
            '_' | '·' | '□' | '▢' | '◻' | '☐' => self.find('.'),
            '■' | '◼' => self.find('#'),
            _ => None,
        })
    }

    /// What a cell holds when nothing is drawn on it. In Domineering that is a kind, the free cell.
    pub(super) fn blank(&self) -> Option<usize> {
        self.find('.').flatten()
    }

    fn find(&self, character: char) -> Option<Option<usize>> {
        let matches = |symbols: &str| {
            symbols
                .chars()
                .any(|symbol| symbol.eq_ignore_ascii_case(&character))
        };
        if matches(self.empty) {
            Some(None)
        } else {
            self.kinds.into_iter().position(matches).map(Some)
        }
    }

    pub(super) fn symbol(&self, content: Option<usize>) -> char {
        content
            .map_or(self.empty, |kind| self.kinds[kind])
            .chars()
            .next()
            .unwrap_or('?')
    }

    pub(super) fn unknown(&self, character: char) -> Error {
        let known: Vec<String> = (0..N)
            .map(|kind| format!("`{}`", self.symbol(Some(kind))))
            .collect();
        let of_csv = match character {
            ',' | ';' => "\nsave a board from a spreadsheet with tabs between its cells",
            _ => "",
        };
        Error::input(format!("`{}` is not a cell", character.escape_debug())).with_hint(format!(
            "a cell is {} or `{}`, and `|` starts a new row{of_csv}",
            known.join(", "),
            self.symbol(None)
        ))
    }
}

impl<const N: usize> Grid<N> {
    /// Reads rows of cells that are separated by `|`, `/` or line ends. Spaces and blank lines are
    /// passed over, and text with no cell is one empty cell.
    ///
    /// If tabs stand between the cells, as a spreadsheet copies them, a blank cell is a `.`.
    pub fn parse(text: &str, legend: &Legend<N>) -> Result<Self> {
        if sheet::is_sheet(text) {
            return sheet::parse(text, legend);
        }
        let mut cells = Vec::new();
        let (mut rows, mut columns) = (0, 0);
        for span in row_spans(text)? {
            let before = cells.len();
            for (offset, character) in text[span.clone()]
                .char_indices()
                .filter(|(_, character)| !character.is_whitespace())
            {
                let at = span.start + offset;
                // Word processors join three dots into one character.
                let (symbol, count) = match character {
                    '…' => ('.', 3),
                    other => (other, 1),
                };
                let unknown = || legend.unknown(character).at(at..at + character.len_utf8());
                cells.extend(iter::repeat_n(
                    legend.read(symbol).ok_or_else(unknown)?,
                    count,
                ));
                if cells.len() > Self::MAX_CELLS {
                    return Err(Self::too_large());
                }
            }
            let length = cells.len() - before;
            rows += 1;
            if rows > 1 && length != columns {
                return Err(uneven(rows, length, columns).at(span));
            }
            columns = length;
        }
        Ok(Self::new(rows.max(1), columns.max(1), |cell| {
            cells
                .get(cell.row() * columns + cell.column())
                .copied()
                .flatten()
        }))
    }

    /// As [`parse`](Self::parse), but also reads a size such as `4x5`, rows by columns, as a board
    /// that `content` fills.
    pub fn parse_or_size(
        text: &str,
        legend: &Legend<N>,
        content: impl FnMut(Cell) -> Option<usize>,
    ) -> Result<Self> {
        if !text
            .trim_start()
            .starts_with(|character: char| character.is_ascii_digit())
        {
            return Self::parse(text, legend);
        }
        let side = |digits: &str| {
            let digits = digits.trim();
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let size = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| side(rows).zip(side(columns)));
        match size {
            None => Err(
                Error::input("a size looks like `4x5`: rows, then `x`, then columns")
                    .at(0..text.len()),
            ),
            Some((0, _) | (_, 0)) => Ok(Self::new(1, 1, |_| None)),
            Some((rows, columns)) if rows.saturating_mul(columns) > Self::MAX_CELLS => {
                Err(Self::too_large().at(0..text.len()))
            }
            Some((rows, columns)) => Ok(Self::new(rows, columns, content)),
        }
    }

    pub(super) fn too_large() -> Error {
        let side = Self::MAX_CELLS.isqrt();
        Error::too_large(format!(
            "the largest board has {} cells, as many as {side}x{side}",
            Self::MAX_CELLS
        ))
    }

    /// Full rows, joined by `|`.
    pub fn to_text(&self, legend: &Legend<N>) -> String {
        let (rows, columns) = (self.rows(), self.columns());
        let mut text = String::with_capacity(rows * (columns + 1));
        for row in 0..rows {
            text.extend((row > 0).then_some('|'));
            text.extend((0..columns).map(|column| legend.symbol(self.get(row * columns + column))));
        }
        text
    }
}

/// The error for a row that has `length` cells, where the first has `columns`.
pub(super) fn uneven(row: usize, length: usize, columns: usize) -> Error {
    let plural = if length == 1 { "" } else { "s" };
    let fault = if length < columns { "short" } else { "long" };
    Error::input(format!(
        "row {row} is too {fault}: it has {length} cell{plural}, and row 1 has {columns}"
    ))
}

/// Where each row stands. A bar may begin or end a line, but an empty row between two is a slip.
fn row_spans(text: &str) -> Result<Vec<Range<usize>>> {
    let mut spans = Vec::new();
    let (mut start, mut after_bar) = (0, false);
    for (end, separator) in text.match_indices(ROW_ENDS).chain([(text.len(), "\n")]) {
        let (row, is_bar) = (
            text[start..end].trim_start(),
            matches!(separator, "|" | "/"),
        );
        if !row.is_empty() {
            spans.push(end - row.len()..end - row.len() + row.trim_end().len());
        } else if after_bar && is_bar {
            return Err(
                Error::input(format!("row {} has no cells", spans.len() + 1))
                    .at(start - 1..end + 1),
            );
        }
        (start, after_bar) = (end + 1, is_bar);
    }
    Ok(spans)
}
