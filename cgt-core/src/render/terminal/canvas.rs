//! A sheet of character cells, on which lines join up by themselves.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthChar;

use super::Terminal;
use crate::render::words::printable;

const UP: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 4;
const RIGHT: usize = 8;
/// By the set of arms. Where two lines cross without meeting, the upright one is drawn alone.
const UNICODE_LINES: [char; 16] = [
    ' ', '│', '│', '│', '─', '╯', '╮', '┤', '─', '╰', '╭', '├', '─', '┴', '┬', '┼',
];
const ASCII_LINES: [char; 16] = [
    ' ', '|', '|', '|', '-', '+', '+', '+', '-', '+', '+', '+', '-', '+', '+', '+',
];

#[derive(Clone, Copy, Default)]
struct Cell {
    arms: usize,
    glyph: Option<char>,
    style: Style,
}

/// Rows may be negative, so that a picture can grow upwards.
#[derive(Default)]
pub(super) struct Canvas {
    rows: BTreeMap<isize, Vec<Cell>>,
}

impl Canvas {
    fn cell(&mut self, row: isize, column: usize) -> &mut Cell {
        let cells = self.rows.entry(row).or_default();
        if cells.len() <= column {
            cells.resize(column + 1, Cell::default());
        }
        &mut cells[column]
    }

    pub fn width(&self) -> usize {
        self.rows.values().map(Vec::len).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Writes text over any lines, and returns the column after it.
    pub fn write(&mut self, row: isize, mut column: usize, text: &str, style: Style) -> usize {
        self.rows.entry(row).or_default();
        for glyph in text.chars().map(printable) {
            if let Some(width @ 1..) = glyph.width() {
                *self.cell(row, column) = Cell {
                    arms: 0,
                    glyph: Some(glyph),
                    style,
                };
                self.cell(row, column + width - 1);
                column += width;
            }
        }
        column
    }

    /// A level line. Draw these before the upright ones.
    pub fn across(&mut self, row: isize, from: usize, to: usize, style: Style) {
        for column in from..to {
            for (column, arm) in [(column, RIGHT), (column + 1, LEFT)] {
                let cell = self.cell(row, column);
                cell.arms |= arm;
                if cell.glyph.is_none() {
                    cell.style = style;
                }
            }
        }
    }

    /// An upright line, which joins the level lines at its ends and passes over those between.
    pub fn upright(&mut self, column: usize, from: isize, to: isize, style: Style) {
        let (top, bottom) = (from.min(to), from.max(to));
        self.cell(top, column).arms |= DOWN;
        self.cell(bottom, column).arms |= UP;
        for row in top + 1..bottom {
            let cell = self.cell(row, column);
            // A level line that ends here belongs to the same vertex.
            let joins = (cell.arms & LEFT == 0) != (cell.arms & RIGHT == 0);
            cell.arms = UP | DOWN | if joins { cell.arms } else { 0 };
            cell.style = style;
        }
    }

    pub fn print(&self, terminal: &Terminal) -> String {
        let lines = if terminal.unicode {
            UNICODE_LINES
        } else {
            ASCII_LINES
        };
        let mut text = String::new();
        for cells in self.rows.values() {
            let mut line = String::new();
            let (mut current, mut column) = (Style::new(), 0);
            while let Some(cell) = cells.get(column) {
                let glyph = cell.glyph.unwrap_or(lines[cell.arms]);
                if terminal.colour && glyph != ' ' && cell.style != current {
                    let _ = write!(line, "{current:#}{}", cell.style);
                    current = cell.style;
                }
                line.push(glyph);
                column += glyph.width().unwrap_or(1);
            }
            let _ = writeln!(text, "{}{current:#}", line.trim_end());
        }
        text
    }
}
