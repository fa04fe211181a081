//! The tables under threads that fight over them.

use super::*;
use crate::machine::threads::with_helpers;

const THREADS: u64 = 4;
const KEYS: u64 = 50_000;

/// Runs `step` with each key on each thread. The threads go in different orders, and often meet.
fn stress<T: Bytes + Send + Sync>(
    table: T,
    step: impl Fn(&mut View<'_, T>, u64) + Sync,
) -> Shared<T> {
    let shared = Shared::new(table, &Meter::default());
    let work = |thread: usize| {
        let mut view = shared.view();
        for index in 0..KEYS {
            step(&mut view, (index ^ (thread as u64 * 5)) + 1);
            if index % 64 == 0 {
                view.refresh();
            }
        }
    };
    with_helpers(&work, |start| assert_eq!(start(THREADS as usize), 4));
    shared
}

#[test]
fn a_table_that_grows_under_threads_gives_each_key_its_own_id() {
    let id = |key: u64| Id(key as u32 * 7 + 1);
    let shared = stress(KeyTable::new(), |view, key| {
        if view.insert(key, id(key)) {
            view.replace(|table| Ok(table.grown(table.next_bytes())))
                .unwrap();
        }
        for asked in [key, (key ^ 5) | 1, key / 2 + 1, key + 9] {
            assert!(view.get(asked).is_none_or(|found| found == id(asked)));
        }
        assert_eq!(view.get(key + 2 * KEYS), None);
    });
    let table = shared.view();
    assert!(table.bytes() >= 64 * KeyTable::MIN_BYTES);
    let kept = (1..=KEYS).filter(|&key| table.get(key) == Some(id(key)));
    assert!(kept.count() as u64 > KEYS / 10 * 9);
    // A key in two slots would waste room, and shows that two threads both took it.
    let slots = table.buckets.iter().flat_map(|bucket| &bucket.keys);
    let mut keys: Vec<u64> = slots
        .map(|key| key.load(Relaxed))
        .filter(|&key| key != 0)
        .collect();
    keys.sort_unstable();
    assert!(keys.is_sorted_by(|a, b| a < b));
}

#[test]
fn a_full_table_asks_to_be_replaced_and_stays_right() {
    let refused = AtomicU64::new(0);
    stress(KeyTable::new(), |view, key| {
        if key <= 2000 {
            refused.fetch_add(view.insert(key, Id(key as u32)).into(), Relaxed);
            assert!(view.get(key).is_none_or(|id| id == Id(key as u32)));
        }
    });
    assert!(refused.into_inner() > 1000);
}

#[test]
fn the_cache_of_comparisons_never_mixes_two_answers() {
    let (holds, hits) = (|key: u64| key.is_multiple_of(3), AtomicU64::new(0));
    let shared = stress(OrderCache::new(), |view, key| {
        if view.insert(key, holds(key)) {
            view.replace(|cache| Ok(cache.grown(cache.next_bytes())))
                .unwrap();
        }
        for asked in [(key ^ 5) | 1, key / 2 + 1, key + 9] {
            if let Some(found) = view.get(asked) {
                assert_eq!(found, holds(asked));
                hits.fetch_add(1, Relaxed);
            }
        }
        assert_eq!(view.get(key + 2 * KEYS), None);
    });
    assert!(shared.view().bytes() > OrderCache::MIN_BYTES);
    assert!(hits.into_inner() > KEYS);
}
