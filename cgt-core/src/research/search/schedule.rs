//! The order in which a search meets positions, and their division into shards.
//!
//! A search makes numbered *draws*: all the fillings of a family in order, or in a shuffled order
//! until a sample is complete. Of every N consecutive draws each of N shards takes one, in one
//! *step*. Result files count in draws and steps, so nothing here may change within a format
//! version. That is why the shuffle does not come from a library.

use std::ops::Range;
use std::sync::Arc;

use super::source::{Cursor, Source};
use crate::game::Family;
use crate::registry::Position;
use crate::research::clock::Clock;
use crate::research::query::{Query, Shard};
use crate::{Error, Result};

/// The most steps that a thread takes at once.
const BLOCK: u64 = 2048;

pub(super) struct Schedule<G> {
    family: Arc<Family<G>>,
    fillings: Option<u64>,
    seed: Option<u64>,
    draws: u64,
    shard: Shard,
}

/// The filling of the latest draw. It only moves forwards.
struct Odometer {
    draw: u64,
    filling: Vec<u64>,
}

impl<G: 'static> Schedule<G> {
    pub(super) fn new(
        family: &Arc<Family<G>>,
        query: &Query,
        shard: Shard,
        clock: &Clock,
    ) -> Result<Self> {
        let fillings = family.fillings();
        let draws = fillings.unwrap_or(u64::MAX);
        let mut schedule = Self {
            family: family.clone(),
            fillings,
            seed: query.seed,
            draws,
            shard,
        };
        match query.sample {
            Some(count) => schedule.draws = schedule.draws_for(count, clock)?,
            None if fillings.is_some() => {}
            None => {
                let size = query.size.as_deref().unwrap_or_default();
                let message = format!("size {size} has 2^64 positions or more");
                return Err(Error::too_large(message).with_hint("look at some with --sample N"));
            }
        }
        Ok(schedule)
    }

    /// The number of draws after which `count` fillings have been kept, or all of them.
    fn draws_for(&self, count: u64, clock: &Clock) -> Result<u64> {
        let mut odometer = self.odometer();
        let (mut draws, mut kept) = (0, 0);
        while kept < count && draws < self.draws {
            clock.check()?;
            self.draw(draws, &mut odometer);
            kept += u64::from(self.family.keeps(&odometer.filling));
            draws += 1;
        }
        Ok(draws)
    }

    pub(super) fn steps(&self) -> u64 {
        self.draws.div_ceil(self.shard.count().into())
    }

    /// About how many positions the steps hold, or `None` if a quick count finds too few to tell.
    pub(super) fn estimate_positions(&self) -> Option<f64> {
        // A short search is over before anyone asks how long it will take.
        const PROBES: u64 = 4096;
        let steps = Some(self.steps()).filter(|&steps| steps > 16 * PROBES)?;
        let is_kept = |&probe: &u64| {
            self.take(below(mix(!probe), steps), &mut self.odometer())
                .is_some()
        };
        let kept = (0..PROBES).filter(is_kept).count();
        (kept >= 100).then(|| steps as f64 * kept as f64 / PROBES as f64)
    }

    fn odometer(&self) -> Odometer {
        Odometer {
            draw: 0,
            filling: vec![0; self.family.choices().len()],
        }
    }

    /// Makes this shard's draw of a step, and gives its number if the filling is kept.
    fn take(&self, step: u64, odometer: &mut Odometer) -> Option<u64> {
        let draw = draw_of(step, self.shard).filter(|&draw| draw < self.draws)?;
        self.draw(draw, odometer);
        self.family.keeps(&odometer.filling).then_some(draw)
    }

    fn draw(&self, draw: u64, odometer: &mut Odometer) {
        let filling = &mut odometer.filling;
        match (self.seed, self.fillings) {
            (None, _) => self.family.advance(filling, draw - odometer.draw),
            (Some(seed), Some(fillings)) => {
                filling.fill(0);
                self.family.advance(filling, shuffle(draw, fillings, seed));
            }
            // Among so many fillings, independent draws all but never repeat.
            (Some(seed), None) => {
                let mut state = mix(seed) ^ draw;
                for (choice, &choices) in filling.iter_mut().zip(self.family.choices()) {
                    state = mix(state);
                    *choice = below(state, choices);
                }
            }
        }
        odometer.draw = draw;
    }
}

impl Source for Schedule<Position> {
    fn steps(&self) -> Option<u64> {
        Some(self.steps())
    }

    fn block(&self, start: u64, threads: usize) -> u64 {
        let block = (self.steps() / threads as u64 / 256).clamp(1, BLOCK);
        block.min(self.steps() - start)
    }

    fn cursor(&self) -> Box<dyn Cursor + '_> {
        Box::new(FamilyCursor {
            schedule: self,
            odometer: self.odometer(),
        })
    }
}

