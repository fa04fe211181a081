//! The steps of a proof as bytes. `docs/proof-format.md` defines them.

use crate::winner::cuts::Theorem;
use crate::winner::values::{ValueIndex, Values};

/// A change that the search has made to a sum while it simplified it.
#[derive(Clone, Copy)]
pub(in crate::winner) enum Change {
    /// The part with this index has given way to its value, which comes next.
    Evaluated(usize),
    Cancelled(usize, usize),
    Pushed(ValueIndex),
    /// Two values have given way to their sum, unless that is zero.
    Added([ValueIndex; 2], Option<ValueIndex>),
}

#[derive(Default)]
pub(super) struct Steps(pub(super) smallvec::SmallVec<[u8; 16]>);

impl Steps {
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn step(&mut self, kind: u64, first: usize, second: Option<usize>) {
        self.number(8 * first as u64 + kind);
        second.inspect(|&second| self.number(second as u64));
    }

    pub(super) fn theorem(&mut self, theorem: Theorem) {
        self.step(0, theorem as usize, None);
    }

    pub(super) fn known(&mut self, back: usize) {
        self.step(1, back, None);
    }

    pub(super) fn branch(&mut self, lines: usize) {
        self.step(2, lines, None);
    }

    pub(super) fn play(&mut self, number: usize) {
        self.step(3, number, None);
    }

    pub(super) fn bound(&mut self, part: usize, witness: &[u32]) {
        self.step(7, part, Some(witness.len()));
        witness
            .iter()
            .for_each(|&number| self.number(number.into()));
    }

    /// Writes the lemmas for `changes`, and makes them in `values` as a checker will.
    pub(super) fn lemmas(&mut self, changes: impl Iterator<Item = Change>, values: &mut Values) {
        for change in changes {
            match change {
                Change::Evaluated(part) => self.step(4, part, None),
                Change::Cancelled(earlier, later) => self.step(6, later, Some(earlier)),
                Change::Pushed(value) => values.push(value),
                Change::Added([one, other], sum) => {
                    const THERE: &str = "the search adds two terms of the sum";
                    let later = values
                        .iter()
                        .rposition(|&value| value == one || value == other);
                    let later = later.expect(THERE);
                    let rest = if values.remove(later) == one {
                        other
                    } else {
                        one
                    };
                    let earlier = values.iter().position(|&value| value == rest).expect(THERE);
                    values.remove(earlier);
                    values.extend(sum);
                    self.step(5, later, Some(earlier));
                }
            }
        }
    }
}
