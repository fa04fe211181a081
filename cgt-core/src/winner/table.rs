//! The transposition table, which all threads share.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::fingerprint::Fingerprint;
use crate::machine::processor::prefetch;
use crate::solver::lossy::{self, Layout, Words};

const WAYS: usize = 4;

/// The bit of both words of an entry that says whether the player to move wins. A reader who sees
/// the words of two different writes finds that they disagree, or that the key is not hers.
const WINS: u64 = 1;
/// The bits of the second word that hold the logarithm of the work done, which is never zero.
const WORK: u64 = 0x7e;

/// Four entries of two words each, which share a cache line.
type Bucket = [[AtomicU64; 2]; WAYS];

pub(crate) type Table = lossy::Table<Entries>;

#[derive(Clone)]
pub(crate) struct Entries(Words);

impl Entries {
    fn buckets(&self) -> &[Bucket] {
        self.0.as_chunks().0.as_chunks().0
    }

    #[inline]
    fn bucket(&self, first_word: u64) -> &Bucket {
        let buckets = self.buckets();
        &buckets[((u128::from(first_word & !WINS) * buckets.len() as u128) >> 64) as usize]
    }

    /// Whether the player to move wins the position with this key, if that is known.
    #[inline]
    pub(crate) fn get(&self, key: Fingerprint) -> Option<bool> {
        let [first, second] = key.halves();
        self.bucket(first).iter().find_map(|entry| {
            let found = entry[0].load(Relaxed);
            if (found ^ first) & !WINS != 0 {
                return None;
            }
            let rest = entry[1].load(Relaxed);
            let whole = (rest ^ second) & !(WORK | WINS) == 0 && (rest ^ found) & WINS == 0;
            (whole && rest & WORK != 0).then_some(found & WINS != 0)
        })
    }

    /// Starts to load the bucket of `key`, so that several loads can be under way at once.
    #[inline]
    pub(crate) fn prefetch(&self, key: Fingerprint) {
        prefetch(self.bucket(key.halves()[0]));
    }

    /// Records a result that took `nodes` to prove.
    pub(crate) fn insert(&self, key: Fingerprint, wins: bool, nodes: u64) {
        let [first, second] = key.halves();
        let work = (u64::from(nodes.max(1).ilog2() + 1) << 1).min(WORK);
        let wins = u64::from(wins);
        self.write([first & !WINS | wins, second & !(WORK | WINS) | work | wins]);
    }

    /// Replaces the entry for the same position, or else the one that is cheapest to prove again.
    fn write(&self, words: [u64; 2]) {
        let worth = |entry: &[AtomicU64; 2]| match entry[0].load(Relaxed) == words[0] {
            true => 0,
            false => 1 + (entry[1].load(Relaxed) & WORK),
        };
        let bucket = self.bucket(words[0]);
        let mut entry = &bucket[0];
        for other in &bucket[1..] {
            if worth(other) < worth(entry) {
                entry = other;
            }
        }
        entry[0].store(words[0], Relaxed);
        entry[1].store(words[1], Relaxed);
    }
}

impl Layout for Entries {
    const BUCKET_WORDS: usize = 2 * WAYS;
    const BUCKET_LOAD: u64 = WAYS as u64;

    fn over(words: Words) -> Self {
        Self(words)
    }

    fn words(&self) -> &Words {
        &self.0
    }

    fn copy_to(&self, larger: &Self) {
        for entry in self.buckets().as_flattened() {
            let words = entry.each_ref().map(|word| word.load(Relaxed));
            if words[1] & WORK != 0 {
                larger.write(words);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Store;
    use crate::limits::Meter;

    #[test]
    fn growing_keeps_the_entries_and_stops_at_the_size() {
        let store = Store::new();
        let table = Table::new(Some(100_000), store.meter());
        let mut view = table.entries();
        for i in 0..1000u64 {
            view.insert(Fingerprint::of(&i), i.is_multiple_of(3), i);
            table.refresh(&mut view, 1, &store);
        }
        let found = |i: &u64| view.get(Fingerprint::of(i)) == Some(i.is_multiple_of(3));
        assert!((0..1000).filter(found).count() > 750);
        assert!((1000..2000u64).all(|i| view.get(Fingerprint::of(&i)).is_none()));
        table.refresh(&mut view, 1 << 20, &store);
        table.refresh(&mut view, 1 << 20, &store);
        assert_eq!(view.buckets().len(), 100_000 / 64);
    }

    #[test]
    fn a_full_bucket_keeps_the_dearest_results() {
        let view = Table::new(Some(1), &Meter::default()).entries();
        view.insert(Fingerprint::of(&0), true, u64::MAX);
        (1..100).for_each(|i| view.insert(Fingerprint::of(&i), false, 1));
        assert_eq!(view.get(Fingerprint::of(&0)), Some(true));
        assert_eq!(view.get(Fingerprint::of(&99)), Some(false));
        assert_eq!(view.get(Fingerprint::of(&50)), None);
    }

    /// Writers fight over a few buckets, and the table is replaced under them again and again.
    #[test]
    fn threads_never_read_a_result_that_nobody_wrote() {
        for max_bytes in [128, 1 << 20] {
            let store = Store::new();
            let (table, hits) = (
                Table::new(Some(max_bytes), store.meter()),
                AtomicU64::new(0),
            );
            let work = |thread: usize| {
                let mut view = table.entries();
                let keys = max_bytes / 8;
                for step in 0..60_000_u64 {
                    let [written, read] =
                        [7, 11].map(|stride| (step * stride + thread as u64) % keys);
                    view.insert(Fingerprint::of(&written), written.is_multiple_of(3), step);
                    if let Some(wins) = view.get(Fingerprint::of(&read)) {
                        assert_eq!(wins, read.is_multiple_of(3));
                        hits.fetch_add(1, Relaxed);
                    }
                    assert_eq!(view.get(Fingerprint::of(&(keys + read))), None);
                    table.refresh(&mut view, 1, &store);
                }
            };
            crate::machine::threads::with_helpers(&work, |start| assert_eq!(start(4), 4));
            assert!(hits.into_inner() > 10_000);
        }
    }

    /// What a reader sees between the two stores of a write, which a race seldom shows.
    #[test]
    fn the_words_of_two_writes_do_not_pass_for_an_entry() {
        let words = |key: u64, wins| {
            let view = Table::new(Some(1), &Meter::default()).entries();
            view.insert(Fingerprint::of(&key), wins, 1);
            [0, 1].map(|word| view.0[word].load(Relaxed))
        };
        for (other, wins) in [(1, false), (2, false), (2, true)] {
            let view = Table::new(Some(1), &Meter::default()).entries();
            view.write([words(1, true)[0], words(other, wins)[1]]);
            assert_eq!(
                [1, 2_u64].map(|key| view.get(Fingerprint::of(&key))),
                [None; 2]
            );
        }
    }
}
