//! A period of a column: whether a theorem proves it, and the sentence that states it.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Table;
use super::sequence::{Offset, Repetition};
use crate::game::Periodicity;
use crate::notation::Notation;
use crate::research::column::Column;
use crate::research::pattern::Parameters;
use crate::{NumberUpStar, Result};

/// A game's theorem sees two periods of a longer run, or this many rows.
const ROWS_FOR_THEOREM: usize = 256;

/// A pattern in a column: from some `n` on, it repeats, perhaps with a constant step.
///
/// It prints as a sentence, which calls it a conjecture unless a theorem proves it. It serialises
/// with the keys `column`, `m`, `start`, `end`, `length`, `step` (null if there is none), `proved` and
/// `sentence`.
#[derive(Clone, Debug)]
pub struct Period {
    column: String,
    m: Option<i64>,
    start: i64,
    end: i64,
    length: u64,
    step: Offset,
    /// The entry of every row, if they are all true or all false.
    pub(crate) truth: Option<bool>,
    /// A theorem that applies, and the `n` up to which it needs the table.
    theorem: Option<(Periodicity, i128)>,
}

impl Table {
    /// The period that a repetition of rows is, if their `n` are evenly spaced.
    pub(super) fn period(
        &self,
        column: &Column,
        m: Option<i64>,
        repetition: Repetition,
    ) -> Option<Period> {
        let Repetition {
            start,
            end,
            length,
            step,
            truth,
        } = repetition;
        let numbers = (start..end).map(|row| self.n.at(row));
        let first = self.n.at(start);
        let stride = self.n.at(start + 1).checked_sub(first);
        let stride = stride.filter(|&stride| stride > 0)?;
        let mut pairs = numbers.clone().zip(numbers.clone().skip(1));
        if pairs.any(|(one, next)| one.checked_add(stride) != Some(next)) {
            return None;
        }

        // A theorem is about the positions, and says the same of n only if they go on as they began.
        // It is about normal play, too.
        let may_apply =
            column.is("g") && step.is_zero() && !self.game.is_value() && !self.is_misere;
        let theorem = (self.pattern.as_ref())
            .filter(|pattern| may_apply && pattern.is_affine_in_n())
            .and_then(|pattern| {
                numbers
                    .take(ROWS_FOR_THEOREM.max(2 * length))
                    .map(|n| self.parse(&pattern.fill(Parameters { m, n })?))
                    .collect::<Result<Vec<_>>>()
                    .ok()
            })
            .and_then(|run| self.game.prove_period(&run, length))
            .map(|theorem| {
                let rows = i128::from(theorem.length());
                (theorem, i128::from(first) + (rows - 1) * i128::from(stride))
            });
        Some(Period {
            column: column.label().to_owned(),
            m,
            start: first,
            end: self.n.at(end - 1),
            length: self.n.at(start + length).abs_diff(first),
            step,
            truth,
            theorem,
        })
    }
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
        text += &match self.truth {
            Some(true) => format!("{column} holds"),
            Some(false) => format!("{column} fails"),
            None if *length == 1 && step.is_zero() => format!("{column} is constant"),
            None => format!("{column} has period {length}"),
        };
        if let Some(step) = self.step_text(notation) {
            text += &format!(" with step {step}");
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

    fn step_text(&self, notation: Notation) -> Option<String> {
        let (step, mut parts) = (&self.step, Vec::new());
        if !step.number.is_zero() || step.ups != 0 {
            parts.push(match i64::try_from(step.ups) {
                Ok(ups) => notation.number_up_star(&NumberUpStar::new(step.number.clone(), ups, 0)),
                Err(_) => format!("{} and {} ups", notation.number(&step.number), step.ups),
            });
        }
        if step.nimber != 0 {
            parts.push(format!("{} in the nim-value", step.nimber));
        }
        (!parts.is_empty()).then(|| parts.join(" and "))
    }
}

impl Serialize for Period {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = serde_json::json!({
            "column": self.column,
            "m": self.m,
            "start": self.start,
            "end": self.end,
            "length": self.length,
            "step": self.step_text(Notation::Ascii),
            "proved": self.is_proved(),
            "sentence": self.to_string(),
        });
        keys.serialize(serializer)
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Notation::Ascii))
    }
}
