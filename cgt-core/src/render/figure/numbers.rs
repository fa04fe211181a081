//! Numbers by their birthdays, as a tree over the number line.

use num_traits::ToPrimitive;

use super::Figure;
use crate::Dyadic;
use crate::render::layout::{Point, at};
use crate::render::scene::{Align, Ink, Label, Scene};

const LAST_DAY: u32 = 5;
const LEVEL: f64 = 56.0;

pub(crate) fn draw(numbers: &[Dyadic]) -> Figure {
    let day = |number: &Dyadic| number.birthday().to_u32().unwrap_or(u32::MAX);
    let shown: Vec<&Dyadic> = numbers
        .iter()
        .filter(|number| day(number) <= LAST_DAY)
        .collect();
    let last = shown.iter().map(|number| day(number)).max().unwrap_or(0);
    // The closest numbers of day n are 2^(2 - n) apart.
    let unit = f64::from(6 << last).max(84.0);
    let place = |number: &Dyadic| at(unit * number.to_f64(), LEVEL * f64::from(day(number)));
    let (reach, line) = (
        unit * f64::from(last) + 24.0,
        LEVEL * (f64::from(last) + 0.9),
    );

    let mut scene = Scene::default();
    let font = Ink::Grey.font(12.0);
    for day in 0..=last {
        scene.text(
            at(-reach - 8.0, LEVEL * f64::from(day)),
            format!("day {day}"),
            font.align(Align::End),
        );
    }
    for &number in &shown {
        scene.line(
            [place(number), at(place(number).x, line)],
            Ink::Silver.pen(0.8).dashed(),
        );
    }
    scene.line([at(-reach, line), at(reach, line)], Ink::Black.pen(1.4));
    for &number in &shown {
        // A number's parent is the younger of its options.
        let step = Dyadic::new(1, number.exponent());
        let parent = [number - &step, number + &step]
            .into_iter()
            .find(|option| day(option) + 1 == day(number));
        if let Some(parent) = parent.filter(|parent| shown.contains(&parent)) {
            scene.line([place(&parent), place(number)], Ink::Grey.pen(1.4));
        }
    }
    for &number in &shown {
        let foot = at(place(number).x, line);
        scene.disc(foot, 2.4, Ink::Black, None);
        if number.is_integer() {
            scene.text(foot + at(0.0, 15.0), Label::number(number), font);
            scene.plate(place(number), Label::number(number), Ink::Black.font(14.0));
        } else {
            fraction(&mut scene, place(number), number);
        }
    }
    let note = (shown.len() < numbers.len())
        .then(|| format!("Only the numbers born by day {LAST_DAY} are drawn."));
    Figure::new("Numbers by birthday", [scene], note)
}

/// A fraction with its numerator over its denominator, which is narrow.
fn fraction(scene: &mut Scene, centre: Point, number: &Dyadic) {
    let (half, font) = (at(11.0, 16.0), Ink::Black.font(10.5));
    scene.panel([centre - half, centre + half], 6.0, Ink::Mist, None);
    scene.text(
        centre - at(0.0, 7.5),
        Label::number(&Dyadic::new(number.numerator(), 0)),
        font,
    );
    scene.line(
        [centre - at(7.0, 0.0), centre + at(7.0, 0.0)],
        Ink::Black.pen(0.8),
    );
    scene.text(
        centre + at(0.0, 7.5),
        (1 << number.exponent()).to_string(),
        font,
    );
}
