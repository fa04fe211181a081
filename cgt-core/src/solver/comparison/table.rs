//! What is known of parts whose values are not.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use crate::fingerprint::Fingerprint;
use crate::machine::processor::prefetch;
use crate::solver::lossy::{Layout, Words};
use crate::unrolled::Unrolled;
use crate::value::Id;

/// What is known of a part G. Each fact is true by itself, so threads may overwrite each other's.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    pub(super) value: Option<Id>,
    /// For G and for -G. They are not kept beside a value.
    pub(super) sides: [Side; 2],
    /// The logarithm of the most nodes that a search of G has taken.
    pub(super) work: u8,
    /// How many searches of G there have been.
    pub(super) searches: u8,
}

/// What is known of G, or of -G.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    /// The game's own lower bound, once it has been asked for.
    pub(super) bound: Option<Option<Id>>,
    /// Values that are at most G, the latest first.
    pub(super) below: [Option<Id>; 2],
    /// Values that are not at most G, the latest first.
    pub(super) not_below: [Option<Id>; 2],
    /// The game's guess for Left, in steps of [`PROMISE_STEP`].
    pub(super) promise: Option<i16>,
}

pub(super) const PROMISE_STEP: f32 = 1.0 / 128.0;

/// One cache line: a header, a key of two words, and ten ids.
///
/// The header has the two promises, `searches`, `work`, a flag for a value and a version. The
/// version is odd during a write, and a reader who sees it change has read nothing (a seqlock).
type Entry = [AtomicU64; 8];
type Bucket = [Entry; 2];

const VERSION: u64 = (1 << 18) - 1;
const HAS_VALUE: u64 = 1 << 18;
const WORK_SHIFT: u32 = 19;
const MAX_WORK: u8 = 31;
/// In place of the id of a bound. No value has these bits.
const NO_BOUND: u32 = 1;

impl Facts {
    /// The header without a version, and the ids.
    #[inline(always)]
    fn packed(&self) -> (u64, [u64; 5]) {
        let bits = |id: Option<Id>| id.map_or(0, Id::bits);
        let pair = |[a, b]: [u32; 2]| u64::from(a) | u64::from(b) << 32;
        let ids = |[a, b]: [Option<Id>; 2]| pair([bits(a), bits(b)]);
        let header = u64::from(self.work.min(MAX_WORK)) << WORK_SHIFT;
        if let Some(value) = self.value {
            return (header | HAS_VALUE, [value.bits().into(), 0, 0, 0, 0]);
        }
        let [own, other] = &self.sides;
        let bound = |side: &Side| side.bound.map_or(0, |id| id.map_or(NO_BOUND, Id::bits));
        let promise = |side: &Side| u64::from(side.promise.unwrap_or(i16::MIN) as u16);
        let promises = promise(own) << 32 | promise(other) << 48;
        (
            header | u64::from(self.searches) << 24 | promises,
            [
                pair([bound(own), bound(other)]),
                ids(own.below),
                ids(own.not_below),
                ids(other.below),
                ids(other.not_below),
            ],
        )
    }

    #[inline(always)]
    fn unpacked(header: u64, words: [u64; 5]) -> Self {
        let ids = |word: u64| [word as u32, (word >> 32) as u32].map_unrolled(Id::from_bits);
        let side = |side: usize| Side {
            bound: match (words[0] >> (32 * side)) as u32 {
                0 => None,
                bits => Some(Id::from_bits(bits)),
            },
            below: ids(words[1 + 2 * side]),
            not_below: ids(words[2 + 2 * side]),
            promise: Some((header >> (32 + 16 * side)) as i16).filter(|&steps| steps != i16::MIN),
        };
        let (value, sides) = match header & HAS_VALUE {
            0 => (None, [side(0), side(1)]),
            _ => (Id::from_bits(words[0] as u32), Default::default()),
        };
        Self {
            value,
            sides,
            work: (header >> WORK_SHIFT) as u8 & MAX_WORK,
            searches: (header >> 24) as u8,
        }
    }
}

#[derive(Clone)]
pub(super) struct Entries(Words);

impl Entries {
    fn buckets(&self) -> &[Bucket] {
        self.0.as_chunks().0.as_chunks().0
    }

    #[inline(always)]
    fn bucket(&self, key: [u64; 2]) -> &Bucket {
        let buckets = self.buckets();
        &buckets[((u128::from(key[0]) * buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Fingerprint) {
        let [first, second] = self.bucket(key.halves());
        prefetch(first);
        prefetch(second);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Fingerprint) -> Option<Facts> {
        let key = key.halves();
        let [first, second] = self.bucket(key);
        let is_first = first[1].load(Relaxed) == key[0];
        let (found, facts) = read(if is_first { first } else { second })?;
        (found == key).then_some(facts)
    }

    /// Replaces the entry of the same part, or else the one that is cheapest to find again.
    #[inline]
    pub(super) fn insert(&self, key: Fingerprint, facts: &Facts) {
        self.write(key.halves(), facts);
    }

    fn write(&self, key: [u64; 2], facts: &Facts) {
        let worth = |entry: &Entry| match entry[1].load(Relaxed) {
            found if found == key[0] => 0,
            0 => 1,
            _ => 2 + (entry[0].load(Relaxed) >> WORK_SHIFT & u64::from(MAX_WORK)),
        };
        let [first, second] = self.bucket(key);
        let entry = if worth(second) < worth(first) {
            second
        } else {
            first
        };
        let old = entry[0].fetch_or(1, Acquire);
        if old & 1 == 1 {
            return;
        }
        fence(Release);
        let (header, ids) = facts.packed();
        entry[1].store(key[0], Relaxed);
        entry[2].store(key[1], Relaxed);
        for (word, ids) in entry[3..].iter().zip(ids) {
            word.store(ids, Relaxed);
        }
        entry[0].store(header | ((old & VERSION) + 2) & VERSION, Release);
    }
}

/// The key and the facts, unless another thread is writing them.
#[inline(always)]
fn read(entry: &Entry) -> Option<([u64; 2], Facts)> {
    let header = entry[0].load(Acquire);
    let word = |index: usize| entry[index].load(Relaxed);
    let (key, ids) = (
        [1, 2].map_unrolled(word),
        [word(3), word(4), word(5), word(6), word(7)],
    );
    fence(Acquire);
    (header & 1 == 0 && word(0) == header).then(|| (key, Facts::unpacked(header, ids)))
}

impl Layout for Entries {
    const BUCKET_WORDS: usize = 16;
    const BUCKET_LOAD: u64 = 1;

    fn over(words: Words) -> Self {
        Self(words)
    }

    fn words(&self) -> &Words {
        &self.0
    }

    fn copy_to(&self, larger: &Self) {
        for entry in self.buckets().as_flattened() {
            if let Some((key, facts)) = read(entry).filter(|(key, _)| *key != [0; 2]) {
                larger.write(key, &facts);
            }
        }
    }
}
