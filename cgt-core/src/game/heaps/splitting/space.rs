//! A sparse space: a division of the heaps into many *common* ones and few *rare* ones, such that a
//! split into two common heaps never reaches a nimber that would make its heap common.
//!
//! A heap is common if its nimber has an odd number of bits under a mask. The parity of the heap may
//! count as one more bit. Any mask gives right answers, and a good one only makes them quick.

use super::{HeapRules, Nimber};

/// A sparse space is used if a heap has this many times fewer splits with a rare piece than counters.
const SPARSITY: i64 = 8;

/// How many even heaps, and how many odd ones, have each nimber.
#[derive(Default)]
pub(super) struct Census {
    /// Its length is a power of two.
    counts: Vec<[i64; 2]>,
    heaps: usize,
}

impl Census {
    /// Counts the heaps that are new.
    pub(super) fn update(&mut self, nimbers: &[Nimber]) {
        for (heap, &nimber) in (self.heaps..).zip(&nimbers[self.heaps..]) {
            let nimber = usize::from(nimber);
            if nimber >= self.counts.len() {
                self.counts.resize((nimber + 1).next_power_of_two(), [0; 2]);
            }
            self.counts[nimber][heap % 2] += 1;
        }
        self.heaps = nimbers.len();
    }

    /// A power of two above every nimber so far, and so above every sum of them.
    pub(super) fn ceiling(&self) -> usize {
        self.counts.len().max(1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Space {
    /// It is not 0.
    pub(super) mask: Nimber,
    /// Whether even heaps, and odd ones, count one more bit.
    pub(super) flips: [bool; 2],
}

impl Space {
    /// The space with the fewest rare heaps, if they are few enough to pay.
    pub(super) fn best(rules: &HeapRules, census: &Census) -> Option<Self> {
        let counts = rules.splitting_counts();
        if *rules.counts().last()? >= census.heaps as u64 / 4 {
            return None;
        }
        // The Walsh-Hadamard transform gives, for each mask, even numbers of bits minus odd ones.
        let mut excess = census.counts.clone();
        for half in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for block in excess.chunks_mut(2 * half) {
                let (low, high) = block.as_flattened_mut().split_at_mut(2 * half);
                for (low, high) in low.iter_mut().zip(high) {
                    (*low, *high) = (*low + *high, *low - *high);
                }
            }
        }
        // The pieces add up to the heap less the count, so their extra bits add up to that of the
        // heap if it is the parity of the heap less the count. That must hold for every count.
        let is_odd = counts.first()? % 2 == 1;
        let has_parity = counts.iter().all(|count| (count % 2 == 1) == is_odd);
        let choices = [[false; 2], [is_odd, !is_odd]];
        let spaces = choices[..1 + usize::from(has_parity)]
            .iter()
            .flat_map(|&flips| {
                let masks = (1..=Nimber::MAX).take(excess.len() - 1);
                masks.map(move |mask| Self { mask, flips })
            });
        let heaps = census.heaps as i64;
        let rare_heaps = |space: &Self| {
            let sides = excess[usize::from(space.mask)].iter().zip(space.flips);
            let signed = sides.map(|(&excess, flips)| if flips { -excess } else { excess });
            (heaps + signed.sum::<i64>()) / 2
        };
        // Guesses take longer the more nimbers there are.
        let cost = (counts.len() * census.ceiling().div_ceil(256)) as i64 * SPARSITY;
        let best = spaces.min_by_key(rare_heaps);
        best.filter(|space| rare_heaps(space).saturating_mul(cost) <= heaps)
    }

    /// Whether `heap` would be rare if it had this nimber.
    #[inline]
    pub(super) fn is_rare(self, nimber: Nimber, heap: usize) -> bool {
        ((nimber & self.mask).count_ones() % 2 == 1) == self.flips[heap % 2]
    }
}
