//! The nimber of the next heap, as the least that no move reaches.
//!
//! A heap of n has about n/2 splits, but the sparse-space method looks at few of them. In many games
//! there is a mask such that nearly all nimbers have an odd number of bits under it: they are
//! *common*, and the others *rare*. A split reaches a common nimber only if one of its heaps is rare,
//! so the short list of rare heaps finds all of those. The answer is then the least common nimber
//! that was not reached, as soon as other splits have reached each rare nimber below it.
//!
//! That holds for any mask. A good one only makes it quick.

use super::HeapRules;
use super::rules::Takes;

#[derive(Default)]
pub(super) struct Mex {
    /// With 0, no nimber is common, and every split is tried.
    mask: u32,
    /// The heaps, from 1 up, whose nimbers are rare. Not kept for the mask 0.
    rare_heaps: Vec<usize>,
    /// Every bit that any nimber so far has.
    bits: u32,
    reached: Vec<bool>,
    /// The number of heaps at which to choose the mask again.
    next_tuning: usize,
}

impl Mex {
    /// The nimber of the heap that comes after `nimbers`, all of which this gave in turn.
    pub(super) fn next(&mut self, rules: &HeapRules, nimbers: &[u32]) -> u32 {
        if rules.has_splits() && nimbers.len() >= self.next_tuning {
            self.next_tuning = nimbers.len() + nimbers.len() / 8;
            self.tune(nimbers);
        }
        let nimber = self.least_unreached(rules, nimbers) as u32;
        self.bits |= nimber;
        if self.mask != 0 && !self.is_common(nimber) {
            self.rare_heaps.push(nimbers.len());
        }
        nimber
    }

    fn is_common(&self, nimber: u32) -> bool {
        (nimber & self.mask).count_ones() % 2 == 1
    }

    /// No sum of two nimbers so far is this large.
    fn ceiling(&self) -> usize {
        (self.bits as usize + 1).next_power_of_two()
    }

    fn least_unreached(&mut self, rules: &HeapRules, nimbers: &[u32]) -> usize {
        let ceiling = self.ceiling();
        self.reached.clear();
        self.reached.resize(ceiling, false);
        let takes = || rules.takes(nimbers.len() as u64);
        for take in takes().filter(|take| take.allows_whole()) {
            self.reached[nimbers[take.rest as usize] as usize] = true;
        }
        if !rules.has_splits() {
            let open = self.reached.iter().position(|&reached| !reached);
            return open.unwrap_or(ceiling);
        }
        let to_split = || takes().filter(|take| take.splits > 0);
        let reaches_zero = self.reached[0];
        for Takes { rest, .. } in to_split() {
            let rest = rest as usize;
            for &heap in self.rare_heaps.iter().take_while(|&&heap| heap < rest) {
                self.reached[(nimbers[heap] ^ nimbers[rest - heap]) as usize] = true;
            }
        }
        if !rules.allows_equal_pieces() {
            // That loop took in the split into halves, which is worth 0. As 0 is rare under every
            // mask, the loop below finds any legal split that reaches it.
            self.reached[0] = reaches_zero;
        }

        let is_open = |&nimber: &usize| !self.reached[nimber] && self.is_common(nimber as u32);
        let candidate = (0..ceiling).find(is_open).unwrap_or(ceiling);
        let below = &mut self.reached[..candidate];
        let mut missing = below.iter().filter(|&&reached| !reached).count();
        for Takes { rest, splits, .. } in to_split() {
            let larger = nimbers[..rest as usize].iter().rev();
            for (smaller, larger) in nimbers[1..=splits as usize].iter().zip(larger) {
                if missing == 0 {
                    return candidate;
                }
                if let Some(reached @ false) = below.get_mut((smaller ^ larger) as usize) {
                    *reached = true;
                    missing -= 1;
                }
            }
        }
        below
            .iter()
            .position(|&reached| !reached)
            .unwrap_or(candidate)
    }

    /// Chooses the mask that leaves the fewest heaps rare, if that is few enough to pay.
    fn tune(&mut self, nimbers: &[u32]) {
        // The Walsh-Hadamard transform of the counts gives, for each mask, rare minus common.
        let mut excess = vec![0i64; self.ceiling()];
        for &nimber in nimbers {
            excess[nimber as usize] += 1;
        }
        for half in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for block in excess.chunks_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                for (low, high) in low.iter_mut().zip(high) {
                    (*low, *high) = (*low + *high, *low - *high);
                }
            }
        }
        let best = (0..excess.len()).min_by_key(|&mask| excess[mask]);
        let pays = |&mask: &usize| -2 * excess[mask] > nimbers.len() as i64;
        self.mask = best.filter(pays).unwrap_or(0) as u32;
        let is_rare = |&heap: &usize| self.mask != 0 && !self.is_common(nimbers[heap]);
        self.rare_heaps = (1..nimbers.len()).filter(is_rare).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unequal_splits_have_a_sparse_space_that_agrees_with_every_split() {
        let (rules, mut mex) = (HeapRules::unequal_splits("unequal"), Mex::default());
        let (mut nimbers, mut sparse) = (Vec::new(), 0);
        for heap in 0..7000_usize {
            let next = mex.next(&rules, &nimbers);
            if mex.mask != 0 || heap < 500 {
                let mut reached = [false; 512];
                for smaller in 1..heap.div_ceil(2) {
                    reached[(nimbers[smaller] ^ nimbers[heap - smaller]) as usize] = true;
                }
                let least = reached.iter().position(|&reached| !reached);
                assert_eq!(Some(next as usize), least, "{heap}");
            }
            sparse += usize::from(mex.mask != 0);
            nimbers.push(next);
        }
        assert!(sparse > 1000, "{sparse}");
        assert!(mex.rare_heaps.len() < nimbers.len() / 4);
    }
}
