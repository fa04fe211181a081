//! Lists of heaps, which heap games share.

use std::fmt;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::text::excerpt;
use super::{Family, read_size};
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
    pub fn parse_from(text: &str, mut start: usize) -> Result<Self> {
        let mut sizes = SmallVec::new();
        for piece in text[start..].split_inclusive(is_separator) {
            let word = piece.trim_end_matches(is_separator);
            if !word.is_empty() {
                sizes.push(read_heap(text, start..start + word.len())?);
            }
            start += piece.len();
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
        let number = [',', ' ', '\u{a0}', '\u{202f}', '\u{2009}']
            .into_iter()
            .find_map(|sign| number_in_thousands(text.trim_start_matches('\u{feff}'), sign))?;
        let heaps = Vec::from_iter(number.split(is_separator));
        Some(format!(
            "`{}` is read as {} heaps; for one heap write `{}`, and for several without this note `{}`",
            excerpt(number),
            heaps.len(),
            excerpt(&heaps.concat()),
            excerpt(&heaps.join(", ")),
        ))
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

    fn filled(&self) -> impl Iterator<Item = u64> {
        self.0.iter().copied().filter(|&size| size > 0)
    }

    /// For the size `3x20`, all ways to have three heaps of at most 20 counters, in no particular
    /// order. The size `20` is one heap.
    ///
    /// # Errors
    ///
    /// As for [`read_size`].
    pub fn family(size: &str) -> Result<Family<Self>> {
        let (count, largest) = read_size(size)?;
        let Some(multisets) = Multisets::new(count, largest) else {
            // Too many to number, so they can only be sampled, and repeats do no harm.
            let choices = vec![largest as u64 + 1; count];
            let family = Family::new(choices, |sizes| Self::new(sizes.iter().copied()).sorted());
            return Ok(family.weighted_by(|sizes| sizes.iter().sum()));
        };
        let weights = multisets.clone();
        let family = Family::new(vec![multisets.len()], move |index| {
            Self::new(multisets.get(index[0])).sorted()
        });
        Ok(family.weighted_by(move |index| weights.get(index[0]).sum()))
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

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// The first number whose thousands `sign` seems to set apart, unless it plainly parts heaps.
fn number_in_thousands(text: &str, sign: char) -> Option<&str> {
    let items = text
        .split(|character| character != sign && is_separator(character))
        .map(|item| item.trim_matches(sign))
        .filter(|item| !item.is_empty());
    let mut grouped = items.clone().filter(|item| item.contains(sign));
    let first = grouped.clone().next()?;
    let is_in_thousands = |item: &str| {
        let mut groups = item.split(sign);
        groups
            .next()
            .is_some_and(|head| head.len() <= 3 && !head.starts_with('0'))
            && groups.all(|group| group.len() == 3)
    };
    // Where nothing else parts heaps, `1 500` and `100,200,300` are ordinary lists.
    let is_list = items.count() == 1 && (sign == ' ' || sign == ',' && first.find(',') == Some(3));
    (grouped.all(is_in_thousands) && !is_list).then_some(first)
}

fn read_heap(text: &str, span: Range<usize>) -> Result<u64> {
    let word = &text[span.clone()];
    let error = if word.starts_with(['-', '−']) {
        Error::input("a heap cannot be negative")
    } else if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        Error::input("a heap is a whole number").with_hint("write heaps like `3,4,5`")
    } else if word.len() == 3 && word.starts_with('0') && span.start > 0 {
        // `1,000` would otherwise be a heap of one and an empty heap.
        Error::input("commas and spaces separate heaps, not thousands")
            .with_hint("write each heap as plain digits, like `1000`")
    } else if let Ok(size) = word.parse() {
        return Ok(size);
    } else {
        Error::input(format!("the largest heap is {}", u64::MAX))
    };
    Err(error.at(span))
}

/// Numbers the multisets of heap sizes, by the combinatorial number system.
#[derive(Clone)]
struct Multisets {
    /// Entry `[k][n]` counts the multisets of `k + 1` sizes that are all below `n`.
    below: Vec<Vec<u64>>,
}

impl Multisets {
    /// `None` if there are more than a `u64` can count.
    fn new(count: usize, largest: usize) -> Option<Self> {
        let mut below = vec![(0..=largest as u64 + 1).collect::<Vec<_>>()];
        for fewer in 0..count - 1 {
            let mut total = 0u64;
            let sums = below[fewer].iter().map(|&more| {
                total = total.checked_add(more)?;
                Some(total)
            });
            below.push(sums.collect::<Option<_>>()?);
        }
        Some(Self { below })
    }

    fn len(&self) -> u64 {
        let all = self.below.last().and_then(|counts| counts.last());
        all.copied().unwrap_or(0)
    }

    /// The sizes of the multiset with this index, largest first.
    fn get(&self, mut index: u64) -> impl Iterator<Item = u64> {
        self.below.iter().rev().map(move |below| {
            let size = below.partition_point(|&count| count <= index) - 1;
            index -= below[size];
            size as u64
        })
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

    #[test]
    fn a_family_has_each_multiset_once() {
        let found: Vec<_> = Heaps::family("3x4").unwrap().positions().collect();
        let mut expected = Vec::new();
        for c in 0..=4 {
            for b in 0..=c {
                expected.extend((0..=b).map(|a| Heaps::new([a, b, c]).sorted()));
            }
        }
        assert_eq!(found, expected);
        assert_eq!(Heaps::family("9").unwrap().fillings(), Some(10));
        assert_eq!(Heaps::family("100x100").unwrap().fillings(), None);
    }
}
