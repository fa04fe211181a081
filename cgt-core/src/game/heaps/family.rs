//! All the lists of heaps of one size, for searches.

use super::Heaps;
use crate::game::{Family, read_size};
use crate::{Error, Result};

impl Heaps {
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

/// For a size like `RULES:3x20`, the positions that `position` makes of the rules and the heaps.
///
/// `read_rules` also says where the text after the colon begins.
pub fn family<R: Clone + Send + Sync + 'static, G: 'static>(
    size: &str,
    hint: &str,
    read_rules: fn(&str) -> Result<(R, usize)>,
    position: fn(R, Heaps) -> G,
) -> Result<Family<G>> {
    let with_hint = |error: Error| error.in_text(size).with_hint(hint);
    let (rules, start) = read_rules(size).map_err(with_hint)?;
    let heaps = Heaps::family(&size[start..]).map_err(with_hint)?;
    Ok(heaps.map(move |heaps| position(rules.clone(), heaps)))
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
