//! Hash tables that threads read and write without locks, and that grow by replacement.
//!
//! They hold only what can be computed again, so an entry that is lost to a race or to a
//! replacement costs time and never changes an answer. Every entry holds its whole key.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use parking_lot::Mutex;

use super::Id;
use crate::error::Result;
use crate::limits::{Charge, Meter};
use crate::machine::processor::prefetch;
use crate::machine::{Zeroable, Zeroed};

#[inline(always)]
fn mix(key: u64) -> u64 {
    let product = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// Scales a hash to `0..len`. It keeps order, so copying a table into a larger one is sequential.
#[inline(always)]
fn slot(hash: u64, len: usize) -> usize {
    ((u128::from(hash) * len as u128) >> 64) as usize
}

/// Counts insertions by sampling one hash in 16, so that threads seldom fight over the counter.
#[derive(Default)]
#[repr(align(128))]
struct Load(AtomicUsize);

impl Load {
    /// Notes an insertion, and says whether that took the count past `capacity`.
    #[inline(always)]
    fn passes(&self, hash: u64, capacity: usize) -> bool {
        hash >> 20 & 15 == 0 && self.0.fetch_add(16, Relaxed) >= capacity
    }
}

/// A lossy cache of comparisons. A key lies in the first word of its slot if false, and in the
/// second if true.
pub(super) struct OrderCache {
    words: Zeroed<AtomicU64>,
    load: Load,
}

impl OrderCache {
    pub(super) const MIN_BYTES: usize = 8 << 10;

    pub(super) fn new() -> Self {
        Self {
            words: Zeroed::small(Self::MIN_BYTES / 8),
            load: Load::default(),
        }
    }

    pub(super) fn empty(bytes: usize) -> Option<Self> {
        Some(Self {
            words: Zeroed::try_new(bytes / 16 * 2)?,
            load: Load::default(),
        })
    }

    /// Whether it is worth being bold: a large cache misses the processor's own, and gains little.
    fn is_small(&self) -> bool {
        self.bytes() < 8 << 20
    }

    /// The size to grow to.
    pub(super) fn next_bytes(&self) -> usize {
        self.bytes() * if self.is_small() { 4 } else { 2 }
    }

    /// A larger copy.
    pub(super) fn grown(&self, bytes: usize) -> Option<Self> {
        let copy = Self::empty(bytes)?;
        for (index, word) in self.words.iter().enumerate() {
            let key = word.load(Relaxed);
            if key != 0 {
                copy.words[copy.index(mix(key)) | index & 1].store(key, Relaxed);
            }
        }
        Some(copy)
    }

    /// Starts counting towards the next request to grow.
    pub(super) fn reset_load(&self) {
        self.load.0.store(0, Relaxed);
    }

    #[inline(always)]
    fn index(&self, hash: u64) -> usize {
        slot(hash, self.words.len()) & !1
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.words[self.index(mix(key))]);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<bool> {
        let index = self.index(mix(key));
        let holds_key = |index: usize| self.words[index].load(Relaxed) == key;
        let (no, yes) = (holds_key(index), holds_key(index + 1));
        (no | yes).then_some(yes)
    }

    /// Returns true when the cache has been written over often enough to want more room.
    #[inline(always)]
    pub(super) fn insert(&self, key: u64, holds: bool) -> bool {
        let hash = mix(key);
        self.words[self.index(hash) + usize::from(holds)].store(key, Relaxed);
        self.load
            .passes(hash, self.words.len() * if self.is_small() { 1 } else { 2 })
    }
}

const BUCKET: usize = 5;
/// An insertion gives up after this many buckets, which happens only while a full table is replaced.
const MAX_PROBES: usize = 64;

/// One cache line. Slots fill from the front, and each is written once: its key, then its id.
#[derive(Default)]
#[repr(C, align(64))]
struct Bucket {
    keys: [AtomicU64; BUCKET],
    ids: [AtomicU32; BUCKET],
}

#[allow(unsafe_code)]
// SAFETY: a bucket holds only atomic integers, and is aligned to 64 bytes.
unsafe impl Zeroable for Bucket {}

/// A map from nonzero 64-bit keys to values.
pub(crate) struct KeyTable {
    buckets: Zeroed<Bucket>,
    load: Load,
}

impl KeyTable {
    pub(crate) const MIN_BYTES: usize = 8 << 10;

    pub(crate) fn new() -> Self {
        Self {
            buckets: Zeroed::small(Self::MIN_BYTES / size_of::<Bucket>()),
            load: Load::default(),
        }
    }

    pub(crate) fn empty(bytes: usize) -> Option<Self> {
        Some(Self {
            buckets: Zeroed::try_new(bytes / size_of::<Bucket>())?,
            load: Load::default(),
        })
    }

    /// The size to grow to: boldly while that is cheap.
    pub(crate) fn next_bytes(&self) -> usize {
        self.bytes() * if self.bytes() < 8 << 20 { 4 } else { 2 }
    }

    /// A larger copy.
    pub(crate) fn grown(&self, bytes: usize) -> Option<Self> {
        let copy = Self::empty(bytes)?;
        let mut count = 0;
        for bucket in self.buckets.iter() {
            for (key, id) in bucket.keys.iter().zip(&bucket.ids) {
                let id = id.load(Acquire);
                if id != 0 {
                    // No other thread has the copy yet, so plain stores will do.
                    let key = key.load(Relaxed);
                    let mut slots = copy
                        .probe(mix(key))
                        .flat_map(|bucket| bucket.keys.iter().zip(&bucket.ids));
                    if let Some(slot) = slots.find(|slot| slot.0.load(Relaxed) == 0) {
                        slot.0.store(key, Relaxed);
                        slot.1.store(id, Relaxed);
                        count += 1;
                    }
                }
            }
        }
        copy.load.0.store(count, Relaxed);
        Some(copy)
    }

    #[inline(always)]
    fn probe(&self, hash: u64) -> impl Iterator<Item = &Bucket> {
        let buckets = &*self.buckets;
        let first = slot(hash, buckets.len());
        (first..first + MAX_PROBES)
            .map(|index| &buckets[index.checked_sub(buckets.len()).unwrap_or(index)])
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(&self.buckets[slot(mix(key), self.buckets.len())]);
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u64) -> Option<Id> {
        for bucket in self.probe(mix(key)) {
            // Without a branch for each slot, which the processor could not predict.
            let (mut found, mut last) = (0_u32, 0);
            for (index, slot) in bucket.keys.iter().enumerate() {
                last = slot.load(Relaxed);
                found |= u32::from(last == key) << index;
            }
            if found != 0 {
                let id = bucket.ids[found.trailing_zeros() as usize].load(Acquire);
                return (id != 0).then_some(Id(id));
            }
            if last == 0 {
                break;
            }
        }
        None
    }

    /// Returns true when the table is full enough to be replaced.
    #[inline]
    pub(crate) fn insert(&self, key: u64, id: Id) -> bool {
        let hash = mix(key);
        for bucket in self.probe(hash) {
            for (slot, content) in bucket.keys.iter().zip(&bucket.ids) {
                let mut occupant = slot.load(Relaxed);
                if occupant == 0 {
                    match slot.compare_exchange(0, key, Relaxed, Relaxed) {
                        Ok(_) => {
                            content.store(id.0, Release);
                            return self.load.passes(hash, self.buckets.len() * BUCKET / 4 * 3);
                        }
                        Err(winner) => occupant = winner,
                    }
                }
                if occupant == key {
                    return false;
                }
            }
        }
        true
    }
}

/// A table that knows its size.
pub(crate) trait Bytes {
    fn bytes(&self) -> usize;
}

impl Bytes for OrderCache {
    #[inline]
    fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }
}

