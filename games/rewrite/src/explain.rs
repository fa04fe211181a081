//! What was worked out from the rules, in words.

use crate::rule::{ANY, SYMBOLS};
use crate::ruleset::Ruleset;
use crate::symmetry::Symmetry;

/// In the order of `Flip::ALL`.
const FLIPS: [&str; 8] = [
    "nothing",
    "flipping top to bottom",
    "a half turn",
    "flipping left to right",
    "transposing",
    "a quarter turn anticlockwise",
    "reflecting in the other diagonal",
    "a quarter turn clockwise",
];

pub(crate) fn lines(rules: &Ruleset) -> Vec<String> {
    let mut lines = Vec::new();
    let walls = (0..ANY).filter(|&symbol| rules.is_wall(symbol));
    let walls = Vec::from_iter(walls.map(|symbol| format!("`{}`", SYMBOLS[usize::from(symbol)])));
    if !walls.is_empty() {
        lines.push(format!(
            "No rule reads {}, so such a cell is a wall.",
            walls.join(" or ")
        ));
    }
    if rules.is_impartial {
        lines.push("Both players have the same moves, so the game is impartial.".into());
    } else if rules.is_all_small {
        lines.push("Both players' rules fit the same cells, so the game is all-small.".into());
    }
    for (keeps, effect) in [(true, "keep"), (false, "negate")] {
        let symmetries = rules.symmetries[1..].iter();
        let symmetries = Vec::from_iter(symmetries.filter(|symmetry| symmetry.keeps == keeps));
        let names = [false, true].map(|exchanges| names(&symmetries, exchanges));
        let names = Vec::from_iter(names.into_iter().flatten());
        if !names.is_empty() {
            lines.push(format!("These {effect} the value: {}.", names.join("; ")));
        }
    }
    lines.push(match rules.must_end() {
        true => "Play ends on every board.".into(),
        false => "Play is not proved to end on every board, so each position is tested.".into(),
    });
    lines
}

/// The names of those symmetries that exchange the colours, or of those that do not.
fn names(symmetries: &[&Symmetry], exchanges_colours: bool) -> Option<String> {
    let chosen = symmetries
        .iter()
        .filter(|own| own.exchanges_colours == exchanges_colours);
    let flips = Vec::from_iter(chosen.map(|symmetry| symmetry.flip.index()));
    let names = match flips.len() {
        0 => return None,
        7.. => "every reflection and turn".into(),
        _ => Vec::from_iter(flips.iter().map(|&flip| FLIPS[flip])).join(", "),
    };
    Some(match (exchanges_colours, flips[0]) {
        (false, _) => names,
        // The symmetries are a group, so the others are this one after those that keep the value.
        (true, 0) => "exchanging `x` and `o`".into(),
        (true, _) => format!(
            "exchanging `x` and `o` together with {}",
            names.replace(", ", ", or ")
        ),
    })
}
