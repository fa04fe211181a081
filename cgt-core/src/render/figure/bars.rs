//! A count for each value, as bars.

use super::{Figure, SHORT_LABEL};
use crate::render::layout::at;
use crate::render::scene::{Align, Ink, Label, Scene};
use crate::{Result, Value};

const MAX_BARS: usize = 80;
const LONGEST: f64 = 420.0;
const ROW: f64 = 24.0;

pub(crate) fn draw(counts: &[(Value<'_>, u64)]) -> Result<Figure> {
    let shown = &counts[..counts.len().min(MAX_BARS)];
    let most = shown.iter().map(|&(_, count)| count).fold(1, u64::max);
    let mut scene = Scene::default();
    for (row, &(value, count)) in shown.iter().enumerate() {
        let (y, length) = (ROW * row as f64, LONGEST * count as f64 / most as f64);
        scene.text(
            at(-10.0, y),
            Label::value(value, SHORT_LABEL)?,
            Ink::Black.font(14.0).align(Align::End),
        );
        scene.panel(
            [at(0.0, y - 8.0), at(length, y + 8.0)],
            0.0,
            Ink::Blue,
            None,
        );
        scene.text(
            at(length + 7.0, y),
            count.to_string(),
            Ink::Grey.font(12.0).align(Align::Start),
        );
    }
    let heading = "Forms for each value";
    let note = (shown.len() < counts.len()).then(|| {
        format!(
            "Only the first {MAX_BARS} of {} values are drawn.",
            counts.len()
        )
    });
    Ok(Figure::new(heading, [scene], note))
}
