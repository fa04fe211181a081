//! The chart of time against size, with a line for each ladder.

use std::ops::Range;
use std::time::Duration;

use cgt_core::{Error, Result};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use crate::ladder::Task;
use crate::report::{Report, Row};

const WIDTH: u32 = 1140;
const LEAST_HEIGHT: u32 = 560;
const KEY_WIDTH: u32 = 270;
/// Where the first line of the key is, and how far down each next one.
const KEY_TOP: u32 = 56;
const KEY_STEP: u32 = 26;
const FONT: (&str, u32) = ("sans-serif", 17);

/// The palette of Okabe and Ito, which colour-blind readers can tell apart, with grey for its yellow.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(128, 128, 128),
];

/// Ladders that end below this size grow too steeply to share an axis with those that go far beyond.
const LONG_LADDER: f64 = 200.0;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

struct Line<'a> {
    game: &'a str,
    task: Task,
    /// A game has one colour and one letter, so that colour is not the only cue.
    colour: RGBColor,
    letter: char,
    /// Sizes and seconds.
    points: Vec<(f64, f64)>,
}

impl Line<'_> {
    fn is_long(&self) -> bool {
        self.points.iter().any(|&(size, _)| size >= LONG_LADDER)
    }

    /// Draws through `pixels`: solid with full dots for values, dashed with rings for winners.
    fn stroke(&self, page: &Area<'_>, pixels: Vec<(i32, i32)>) -> Drawn {
        let pen = self.colour.stroke_width(2);
        let dot = if self.task == Task::Value {
            self.colour.filled()
        } else {
            pen
        };
        for &pixel in &pixels {
            page.draw(&Circle::new(pixel, 3, dot))?;
        }
        match self.task {
            Task::Value => page.draw(&PathElement::new(pixels, pen))?,
            Task::Winner => page.draw(&DashedPathElement::new(pixels, 6, 4, pen))?,
        }
        Ok(())
    }
}

/// The chart as an SVG document.
pub(crate) fn svg(report: &Report) -> Result<String> {
    let mut lines = Vec::new();
    for (index, rows) in report.rows.chunk_by(|a, b| a.game == b.game).enumerate() {
        let point = |row: &Row| Some((row.size.max(1) as f64, row.figures()?.seconds));
        lines.extend(rows.chunk_by(Row::shares_ladder).map(|ladder| Line {
            game: &ladder[0].game,
            task: ladder[0].task,
            colour: COLOURS[index % COLOURS.len()],
            letter: char::from(b'A' + (index % 26) as u8),
            points: ladder.iter().filter_map(point).collect(),
        }));
    }
    lines.retain(|line| !line.points.is_empty());
    if lines.is_empty() {
        return Err(Error::input(
            "no workload was solved, so there is nothing to chart",
        ));
    }
    let height = LEAST_HEIGHT.max(KEY_TOP + KEY_STEP * lines.len() as u32);
    let mut svg = String::new();
    let drawn = draw(
        SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area(),
        &lines,
    );
    drawn.map_err(|error| Error::io(format!("cannot draw the chart: {error}")))?;
    Ok(svg)
}

fn draw(page: Area<'_>, lines: &[Line]) -> Drawn {
    page.fill(&WHITE)?;
    let key = (WIDTH - KEY_WIDTH) as i32;
    let plots = page.split_horizontally(key).0;
    let plots = plots.titled("Time against size, from a cold store", (FONT.0, 22))?;

    let (least, most) = extent(
        lines
            .iter()
            .flat_map(|line| &line.points)
            .map(|point| point.1),
    );
    let seconds = least / 4.0..most * 4.0;
    let (long, short): (Vec<&Line>, Vec<&Line>) = lines.iter().partition(|line| line.is_long());
    if long.is_empty() || short.is_empty() {
        panel(&page, &plots, &[short, long].concat(), seconds)?;
    } else {
        let (left, right) = plots.split_horizontally(key * 3 / 5);
        panel(&page, &left, &short, seconds.clone())?;
        panel(&page, &right, &long, seconds)?;
    }

    for (line, y) in lines
        .iter()
        .zip((KEY_TOP as i32..).step_by(KEY_STEP as usize))
    {
        line.stroke(&page, vec![(key, y), (key + 36, y)])?;
        let task = if line.task == Task::Winner {
            ", winner"
        } else {
            ""
        };
        let label = format!("{}: {}{task}", line.letter, line.game);
        page.draw_text(&label, &FONT.into(), (key + 46, y - 6))?;
    }
    Ok(page.present()?)
}

/// Draws ladders that are all short, on a linear axis of size, or all long, on a logarithmic one.
fn panel(page: &Area<'_>, area: &Area<'_>, lines: &[&Line], seconds: Range<f64>) -> Drawn {
    let is_long = lines[0].is_long();
    let x = |size: f64| if is_long { size.log10() } else { size };
    let (_, most) = extent(
        lines
            .iter()
            .flat_map(|line| &line.points)
            .map(|point| x(point.0)),
    );
    let mut chart = ChartBuilder::on(area)
        .margin(14)
        .x_label_area_size(50)
        .y_label_area_size(60)
        .build_cartesian_2d(0.0..most * 1.1, seconds.log_scale())?;
    chart
        .configure_mesh()
        .x_desc("size, in each game's own unit")
        .x_labels(if is_long { most as usize + 2 } else { 10 })
        .x_label_formatter(&|x| {
            if is_long {
                format!("1e{x}")
            } else {
                x.to_string()
            }
        })
        .y_label_formatter(&|&seconds| format!("{:?}", Duration::from_secs_f64(seconds)))
        .label_style(FONT)
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.15))
        .draw()?;
    for line in lines {
        let pixel = |&(size, seconds): &(f64, f64)| chart.backend_coord(&(x(size), seconds));
        let pixels: Vec<(i32, i32)> = line.points.iter().map(pixel).collect();
        let (right, top) = pixels[pixels.len() - 1];
        let style = FONT.into_font().color(&line.colour);
        page.draw_text(&line.letter.to_string(), &style, (right - 4, top - 18))?;
        line.stroke(page, pixels)?;
    }
    Ok(())
}

/// The least and the greatest of some numbers that are not negative.
fn extent(numbers: impl Iterator<Item = f64>) -> (f64, f64) {
    numbers.fold((f64::MAX, 0.0), |(least, most), number| {
        (least.min(number), most.max(number))
    })
}
