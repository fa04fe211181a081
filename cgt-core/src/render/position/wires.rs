//! The edges between vertices that have their places: straight if possible, bowed when parallel or
//! in the way of a vertex, and as petals when they are loops.

use std::f64::consts::{FRAC_PI_2, TAU};

use crate::game::picture::Place;
use crate::render::layout::{Point, at};
use crate::render::scene::{Area, Curve, Ink, Label, Pen, Scene};
use crate::render::words::shortened;
use crate::sort;

const LABEL_SIZE: f64 = 10.0;
const BOW: f64 = 28.0;

pub(super) struct Wire<'a> {
    /// Its index among the edges of the picture.
    pub edge: usize,
    pub ends: [usize; 2],
    pub label: Option<&'a str>,
    pub pen: Pen,
    /// Whether it is a loop whose two ends stand apart on the ground.
    pub arches: bool,
}

/// Draws the wires and their labels, around vertices of this radius.
pub(super) fn draw(scene: &mut Scene, places: &[Point], radius: f64, wires: &[Wire]) {
    let sorted = |wire: &Wire| {
        [
            wire.ends[0].min(wire.ends[1]),
            wire.ends[0].max(wire.ends[1]),
        ]
    };
    let mut curves = Vec::new();
    for (index, wire) in wires.iter().enumerate() {
        let ends = sorted(wire);
        let alike =
            |wires: &[Wire]| wires.iter().filter(|other| sorted(other) == ends).count() as f64;
        let (rank, count) = (alike(&wires[..index]), alike(wires));
        let [from, to] = ends.map(|end| places[end]);
        let (curve, straight) = if ends[0] == ends[1] {
            let (start, gap) = widest_gap(ends[0], places, wires);
            (
                petal(
                    from,
                    start + gap * (rank + 1.0) / (count + 1.0),
                    gap / (count + 1.0),
                    radius,
                ),
                false,
            )
        } else if wire.arches {
            let up = at(0.0, -58.0);
            (Curve([from, from + up, to + up, to]), false)
        } else {
            // An edge that passes more vertices goes wider, outside those that pass fewer.
            let detour = match obstacles(ends, places, radius) {
                0 => 0.0,
                passed => 0.8 + 0.5 * count + 0.2 * passed as f64,
            };
            let spacing = BOW * (4.0 / count).min(1.0);
            let bow = spacing * (detour - rank + (count - 1.0) / 2.0);
            (bowed(from, to, bow), bow == 0.0)
        };
        if straight {
            scene.line([from, to], wire.pen);
        } else {
            scene.curve(curve, wire.pen);
        }
        scene.target(Place::Edge(wire.edge), Area::Along(curve));
        curves.push(curve);
    }

    let mut labels = Vec::new();
    for (index, wire) in wires.iter().enumerate() {
        let Some(text) = wire.label else {
            continue;
        };
        let label = Label::from(shortened(text, 12));
        let half = at(label.width(), 1.0) * (LABEL_SIZE / 2.0);
        // A straight edge is never in its own label's way, but the far side of a loop may be.
        let is_obstacle = |&(other, _): &(usize, _)| other != index || wire.ends[0] == wire.ends[1];
        let obstacles = curves
            .iter()
            .enumerate()
            .filter(is_obstacle)
            .flat_map(|(_, curve)| curve.samples());
        let taken: Vec<Point> = obstacles.chain(labels.iter().copied()).collect();
        let place = clearest_place(&curves[index], half, &taken).unwrap_or_else(|| {
            let middle = curves[index].point(0.5);
            scene.panel([middle - half, middle + half], 2.0, Ink::Paper, None);
            middle
        });
        labels.extend([-1.0, 0.0, 1.0].map(|side| place + at(side * half.x, 0.0)));
        scene.text(place, label, Ink::Grey.font(LABEL_SIZE));
    }
}

fn bowed(from: Point, to: Point, bow: f64) -> Curve {
    // A level edge that has to bow goes over, not under.
    let side = (to - from).unit().turned() * if to.x < from.x - 1e-6 { -bow } else { bow };
    Curve([
        from,
        from.towards(to, 0.25) + side,
        from.towards(to, 0.75) + side,
        to,
    ])
}

fn petal(vertex: Point, direction: f64, room: f64, radius: f64) -> Curve {
    let spread = (0.62 * room).min(0.7);
    let control = |angle: f64| vertex + Point::from_angle(angle) * ((36.0 + radius) / spread.cos());
    Curve([
        vertex,
        control(direction - spread),
        control(direction + spread),
        vertex,
    ])
}

/// How many other vertices the straight line between two would touch.
fn obstacles(ends: [usize; 2], places: &[Point], radius: f64) -> usize {
    let [from, to] = ends.map(|end| places[end]);
    let (along, length) = ((to - from).unit(), (to - from).length());
    places
        .iter()
        .enumerate()
        .filter(|(vertex, _)| !ends.contains(vertex))
        .filter(|&(_, &place)| {
            let offset = place - from;
            (0.0..length).contains(&offset.dot(along))
                && offset.dot(along.turned()).abs() < radius + 2.0
        })
        .count()
}

/// The start and size of the widest angle at a vertex that has no edge in it.
fn widest_gap(vertex: usize, places: &[Point], wires: &[Wire]) -> (f64, f64) {
    let far_ends = wires
        .iter()
        .filter(|wire| wire.ends.contains(&vertex))
        .flat_map(|wire| wire.ends);
    let mut angles: Vec<f64> = far_ends
        .filter(|&end| end != vertex)
        .map(|end| (places[end] - places[vertex]).angle())
        .collect();
    sort::by(&mut angles, f64::total_cmp);
    angles.push(angles.first().map_or(FRAC_PI_2, |first| first + TAU));
    let gaps = angles.windows(2).map(|pair| (pair[0], pair[1] - pair[0]));
    gaps.reduce(|best, gap| if gap.1 > best.1 + 1e-6 { gap } else { best })
        .unwrap_or((FRAC_PI_2, TAU))
}

/// The centre for a label of half size `half`, beside the curve and as clear as may be of `taken`.
/// If every place is on top of something, the label had better be on its own curve.
fn clearest_place(curve: &Curve, half: Point, taken: &[Point]) -> Option<Point> {
    let mut best = (1.5, None);
    for t in [0.5, 0.65, 0.35, 0.78] {
        let normal = (curve.point(t - 0.01) - curve.point(t + 0.01))
            .unit()
            .turned();
        let reach = 5.5 + half.x * normal.x.abs() + half.y * normal.y.abs();
        // On the right of an upright edge, or over a level one, when both sides are as good.
        let normal = if normal.x - 0.3 * normal.y < 0.0 {
            normal * -1.0
        } else {
            normal
        };
        for side in [reach, -reach] {
            let place = curve.point(t) + normal * side;
            let distance = |&point: &Point| {
                let offset = point - place;
                at(
                    (offset.x.abs() - half.x).max(0.0),
                    (offset.y.abs() - half.y).max(0.0),
                )
                .length()
            };
            let clearance = taken.iter().map(distance).fold(10.0, f64::min);
            if clearance > best.0 + 1e-6 {
                best = (clearance, Some(place));
            }
        }
    }
    best.1
}
