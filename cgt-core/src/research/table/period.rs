//! Finding a period, or a period with a constant step, at the end of a column.

use std::fmt;

use foldhash::HashMap;

use crate::expression::Answer;
use crate::game::Periodicity;
use crate::notation::Notation;
use crate::research::hit::StoredValue;
use crate::{Dyadic, NumberUpStar, Result, Value};

/// The fewest rows that must agree with the row one period before them.
const MIN_REPEATS: usize = 4;

/// The part of an entry that may grow by a constant step: a number, ups, and a nim-value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Offset {
    number: Dyadic,
    ups: i128,
    nimber: i128,
}

impl Offset {
    fn minus(&self, other: &Self) -> Self {
        Self {
            number: &self.number - &other.number,
            ups: self.ups - other.ups,
            nimber: self.nimber - other.nimber,
        }
    }

    pub(super) fn is_zero(&self) -> bool {
        *self == Self::default()
    }
}

/// An entry of a column, apart from any store: an offset, and a shape that must repeat exactly.
#[derive(Clone, Debug)]
pub(super) struct Term {
    offset: Offset,
    shape: Vec<StoredValue>,
}

impl Term {
    pub(super) fn new(answer: &Answer<'_>) -> Result<Self> {
        let shape = match answer {
            Answer::Value(value) => return Self::of_value(*value),
            Answer::Count(count) => {
                let number = num_bigint::BigInt::from(count.clone()).into();
                return Ok(Self {
                    offset: Offset {
                        number,
                        ..Offset::default()
                    },
                    shape: Vec::new(),
                });
            }
            Answer::List(values) => values
                .iter()
                .copied()
                .map(StoredValue::new)
                .collect::<Result<_>>()?,
            other => vec![StoredValue::Ascii(other.to_text(Notation::Ascii)?.into())],
        };
        Ok(Self {
            offset: Offset::default(),
            shape,
        })
    }

    fn of_value(value: Value<'_>) -> Result<Self> {
        if let Some(atom) = value.as_number_up_star() {
            let (ups, nimber) = (atom.ups().into(), atom.nimber().into());
            let offset = Offset {
                number: atom.number().clone(),
                ups,
                nimber,
            };
            return Ok(Self {
                offset,
                shape: Vec::new(),
            });
        }
        // Two values differ by a number exactly when they are equal after this translation.
        let number = value.left_stop()?;
        let shape = StoredValue::new(value.try_sub(value.store().number(number.clone()))?)?;
        Ok(Self {
            offset: Offset {
                number,
                ..Offset::default()
            },
            shape: vec![shape],
        })
    }
}

/// From `start` to the end, each term is the one `length` before it plus `step`.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Repetition {
    pub(super) start: usize,
    pub(super) length: usize,
    pub(super) step: Offset,
}

/// The repetition that predicts the most terms, among those that go round twice and cover a quarter
/// of the terms.
pub(super) fn repetition(terms: &[Term]) -> Option<Repetition> {
    // Terms have a period with a constant step exactly when their differences have that period.
    let mut symbols = HashMap::default();
    let backwards = terms.windows(2).rev().map(|pair| {
        let fresh = symbols.len();
        let difference = (
            pair[1].offset.minus(&pair[0].offset),
            &pair[0].shape,
            &pair[1].shape,
        );
        *symbols.entry(difference).or_insert(fresh)
    });
    let matches = prefix_matches(&backwards.collect::<Vec<_>>());
    let (length, repeats) = (1..matches.len())
        .map(|length| (length, matches[length] + 1))
        .filter(|&(length, repeats)| {
            repeats >= MIN_REPEATS.max(length) && 4 * (repeats + length) >= terms.len()
        })
        .min_by_key(|&(_, repeats)| std::cmp::Reverse(repeats))?;
    let start = terms.len() - repeats - length;
    Some(Repetition {
        start,
        length,
        step: terms[start + length].offset.minus(&terms[start].offset),
    })
}

/// The Z algorithm: for each shift from 1 up, how far the shifted symbols match the first ones.
fn prefix_matches(symbols: &[usize]) -> Vec<usize> {
    let mut matches = vec![0; symbols.len()];
    let (mut start, mut end) = (0, 0);
    for shift in 1..symbols.len() {
        let known = if shift < end {
            matches[shift - start].min(end - shift)
        } else {
            0
        };
        let more = symbols[shift + known..].iter().zip(&symbols[known..]);
        matches[shift] = known + more.take_while(|(a, b)| a == b).count();
        if shift + matches[shift] > end {
            (start, end) = (shift, shift + matches[shift]);
        }
    }
    matches
}

