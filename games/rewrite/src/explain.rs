//! What was worked out from the rules, in words.

use crate::rule::{ANY, SYMBOLS};
use crate::ruleset::Ruleset;

/// In the order of `Flip::ALL`, after the identity.
const FLIPS: [&str; 7] = [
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
        let symmetries = rules.symmetries[1..]
            .iter()
            .filter(|own| own.keeps == keeps);
        let flips = |exchanges_colours| {
            let chosen = symmetries
                .clone()
                .filter(|own| own.exchanges_colours == exchanges_colours);
            Vec::from_iter(chosen.map(|own| own.flip.index()))
        };
        let mut names = names_of(&flips(false));
        match &flips(true)[..] {
            // The symmetries are a group, so the others are this one after those that keep the value.
            [0, ..] => names.push("exchanging `x` and `o`".into()),
            flips => names.extend(
                names_of(flips)
                    .iter()
                    .map(|name| format!("{name} with `x` and `o` exchanged")),
            ),
        }
        if !names.is_empty() {
            lines.push(format!("These {effect} the value: {}.", names.join("; ")));
        }
    }
    lines.push(match rules.must_end() {
        true => "Play ends on every board.".into(),
        false => {
            "Play is not proved to end on every board, so the game is solved as a loopy one.".into()
        }
    });
    lines
}

fn names_of(flips: &[usize]) -> Vec<String> {
    match flips.len() == FLIPS.len() {
        true => vec!["every reflection and turn".into()],
        false => flips.iter().map(|&flip| FLIPS[flip - 1].into()).collect(),
    }
}
