//! Positions side by side, with their values.

use super::{Figure, LONG_LABEL, SHORT_LABEL, headline, remark};
use crate::game::Picture;
use crate::loopy::LoopyValue;
use crate::registry::{Position, Sum};
use crate::render::position::{self, Key};
use crate::render::scene::{Detail, Ink, Label, Scene};
use crate::{Result, Solver, Store};

pub(super) const MAX_PARTS: usize = 24;
const HEADING: &str = "Position";

/// One picture, and nothing else.
pub(crate) fn picture(picture: &Picture, detail: Detail) -> Figure {
    let (scene, note) = position::draw(picture, detail);
    let legend = position::legend(Key::needed(std::slice::from_ref(picture)));
    Figure::new(
        HEADING,
        [scene].into_iter().chain(detail.adds([legend])),
        note,
    )
}

/// The parts of a sum. With a solver, each has its value, and their total and its outcome follow.
pub(crate) fn draw(sum: &Sum, solver: Option<&Solver<'_>>, detail: Detail) -> Result<Figure> {
    let solver = solver.filter(|_| detail == Detail::Full);
    let values = solver
        .map(|solver| sum.loopy_part_values(solver))
        .transpose()?
        .unwrap_or_default();
    let all = sum.parts().len();
    let parts = &sum.parts()[..all.min(MAX_PARTS)];
    let pictures: Vec<Picture> = parts.iter().map(Position::picture).collect();
    let mut notes = Vec::from_iter(
        (parts.len() < all)
            .then(|| format!("Only the first {MAX_PARTS} of {all} parts are drawn.")),
    );

    let mut terms = Vec::new();
    for (index, (part, picture)) in parts.iter().zip(&pictures).enumerate() {
        let [mut shown, mut name, mut worth] = <[Scene; 3]>::default();
        // The picture of a bare value would only repeat its label.
        if !part.game().is_value() || solver.is_none() {
            let note;
            (shown, note) = diagram(part, picture, detail)?;
            notes.extend(note);
        }
        if detail == Detail::Full {
            name = remark(match all {
                1 => part.game().name().to_owned(),
                _ => format!("{}. {}", index + 1, part.game().name()),
            });
        }
        if let Some(solver) = solver {
            let limit = if all > 1 { SHORT_LABEL } else { LONG_LABEL };
            let label = Label::loopy(&values[index], solver.store(), limit)?;
            worth = headline(if index > 0 { label.after_plus() } else { label }, 20.0);
        }
        // The sign is level with the values, or else with the pictures.
        let mut sign = <[Scene; 3]>::default();
        sign[if solver.is_some() { 2 } else { 0 }] = plus();
        let stacks = (index > 0).then_some(sign).into_iter();
        terms.push(stacks.chain([[shown, name, worth]]).collect());
    }

    let mut scenes = vec![Scene::formula(terms, 14.0)];
    if let Some(solver) = solver {
        let total = LoopyValue::sum(&values, solver.store())?;
        scenes.push(verdict(&total, all > 1, solver.store())?);
        notes.extend(total.note().map(|note| format!("Here {note}.")));
    }
    scenes.extend(detail.adds([position::legend(Key::needed(&pictures))]));
    Ok(Figure::new(HEADING, scenes, notes))
}

/// A part as its `picture`, with a note if that is cut down. A value is set as a formula.
pub(crate) fn diagram(
    part: &Position,
    picture: &Picture,
    detail: Detail,
) -> Result<(Scene, Option<String>)> {
    match part.with_given_value(|value, store| Label::loopy(value, store, LONG_LABEL)) {
        Some(label) => Ok((headline(label?, 20.0), None)),
        None => Ok(position::draw(picture, detail)),
    }
}

pub(super) fn plus() -> Scene {
    Scene::of_text(Label::formula("+", "+"), Ink::Black.font(20.0))
}

fn verdict(total: &LoopyValue, with_value: bool, store: &Store) -> Result<Scene> {
    let mut scenes = Vec::new();
    if with_value {
        let label = Label::formula("= ", "{}={}") + Label::loopy(total, store, LONG_LABEL)?;
        scenes.push(headline(label, 22.0));
    }
    scenes.push(Scene::of_text(
        total.outcome(store)?.describe(),
        Ink::Black.font(14.0),
    ));
    Ok(Scene::column(scenes, 4.0))
}
