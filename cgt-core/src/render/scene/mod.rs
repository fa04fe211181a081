//! The one model of a vector picture, which is written out as SVG or as TikZ.

mod arrange;
mod label;
mod script;
mod style;
mod target;

pub(super) use label::Label;
pub(super) use style::{Align, Detail, Face, Font, Ink, Pattern, Pen};
pub(super) use target::Area;

use super::layout::{Point, at};
use crate::game::picture::Place;

/// The width at which a row of scenes is folded, which TikZ can shrink to the text of an article and
/// still be read. Lengths are in CSS pixels.
pub(super) const PAGE_WIDTH: f64 = 620.0;

#[derive(Clone, Debug)]
pub(super) enum Mark {
    Line(Vec<Point>, Pen),
    Curve(Curve, Pen),
    Disc {
        centre: Point,
        radius: f64,
        fill: Ink,
        outline: Option<Pen>,
    },
    Panel {
        corners: [Point; 2],
        radius: f64,
        fill: Ink,
        outline: Option<Pen>,
    },
    /// Rectangles of one colour, which is any red, green and blue. A plot has thousands.
    Tiles(Vec<[Point; 2]>, [u8; 3]),
    /// The point is on the baseline.
    Text(Point, Label, Font),
}

/// A cubic Bézier curve.
#[derive(Clone, Copy, Debug)]
pub(super) struct Curve(pub [Point; 4]);

impl Curve {
    pub fn point(&self, t: f64) -> Point {
        let [a, b, c, d] = self.0;
        let (ab, bc, cd) = (a.towards(b, t), b.towards(c, t), c.towards(d, t));
        ab.towards(bc, t).towards(bc.towards(cd, t), t)
    }

    pub fn samples(&self) -> impl Iterator<Item = Point> {
        (0..=12).map(|step| self.point(f64::from(step) / 12.0))
    }
}

/// Marks, in the order that they are painted.
#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    marks: Vec<Mark>,
    targets: Vec<(Place, Area)>,
    bounds: Option<[Point; 2]>,
}

