//! Graphs that stand on the ground.

use super::wires::{self, Wire};
use crate::game::Edge;
use crate::game::picture::{Omitted, Place};
use crate::render::layout::{GroundedLayout, Point, at};
use crate::render::scene::{Area, Detail, Ink, Pen, Scene};

const MAX_EDGES: usize = 150;
const MAX_LEVEL: usize = 24;
const MAX_ACROSS: f64 = 36.0;
/// The least distance between two joints, across and upwards.
const STEP: Point = at(54.0, 50.0);

pub(super) fn draw<'a>(
    edges: &'a [Edge],
    omitted: Omitted,
    detail: Detail,
) -> (Scene, Option<String>) {
    let layout = GroundedLayout::new(edges, MAX_EDGES, MAX_LEVEL, |layout| {
        layout.joints.iter().all(|joint| joint.x <= MAX_ACROSS)
    });
    let joints = &layout.joints;
    // A level with a wide fan of edges is made taller, lest they lie nearly flat.
    let mut rises = [STEP.y; MAX_LEVEL + 1];
    for &([u, v], _) in &layout.edges {
        let (u, v) = (joints[u], joints[v]);
        let rise = &mut rises[u.level.min(v.level)];
        *rise = rise.max(0.45 * STEP.x * (u.x - v.x).abs());
    }
    let height = |level: usize| rises[..level].iter().sum::<f64>();
    let places: Vec<Point> = joints
        .iter()
        .map(|joint| at(joint.x * STEP.x, -height(joint.level)))
        .collect();

    let mut scene = Scene::default();
    let wire = |&(ends, edge): &([usize; 2], &'a Edge)| {
        let on_ground = ends.iter().all(|&end| joints[end].level == 0);
        Wire {
            edge: edges.element_offset(edge).expect("it is one of these"),
            ends,
            label: edge.label.as_deref().filter(|_| detail == Detail::Full),
            pen: Pen::of(edge.owner, 4.2),
            arches: on_ground,
        }
    };
    wires::draw(
        &mut scene,
        &places,
        4.0,
        &layout.edges.iter().map(wire).collect::<Vec<_>>(),
    );

    let [low, high] = scene.bounds();
    let (left, right) = (low.x - 18.0, high.x + 18.0);
    scene.panel([at(left, 0.0), at(right, 9.0)], 0.0, Ink::Mist, None);
    scene.line([at(left, 0.0), at(right, 0.0)], Ink::Black.pen(2.0));
    let ground = [at(left, -6.0), at(right, 16.0)];
    scene.target(Place::Joint(0), Area::Panel(ground, 4.0));
    for (joint, &place) in joints.iter().zip(&places) {
        if joint.level > 0 {
            scene.target(Place::Joint(joint.vertex), Area::disc(place, 11.0));
        }
        scene.disc(place, 4.0, Ink::Black, Some(Ink::Paper.pen(1.2)));
        if joint.cut {
            scene.dots(place, -1.0);
        }
    }
    (scene, layout.note(omitted))
}
