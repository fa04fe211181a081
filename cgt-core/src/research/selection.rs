//! The best hits so far, for queries that keep only the top ones or one for each value.
//!
//! Hits are totally ordered, so a selection does not depend on the order of the offers, and the
//! selection from all hits is the selection from the selections of any division of them. Shards
//! rest on that, and so does moving a selection to disk and starting an empty one.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use either::Either;
use foldhash::HashMap;

use super::clock::Clock;
use super::hit::{Hit, StoredValue};
use super::query::Query;
use super::sorter::Sorter;
use crate::{Dyadic, Result};

/// Best first: the highest score, then the least weight, then the earliest draw.
pub(super) type Rank = (Reverse<Option<Dyadic>>, u64, u64);

fn rank(hit: &Hit) -> Rank {
    (Reverse(hit.score.clone()), hit.weight, hit.index)
}

/// About how much memory a selected hit takes.
fn footprint(hit: &Hit) -> u64 {
    (400 + hit.position.len() + hit.input().map_or(0, str::len) + hit.value.bytes()) as u64
}

pub(super) struct Selection {
    best: BTreeMap<Rank, Hit>,
    top: usize,
    /// The rank of each value's example in `best`, if values must be distinct.
    examples: Option<HashMap<StoredValue, Rank>>,
    bytes: u64,
    max_bytes: u64,
    /// Earlier selections, with the examples of each value together, best first.
    spilled: Sorter<(Arc<str>, Rank)>,
}

impl Selection {
    /// An empty selection, or `None` if the query keeps every hit. It takes about an eighth of the
    /// memory that is allowed.
    pub(super) fn new(query: &Query, clock: &Clock) -> Option<Self> {
        (query.distinct || query.top.is_some()).then(|| Self {
            best: BTreeMap::new(),
            top: query.top.unwrap_or(usize::MAX),
            examples: query.distinct.then(HashMap::default),
            bytes: 0,
            max_bytes: clock.max_memory() / 8,
            spilled: Sorter::new(|hit| (hit.value.key(), rank(hit))),
        })
    }

    /// Whether a hit of this rank would be among the top ones. This needs no text of its value.
    pub(super) fn reaches(&self, rank: &Rank) -> bool {
        self.best.len() < self.top
            || self
                .best
                .last_key_value()
                .is_some_and(|(worst, _)| rank < worst)
    }

    /// Whether such a hit would be the best example of its value, where that matters.
    pub(super) fn improves(&self, value: &StoredValue, rank: &Rank) -> bool {
        let example = self
            .examples
            .as_ref()
            .and_then(|examples| examples.get(value));
        example.is_none_or(|example| rank < example)
    }

    /// The indices of all the hits that may yet be chosen, unless some are on disk.
    pub(super) fn indices(&self) -> Option<impl ExactSizeIterator<Item = u64>> {
        (self.spilled.is_empty()).then(|| self.best.keys().map(|&(_, _, index)| index))
    }

    /// Takes the hit unless it is known to be needless, and says whether it was taken.
    pub(super) fn offer(&mut self, hit: &Hit) -> Result<bool> {
        let rank = rank(hit);
        if !self.reaches(&rank) || !self.improves(&hit.value, &rank) {
            return Ok(false);
        }
        if let Some(examples) = &mut self.examples
            && let Some(earlier) = examples.insert(hit.value.clone(), rank.clone())
            && let Some(worse) = self.best.remove(&earlier)
        {
            self.bytes -= footprint(&worse);
        }
        self.bytes += footprint(hit);
        self.best.insert(rank, hit.clone());
        if self.best.len() > self.top
            && let Some((_, worst)) = self.best.pop_last()
        {
            self.bytes -= footprint(&worst);
            self.examples
                .as_mut()
                .map(|examples| examples.remove(&worst.value));
        }
        if self.bytes > self.max_bytes {
            self.spill()?;
        }
        Ok(true)
    }

    fn spill(&mut self) -> Result<()> {
        self.examples.as_mut().map(mem::take);
        self.bytes = 0;
        self.spilled
            .add(mem::take(&mut self.best).into_values().collect())
    }

    /// The hits, best first.
    pub(super) fn into_hits(
        mut self,
        clock: &Clock,
    ) -> Result<impl Iterator<Item = Result<Hit>> + use<>> {
        if self.spilled.is_empty() {
            return Ok(Either::Left(self.best.into_values().map(Ok)));
        }
        self.spill()?;
        let (mut ranked, mut batch, mut previous) = (Sorter::new(rank), Vec::new(), None);
        for hit in self.spilled.into_sorted() {
            let hit = clock.check().and(hit)?;
            if self.examples.is_some()
                && previous.replace(hit.value.clone()).as_ref() == Some(&hit.value)
            {
                continue;
            }
            self.bytes += footprint(&hit);
            batch.push(hit);
            if self.bytes > self.max_bytes {
                self.bytes = 0;
                ranked.add(mem::take(&mut batch))?;
            }
        }
        ranked.add(batch)?;
        Ok(Either::Right(ranked.into_sorted().take(self.top)))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Limits;

    #[test]
    fn a_selection_is_the_same_in_any_amount_of_memory() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let hit = |index| {
            let number = random.random_range(0..300_i64);
            let value = StoredValue::Ascii(number.to_string().into());
            // With measures, hits of one value may have different scores.
            let score = number / 3 + random.random_range(0..3);
            let (score, weight) = (Some(score.into()), random.random_range(0..5));
            Hit {
                position: String::new(),
                value,
                score,
                weight,
                index,
                input: None,
            }
        };
        let hits: Vec<_> = (0..1500).map(hit).collect();
        let (all, clock) = (Query::new("", ""), Clock::start(&Limits::new()));
        let top = all.clone().maximize("", 40);
        for query in [all.distinct(), top.clone(), top.distinct()] {
            let mut expected = hits.clone();
            expected.sort_by_key(rank);
            let mut seen = foldhash::HashSet::default();
            expected.retain(|hit| seen.insert(hit.value.clone()) || !query.distinct);
            expected.truncate(query.top.unwrap_or(usize::MAX));
            for max_bytes in [1000, 20_000, u64::MAX] {
                let mut selection = Selection {
                    max_bytes,
                    ..Selection::new(&query, &clock).unwrap()
                };
                for hit in &hits {
                    selection.offer(hit).unwrap();
                }
                let selected: Result<Vec<_>> = selection.into_hits(&clock).unwrap().collect();
                assert_eq!(selected.unwrap(), expected);
            }
        }
    }
}