impl Bytes for KeyTable {
    #[inline]
    fn bytes(&self) -> usize {
        size_of_val(&*self.buckets)
    }
}

/// The current version of a table.
pub(crate) struct Shared<T> {
    current: Mutex<Arc<T>>,
    /// Held while a replacement is built, so that only one is.
    replacing: Mutex<()>,
    version: AtomicUsize,
    charge: Charge,
}

impl<T: Bytes> Shared<T> {
    pub(crate) fn new(table: T, meter: &Meter) -> Self {
        let charge = meter.charge();
        charge.set(table.bytes());
        Self {
            charge,
            current: Mutex::new(Arc::new(table)),
            replacing: Mutex::new(()),
            version: AtomicUsize::new(0),
        }
    }

    pub(crate) fn view(&self) -> View<'_, T> {
        let current = self.current.lock();
        View {
            shared: self,
            table: Arc::clone(&current),
            version: self.version.load(Relaxed),
        }
    }

    pub(crate) fn set(&self, table: T) {
        let mut current = self.current.lock();
        self.charge.set(table.bytes());
        *current = Arc::new(table);
        self.version.fetch_add(1, Relaxed);
    }
}

/// One thread's hold on a table. An old version is freed when its last view is refreshed.
pub(crate) struct View<'a, T> {
    shared: &'a Shared<T>,
    table: Arc<T>,
    version: usize,
}

impl<T: Bytes> View<'_, T> {
    #[inline(always)]
    fn is_stale(&self) -> bool {
        self.shared.version.load(Relaxed) != self.version
    }

    #[inline(always)]
    pub(crate) fn refresh(&mut self) {
        if self.is_stale() {
            *self = self.shared.view();
        }
    }

    /// Replaces the table by what `build` makes of it, unless another thread has just done so.
    #[cold]
    pub(crate) fn replace(&mut self, build: impl FnOnce(&T) -> Result<Option<T>>) -> Result<()> {
        let shared = self.shared;
        let _turn = shared.replacing.lock();
        if !self.is_stale()
            && let Some(table) = build(&self.table)?
        {
            shared.set(table);
        }
        self.refresh();
        Ok(())
    }
}

impl<T> Deref for View<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.table
    }
}

#[cfg(test)]
mod tests;
