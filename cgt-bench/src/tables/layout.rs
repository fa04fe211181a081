//! A table, as aligned text and as Markdown.

use crate::report::{Row, one_line};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Right,
}

pub(crate) struct Table {
    caption: String,
    aligns: Vec<Align>,
    /// The first is the heading.
    lines: Vec<Line>,
}

enum Line {
    /// If there are fewer cells than columns, the last may run on over the others.
    Cells(Vec<String>),
    /// The title of the lines that follow.
    Title(String),
}

impl Table {
    pub(crate) fn new(caption: impl Into<String>, columns: &[(&str, Align)]) -> Self {
        let (names, aligns) = columns
            .iter()
            .map(|&(name, align)| (name.to_owned(), align))
            .unzip();
        Self {
            caption: caption.into(),
            aligns,
            lines: vec![Line::Cells(names)],
        }
    }

    pub(crate) fn push(&mut self, cells: Vec<String>) {
        self.lines.push(Line::Cells(
            cells.iter().map(|cell| one_line(cell)).collect(),
        ));
    }

    /// Names the ladder of `row` once above its rungs, which saves three columns.
    pub(crate) fn begin_ladder(&mut self, row: &Row) {
        self.lines
            .push(Line::Title(format!("{}: {}", row.game, row.ladder_name())));
    }

    pub(crate) fn to_text(&self) -> String {
        let mut widths = vec![0; self.aligns.len()];
        let mut indent = "";
        for line in &self.lines {
            let Line::Cells(cells) = line else {
                indent = "  ";
                continue;
            };
            let own = cells.len() - usize::from(cells.len() < widths.len());
            for (width, cell) in widths.iter_mut().zip(&cells[..own]) {
                *width = cell.chars().count().max(*width);
            }
        }
        let pad = |((cell, &width), &align): ((&String, &usize), &Align)| match align {
            Align::Left => format!("{cell:<width$}"),
            Align::Right => format!("{cell:>width$}"),
        };
        let mut text = format!("{}\n\n", self.caption);
        for line in &self.lines {
            match line {
                Line::Title(title) => text += title,
                Line::Cells(cells) => {
                    let cells: Vec<String> = cells
                        .iter()
                        .zip(&widths)
                        .zip(&self.aligns)
                        .map(pad)
                        .collect();
                    text += indent;
                    text += cells.join("  ").trim_end();
                }
            }
            text.push('\n');
        }
        text
    }

    pub(crate) fn to_markdown(&self) -> String {
        let cells = |line: &Line| match line {
            Line::Cells(cells) => cells.iter().map(|cell| escaped(cell)).collect(),
            Line::Title(title) => vec![format!("**{}**", escaped(title.trim_end()))],
        };
        let rule = |align: &Align| match align {
            Align::Left => "---".to_owned(),
            Align::Right => "---:".to_owned(),
        };
        let mut rows: Vec<Vec<String>> = self.lines.iter().map(cells).collect();
        rows.insert(1, self.aligns.iter().map(rule).collect());
        let mut text = format!("{}\n\n", self.caption);
        for mut row in rows {
            row.resize(self.aligns.len(), String::new());
            text += &format!("| {} |\n", row.join(" | "));
        }
        text
    }
}

/// Text that Markdown shows as it is.
pub(crate) fn escaped(text: &str) -> String {
    let backslash = |letter| r"\`*_[]<>|~&$".contains(letter).then_some('\\');
    text.chars()
        .flat_map(|letter| backslash(letter).into_iter().chain([letter]))
        .collect()
}
