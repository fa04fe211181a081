//! One stable sort for all the code that is not hot.
//!
//! The standard sorts are compiled afresh for each type and each comparison, and a few dozen copies
//! take a tenth of the time of compiling this crate.

use std::cmp::Ordering;

/// As [`slice::sort_by`].
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Each cycle of the permutation is followed once.
    for start in 0..items.len() {
        let mut place = start;
        while let source = std::mem::replace(&mut sources[place], place)
            && source != start
            && source != place
        {
            items.swap(place, source);
            place = source;
        }
    }
}

/// As [`slice::sort_by_key`].
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    #[test]
    fn it_agrees_with_the_standard_sort() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for count in 0..100 {
            let mut items: Vec<_> = (0..count)
                .map(|place| (random.random_range(0..9), place))
                .collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
