//! The nimbers that each position may still have, in a table of bounded size that all threads share.
//!
//! It holds only what can be proved again, so an entry that is replaced, or missed in a race, costs
//! time and never changes an answer.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::candidates::Candidates;
use crate::fingerprint::Fingerprint;
use crate::machine::processor::prefetch;
use crate::solver::lossy::{self, Layout, Words};

const WAYS: usize = 4;
/// The logarithm of the work is cut off at this.
const MAX_WORK: u32 = 31;
/// The bits of an entry's second word that hold the nimbers that are ruled out and, above them, the
/// logarithm of the work that it took.
const FACTS: u64 = ((MAX_WORK as u64 + 1) << Candidates::BITS) - 1;

/// What a position is filed under: its whole [key](crate::Game::key), or 106 bits of its fingerprint.
///
/// The second word shares an entry's word with the facts. So a reader who sees the words of two
/// different writes finds that the key is not hers.
#[derive(Clone, Copy)]
pub(super) struct Key([u64; 2]);

impl Key {
    #[inline(always)]
    pub(super) fn whole(key: u64) -> Self {
        // Each step can be undone, so different keys stay different.
        let product = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let first = (product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        // The keys in one bucket agree in their high bits, so it is the low ones that are repeated.
        Self([first, first << FACTS.count_ones()])
    }

    #[inline]
    pub(super) fn fingerprint(fingerprint: Fingerprint) -> Self {
        let [first, second] = fingerprint.halves();
        Self([first, second | FACTS])
    }

    #[inline(always)]
    pub(super) fn is_whole(self) -> bool {
        self.0[1] & FACTS == 0
    }

    #[inline(always)]
    pub(super) fn hash(self) -> u64 {
        self.0[0]
    }

    #[inline(always)]
    fn is_in(self, [first, second]: [u64; 2]) -> bool {
        (first ^ self.0[0]) | (second ^ self.0[1]) & !FACTS == 0
    }
}

type Entry = [AtomicU64; 2];

#[inline(always)]
fn read(entry: &Entry) -> [u64; 2] {
    [entry[0].load(Relaxed), entry[1].load(Relaxed)]
}

/// The table of one ruleset.
pub(super) type Table = lossy::Table<Entries>;

/// Buckets of one cache line each.
#[derive(Clone)]
pub(super) struct Entries(Words);

impl Entries {
    #[inline(always)]
    fn bucket(&self, key: Key) -> &[Entry; WAYS] {
        let buckets = self.0.as_chunks().0.as_chunks().0;
        &buckets[((u128::from(key.hash()) * buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Candidates {
        // Without a branch for each entry, which the processor could not predict.
        let mut facts = 0;
        for entry in self.bucket(key) {
            let words = read(entry);
            facts |= std::hint::select_unpredictable(key.is_in(words), words[1], 0);
        }
        !Candidates::from_bits(facts as u32)
    }

    /// Adds what it took `nodes` to prove, and says whether the position is new.
    pub(super) fn insert(&self, key: Key, candidates: Candidates, nodes: u64) -> bool {
        let work = nodes.max(1).ilog2().min(MAX_WORK);
        self.write(
            key,
            (work << Candidates::BITS | (!candidates).bits()).into(),
        )
    }

    /// A new entry replaces the one that is cheapest to prove again.
    #[inline]
    fn write(&self, key: Key, facts: u64) -> bool {
        let bucket = self.bucket(key);
        let (mut cheapest, mut least) = (&bucket[0], u64::MAX);
        for entry in bucket {
            let old = read(entry);
            if key.is_in(old) {
                let ruled_out = (old[1] | facts) & u64::from(Candidates::ALL.bits());
                entry[1].store(old[1].max(old[1] & !FACTS | facts) | ruled_out, Relaxed);
                return false;
            }
            if old[1] & FACTS < least {
                (cheapest, least) = (entry, old[1] & FACTS);
            }
        }
        cheapest[0].store(key.0[0], Relaxed);
        cheapest[1].store(key.0[1] & !FACTS | facts, Relaxed);
        true
    }
}

impl Layout for Entries {
    const BUCKET_WORDS: usize = 2 * WAYS;
    const BUCKET_LOAD: u64 = WAYS as u64 / 2;

    fn over(words: Words) -> Self {
        Self(words)
    }

    fn words(&self) -> &Words {
        &self.0
    }

    fn copy_to(&self, larger: &Self) {
        for words in self.0.as_chunks().0.iter().map(read) {
            if words[1] & FACTS != 0 {
                larger.write(Key(words), words[1] & FACTS);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Store;
    use crate::limits::Meter;

    fn key(number: u64) -> Key {
        match number % 2 {
            0 => Key::whole(number),
            _ => Key::fingerprint(Fingerprint::of(&number)),
        }
    }

    #[test]
    fn facts_add_up_and_outlive_growth_which_stops_at_the_size() {
        let store = Store::new();
        let table = Table::new(Some(1 << 20), store.meter());
        let mut view = table.entries();
        let mut fill = |numbers: std::ops::Range<u64>| {
            for number in numbers.clone() {
                let is_new = view.insert(key(number), Candidates::up_to(5), 1);
                assert!(!view.insert(key(number), !Candidates::up_to(4), 9));
                table.refresh(&mut view, is_new.into(), &store);
            }
            assert_eq!(view.get(key(numbers.end)), Candidates::ALL);
            let kept = numbers.filter(|&number| view.get(key(number)).exact() == Some(5));
            kept.count()
        };
        assert!(fill(0..5000) > 4500);
        assert!((50_000..=1 << 16).contains(&fill(5000..200_000)));
    }

    #[test]
    fn a_full_bucket_keeps_the_dearest_facts() {
        let view = Table::new(Some(1), &Meter::default()).entries();
        for number in 0..100 {
            let nodes = if number < 3 { u64::MAX } else { 1 };
            view.insert(key(number), Candidates::only(3), nodes);
        }
        let known = [0, 1, 2, 50, 98, 99].map(|number| view.get(key(number)).exact().is_some());
        assert_eq!(known, [true, true, true, false, false, true]);
    }

    /// What a reader sees between the two stores of a write, which a race seldom shows.
    #[test]
    fn the_words_of_two_writes_do_not_pass_for_an_entry() {
        for [old, new] in [[2, 4], [1, 3], [1, 2]] {
            let view = Table::new(Some(1), &Meter::default()).entries();
            view.insert(key(old), Candidates::only(3), 1);
            assert_eq!(view.get(key(old)).exact(), Some(3));
            view.0[0].store(key(new).hash(), Relaxed);
            assert_eq!([old, new].map(|n| view.get(key(n))), [Candidates::ALL; 2]);
        }
    }

    #[test]
    fn threads_never_read_facts_that_nobody_wrote() {
        for (size, keys) in [(Some(1), 11), (None, 20_011)] {
            let store = Store::new();
            let (table, hits) = (Table::new(size, store.meter()), AtomicU64::new(0));
            let work = |thread: usize| {
                let mut view = table.entries();
                for step in 0..60_000_u64 {
                    let [written, read] = [7, 13].map(|by| (step * by + thread as u64) % keys);
                    let is_new = view.insert(key(written), Candidates::only(written % 13), step);
                    let found = view.get(key(read));
                    if found != Candidates::ALL {
                        assert_eq!(found.exact(), Some(read % 13));
                        hits.fetch_add(1, Relaxed);
                    }
                    table.refresh(&mut view, is_new.into(), &store);
                }
            };
            crate::machine::threads::with_helpers(&work, |start| assert_eq!(start(4), 4));
            assert!(hits.into_inner() > 10_000);
        }
    }
}