impl Scene {
    pub fn of_text(label: impl Into<Label>, font: Font) -> Self {
        let mut scene = Self::default();
        scene.text(Point::default(), label, font);
        scene
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The top left and bottom right corners.
    pub fn bounds(&self) -> [Point; 2] {
        self.bounds.unwrap_or_default()
    }

    pub fn size(&self) -> Point {
        let [low, high] = self.bounds();
        high - low
    }

    /// Makes room for a point, and for `margin` around it.
    pub fn include(&mut self, point: Point, margin: f64) {
        let [low, high] = self.bounds.unwrap_or([point; 2]);
        self.bounds = Some([
            at(low.x.min(point.x - margin), low.y.min(point.y - margin)),
            at(high.x.max(point.x + margin), high.y.max(point.y + margin)),
        ]);
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let points: Vec<Point> = points.into_iter().collect();
        points
            .iter()
            .for_each(|&point| self.include(point, pen.width / 2.0));
        self.stroke(pen, |pen| Mark::Line(points.clone(), pen));
    }

    pub fn curve(&mut self, curve: Curve, pen: Pen) {
        curve
            .samples()
            .for_each(|point| self.include(point, pen.width / 2.0));
        self.stroke(pen, |pen| Mark::Curve(curve, pen));
    }

    fn stroke(&mut self, pen: Pen, mark: impl Fn(Pen) -> Mark) {
        self.marks.push(mark(pen));
        if pen.pattern == Pattern::Double {
            self.marks.push(mark(Ink::Paper.pen(0.36 * pen.width)));
        }
    }

    pub fn disc(&mut self, centre: Point, radius: f64, fill: Ink, outline: Option<Pen>) {
        self.include(centre, radius + 1.0);
        self.marks.push(Mark::Disc {
            centre,
            radius,
            fill,
            outline,
        });
    }

    /// A rectangle from its top left to its bottom right corner, rounded by `radius`.
    pub fn panel(&mut self, corners: [Point; 2], radius: f64, fill: Ink, outline: Option<Pen>) {
        corners.iter().for_each(|&corner| self.include(corner, 0.0));
        self.marks.push(Mark::Panel {
            corners,
            radius,
            fill,
            outline,
        });
    }

    /// Rectangles, each from its top left to its bottom right corner.
    pub fn tiles(&mut self, tiles: Vec<[Point; 2]>, colour: [u8; 3]) {
        for &corner in tiles.as_flattened() {
            self.include(corner, 0.0);
        }
        self.marks.push(Mark::Tiles(tiles, colour));
    }

    /// Text whose middle is level with `point`.
    pub fn text(&mut self, point: Point, label: impl Into<Label>, font: Font) {
        let label = label.into();
        let width = font.size
            * match font.face {
                Face::Plain => label.width(),
                Face::Bold => 1.12 * label.width(),
                Face::Fixed => 0.61 * unicode_width::UnicodeWidthStr::width(&*label.text()) as f64,
            };
        let left = point.x
            - match font.align {
                Align::Start => 0.0,
                Align::Centre => width / 2.0,
                Align::End => width,
            };
        let half = font.size * (0.65 + label.overhang());
        self.include(at(left, point.y - half), 0.0);
        self.include(at(left + width, point.y + half), 0.0);
        self.marks
            .push(Mark::Text(point + at(0.0, 0.34 * font.size), label, font));
    }

    /// Three dots that say there is more: downwards from `point` for a `direction` of 1, or upwards for -1.
    pub fn dots(&mut self, point: Point, direction: f64) {
        for distance in [8.0, 14.0, 20.0] {
            self.disc(point + at(0.0, direction * distance), 1.5, Ink::Grey, None);
        }
    }

    /// Text on a plate that hides the lines behind it.
    pub fn plate(&mut self, centre: Point, label: Label, font: Font) {
        let half = at(
            Self::plate_width(&label, font) / 2.0,
            (0.85 + label.overhang()) * font.size,
        );
        self.panel(
            [centre - half, centre + half],
            0.5 * font.size,
            Ink::Mist,
            None,
        );
        self.text(centre, label, font);
    }

    pub fn plate_width(label: &Label, font: Font) -> f64 {
        font.size * (label.width() + 0.8).max(1.7)
    }

    /// Paints another scene with its top left corner at `corner`.
    pub fn place(&mut self, other: Scene, corner: Point) {
        let shift = corner - other.bounds()[0];
        let other = other.transformed(1.0, shift);
        other
            .bounds
            .iter()
            .flatten()
            .for_each(|&corner| self.include(corner, 0.0));
        self.marks.extend(other.marks);
        self.targets.extend(other.targets);
    }

    pub fn transformed(mut self, scale: f64, shift: Point) -> Self {
        let moved = |points: &mut [Point]| points.iter_mut().for_each(|p| *p = *p * scale + shift);
        for mark in &mut self.marks {
            let (points, length, pen): (&mut [Point], _, _) = match mark {
                Mark::Line(points, pen) => (points, None, Some(pen)),
                Mark::Curve(curve, pen) => (&mut curve.0, None, Some(pen)),
                Mark::Disc {
                    centre,
                    radius,
                    outline,
                    ..
                } => (std::slice::from_mut(centre), Some(radius), outline.as_mut()),
                Mark::Panel {
                    corners,
                    radius,
                    outline,
                    ..
                } => (corners, Some(radius), outline.as_mut()),
                Mark::Tiles(tiles, _) => (tiles.as_flattened_mut(), None, None),
                Mark::Text(point, _, font) => {
                    (std::slice::from_mut(point), Some(&mut font.size), None)
                }
            };
            moved(points);
            for length in length.into_iter().chain(pen.map(|pen| &mut pen.width)) {
                *length *= scale;
            }
        }
        for (_, area) in &mut self.targets {
            *area = area.transformed(scale, shift);
        }
        self.bounds.iter_mut().for_each(|bounds| moved(bounds));
        self
    }

    /// The scene with room on each side, and the corner of that room at the origin.
    pub fn with_margin(self, margin: Point) -> Self {
        let mut sheet = Self::default();
        sheet.include(Point::default(), 0.0);
        sheet.include(self.size() + margin * 2.0, 0.0);
        sheet.place(self, margin);
        sheet
    }

    /// The scene on a sheet of paper of its own, with the sheet's corner at the origin. A bare one
    /// has a narrow margin and no outline.
    pub fn on_paper(self, detail: Detail, outline: Option<Pen>) -> Self {
        let (margin, radius, outline) = match detail {
            Detail::Full => (at(20.0, 18.0), 10.0, outline),
            Detail::Bare => (at(3.0, 3.0), 0.0, None),
        };
        let inset = at(0.5, 0.5);
        let size = self.size() + margin * 2.0;
        let size = at(size.x.ceil(), size.y.ceil());
        let mut sheet = Self::default();
        sheet.include(Point::default(), 0.0);
        sheet.include(size, 0.0);
        sheet.panel([inset, size - inset], radius, Ink::Paper, outline);
        sheet.place(self, margin);
        sheet
    }
}
