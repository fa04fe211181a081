//! The shapes that the chart is made of.

use svg::node::element::{Element, Group, Path, Title};
use svg::node::{Node, Text};

pub(super) type Point = (f64, f64);

/// The palette of Okabe and Ito, which colour-blind readers can tell apart, without its yellow.
const COLOURS: [&str; 7] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000",
];

/// A circle, a square, a triangle, a diamond and a triangle on its tip, each drawn from its centre.
/// With them, colour is not the only cue.
const SHAPES: [&str; 5] = [
    "m-3,0a3,3 0 1 0 6,0a3,3 0 1 0 -6,0",
    "m-2.6,-2.6h5.2v5.2h-5.2z",
    "m0,-3.6l3.3,6h-6.6z",
    "m0,-3.7l3.4,3.7l-3.4,3.7l-3.4,-3.7z",
    "m0,3.6l3.3,-6h-6.6z",
];

const CROSS: &str = "m-3,-3l6,6m0,-6l-6,6";

/// The colour and the shape of the ladder with this place in its panel.
#[derive(Clone, Copy)]
pub(super) struct Pen(pub(super) usize);

impl Pen {
    fn colour(self) -> &'static str {
        COLOURS[self.0 % COLOURS.len()]
    }

    pub(super) fn line(self, points: &[Point]) -> Path {
        line(points, self.colour()).set("stroke-width", 1.6)
    }

    pub(super) fn solved(self, at: Point) -> Path {
        self.mark(at, SHAPES[self.0 % SHAPES.len()])
            .set("fill", self.colour())
    }

    pub(super) fn over_budget(self, at: Point) -> Path {
        self.mark(at, CROSS).set("stroke-width", 1.6)
    }

    fn mark(self, (x, y): Point, shape: &str) -> Path {
        Path::new()
            .set("d", format!("M{x:.1},{y:.1}{shape}"))
            .set("stroke", self.colour())
    }
}

pub(super) fn line(points: &[Point], colour: &str) -> Path {
    let pairs: Vec<String> = points
        .iter()
        .map(|(x, y)| format!("{x:.1},{y:.1}"))
        .collect();
    Path::new()
        .set("d", format!("M{}", pairs.join(" ")))
        .set("fill", "none")
        .set("stroke", colour)
}

/// `anchor` says which part of the text is at the point: its `start`, `middle` or `end`.
pub(super) fn text((x, y): Point, anchor: &str, words: &str) -> Element {
    let mut text = Element::new("text");
    text.assign("x", format!("{x:.1}"));
    text.assign("y", format!("{y:.1}"));
    text.assign("text-anchor", anchor);
    text.append(Text::new(words));
    text
}

pub(super) fn heading(at: Point, size: u32, words: &str) -> Group {
    Group::new()
        .set("font-size", size)
        .set("font-weight", "bold")
        .add(text(at, "start", words))
}

/// `mark`, with words that a browser shows under the pointer.
pub(super) fn with_tip(mark: Path, words: &str) -> Path {
    mark.add(Title::new(words))
}
