//! The tables of a report. Each fits in 80 columns.

mod csv;
mod layout;
mod units;

pub(crate) use self::csv::csv;
pub(crate) use layout::{Align, Table, escaped};
pub(crate) use units::time;

use Align::{Left, Right};
use units::{bytes, count};

use crate::ladder::{Task, cut};
use crate::report::{Figures, Report, Row, Status};

/// The most characters of a family's name that a summary shows.
const FAMILY_WIDTH: usize = 18;

/// The longest bar, which is that of a hundred million positions a second.
const BAR_WIDTH: f64 = 12.0;

/// With fewer positions than this, the time goes to a theorem or to sums, and a speed would mislead.
const FEWEST_FOR_SPEED: u64 = 100;

/// One line for each rung.
pub(crate) fn rungs(report: &Report) -> Table {
    let mut table = Table::new(
        "Every rung that was tried. A time that ends in ? is that of an unchecked answer.",
        &[
            ("position", Left),
            ("size", Right),
            ("time", Right),
            ("positions", Right),
            ("hits", Right),
            ("values", Right),
            ("memory", Right),
        ],
    );
    for ladder in report.ladders() {
        table.begin_ladder(&ladder[0]);
        for row in ladder {
            let mut cells = vec![row.position.clone(), row.size.to_string()];
            match &row.status {
                Status::Solved(figures) => cells.extend([
                    time(figures.seconds) + if figures.checked { "" } else { "?" },
                    count(figures.positions as f64),
                    figures
                        .hit_rate
                        .map_or("-".into(), |rate| format!("{:.0}%", 100.0 * rate)),
                    count(figures.values as f64),
                    bytes(figures.peak_bytes),
                ]),
                Status::OverBudget => cells.push("over budget".into()),
                Status::Failed { .. } => cells.push("FAILED".into()),
            }
            table.push(cells);
        }
    }
    table
}

/// One line for each ladder of `task`, if there are any: the largest rung that was solved.
pub(crate) fn largest(report: &Report, task: Task) -> Option<Table> {
    let speed = match task {
        Task::Value => "positions a second",
        Task::Winner => "nodes a second",
    };
    let mut table = Table::new(
        format!(
            "{}: the largest solved size of each family, within {} s.\n\
             A + marks a ladder's top rung. Two blocks of a bar are a factor of ten.",
            task.title(),
            report.budget_seconds
        ),
        &[
            ("game", Left),
            ("family", Left),
            ("size", Right),
            ("time", Right),
            (speed, Left),
        ],
    );
    let mut game = None;
    for ladder in report.ladders().filter(|ladder| ladder[0].task == task) {
        let is_new = game.replace(&ladder[0].game) != Some(&ladder[0].game);
        let name = if is_new {
            ladder[0].game.clone()
        } else {
            String::new()
        };
        table.push([vec![name], summary(ladder)].concat());
    }
    game.map(|_| table)
}

fn summary(ladder: &[Row]) -> Vec<String> {
    // Where there is no family, the position is all that says what was solved.
    let family = |row: &Row| cut(row.family.as_ref().unwrap_or(&row.position), FAMILY_WIDTH);
    if ladder
        .iter()
        .any(|row| matches!(row.status, Status::Failed { .. }))
    {
        return vec![family(&ladder[0]), "FAILED".into()];
    }
    let Some((row, figures)) = ladder
        .iter()
        .rev()
        .find_map(|row| Some((row, row.figures()?)))
    else {
        return vec![family(&ladder[0]), "none ".into()];
    };
    // A climb ends only at the top or at a rung that is not solved.
    let is_top = ladder.last().and_then(Row::figures).is_some();
    vec![
        family(row),
        format!("{}{}", row.size, if is_top { '+' } else { ' ' }),
        time(figures.seconds),
        speed(figures),
    ]
}

/// The figure, and a bar on a logarithmic scale that starts at 100.
fn speed(figures: &Figures) -> String {
    if figures.positions < FEWEST_FOR_SPEED {
        return format!("only {} in all", figures.positions);
    }
    let per_second = figures.positions_per_second;
    let blocks = (2.0 * (per_second / 100.0).log10())
        .round()
        .clamp(0.0, BAR_WIDTH);
    format!("{:>5} {}", count(per_second), "█".repeat(blocks as usize))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixture;

    #[test]
    fn a_position_and_a_family_stay_text_in_markdown() {
        let mut report = fixture();
        report.rows[0].family = Some("*a*\n|<b>".into());
        let markdown = rungs(&report).to_markdown();
        for line in [
            r"| **sample: \*a\* \|\<b\>** |  |",
            r"| =\<a\>\|b,\`c\` | 8 | 250 ms |",
        ] {
            assert!(markdown.contains(line), "{markdown}");
        }
    }

    #[test]
    fn a_summary_has_the_last_solved_rung_of_each_ladder() {
        let mut report = fixture();
        let family = Some("2 x n".into());
        report.rows.insert(
            2,
            Row {
                family,
                ..report.rows[0].clone()
            },
        );
        let text = |task| largest(&report, task).unwrap().to_text();
        let expected = "
game    family      size    time  positions a second
sample  =<a>|b,`c`    8   250 ms  4.00k ███
        2 x n         8+  250 ms  4.00k ███
";
        assert!(
            text(Task::Value).ends_with(expected),
            "{}",
            text(Task::Value)
        );
        assert!(text(Task::Winner).ends_with("sample  small   FAILED\n"));
        report.rows.pop();
        assert!(largest(&report, Task::Winner).is_none());
    }
}
