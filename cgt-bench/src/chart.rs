//! The chart of time against size, with a line for each ladder.

use cgt_core::{Error, Result};
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::ladder::Task;
use crate::report::Report;

const SIZE: (u32, u32) = (960, 560);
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

struct Line<'a> {
    game: &'a str,
    task: Task,
    /// Sizes and seconds.
    points: Vec<(f64, f64)>,
}

/// The chart as an SVG document.
pub(crate) fn svg(report: &Report) -> Result<String> {
    let lines = report.ladders().map(|ladder| Line {
        game: &ladder[0].game,
        task: ladder[0].task,
        points: ladder
            .iter()
            .filter_map(|row| Some((row.size.max(1) as f64, row.figures()?.seconds)))
            .collect(),
    });
    let lines: Vec<Line> = lines.filter(|line| !line.points.is_empty()).collect();
    if lines.is_empty() {
        return Err(Error::input(
            "no workload was solved, so there is nothing to chart",
        ));
    }
    let mut svg = String::new();
    let drawn = draw(
        SVGBackend::with_string(&mut svg, SIZE).into_drawing_area(),
        &lines,
    );
    drawn.map_err(|error| Error::io(format!("cannot draw the chart: {error}")))?;
    Ok(svg)
}

fn draw(
    page: DrawingArea<SVGBackend<'_>, Shift>,
    lines: &[Line],
) -> Result<(), Box<dyn std::error::Error>> {
    let extent = |coordinate: fn(&(f64, f64)) -> f64| {
        let all = || lines.iter().flat_map(|line| &line.points).map(coordinate);
        all().fold(f64::MAX, f64::min) / 1.5..all().fold(0.0, f64::max) * 1.5
    };
    page.fill(&WHITE)?;
    let (plot, key) = page.split_horizontally(SIZE.0 - 230);
    let mut chart = ChartBuilder::on(&plot)
        .caption("Time against size, from a cold store", (FONT.0, 22))
        .margin(14)
        .x_label_area_size(50)
        .y_label_area_size(70)
        .build_cartesian_2d(
            extent(|point| point.0).log_scale(),
            extent(|point| point.1).log_scale(),
        )?;
    chart
        .configure_mesh()
        .x_desc("size, in each game's own unit")
        .x_label_formatter(&|size| format!("{size:.0}"))
        .y_label_formatter(&|&seconds| format!("{:?}", std::time::Duration::from_secs_f64(seconds)))
        .label_style(FONT)
        .light_line_style(BLACK.mix(0.04))
        .bold_line_style(BLACK.mix(0.15))
        .draw()?;

    // A game has one colour and one letter, so that colour is not the only cue.
    let games = lines
        .chunk_by(|one, other| one.game == other.game)
        .enumerate();
    let lines = games.flat_map(|(game, lines)| lines.iter().map(move |line| (game, line)));
    for (row, (game, line)) in lines.enumerate() {
        let colour = COLOURS[game % COLOURS.len()];
        let letter = char::from(b'A' + (game % 26) as u8).to_string();
        let y = 62 + 26 * row as i32;
        let points = line
            .points
            .iter()
            .map(|point| chart.backend_coord(point))
            .collect();
        for points in [
            points,
            vec![
                (key.get_base_pixel().0, y),
                (key.get_base_pixel().0 + 36, y),
            ],
        ] {
            stroke(&page, points, line.task, colour)?;
        }
        let end = chart.backend_coord(&line.points[line.points.len() - 1]);
        page.draw_text(
            &letter,
            &FONT.into_font().color(&colour),
            (end.0 + 6, end.1 - 12),
        )?;
        let task = if line.task == Task::Winner {
            ", winner"
        } else {
            ""
        };
        key.draw_text(
            &format!("{letter}  {}{task}", line.game),
            &FONT.into(),
            (46, y - 6),
        )?;
    }
    Ok(page.present()?)
}

/// A line through `points`: solid with full dots for values, dashed with rings for winners.
fn stroke(
    page: &DrawingArea<SVGBackend<'_>, Shift>,
    points: Vec<(i32, i32)>,
    task: Task,
    colour: RGBColor,
) -> Result<(), Box<dyn std::error::Error>> {
    let pen = colour.stroke_width(2);
    for &point in &points {
        page.draw(&Circle::new(
            point,
            3,
            if task == Task::Value {
                colour.filled()
            } else {
                pen
            },
        ))?;
    }
    match task {
        Task::Value => page.draw(&PathElement::new(points, pen))?,
        Task::Winner => page.draw(&plotters::element::DashedPathElement::new(
            points, 6, 4, pen,
        ))?,
    }
    Ok(())
}
