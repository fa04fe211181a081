//! Thermographs, drawn as in Winning Ways: temperature goes up, and value grows to the left.

use num_traits::ToPrimitive;

use super::{Figure, LONG_LABEL, headline, remark};
use crate::render::layout::{Point, Wish, at, line_up};
use crate::render::position::{Key, legend};
use crate::render::scene::{Align, Ink, Label, Pen, Scene};
use crate::{BigInt, Dyadic, Error, Player, Result, Value, sort};

pub(crate) const HEADING: &str = "Thermograph";
/// The height of the foot of the mast.
const HEIGHT: f64 = 230.0;
const MAST: f64 = 60.0;
const TICK_SIZE: f64 = 13.0;
const MAX_CORNERS: usize = 40;
const MAX_DIGITS: usize = 64;

pub(crate) fn draw(value: Value<'_>) -> Result<Figure> {
    let thermograph = value.thermograph()?;
    let (mean, temperature) = (thermograph.mean(), thermograph.temperature());
    let walls = Player::BOTH.map(|player| thermograph.wall(player));
    let (mut heights, mut values): (Vec<_>, Vec<_>) = walls.iter().flatten().cloned().unzip();
    for ticks in [&mut heights, &mut values] {
        sort::by(ticks, |a, b| b.cmp(a));
        ticks.dedup();
        if ticks.len() > MAX_CORNERS || ticks.iter().any(|tick| tick.to_string().len() > MAX_DIGITS)
        {
            return Err(Error::too_large(
                "the thermograph has too many corners or digits to label exactly",
            ));
        }
    }
    // Both axes have one scale, so that a slanting wall is at 45 degrees.
    let scaled = |length: &Dyadic| HEIGHT * ratio(length, &heights[0]);
    let place = |(t, x): &(Dyadic, Dyadic)| at(scaled(&(mean - x)), -scaled(t));
    let foot = at(0.0, -scaled(&heights[0]));
    let top = foot - at(0.0, if foot.y < 0.0 { MAST } else { 2.0 * MAST });
    let across: Vec<f64> = values.iter().map(|x| scaled(&(mean - x))).collect();
    let (left, right) = (across[0] - 50.0, across[across.len() - 1] + 50.0);

    let mut scene = Scene::default();
    for corner in walls
        .iter()
        .flatten()
        .map(place)
        .filter(|corner| corner.y < 0.0)
    {
        scene.line(
            [at(left, corner.y), corner, at(corner.x, 0.0)],
            Ink::Silver.pen(1.0).dashed(),
        );
    }
    let (axis, font) = (Ink::Grey.pen(1.2), Ink::Black.font(TICK_SIZE));
    scene.line([at(left, top.y), at(left, 0.0), at(right, 0.0)], axis);
    scene.text(
        at(left, top.y - 11.0),
        Label::formula("t", "t"),
        Ink::Grey.font(TICK_SIZE),
    );

    // Labels that would collide move apart, and their ticks bend to follow them.
    let labels: Vec<Label> = values.iter().map(Label::number).collect();
    let wish = |(&place, label): (&f64, &Label)| Wish {
        place,
        weight: 1.0,
        width: TICK_SIZE * label.width() + 8.0,
    };
    for ((x, moved), label) in across
        .iter()
        .zip(line_up(across.iter().zip(&labels).map(wish)))
        .zip(labels)
    {
        scene.line([at(*x, 0.0), at(*x, 4.0), at(moved, 11.0)], axis);
        scene.text(at(moved, 22.0), label, font);
    }
    let wishes = heights.iter().map(|t| Wish {
        place: -scaled(t),
        weight: 1.0,
        width: 1.3 * TICK_SIZE,
    });
    for (t, moved) in heights.iter().zip(line_up(wishes)) {
        scene.line(
            [
                at(left, -scaled(t)),
                at(left - 4.0, -scaled(t)),
                at(left - 11.0, moved),
            ],
            axis,
        );
        scene.text(
            at(left - 15.0, moved),
            Label::number(t),
            font.align(Align::End),
        );
    }

    for (player, wall) in Player::BOTH
        .into_iter()
        .zip(&walls)
        .filter(|(_, wall)| wall.len() > 1)
    {
        scene.line(wall.iter().map(place), Pen::of(Some(player), 3.2));
    }
    mast(&mut scene, foot, top);
    for corner in walls.iter().flatten() {
        scene.disc(place(corner), 3.5, Ink::Black, None);
    }

    let title = headline(Label::value(value, LONG_LABEL)?, 17.0);
    let summary =
        Label::from("mean ") + Label::number(mean) + ", temperature " + Label::number(temperature);
    let keys = Player::BOTH
        .map(|player| Key::Line(Some(player)))
        .into_iter()
        .filter(|_| foot.y < 0.0);
    let scenes = [
        title,
        scene,
        Scene::of_text(summary, Ink::Black.font(14.0)),
        remark("Values grow to the left."),
        legend(keys),
    ];
    Ok(Figure::new(HEADING, scenes, None))
}

fn mast(scene: &mut Scene, foot: Point, top: Point) {
    let pen = Ink::Black.pen(2.6);
    scene.line([foot, top], pen);
    scene.line([top + at(-5.0, 9.0), top, top + at(5.0, 9.0)], pen);
}

/// `part / whole`, or 0 if `whole` is. Either may be far outside the range of a float.
fn ratio(part: &Dyadic, whole: &Dyadic) -> f64 {
    const BITS: u32 = 24;
    let scaled = |x: &Dyadic, y: &Dyadic| -> BigInt { x.numerator() << y.exponent() };
    let quotient = (scaled(part, whole) << BITS).checked_div(&scaled(whole, part));
    quotient
        .and_then(|quotient| quotient.to_f64())
        .unwrap_or(0.0)
        / f64::from(1 << BITS)
}
