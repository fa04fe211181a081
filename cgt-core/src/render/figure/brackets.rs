//! Up-brackets as intervals.

use super::{Figure, SHORT_LABEL, remark};
use crate::Result;
use crate::analysis::Bracket;
use crate::census::BracketCensus;
use crate::render::layout::at;
use crate::render::scene::{Align, Ink, Label, Scene};

const MAX_MEMBERS: usize = 60;
const MAX_PAIRS: usize = 150;
const ROW: f64 = 21.0;

struct Row {
    label: Label,
    bracket: Bracket,
    /// For a sum, the sum of its parts' brackets.
    estimate: Option<Bracket>,
}

pub(crate) fn draw(census: &BracketCensus<'_>) -> Result<Figure> {
    let (members, pairs) = (census.members(), census.pairs());
    let label = |member: usize| Label::value(members[member].0, SHORT_LABEL);
    let mut singles = Vec::new();
    for (member, &(_, bracket)) in members.iter().enumerate().take(MAX_MEMBERS) {
        singles.push(Row {
            label: label(member)?,
            bracket,
            estimate: None,
        });
    }
    let mut sums = Vec::new();
    for pair in pairs.iter().take(MAX_PAIRS) {
        let [a, b] = pair.members();
        let label = label(a)? + Label::formula(" + ", "{}+{}") + label(b)?;
        sums.push(Row {
            label,
            bracket: pair.bracket(),
            estimate: Some(pair.estimate()),
        });
    }

    let (halves, range) = (sums.chunks(sums.len().div_ceil(2).max(1)), range(&sums));
    let mut columns = Scene::default();
    for half in halves {
        let left = columns.size().x;
        columns.place(
            chart(half, range, 220.0),
            at(if left > 0.0 { left + 24.0 } else { 0.0 }, 0.0),
        );
    }
    let scenes = [
        remark("Each value lies between these multiples of up."),
        chart(&singles, self::range(&singles), 360.0),
        remark("Each sum's own bracket is solid. The outline is the sum of its parts' brackets."),
        columns,
    ];
    let notes = [
        (MAX_MEMBERS, members.len(), "values"),
        (MAX_PAIRS, pairs.len(), "pairs"),
    ];
    let notes = notes.into_iter().filter(|(limit, all, _)| all > limit);
    Ok(Figure::new(
        "Brackets",
        scenes,
        notes
            .map(|(limit, all, what)| format!("Only the first {limit} of {all} {what} are drawn.")),
    ))
}

fn ends(bracket: Bracket) -> [f64; 2] {
    [bracket.lower() as f64, bracket.upper() as f64]
}

/// An interval that holds 0, 1 and every bracket.
fn range(rows: &[Row]) -> [f64; 2] {
    let brackets = rows
        .iter()
        .flat_map(|row| row.estimate.into_iter().chain([row.bracket]));
    brackets
        .map(ends)
        .fold([0.0, 1.0], |[low, high], [a, b]| [low.min(a), high.max(b)])
}

fn chart(rows: &[Row], [low, high]: [f64; 2], width: f64) -> Scene {
    let x = |ups: f64| width * (ups - low) / (high - low);
    let font = Ink::Grey.font(11.0);
    let mut scene = Scene::default();

    let room = 8.0 + font.size * Label::from(format!("-{}", high.max(-low))).width();
    let steps = (0..19).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
    let step = steps
        .into_iter()
        .find(|step| x(low + step) >= room)
        .unwrap_or(high - low);
    for multiple in (low / step).ceil() as i32..=(high / step).floor() as i32 {
        let ups = f64::from(multiple) * step;
        let pen = if multiple == 0 {
            Ink::Grey.pen(1.0)
        } else {
            Ink::Silver.pen(0.6)
        };
        scene.line(
            [
                at(x(ups), -12.0),
                at(x(ups), ROW * (rows.len() as f64 - 0.5)),
            ],
            pen,
        );
        scene.text(at(x(ups), -22.0), ups.to_string(), font);
    }

    for (index, row) in rows.iter().enumerate() {
        let y = ROW * index as f64;
        let corners = |bracket, half: f64| {
            let [lower, upper] = ends(bracket);
            [at(x(lower) - half, y - half), at(x(upper) + half, y + half)]
        };
        if let Some(estimate) = row.estimate {
            scene.panel(
                corners(estimate, 6.5),
                6.0,
                Ink::Mist,
                Some(Ink::Grey.pen(0.8)),
            );
        }
        scene.panel(corners(row.bracket, 4.0), 3.9, Ink::Blue, None);
        scene.text(
            at(-14.0, y),
            row.label.clone(),
            Ink::Black.font(13.0).align(Align::End),
        );
        let text = row.bracket.to_string();
        scene.text(
            at(width + 14.0, y),
            Label::formula(&text, &text),
            font.align(Align::Start),
        );
    }
    scene
}
