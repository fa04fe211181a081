//! A period of a column, and the sentence that states it.

use std::fmt;

use serde::{Serialize, Serializer};

use super::sequence::Offset;
use crate::NumberUpStar;
use crate::game::Periodicity;
use crate::notation::Notation;

/// A pattern in a column: from some `n` on, it repeats, perhaps with a constant step.
///
/// It prints as a sentence, which calls it a conjecture unless a theorem proves it. It serialises
/// with the keys `column`, `m`, `start`, `end`, `length`, `step` (null if there is none), `proved` and
/// `sentence`.
#[derive(Clone, Debug)]
pub struct Period {
    pub(super) column: String,
    pub(super) m: Option<i64>,
    pub(super) start: i64,
    pub(super) end: i64,
    pub(super) length: u64,
    pub(super) step: Offset,
    /// The entry of every row, if they are all true or all false.
    pub(crate) truth: Option<bool>,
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