struct FamilyCursor<'a> {
    schedule: &'a Schedule<Position>,
    odometer: Odometer,
}

impl Cursor for FamilyCursor<'_> {
    fn seek(&mut self, steps: &mut Range<u64>) -> Result<Option<(Position, u64)>> {
        while !steps.is_empty() {
            if let Some(draw) = self.schedule.take(steps.start, &mut self.odometer) {
                let position = self.schedule.family.position(&self.odometer.filling);
                return Ok(Some((position, draw)));
            }
            steps.start += 1;
        }
        Ok(None)
    }

    fn weight(&self) -> u64 {
        self.schedule.family.weight(&self.odometer.filling)
    }
}

/// The draw that a shard takes in a step.
#[inline]
pub(super) fn draw_of(step: u64, shard: Shard) -> Option<u64> {
    let shards = u64::from(shard.count());
    // With a fixed place in the group, a shard would see one choice only for the first cell.
    let place = (below(mix(step), shards) + u64::from(shard.index())) % shards;
    (step * shards).checked_add(place)
}

/// One round of the SplitMix64 generator, as a hash.
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// Scales a random word to `0..bound`.
fn below(word: u64, bound: u64) -> u64 {
    ((u128::from(word) * u128::from(bound)) >> 64) as u64
}

/// A seeded permutation of `0..count` that needs no memory: a Feistel network on enough bits,
/// applied until its result is in range.
fn shuffle(mut index: u64, count: u64, seed: u64) -> u64 {
    let half = (count.ilog2() + 1).div_ceil(2);
    let mask = (1 << half) - 1;
    let key = mix(seed);
    loop {
        let (mut high, mut low) = (index >> half, index & mask);
        for round in 0..6 {
            (high, low) = (low, high ^ (mix(key ^ (round << 32) ^ low) & mask));
        }
        index = (high << half) | low;
        if index < count {
            return index;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn walk(family: &Arc<Family<Vec<u64>>>, query: &Query, shard: Shard) -> Vec<Vec<u64>> {
        let schedule =
            Schedule::new(family, query, shard, &Clock::start(&Default::default())).unwrap();
        let mut odometer = schedule.odometer();
        (0..schedule.steps())
            .filter_map(|step| {
                schedule
                    .take(step, &mut odometer)
                    .map(|_| odometer.filling.clone())
            })
            .collect()
    }

    fn strips(length: usize) -> Arc<Family<Vec<u64>>> {
        Family::new(vec![3; length], <[u64]>::to_vec)
            .keeping(|s| s.iter().le(s.iter().rev()))
            .into()
    }

    #[test]
    fn a_shuffle_is_a_permutation() {
        for count in [1, 2, 3, 4, 5, 16, 17, 1000] {
            let images: BTreeSet<_> = (0..count).map(|index| shuffle(index, count, 7)).collect();
            assert!(images.into_iter().eq(0..count));
        }
        assert_ne!(shuffle(0, u64::MAX, 1), shuffle(0, u64::MAX, 2));
    }

    #[test]
    fn shards_divide_a_search_evenly() {
        let family = strips(9);
        for query in [Query::new("", ""), Query::new("", "").sample(8000, 1)] {
            let mut whole = walk(&family, &query, Shard::WHOLE);
            whole.sort();
            for count in [2, 3, 9] {
                let mut joined = Vec::new();
                for index in 1..=count {
                    let share = walk(&family, &query, Shard::new(index, count).unwrap());
                    assert!(
                        (share.len() * count as usize).abs_diff(whole.len()) < whole.len() / 10
                    );
                    joined.extend(share);
                }
                joined.sort();
                assert_eq!(joined, whole);
            }
        }
    }

    #[test]
    fn the_estimate_of_the_positions_is_close() {
        let (family, clock) = (strips(14), Clock::start(&Default::default()));
        let schedule = Schedule::new(&family, &Query::new("", ""), Shard::WHOLE, &clock).unwrap();
        let classes = f64::from(3_u32.pow(14) + 3_u32.pow(7)) / 2.0;
        assert!((schedule.estimate_positions().unwrap() / classes - 1.0).abs() < 0.05);
    }

    #[test]
    fn a_sample_has_its_size_and_no_repeats() {
        // Strips of 4 cells fall into (81 + 9) / 2 classes, and those of 50 cells have no indices.
        for (length, count, expected) in [(4, 30, 30), (4, 99, 45), (50, 200, 200)] {
            let query = Query::new("", "").sample(count, 5);
            let sample = walk(&strips(length), &query, Shard::WHOLE);
            assert_eq!(sample.len(), expected);
            assert_eq!(sample.iter().collect::<BTreeSet<_>>().len(), expected);
        }
    }
}
