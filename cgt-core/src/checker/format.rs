//! The claims and the steps of a proof.

use serde::Deserialize;

use crate::{Dyadic, Error, Player, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    /// The reader of the file has checked these two.
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u32,
    pub(super) position: Terms,
    pub(crate) claims: Vec<Claim>,
    /// Whether the proof relies on the games' `split`, and on their `normalize`.
    pub(crate) splitting: bool,
    pub(crate) symmetry: bool,
}

#[derive(Deserialize)]
pub(super) struct Terms {
    pub(super) parts: Vec<Term>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Term {
    Position { game: String, position: String },
    Value { position: Nodes },
}

/// The last node is the value. The options of a form are indices of earlier nodes.
#[derive(Deserialize)]
pub(super) struct Nodes {
    pub(super) nodes: Vec<Node>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub(super) enum Node {
    Form {
        left: Vec<usize>,
        right: Vec<usize>,
    },
    NumberUpStar {
        number: Dyadic,
        ups: String,
        nimber: String,
    },
}

/// That the player `first`, moving first, `wins` or does not.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Claim {
    pub(crate) first: Player,
    pub(crate) wins: bool,
}

impl Claim {
    pub(crate) fn winner(self) -> Player {
        [self.first.opponent(), self.first][usize::from(self.wins)]
    }
}

pub(crate) enum Step {
    /// The theorem with this number decides the sum.
    Theorem(usize),
    /// The sum is that of the branch that was finished `back` before the latest.
    Known { back: usize },
    /// One line follows for each move of the loser.
    Branch { lines: usize },
    /// One line follows, for the winner's move with this number.
    Move(usize),
    /// Some terms give way to others that are no better for the winner, and the line goes on.
    Lemma(Lemma),
}

pub(crate) enum Lemma {
    /// A part equals its canonical form.
    Evaluate(usize),
    /// Two values equal their sum.
    Add(usize, usize),
    /// Two parts are each other's negatives.
    Cancel(usize, usize),
    /// A part is at least the pieces that the game finds from a witness.
    Bound(usize, Vec<u32>),
}

/// The bytes that are still to be read, and the number of steps that have been.
pub(crate) struct Steps<'f>(pub(crate) std::slice::Iter<'f, u8>, pub(crate) u64);

impl Steps<'_> {
    pub(super) fn is_done(&self) -> bool {
        self.0.len() == 0
    }

    pub(crate) fn next(&mut self) -> Result<Step> {
        self.1 += 1;
        let code: usize = self.number()?;
        Ok(match (code % 8, code / 8) {
            (0, number) => Step::Theorem(number),
            (1, back) => Step::Known { back },
            (2, lines) => Step::Branch { lines },
            (3, number) => Step::Move(number),
            (4, part) => Step::Lemma(Lemma::Evaluate(part)),
            (5, value) => Step::Lemma(Lemma::Add(value, self.number()?)),
            (6, part) => Step::Lemma(Lemma::Cancel(part, self.number()?)),
            (_, part) => {
                let witness = (0..self.number()?).map(|_: u32| self.number());
                Step::Lemma(Lemma::Bound(part, witness.collect::<Result<_>>()?))
            }
        })
    }

    /// An unsigned LEB128 number: seven bits a byte, the lowest first.
    fn number<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let (mut number, unread) = (0, || Error::domain("it is missing, or cannot be read"));
        for (shift, byte) in (0..56).step_by(7).zip(&mut self.0) {
            number |= u64::from(byte & 0x7f) << shift;
            if byte & 0x80 == 0 {
                return T::try_from(number).map_err(|_| unread());
            }
        }
        Err(unread())
    }
}
