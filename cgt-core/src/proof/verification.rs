//! What the checker has found, in words and as JSON.

use itertools::Itertools;
use serde::Serialize;

use super::file::File;
use crate::checker::Checker;
use crate::checker::format::Claim;
use crate::checker::sum::Algebra;
use crate::limits::Clock;
use crate::registry::Sum;
use crate::{Error, ErrorKind, Limits, Outcome, Player, Result};

/// Whether a proof holds. It serialises as `cgt-cli verify --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[must_use = "a wrong proof is no error, so ask `is_valid`"]
pub struct Verification {
    valid: bool,
    #[serde(flatten)]
    claim: Claimed,
    failure: Option<String>,
    steps: u64,
    splitting: bool,
    symmetry: bool,
    position: Sum,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
enum Claimed {
    Outcome { outcome: Outcome },
    First { first: Player, wins: bool },
}

impl Verification {
    pub(super) fn of(file: &File, limits: Limits) -> Result<Self> {
        let mut checker = Checker {
            algebra: Algebra::new(&file.header, Clock::new(limits)),
            steps: file.steps(None),
            path: Vec::new(),
            proved: Vec::new(),
        };
        let failure = match checker.check(&file.header) {
            Ok(()) => None,
            Err(error) if error.kind() == ErrorKind::Domain => Some(failure(&checker, &error)),
            Err(error) => return Err(error),
        };
        let claim = match file.header.claims[..] {
            [left, right] => Claimed::Outcome {
                outcome: Outcome::new(left.wins, right.wins),
            },
            _ => {
                let Claim { first, wins } = file.header.claims[0];
                Claimed::First { first, wins }
            }
        };
        Ok(Self {
            valid: failure.is_none(),
            claim,
            failure,
            steps: checker.steps.1,
            splitting: file.header.splitting,
            symmetry: file.header.symmetry,
            position: file.position.clone(),
        })
    }

    /// Whether every step holds, so that the claim is true.
    pub fn is_valid(&self) -> bool {
        self.valid
    }

    /// The step that does not hold, and why, in words.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// The outcome that is proved: the proof is valid, and covers both players' moving first.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.claim {
            Claimed::Outcome { outcome } => self.valid.then_some(outcome),
            Claimed::First { .. } => None,
        }
    }

    /// The claim in words.
    pub fn claim(&self) -> String {
        match self.claim {
            Claimed::Outcome { outcome } => format!("{} (outcome {outcome})", outcome.describe()),
            Claimed::First { first, wins: true } => format!("{first} wins by moving first"),
            Claimed::First { first, .. } => {
                format!("{} wins if {first} moves first", first.opponent())
            }
        }
    }

    /// How many steps were read.
    pub fn steps(&self) -> u64 {
        self.steps
    }
}

fn failure(checker: &Checker<'_>, error: &Error) -> String {
    let (step, reason) = (checker.steps.1, error.message());
    let Some(sum) = checker.path.last() else {
        return reason.to_owned();
    };
    let parts = sum.parts.iter().map(|part| part.0.to_string());
    let values = sum
        .values
        .iter()
        .map(|&value| match &checker.algebra.forms[value].atom {
            Some((number, 0)) => number.to_string(),
            Some((number, star)) if number.is_zero() => format!("*{star}"),
            Some((number, star)) => format!("{number}*{star}"),
            None => "{...}".into(),
        });
    let terms = parts.chain(values).join(" + ");
    let terms = if terms.is_empty() { "none" } else { &terms };
    let place = match checker.path.len() - 1 {
        0 => "before the first move".into(),
        moves => format!("after move {moves}"),
    };
    format!("step {step}, {place}, fails: {reason} (terms there: {terms:.400})")
}
