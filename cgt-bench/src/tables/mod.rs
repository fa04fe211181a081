//! A report as tables: aligned text, Markdown and CSV.

use cgt_core::{Error, Result};

use crate::report::{Figures, Report, Row, Status};

/// Columns of text, followed by columns of figures.
pub(crate) struct Table {
    text_columns: usize,
    /// The first is the heading.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new(texts: &[&str], figures: &[&str]) -> Self {
        let heading = texts
            .iter()
            .chain(figures)
            .map(|&name| name.to_owned())
            .collect();
        Self {
            text_columns: texts.len(),
            rows: vec![heading],
        }
    }

    /// Adds a row, and fills it up with empty cells.
    pub(crate) fn push(&mut self, mut cells: Vec<String>) {
        cells.resize(self.rows[0].len(), String::new());
        self.rows.push(cells);
    }

    pub(crate) fn to_text(&self) -> String {
        let width = |column: usize| {
            self.rows
                .iter()
                .map(|row| row[column].chars().count())
                .max()
        };
        let widths: Vec<usize> = (0..self.rows[0].len()).filter_map(width).collect();
        let line = |row: &Vec<String>| {
            let cells = row
                .iter()
                .zip(&widths)
                .enumerate()
                .map(|(column, (cell, &width))| {
                    if column < self.text_columns {
                        format!("{cell:<width$}")
                    } else {
                        format!("{cell:>width$}")
                    }
                });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
        };
        self.rows.iter().map(line).collect()
    }

    pub(crate) fn to_markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = |column| {
            if column < self.text_columns {
                "---"
            } else {
                "---:"
            }
            .to_owned()
        };
        let rows = self
            .rows
            .iter()
            .map(|row| line(row.iter().map(|cell| escaped(cell)).collect()));
        let mut lines: Vec<String> = rows.collect();
        lines.insert(1, line((0..self.rows[0].len()).map(rule).collect()));
        lines.concat()
    }
}

/// Text that Markdown shows as it is.
fn escaped(text: &str) -> String {
    let backslash = |letter| r"\`*_[]<>|~&$".contains(letter).then_some('\\');
    text.chars()
        .flat_map(|letter| backslash(letter).into_iter().chain([letter]))
        .collect()
}

/// One line for each rung.
pub(crate) fn rungs(report: &Report) -> Table {
    let mut table = Table::new(
        &["game", "task", "position"],
        &[
            "size",
            "time",
            "positions",
            "a second",
            "hits",
            "values",
            "memory",
            "answer",
        ],
    );
    for row in &report.rows {
        let mut cells = names(row);
        cells.push(row.size.to_string());
        match &row.status {
            Status::Solved(figures) => cells.extend([
                time(figures.seconds),
                figures.positions.to_string(),
                rate(figures.positions_per_second),
                figures
                    .hit_rate
                    .map_or("-".into(), |rate| format!("{:.0}%", 100.0 * rate)),
                figures.values.to_string(),
                bytes(figures.peak_bytes),
                if figures.checked {
                    "right"
                } else {
                    "unchecked"
                }
                .into(),
            ]),
            Status::OverBudget => cells.push("over budget".into()),
            Status::Failed { .. } => cells.push("FAILED".into()),
        }
        table.push(cells);
    }
    table
}

/// One line for each ladder: the largest rung that was solved within the budget.
pub(crate) fn largest(report: &Report) -> Table {
    let mut table = Table::new(&["game", "task", "largest solved"], &["size", "time"]);
    for ladder in report.ladders() {
        let solved = ladder
            .iter()
            .rev()
            .find_map(|row| Some((row, row.figures()?)));
        table.push(match solved {
            Some((row, figures)) => [
                names(row),
                vec![row.size.to_string(), time(figures.seconds)],
            ]
            .concat(),
            None => vec![
                ladder[0].game.clone(),
                ladder[0].task.to_string(),
                "none".into(),
            ],
        });
    }
    table
}

fn names(row: &Row) -> Vec<String> {
    vec![row.game.clone(), row.task.to_string(), row.position.clone()]
}

/// The rungs with their figures unrounded, under the names that JSON has.
pub(crate) fn csv(report: &Report) -> Result<Vec<u8>> {
    const HEADING: &str = "game,task,position,size,status,seconds,positions,positions_per_second,\
        hit_rate,values,peak_bytes,checked\n";
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(Vec::from(HEADING));
    for row in &report.rows {
        // A spreadsheet would take such a cell for a formula.
        let guard = if row.position.starts_with(['=', '+', '-', '@']) {
            "'"
        } else {
            ""
        };
        let names = (
            &row.game,
            row.task,
            format!("{guard}{}", row.position),
            row.size,
        );
        let written = match &row.status {
            Status::Solved(figures) => {
                writer.serialize::<(_, _, &Figures)>((names, "solved", figures))
            }
            Status::OverBudget => writer.serialize((names, "over_budget", [""; 7])),
            Status::Failed { .. } => writer.serialize((names, "failed", [""; 7])),
        };
        written.map_err(|error| Error::io(error.to_string()))?;
    }
    writer
        .into_inner()
        .map_err(|error| Error::io(error.to_string()))
}

/// `amount` to three digits, in the largest of `units` that it reaches.
fn scaled(mut amount: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while amount >= 999.5 && unit + 1 < units.len() {
        (amount, unit) = (amount / step, unit + 1);
    }
    let decimals = usize::from(amount < 99.95) + usize::from(amount < 9.995);
    format!("{amount:.decimals$}{}", units[unit])
}

pub(crate) fn time(seconds: f64) -> String {
    scaled(seconds * 1e6, 1e3, &[" µs", " ms", " s"])
}

pub(crate) fn bytes(bytes: u64) -> String {
    scaled(bytes as f64 / f64::from(1 << 20), 1024.0, &[" MiB", " GiB"])
}

fn rate(per_second: f64) -> String {
    if per_second == 0.0 {
        "-".into()
    } else {
        scaled(per_second, 1e3, &["", "k", "M", "G"])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixture;

    #[test]
    fn figures_have_three_digits() {
        assert_eq!(time(0.000_012_34), "12.3 µs");
        assert_eq!(time(0.999_9), "1.00 s");
        assert_eq!(bytes(3 << 29), "1.50 GiB");
        assert_eq!(rate(123_456.0), "123k");
    }

    #[test]
    fn a_position_stays_text_in_markdown() {
        let markdown = rungs(&fixture()).to_markdown();
        assert!(
            markdown.contains(r"| =\<a\>\|b,\`c\` | 8 | 250 ms |"),
            "{markdown}"
        );
    }

    #[test]
    fn a_position_stays_text_in_csv_and_every_row_is_full() {
        let csv = csv(&fixture()).unwrap();
        let rows: Vec<_> = csv::Reader::from_reader(&*csv)
            .records()
            .map(Result::unwrap)
            .collect();
        assert_eq!(rows.len(), 3);
        assert_eq!((&rows[0][2], &rows[0][5]), ("'=<a>|b,`c`", "0.25"));
        assert_eq!(&rows[1][4], "over_budget");
    }

    #[test]
    fn the_largest_rung_is_the_last_that_was_solved() {
        let expected = "\
game    task    largest solved  size    time
sample  value   =<a>|b,`c`         8  250 ms
sample  winner  none
";
        assert_eq!(largest(&fixture()).to_text(), expected);
    }
}
