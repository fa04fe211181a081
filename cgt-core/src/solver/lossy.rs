//! A table of a search, which all its threads share. It grows to a fixed size, and then forgets.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use parking_lot::Mutex;

use crate::Store;
use crate::limits::{Charge, Meter};
use crate::machine::Zeroed;

/// The table starts small, so that easy positions do not pay for it.
const FIRST_BYTES: usize = 16 << 10;
/// Up to this size it grows fourfold, and then twofold.
const QUICK_GROWTH_BYTES: usize = 64 << 20;
/// The share of the store's memory limit that it may grow to by default.
const MEMORY_SHARE: u64 = 4;

pub(crate) type Words = Arc<Zeroed<AtomicU64>>;

/// The table at one size, which threads read and write without locks. Zeros are empty entries.
pub(crate) trait Layout: Clone {
    const BUCKET_WORDS: usize;
    /// The table grows when it has had this many entries for each bucket.
    const BUCKET_LOAD: u64;

    fn over(words: Words) -> Self;
    fn words(&self) -> &Words;
    fn copy_to(&self, larger: &Self);
}

pub(crate) struct Table<L> {
    /// `None` for a share of the memory limit, which is slow to look up.
    max_bytes: Option<u64>,
    state: Mutex<State<L>>,
}

struct State<L> {
    entries: L,
    inserted: u64,
    charge: Charge,
}

impl<L: Layout> Table<L> {
    const BUCKET_BYTES: usize = L::BUCKET_WORDS * size_of::<u64>();

    fn buckets_in(bytes: u64) -> usize {
        (usize::try_from(bytes).unwrap_or(usize::MAX) / Self::BUCKET_BYTES).max(1)
    }

    pub(crate) fn new(max_bytes: Option<u64>, meter: &Meter) -> Self {
        let bytes = max_bytes.unwrap_or(u64::MAX).min(FIRST_BYTES as u64);
        let words = Zeroed::small(Self::buckets_in(bytes) * L::BUCKET_WORDS);
        Self {
            max_bytes,
            state: Mutex::new(State {
                entries: L::over(Arc::new(words)),
                inserted: 0,
                charge: meter.charge(),
            }),
        }
    }

    pub(crate) fn entries(&self) -> L {
        self.state.lock().entries.clone()
    }

    /// Counts `inserted` more entries, grows the table if that is due and memory allows, and brings
    /// the caller's `view` up to date. What others write to an old view meanwhile is lost, which
    /// costs only time.
    pub(crate) fn refresh(&self, view: &mut L, inserted: u64, store: &Store) {
        let mut state = self.state.lock();
        state.inserted += inserted;
        let buckets = state.entries.words().len() / L::BUCKET_WORDS;
        let usual = || store.max_memory() / MEMORY_SHARE;
        if state.inserted > buckets as u64 * L::BUCKET_LOAD
            && let most = Self::buckets_in(self.max_bytes.unwrap_or_else(usual))
            && buckets < most
        {
            let is_small = buckets * Self::BUCKET_BYTES < QUICK_GROWTH_BYTES;
            let wanted = buckets.saturating_mul(if is_small { 4 } else { 2 });
            let bytes = wanted.min(most) * Self::BUCKET_BYTES;
            let room = store.reserve(bytes).ok();
            match room.and_then(|()| Zeroed::try_new(bytes / size_of::<u64>())) {
                Some(words) => {
                    let grown = L::over(Arc::new(words));
                    state.entries.copy_to(&grown);
                    state.charge.set(bytes);
                    state.entries = grown;
                }
                None => state.inserted = 0,
            }
        }
        if !Arc::ptr_eq(view.words(), state.entries.words()) {
            *view = state.entries.clone();
        }
    }
}
