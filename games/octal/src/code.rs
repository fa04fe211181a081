//! Octal codes: the rules of a take-and-break game, one digit for each number of counters taken.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use cgt_core::{Error, Result};

/// Digit k says what taking k counters from a heap may leave of it: bit 0 allows nothing, bit 1 one
/// heap, and bit 2 two heaps. Digit 0 stands before the point, and there are no trailing zeros.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code(Arc<[u8]>);

const HINT: &str = "a position is a code and its heaps, like `0.77:40` or `0.07:5,9`";

impl Code {
    /// Reads the code at the start of `text`, and says where the text after its colon begins.
    pub(crate) fn parse_prefix(text: &str) -> Result<(Self, usize)> {
        let end = text.find(':').unwrap_or(text.len());
        let code = text[..end].trim();
        let start = end - text[..end].trim_start().len();
        let fail = |message: &str, span| Err(Error::input(message).at(span).with_hint(HINT));
        let (whole, fraction) = code.split_once('.').unwrap_or((code, ""));
        let mut digits = match whole {
            _ if code.is_empty() => return fail("expected an octal code", start..start),
            "" | "0" => vec![0],
            "4" => vec![4],
            _ => {
                return fail(
                    "an octal code begins with `0.` or `4.`",
                    start..start + whole.len(),
                );
            }
        };
        for (offset, character) in fraction.char_indices() {
            let at = start + whole.len() + 1 + offset;
            let Some(digit) = character.to_digit(8) else {
                let message = match character {
                    ' ' | ',' | '\n' => "expected a colon between the code and the heaps",
                    _ => "the digits of an octal code are 0 to 7",
                };
                return fail(message, at..at + character.len_utf8());
            };
            digits.push(digit as u8);
        }
        if end == text.len() {
            return fail("expected a colon and the heaps after the code", end..end);
        }
        while digits.len() > 1 && digits.pop_if(|&mut digit| digit == 0).is_some() {}
        Ok((Self(digits.into()), end + 1))
    }

    /// The most counters that a move may take.
    pub(crate) fn longest_take(&self) -> usize {
        self.0.len() - 1
    }

    /// The ways to move in a heap of `size`, by the number of counters that they take.
    pub(crate) fn takes(&self, size: u64) -> impl Iterator<Item = Takes> {
        (0..=size).zip(self.0.iter()).map(move |(count, &digit)| {
            let rest = size - count;
            Takes {
                count,
                rest,
                whole: digit & if rest == 0 { 1 } else { 2 } != 0,
                splits: if digit & 4 == 0 { 0 } else { rest / 2 },
            }
        })
    }

    /// The periodicity theorem of Guy and Smith: if the nimbers of the heaps from `start` on repeat
    /// with this period for all heaps below the size returned, then they do so for ever.
    ///
    /// Beyond that size, the larger heap that a move leaves is always in the periodic range.
    pub(crate) fn heaps_to_prove(&self, start: u64, period: u64) -> Option<u64> {
        let reach = start.max(1).checked_add(period)?.checked_mul(2)?;
        reach.checked_add(self.longest_take() as u64)
    }
}

/// The moves that take `count` counters from a heap, leaving `rest`.
#[derive(Clone, Copy)]
pub(crate) struct Takes {
    pub(crate) count: u64,
    pub(crate) rest: u64,
    whole: bool,
    /// The rest may be split into two heaps, of which the smaller has from 1 to this many.
    pub(crate) splits: u64,
}

impl Takes {
    /// Whether the rest may be left as it is.
    pub(crate) fn allows_whole(self) -> bool {
        self.whole
    }

    /// The sizes that the smaller heap may have, where 0 stands for no split.
    pub(crate) fn smaller(self) -> RangeInclusive<u64> {
        u64::from(!self.whole)..=self.splits
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.0[0])?;
        match &self.0[1..] {
            [] => f.write_str("0"),
            digits => digits.iter().try_for_each(|digit| write!(f, "{digit}")),
        }
    }
}