/// A pattern in a column: from some `n` on, it repeats, perhaps with a constant step.
///
/// It prints as a sentence, which calls it a conjecture unless a theorem proves it.
#[derive(Clone, Debug)]
pub struct Period {
    pub(super) column: String,
    pub(super) m: Option<i64>,
    pub(super) start: i64,
    pub(super) end: i64,
    pub(super) length: u64,
    pub(super) step: Offset,
    /// A theorem that applies, and the `n` up to which it needs the table.
    pub(super) theorem: Option<(Periodicity, i128)>,
}

impl Period {
    /// The label of the column.
    pub fn column(&self) -> &str {
        &self.column
    }

    /// The second parameter of the rows, if the table has one.
    pub fn m(&self) -> Option<i64> {
        self.m
    }

    /// The first `n` of the pattern.
    pub fn start(&self) -> i64 {
        self.start
    }

    /// How much `n` grows in one period.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Whether a theorem makes the pattern go on for ever.
    pub fn is_proved(&self) -> bool {
        self.theorem
            .as_ref()
            .is_some_and(|&(_, needed)| needed <= self.end.into())
    }

    /// The sentence, with any step in this notation.
    pub fn describe(&self, notation: Notation) -> String {
        let Self {
            column,
            start,
            end,
            length,
            step,
            ..
        } = self;
        let mut text = String::from(if self.is_proved() {
            "Proved: "
        } else {
            "Conjecture: "
        });
        if let Some(m) = self.m {
            text += &format!("for m = {m}, ");
        }
        text += &if *length == 1 && step.is_zero() {
            format!("{column} is constant")
        } else {
            format!("{column} has period {length}")
        };
        let mut steps = Vec::new();
        if !step.number.is_zero() || step.ups != 0 {
            steps.push(match i64::try_from(step.ups) {
                Ok(ups) => notation.number_up_star(&NumberUpStar::new(step.number.clone(), ups, 0)),
                Err(_) => format!("{} and {} ups", notation.number(&step.number), step.ups),
            });
        }
        if step.nimber != 0 {
            steps.push(format!("{} in the nim-value", step.nimber));
        }
        if !steps.is_empty() {
            text += &format!(" with step {}", steps.join(" and "));
        }
        text += &format!(" from n = {start}");
        text + &match &self.theorem {
            None => format!(" (seen up to n = {end})."),
            Some((theorem, _)) if self.is_proved() => format!(", by {}.", theorem.theorem()),
            Some((theorem, needed)) => format!(
                " (seen up to n = {end}; {} applies if it holds up to n = {needed}).",
                theorem.theorem()
            ),
        }
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Notation::Ascii))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Store;

    fn find(values: &str) -> Option<(usize, usize, bool)> {
        let store = Store::new();
        let term = |text| Term::of_value(store.parse(text).unwrap()).unwrap();
        let found = repetition(&values.split(' ').map(term).collect::<Vec<_>>())?;
        Some((found.start, found.length, !found.step.is_zero()))
    }

    #[test]
    fn periods_and_steps_are_found_in_values_of_every_kind() {
        assert_eq!(find("7 * 0 * 0 * 0"), Some((1, 2, false)));
        assert_eq!(find("^ ^ ^2 ^2 ^3 ^3"), Some((0, 2, true)));
        assert_eq!(find("0 * *2 *3 *4"), Some((0, 1, true)));
        assert_eq!(find("+-1 0 {2|0} 1 {3|1} 2"), Some((0, 2, true)));
    }

    #[test]
    fn thin_or_broken_evidence_is_no_period() {
        for values in [
            "1",
            "1 1 1 1",
            "1 2 1 2 1 2 1 3",
            "+-1 +-2 +-3 +-4 +-5",
            "0 1 0 2 0 3 0 4",
        ] {
            assert_eq!(find(values), None, "{values}");
        }
    }

    #[test]
    fn the_z_algorithm_agrees_with_counting() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for length in 0..200 {
            let symbols: Vec<usize> = (0..length)
                .map(|_| random.random_bool(0.2).into())
                .collect();
            for (shift, &found) in prefix_matches(&symbols).iter().enumerate().skip(1) {
                let same = |&at: &usize| symbols[at] == symbols[at + shift];
                assert_eq!(found, (0..length - shift).take_while(same).count());
            }
        }
    }
}
