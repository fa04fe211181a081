//! Where the things of a picture are, so that they can be clicked.

use super::{Curve, Scene};
use crate::game::picture::Place;
use crate::render::layout::{Point, at};

#[derive(Clone, Copy, Debug)]
pub(in crate::render) enum Area {
    /// From the top left to the bottom right corner, and how far the corners are rounded.
    Panel([Point; 2], f64),
    Along(Curve),
}

impl Area {
    pub fn disc(centre: Point, radius: f64) -> Self {
        let half = at(radius, radius);
        Self::Panel([centre - half, centre + half], radius)
    }

    pub(super) fn transformed(self, scale: f64, shift: Point) -> Self {
        let moved = |point| point * scale + shift;
        match self {
            Self::Panel(corners, radius) => Self::Panel(corners.map(moved), radius * scale),
            Self::Along(Curve(points)) => Self::Along(Curve(points.map(moved))),
        }
    }
}

impl Scene {
    /// Notes where a place is. That paints nothing and takes no room. A later one lies on top.
    pub fn target(&mut self, place: Place, area: Area) {
        self.targets.push((place, area));
    }

    pub fn targets(&self) -> &[(Place, Area)] {
        &self.targets
    }
}
