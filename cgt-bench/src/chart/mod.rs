//! The chart of time against size: a panel for each game and task, and in it a line for each ladder.

mod axis;
mod marks;
mod panel;

use cgt_core::{Error, Result};
use svg::node::element::{Group, Rectangle, Title};
use svg::{Document, Node};

use self::axis::Axis;
use self::panel::Frame;
use crate::ladder::Task;
use crate::report::{Report, Row};

const TITLE: &str = "Time against size, from a cold store";
const FONTS: &str = "Helvetica Neue, Segoe UI, Arial, sans-serif";

const MOST_COLUMNS: usize = 5;

/// The room for the title, for the heading of a task, for the labels of the times, and to the right of each panel.
const TOP: f64 = 72.0;
const HEADING: f64 = 28.0;
const LEFT: f64 = 60.0;
const GAP: f64 = 26.0;

/// The chart as an SVG document. It has its own white ground, so it reads on a dark page too.
pub(crate) fn svg(report: &Report) -> Result<String> {
    let solved = || report.rows.iter().filter_map(Row::figures);
    if solved().next().is_none() {
        return Err(Error::input(
            "no workload was solved, so there is nothing to chart",
        ));
    }
    // Who wins is found for far larger positions, so on one axis it would crowd the values together.
    let sections = [Task::Value, Task::Winner].map(|task| {
        let panels = report
            .rows
            .chunk_by(|a, b| (&a.game, a.task) == (&b.game, b.task));
        (
            task,
            Vec::from_iter(panels.filter(|rows| rows[0].task == task)),
        )
    });
    let most = sections.iter().map(|(_, games)| games.len()).max();
    let (columns, width, height) = match most {
        Some(1) => (1, 600.0, 280.0),
        Some(2..=6) => (2, 380.0, 200.0),
        _ => (MOST_COLUMNS, 166.0, 130.0),
    };
    let times = solved().map(|figures| figures.seconds);
    let frame = Frame {
        width,
        height,
        times: Axis::of_times(times.chain([report.budget_seconds])),
        budget: report.budget_seconds,
    };

    let (mut panels, mut top) = (Group::new(), TOP);
    for (task, games) in sections.iter().filter(|(_, games)| !games.is_empty()) {
        top += HEADING;
        panels.append(marks::heading((16.0, top - 6.0), 16, task.title()));
        for games in games.chunks(columns) {
            let (row, height) = row_of_panels(games, &frame);
            panels.append(row.set("transform", format!("translate({LEFT},{top})")));
            top += height;
        }
    }

    let (width, height) = (LEFT + (width + GAP) * columns as f64, top + 8.0);
    let ground = Rectangle::new()
        .set("width", width)
        .set("height", height)
        .set("fill", "white");
    let document = Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, width, height))
        .set("role", "img")
        .set("font-family", FONTS)
        .set("font-size", 12)
        .set("fill", "#222222")
        .add(Title::new(TITLE))
        .add(ground)
        .add(title(report))
        .add(panels);
    Ok(format!("{document}\n"))
}

/// Draws panels side by side, and gives the height of the tallest.
fn row_of_panels(games: &[&[Row]], frame: &Frame) -> (Group, f64) {
    let (mut row, mut tallest) = (frame.labels(), 0.0);
    for (column, game) in games.iter().enumerate() {
        let (panel, height) = panel::draw(game, frame);
        let left = (frame.width + GAP) * column as f64;
        row.append(panel.set("transform", format!("translate({left})")));
        tallest = height.max(tallest);
    }
    (row, tallest)
}

fn title(report: &Report) -> Group {
    let (budget, threads) = (report.budget_seconds, report.threads);
    let method = report
        .method
        .as_deref()
        .map(|name| format!(" Method: {name}."));
    let method = method.unwrap_or_default();
    let sizes = "Each line is one family of positions. Sizes are in each game's own unit, such as cells or counters.";
    let key = format!(
        "A × is a position that exceeded the budget of {budget} s. Threads: {threads}.{method}"
    );
    Group::new()
        .add(marks::heading((16.0, 28.0), 18, TITLE))
        .add(marks::text((16.0, 48.0), "start", sizes))
        .add(marks::text((16.0, 64.0), "start", &key))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixture;

    #[test]
    fn each_game_has_a_panel_that_names_its_ladders() {
        let mut report = fixture();
        for family in ["2 x n", "3 x n"] {
            let (game, family) = ("other".into(), Some(family.into()));
            report.rows.push(Row {
                game,
                family,
                ..report.rows[0].clone()
            });
        }
        let chart = svg(&report).unwrap();
        let texts: Vec<&str> = chart.split(['<', '>']).map(str::trim).collect();
        let names = [
            "Values", "sample", "other", "2 x n", "3 x n", "Who wins", "sample",
        ];
        let found: Vec<&str> = texts
            .into_iter()
            .filter(|text| names.contains(text))
            .collect();
        assert_eq!(found, names);
        assert!(chart.contains("large: over budget"));
        assert!(!chart.contains("NaN") && !chart.contains("inf"));
    }

    #[test]
    fn a_position_and_a_family_stay_text() {
        let mut report = fixture();
        report.rows[0].family = Some("<b>&\u{1}c".into());
        let chart = svg(&report).unwrap();
        assert!(
            chart.contains("&lt;b&gt;&amp; c") && chart.contains("=&lt;a&gt;|b"),
            "{chart}"
        );
    }
}
