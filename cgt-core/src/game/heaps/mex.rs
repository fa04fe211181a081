//! The nimber of the next heap, as the least that no move reaches, from every move in turn.
//!
//! This serves rules that split no heap, and nimbers too large for [`splitting`](super::splitting).

use super::HeapRules;

/// About how many moves are tried between two looks at the store's limits.
const MOVES_PER_BATCH: usize = 4096;

pub(super) struct Mex {
    /// Every bit that any nimber so far has.
    bits: u32,
    reached: Vec<bool>,
}

impl Mex {
    /// For the heaps that come after `nimbers`.
    pub(super) fn after(nimbers: &[u32]) -> Self {
        Self {
            bits: nimbers.iter().fold(0, |bits, nimber| bits | nimber),
            reached: Vec::new(),
        }
    }

    /// Appends the nimbers of from 1 to `wanted` more heaps.
    pub(super) fn extend(&mut self, rules: &HeapRules, nimbers: &mut Vec<u32>, wanted: usize) {
        let batch = match rules.splitting_counts() {
            [] => 1 + MOVES_PER_BATCH / (1 + rules.counts().len()),
            _ => 1,
        };
        for _ in 0..batch.min(wanted) {
            nimbers.push(self.next(rules, nimbers));
        }
    }

    fn next(&mut self, rules: &HeapRules, nimbers: &[u32]) -> u32 {
        // No sum of two nimbers so far is this large.
        let ceiling = (self.bits as usize + 1).next_power_of_two();
        self.reached.clear();
        self.reached.resize(ceiling, false);
        for takes in rules.takes(nimbers.len() as u64) {
            let rest = takes.rest as usize;
            if takes.allows_whole() {
                self.reached[nimbers[rest] as usize] = true;
            }
            for smaller in 1..takes.splits as usize + 1 {
                self.reached[(nimbers[smaller] ^ nimbers[rest - smaller]) as usize] = true;
            }
        }
        let least = self.reached.iter().position(|&reached| !reached);
        let nimber = least.unwrap_or(ceiling) as u32;
        self.bits |= nimber;
        nimber
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::heaps::splitting::tests::{by_definition, random_codes, rules};

    #[test]
    fn the_nimbers_are_those_of_the_definition() {
        for code in random_codes(100) {
            let expected = Vec::from_iter(by_definition(&code, 100).into_iter().map(u32::from));
            let mut nimbers = expected[..20].to_vec();
            let mut mex = Mex::after(&nimbers);
            while nimbers.len() < expected.len() {
                mex.extend(&rules(&code), &mut nimbers, 1);
            }
            assert_eq!(nimbers, expected, "{code}");
        }
    }
}
