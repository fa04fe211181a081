//! A scene as SVG.

use svg::node::element::{Element, Title};
use svg::node::{Blob, Node, Text};

use super::rounded_to;
use crate::render::layout::Point;
use crate::render::scene::{Align, Curve, Detail, Face, Ink, Label, Mark, Pen, Scene};

const FONTS: &str = "Helvetica Neue, Segoe UI, DejaVu Sans, Arial, sans-serif";
const FIXED_FONTS: &str = "Menlo, Consolas, DejaVu Sans Mono, monospace";

/// The image, for a file of its own or for a web page. Screen readers speak the title.
pub(crate) fn write(scene: Scene, title: &Label, detail: Detail, scale: f64) -> String {
    let sheet = scene.on_paper(detail, Some(Ink::Silver.pen(1.0)));
    write_sheet(&sheet, title, scale)
}

/// As [`write()`], for a scene that is on its paper already.
pub(crate) fn write_sheet(sheet: &Scene, title: &Label, scale: f64) -> String {
    let [width, height] = pair(sheet.size());
    let mut image = svg::Document::new()
        .set("width", rounded_to(100.0, width * scale))
        .set("height", rounded_to(100.0, height * scale))
        .set("viewBox", (0, 0, width, height))
        .set("role", "img")
        .set("font-family", FONTS)
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Title::new(title.text()));
    for mark in sheet.marks() {
        // The library puts each child on a line of its own, which in a text would be a space.
        image.append(Blob::new(element(mark).to_string().replace('\n', "")));
    }
    format!("{image}\n")
}

/// A length to a tenth of a pixel, which is finer than can be seen.
fn rounded(length: f64) -> f64 {
    rounded_to(10.0, length)
}

pub(crate) fn pair(point: Point) -> [f64; 2] {
    [rounded(point.x), rounded(point.y)]
}

fn colour(ink: Ink) -> String {
    format!("#{}", ink.hex())
}

fn element(mark: &Mark) -> Element {
    let list = |points: &[Point]| {
        let pairs = points
            .iter()
            .map(|&point| pair(point))
            .map(|[x, y]| format!("{x},{y}"));
        pairs.collect::<Vec<_>>().join(" ")
    };
    let path = |data: String, pen: Pen| {
        let mut path = shape("path", &[], None, Some(pen));
        path.assign("d", data);
        path
    };
    match *mark {
        Mark::Line(ref points, pen) => path(format!("M{}", list(points)), pen),
        Mark::Curve(Curve(points), pen) => path(
            format!("M{} C{}", list(&points[..1]), list(&points[1..])),
            pen,
        ),
        Mark::Disc {
            centre,
            radius,
            fill,
            outline,
        } => shape(
            "circle",
            &[("cx", centre.x), ("cy", centre.y), ("r", radius)],
            Some(fill),
            outline,
        ),
        Mark::Panel {
            corners: [low, high],
            radius,
            fill,
            outline,
        } => {
            let size = high - low;
            let lengths = [
                ("x", low.x),
                ("y", low.y),
                ("width", size.x),
                ("height", size.y),
                ("rx", radius),
            ];
            shape("rect", &lengths, Some(fill), outline)
        }
        Mark::Tiles(ref tiles, [red, green, blue]) => {
            let outline = |tile: &[Point; 2]| {
                let [[left, top], [right, bottom]] = tile.map(pair);
                format!("M{left},{top}H{right}V{bottom}H{left}z")
            };
            let mut path = Element::new("path");
            path.assign("d", tiles.iter().map(outline).collect::<String>());
            path.assign("fill", format!("#{red:02X}{green:02X}{blue:02X}"));
            path
        }
        Mark::Text(point, ref label, font) => {
            let lengths = [("x", point.x), ("y", point.y), ("font-size", font.size)];
            let mut text = shape("text", &lengths, Some(font.ink), None);
            match font.align {
                Align::Start => {}
                Align::Centre => text.assign("text-anchor", "middle"),
                Align::End => text.assign("text-anchor", "end"),
            }
            match font.face {
                Face::Plain => {}
                Face::Bold => text.assign("font-weight", "bold"),
                Face::Fixed => {
                    text.assign("font-family", FIXED_FONTS);
                    text.assign("xml:space", "preserve");
                }
            }
            write_spans(&mut text, label, font.size);
            text
        }
    }
}

/// Scripts are moved by `dy`, since not every reader knows `baseline-shift`.
fn write_spans(text: &mut Element, label: &Label, size: f64) {
    let mut baseline = 0.0;
    for span in label.spans() {
        let drop = rounded(span.drop * size);
        if drop == 0.0 && baseline == 0.0 && span.size == 1.0 {
            text.append(Text::new(span.text));
            continue;
        }
        let mut script = Element::new("tspan");
        script.assign("dy", rounded(drop - baseline));
        script.assign("font-size", rounded(span.size * size));
        script.append(Text::new(span.text));
        text.append(script);
        baseline = drop;
    }
}

fn shape(name: &str, lengths: &[(&str, f64)], fill: Option<Ink>, pen: Option<Pen>) -> Element {
    let mut element = Element::new(name);
    for &(name, length) in lengths {
        element.assign(name, rounded(length));
    }
    element.assign("fill", fill.map_or("none".to_owned(), colour));
    if let Some(pen) = pen {
        element.assign("stroke", colour(pen.ink));
        element.assign("stroke-width", rounded(pen.width));
        if let Some(dashes) = pen.dashes() {
            element.assign(
                "stroke-dasharray",
                Vec::from_iter(dashes.into_iter().map(rounded)),
            );
        }
    }
    element
}
