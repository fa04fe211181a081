//! The whole report for people to read, in a terminal or as Markdown.

use crate::ladder::Task;
use crate::report::{Report, one_line};
use crate::tables::{self, Table};

pub(crate) struct Page<'a> {
    /// Sentences on how the run was made.
    conditions: String,
    summaries: Vec<Table>,
    rungs: Table,
    comparison: Option<&'a Table>,
}

impl<'a> Page<'a> {
    pub(crate) fn new(report: &Report) -> Self {
        let summary = |task| tables::largest(report, task);
        Self {
            conditions: conditions(report),
            summaries: [Task::Value, Task::Winner]
                .into_iter()
                .filter_map(summary)
                .collect(),
            rungs: tables::rungs(report),
            comparison: None,
        }
    }

    pub(crate) fn add_comparison(&mut self, baseline: &Report, table: &'a Table) {
        self.conditions += &format!("\nSaved report: {}", conditions(baseline));
        self.comparison = Some(table);
    }

    /// A terminal shows the end of the output, so the summaries follow the rungs.
    pub(crate) fn to_text(&self) -> String {
        let tables = [&self.rungs]
            .into_iter()
            .chain(&self.summaries)
            .chain(self.comparison);
        let mut parts: Vec<String> = tables.map(Table::to_text).collect();
        parts.push(format!("{}\n", self.conditions));
        parts.join("\n")
    }

    /// A document is read from the top, so the summaries come first.
    pub(crate) fn to_markdown(&self) -> String {
        let tables = self
            .summaries
            .iter()
            .chain(self.comparison)
            .chain([&self.rungs]);
        let mut parts = vec![tables::escaped(&self.conditions) + "\n"];
        parts.extend(tables.map(Table::to_markdown));
        parts.join("\n")
    }
}

fn conditions(report: &Report) -> String {
    let method = report
        .method
        .as_deref()
        .map(|method| format!(" Method: {}.", one_line(method)));
    format!(
        "Threads: {}. Budget for each rung: {} s.{}",
        report.threads,
        report.budget_seconds,
        method.unwrap_or_default()
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::compare;
    use crate::ladder::{Rung, ladders};
    use crate::report::{Figures, Row, Status, fixture};

    #[test]
    fn a_report_of_every_game_fits_in_80_columns_even_when_all_regress() {
        let report = |peak_bytes| {
            let figures = Figures {
                positions: 123_456_789,
                positions_per_second: 9.99e9,
                hit_rate: Some(1.0),
                peak_bytes,
                checked: false,
                ..fixture().rows[0].figures().unwrap().clone()
            };
            let row = |rung: &Rung| Row::new(rung, Status::Solved(figures.clone()));
            let rows = ladders().unwrap().iter().flatten().map(row).collect();
            Report {
                rows,
                method: Some("exhaustive".into()),
                ..fixture()
            }
        };
        let (old, new) = (report(10 << 20), report(3 << 29));
        let comparison = compare(&old, &new, 0.25).unwrap();
        assert_eq!(comparison.regressions, new.rows.len());
        let mut page = Page::new(&new);
        page.add_comparison(&old, &comparison.table);
        for line in page.to_text().lines() {
            assert!(line.chars().count() <= 80, "{line}");
        }
    }
}
