//! Reading and writing boards.

use std::ops::Range;

use super::{Cell, Grid};
use crate::error::{Error, Result};

/// The characters that stand for an empty cell and for each kind.
///
/// The first character of each string is the one that is written. The others, and either letter
/// case, are read too.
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

    fn read(&self, character: char) -> Option<Option<usize>> {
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

    fn symbol(&self, content: Option<usize>) -> char {
        content
            .map_or(self.empty, |kind| self.kinds[kind])
            .chars()
            .next()
            .unwrap_or('?')
    }

    fn unknown(&self, character: char) -> Error {
        let known: Vec<String> = (0..N)
            .map(|kind| format!("`{}`", self.symbol(Some(kind))))
            .collect();
        Error::input(format!("`{}` is not a cell", character.escape_debug())).with_hint(format!(
            "a cell is {} or `{}`, and `|` starts a new row",
            known.join(", "),
            self.symbol(None)
        ))
    }
}

impl<const N: usize> Grid<N> {
    /// Reads rows of cells that are separated by `|`, `/` or line ends. Spaces and blank lines are
    /// passed over, and text with no cell is one empty cell.
    pub fn parse(text: &str, legend: &Legend<N>) -> Result<Self> {
        let mut cells = Vec::new();
        let (mut rows, mut columns) = (0, 0);
        for span in row_spans(text)? {
            let before = cells.len();
            for (offset, character) in text[span.clone()]
                .char_indices()
                .filter(|(_, character)| !character.is_whitespace())
            {
                let at = span.start + offset;
                cells.push(
                    legend.read(character).ok_or_else(|| {
                        legend.unknown(character).at(at..at + character.len_utf8())
                    })?,
                );
                if cells.len() > Self::MAX_CELLS {
                    return Err(Self::too_large());
                }
            }
            let length = cells.len() - before;
            rows += 1;
            if rows > 1 && length != columns {
                let (plural, fault) = (
                    if length == 1 { "" } else { "s" },
                    if length < columns { "short" } else { "long" },
                );
                let message = format!(
                    "row {rows} is too {fault}: it has {length} cell{plural}, and row 1 has {columns}"
                );
                return Err(Error::input(message).at(span));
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

    fn too_large() -> Error {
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

/// Where each row stands. A bar may begin or end a line, but an empty row between two is a slip.
fn row_spans(text: &str) -> Result<Vec<Range<usize>>> {
    let mut spans = Vec::new();
    let (mut start, mut after_bar) = (0, false);
    for (end, separator) in text
        .match_indices(['|', '/', '\n', '\r'])
        .chain([(text.len(), "\n")])
    {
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
