//! A position as SVG, with the outline of each thing in it.

use serde::Serialize;

use super::figure;
use super::format::svg;
use super::layout::at;
use super::scene::{Area, Curve, Detail};
use crate::Result;
use crate::game::Picture;
use crate::game::picture::Place;
use crate::registry::Position;

/// Room for the outlines that reach beyond the marks.
const MARGIN: f64 = 10.0;

/// An area of an image, in the units of its `viewBox`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
pub(crate) enum Outline {
    /// The top left and the bottom right corner of a rectangle, which is rounded by `radius`.
    Panel { points: [[f64; 2]; 2], radius: f64 },
    /// The control points of a cubic Bézier curve.
    Curve { points: [[f64; 2]; 4] },
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Clickable {
    pub svg: String,
    pub size: [f64; 2],
    /// What had to be left out.
    pub note: Option<String>,
    /// A later one lies on top.
    #[serde(skip)]
    pub outlines: Vec<(Place, Outline)>,
}

impl Clickable {
    pub fn new(position: &Position, picture: &Picture) -> Result<Self> {
        let (scene, note) = figure::sum::diagram(position, picture, Detail::Full)?;
        let sheet = scene
            .with_margin(at(MARGIN, MARGIN))
            .on_paper(Detail::Bare, None);
        let outline = |area| match area {
            Area::Panel(corners, radius) => Outline::Panel {
                points: corners.map(svg::pair),
                radius,
            },
            Area::Along(Curve(points)) => Outline::Curve {
                points: points.map(svg::pair),
            },
        };
        let outlines = sheet.targets().iter();
        let title = position.game().name().into();
        Ok(Self {
            svg: svg::write_sheet(&sheet, &title, 1.0),
            size: svg::pair(sheet.size()),
            note,
            outlines: outlines.map(|&(place, it)| (place, outline(it))).collect(),
        })
    }
}
