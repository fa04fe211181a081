//! Wythoff's theorem: the second player wins just the pairs ⌊kφ⌋ and ⌊kφ⌋ + k, where φ is the golden
//! ratio. Each size of heap is in exactly one of them.

/// The smaller heap of the pair whose heaps differ by `k`, or `None` if the pair is beyond a `u64`.
pub(crate) fn smaller(k: u64) -> Option<u64> {
    // kφ = (k + √(5k²)) / 2, and rounding the root down first changes nothing.
    let k = u128::from(k);
    let root = (k * k).checked_mul(5)?.isqrt();
    u64::try_from((k + root) / 2).ok()
}

/// Whether these heaps, the smaller first, are such a pair.
pub(crate) fn is_pair([a, b]: [u64; 2]) -> bool {
    smaller(b - a) == Some(a)
}

/// The other heap of the pair that has `heap`, or `None` if it is beyond a `u64`.
pub(crate) fn partner(heap: u64) -> Option<u64> {
    // ⌊heap/φ⌋ is the greatest q with q² + q·heap ≤ heap², that is, q² ≤ heap·(heap - q).
    let (mut q, wide) = (0, u128::from(heap));
    for bit in (0..64).rev() {
        let next = q | 1 << bit;
        if next < wide && next * next <= wide * (wide - next) {
            q = next;
        }
    }
    // Just q pairs have a positive smaller heap below `heap`. So `heap` is either the larger heap
    // of the pair with k = heap - q, or the smaller heap of the one with k = q + 1.
    let q = q as u64;
    match smaller(heap - q) == Some(q) {
        true => Some(q),
        false => heap.checked_add(q + 1),
    }
}
