//! A proof that play ends, where a simple one exists.
//!
//! A *potential* is a sum over the cells of a board: of a weight for each symbol, or of that weight
//! times the cell's column or row. If no move raises a potential, the moves that lower it are made
//! only finitely often. The other moves then need a potential of their own, and so on.

use crate::pattern::{AXES, Pattern};
use crate::rule::{ANY, Step};

/// Each symbol has a weight below this.
const WEIGHTS: i64 = 4;

/// Whether potentials show that no line of play with these moves goes on for ever.
pub(crate) fn is_proved(mut patterns: Vec<Pattern>) -> bool {
    loop {
        let before = patterns.len();
        for code in 0..WEIGHTS.pow(4) {
            let weights = [0, 1, 2, 3].map(|symbol| code / WEIGHTS.pow(symbol) % WEIGHTS);
            for slope in [(0, 0), (0, 1), (1, 0)] {
                let rise = |pattern: &Pattern| greatest_rise(pattern, weights, slope);
                if patterns
                    .iter()
                    .all(|pattern| rise(pattern).is_some_and(|rise| rise <= 0))
                {
                    patterns.retain(|pattern| rise(pattern) == Some(0));
                }
            }
        }
        if patterns.is_empty() || patterns.len() == before {
            return patterns.is_empty();
        }
    }
}

/// The most that a move of the pattern adds to a potential, if that has a bound. The weight of a cell
/// counts once if `slope` is zero, and otherwise once for each step in that direction.
fn greatest_rise(pattern: &Pattern, weights: [i64; 4], slope: Step) -> Option<i64> {
    let axis = AXES[pattern.axis];
    let steepness = i64::from(axis.0 * slope.0 + axis.1 * slope.1);
    let rise = |repeats| {
        let (mut total, mut moment) = (0, 0);
        for (place, change) in (0..).zip(pattern.changes(repeats)) {
            let rise = match (change.from, change.to) {
                (_, ANY) => 0,
                // At worst it replaces a symbol of weight 0.
                (ANY, to) if slope == (0, 0) => weights[usize::from(to)],
                (ANY, _) => return None,
                (from, to) => weights[usize::from(to)] - weights[usize::from(from)],
            };
            (total, moment) = (total + rise, moment + rise * place * steepness);
        }
        match slope {
            (0, 0) => Some(total),
            // Only if the total weight stays is the rise the same wherever the move is made.
            _ => (total == 0).then_some(moment),
        }
    };
    // Each repeat adds as much as the first.
    let (shortest, next) = (rise(0)?, rise(1)?);
    (next <= shortest).then_some(shortest)
}
