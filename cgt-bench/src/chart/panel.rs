//! One game's part of the chart: its name, its ladders and their key.

use svg::Node;
use svg::node::element::Group;

use super::axis::Axis;
use super::marks::{self, Pen, Point};
use crate::ladder::cut;
use crate::report::{Row, Status, one_line};
use crate::tables::time;

/// The room above the plot for the game's name, and below it for the sizes.
const ABOVE: f64 = 32.0;
const BELOW: f64 = 20.0;

const KEY_LINE: f64 = 16.0;
const KEY_SAMPLE: f64 = 22.0;

/// SVG cannot measure text, so this is the width of a letter in a wide font.
const LETTER: f64 = 6.6;

const GRID: &str = "#e2e2e2";
const FRAME: &str = "#777777";

/// What all the panels share.
pub(super) struct Frame {
    pub(super) width: f64,
    /// Of the plot alone.
    pub(super) height: f64,
    pub(super) times: Axis,
    pub(super) budget: f64,
}

impl Frame {
    fn y(&self, seconds: f64) -> f64 {
        ABOVE + self.height * (1.0 - self.times.share(seconds))
    }

    /// The labels of the times, which stand to the left of a row of panels.
    pub(super) fn labels(&self) -> Group {
        let label = |seconds| {
            let words = round(seconds * 1e9, &[" ns", " µs", " ms", " s"]);
            marks::text((-8.0, self.y(seconds) + 4.0), "end", &words)
        };
        self.times.ticks().map(label).fold(Group::new(), Group::add)
    }
}

/// Draws the rows of one game and task from the origin, and gives the height that this takes.
pub(super) fn draw(rows: &[Row], frame: &Frame) -> (Group, f64) {
    let sizes = Axis::of_sizes(rows.iter().map(size));
    let name = cut(&rows[0].game, (frame.width / 7.5) as usize);
    let mut panel = grid(&sizes, frame).add(marks::heading((0.0, ABOVE - 12.0), 14, &name));

    let mut key = (0.0, ABOVE + frame.height + BELOW + KEY_LINE / 2.0);
    for (index, ladder) in rows.chunk_by(Row::shares_ladder).enumerate() {
        let pen = Pen(index);
        panel.append(climb(ladder, pen, &sizes, frame));

        let name = cut(
            &one_line(ladder[0].family.as_deref().unwrap_or("its workloads")),
            ((frame.width - KEY_SAMPLE / 2.0) / LETTER) as usize,
        );
        let width = KEY_SAMPLE + 4.0 + LETTER * name.chars().count() as f64;
        if key.0 > 0.0 && key.0 + width > frame.width + 12.0 {
            key = (0.0, key.1 + KEY_LINE);
        }
        panel.append(key_entry(key, pen, &name));
        key.0 += width + 6.0;
    }
    (panel, key.1 + KEY_LINE)
}

fn size(row: &Row) -> f64 {
    row.size.max(1) as f64
}

fn grid(sizes: &Axis, frame: &Frame) -> Group {
    let (top, bottom) = (ABOVE, ABOVE + frame.height);
    let across = |y, colour| marks::line(&[(0.0, y), (frame.width, y)], colour);
    let mut grid = Group::new();
    for seconds in frame.times.ticks() {
        grid.append(across(frame.y(seconds), GRID));
    }
    for size in sizes.ticks() {
        let x = frame.width * sizes.share(size);
        grid.append(marks::line(&[(x, top), (x, bottom)], GRID));
        let words = if sizes.is_logarithmic() || size >= 1e4 {
            round(size, &["", "k", "M", "G", "T", "P", "E"])
        } else {
            size.to_string()
        };
        grid.append(marks::text((x, bottom + 15.0), "middle", &words));
    }
    grid.add(across(bottom, FRAME))
        .add(across(frame.y(frame.budget), FRAME).set("stroke-dasharray", "1 3"))
}

/// The line through a ladder's solved rungs, and a faint one on to the next rung if that is over budget.
fn climb(ladder: &[Row], pen: Pen, sizes: &Axis, frame: &Frame) -> Group {
    let (mut lines, mut rungs) = (Group::new(), Group::new());
    let mut solved = Vec::new();
    let mut previous = None;
    for row in ladder {
        let at = |seconds| (frame.width * sizes.share(size(row)), frame.y(seconds));
        let tip = |words: &str| format!("{}: {words}", one_line(&row.position));
        match &row.status {
            Status::Solved(figures) => {
                let at = at(figures.seconds);
                rungs.append(marks::with_tip(
                    pen.solved(at),
                    &tip(&time(figures.seconds)),
                ));
                solved.push(at);
                previous = Some(at);
            }
            Status::OverBudget => {
                let at = at(frame.budget);
                rungs.append(marks::with_tip(pen.over_budget(at), &tip("over budget")));
                if let Some(previous) = previous.take() {
                    lines.append(pen.line(&[previous, at]).set("opacity", 0.3));
                }
            }
            Status::Failed { .. } => {}
        }
    }
    if solved.len() > 1 {
        lines.append(pen.line(&solved));
    }
    lines.add(rungs)
}

fn key_entry((x, y): Point, pen: Pen, name: &str) -> Group {
    Group::new()
        .add(pen.line(&[(x, y), (x + KEY_SAMPLE, y)]))
        .add(pen.solved((x + KEY_SAMPLE / 2.0, y)))
        .add(marks::text((x + KEY_SAMPLE + 4.0, y + 4.0), "start", name))
}

/// A round amount in the largest of `units` that it reaches, each a thousand times the last.
fn round(mut amount: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while amount >= 999.5 && unit + 1 < units.len() {
        (amount, unit) = (amount / 1e3, unit + 1);
    }
    format!("{}{}", (amount * 100.0).round() / 100.0, units[unit])
}
