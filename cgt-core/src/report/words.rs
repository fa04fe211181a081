//! Text for a person to read: aligned columns, and names that are cut to fit a screen.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use super::Style;

/// Rows of cells as aligned lines, with no line end after the last.
pub fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|i| rows.iter().map(|row| row[i].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let mut line = String::new();
        for (i, cell) in row.iter().enumerate() {
            line += cell;
            if i + 1 < N {
                line += &" ".repeat(widths[i] - cell.width() + 2);
            }
        }
        line.trim_end().to_string()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

impl Style {
    /// A report is meant to fit a screen: unless it is [full](Self::full), longer text is cut here.
    #[doc(hidden)]
    pub const MAX_TEXT: usize = 100;

    /// A position or a name, cut short if it is long.
    #[doc(hidden)]
    pub fn short(self, text: impl Display) -> String {
        let text = text.to_string();
        match text.char_indices().nth(Self::MAX_TEXT) {
            Some((end, _)) if !self.full => format!("{} [...]", &text[..end]),
            _ => text,
        }
    }
}
