//! Lists of heaps.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::text::{read_number, thousands_note, words};
use crate::{Error, Result};

/// Heaps of counters, in the order in which they were written.
///
/// An empty heap keeps its place, so that a move does not renumber the heaps after it.
///
/// ```
/// use cgt_core::game::Heaps;
///
/// let heaps = Heaps::parse("3 4, 5")?;
/// assert_eq!(heaps.sizes(), [3, 4, 5]);
/// assert_eq!(heaps.replace(1, &[1, 2]).to_string(), "3,1,2,5");
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heaps(SmallVec<[u64; 2]>);

impl Heaps {
    /// Heaps of these sizes. No heaps at all become one empty heap, which is written `0`.
    pub fn new(sizes: impl IntoIterator<Item = u64>) -> Self {
        let sizes: SmallVec<_> = sizes.into_iter().collect();
        Self(if sizes.is_empty() {
            smallvec![0]
        } else {
            sizes
        })
    }

    /// Reads sizes that are separated by commas, semicolons, spaces or line ends.
    ///
    /// # Errors
    ///
    /// There must be a heap, and each is a whole number below 2^64.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_from(text, 0)
    }

    /// Like [`parse`](Self::parse) on `text[start..]`, with errors that point into all of `text`.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse).
    pub fn parse_from(text: &str, start: usize) -> Result<Self> {
        let mut sizes = SmallVec::new();
        for span in words(text, start..text.len()) {
            sizes.push(read_number(text, span, "heap", "write heaps like `3,4,5`")?);
        }
        if sizes.is_empty() {
            return Err(Error::input("expected the size of a heap")
                .at(text.len()..text.len())
                .with_hint("write heaps like `3,4,5`, or `0` for none"));
        }
        Ok(Self(sizes))
    }

    /// For [`Game::reading_note`](crate::Game::reading_note): a note if some heaps in `text` look
    /// like one number with its thousands set apart, as `1,500` does.
    pub fn reading_note(text: &str) -> Option<String> {
        thousands_note(text, "heap")
    }

    /// The size of each heap.
    pub fn sizes(&self) -> &[u64] {
        &self.0
    }

    /// These heaps with `sizes` in place of the one at `index`.
    ///
    /// # Panics
    ///
    /// If there is no heap at `index`.
    #[must_use]
    pub fn replace(&self, index: usize, sizes: &[u64]) -> Self {
        let (before, after) = (&self.0[..index], &self.0[index + 1..]);
        Self::new(before.iter().chain(sizes).chain(after).copied())
    }

    /// Each heap that is not empty, on its own: the parts of a position.
    pub fn parts(&self) -> impl Iterator<Item = Self> {
        self.filled().map(|size| Self::new([size]))
    }

    /// The heaps that are not empty, smallest first: the normal form of a position.
    #[must_use]
    pub fn sorted(&self) -> Self {
        let mut sorted = Self::new(self.filled());
        sorted.0.sort_unstable();
        sorted
    }

    /// The size of the largest heap.
    #[doc(hidden)]
    pub fn largest(&self) -> u64 {
        self.0.iter().copied().max().unwrap_or(0)
    }

    fn filled(&self) -> impl Iterator<Item = u64> {
        self.0.iter().copied().filter(|&size| size > 0)
    }
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, size) in self.0.iter().enumerate() {
            write!(f, "{}{size}", if index == 0 { "" } else { "," })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_separator_gives_the_same_heaps() {
        for text in [
            "3,4,5",
            "3 4 5",
            " 3, 4,\t5,",
            "3\r\n4\r\n\r\n5\r\n",
            "3;4;5",
            "3\u{a0}4 5",
        ] {
            assert_eq!(Heaps::parse(text).unwrap().sizes(), [3, 4, 5], "{text:?}");
        }
    }

    #[test]
    fn errors_point_at_the_heap() {
        for (text, place, message) in [
            ("1,-3", "-3", "negative"),
            ("2.5 1", "2.5", "whole number"),
            ("7 é", "é", "whole number"),
            ("1,000", "000", "thousands"),
            (
                "18446744073709551616",
                "18446744073709551616",
                "18446744073709551615",
            ),
            (" ,", "", "expected"),
        ] {
            let error = Heaps::parse(text).unwrap_err();
            assert_eq!(&text[error.span().unwrap()], place);
            assert!(error.message().contains(message), "{text}: {error}");
        }
    }
}
