//! The options of the parts that one thread is searching, and what the table says of them.

use std::ops::Range;

use super::candidates::Candidates;
use super::costs;
use super::rules::{Part, Rules};
use super::table::Entries;

/// An option whose nimber is not known: a sum of some parts and a nimber.
#[derive(Clone, Copy)]
pub(super) struct Open {
    first: u32,
    end: u32,
    /// The sum of the parts that have been evaluated and dropped.
    dropped: u64,
    /// That, plus the parts that the table knows.
    known: u64,
    /// The most difficult of the parts that are not known. With several, it is found with `difficulty`.
    hardest: u32,
    pub(super) has_several: bool,
    /// `None` until it is needed.
    difficulty: Option<f32>,
    /// The candidates for the whole option.
    pub(super) candidates: Candidates,
}

impl Open {
    /// Looks up some parts, and gives their sum with `*dropped` if all are known.
    #[inline(always)]
    pub(super) fn look_up(
        range: Range<usize>,
        dropped: u64,
        parts: &[Part],
        table: &Entries,
    ) -> Result<u64, Self> {
        let (mut known, mut unknown, mut hardest, mut rest) = (dropped, 0, 0, Candidates::ALL);
        for index in range.clone() {
            let candidates = table.get(parts[index].key);
            match candidates.exact() {
                Some(nimber) => known ^= nimber,
                None => (unknown, hardest, rest) = (unknown + 1, index as u32, candidates),
            }
        }
        match unknown {
            0 => return Ok(known),
            1 => {}
            _ => rest = Candidates::ALL,
        }
        Err(Self {
            first: range.start as u32,
            end: range.end as u32,
            dropped,
            known,
            hardest,
            has_several: unknown > 1,
            difficulty: None,
            candidates: if known == 0 { rest } else { rest.plus(known) },
        })
    }

    /// As [`look_up`](Self::look_up), without losing what the table may have lost.
    pub(super) fn look_up_again(&self, parts: &[Part], table: &Entries) -> Result<u64, Self> {
        let mut fresh = match Self::look_up(self.parts(), self.dropped, parts, table) {
            Ok(nimber) => return Ok(nimber),
            Err(fresh) => fresh,
        };
        fresh.candidates &= self.candidates;
        if !(fresh.has_several | self.has_several) {
            fresh.difficulty = self.difficulty;
        }
        fresh.candidates.exact().ok_or(fresh)
    }

    /// Drops all parts but the hardest, given the sum of the others.
    pub(super) fn keep_hardest(&mut self, others: u64) {
        self.dropped ^= others;
        (self.first, self.end) = (self.hardest, self.hardest + 1);
        (self.known, self.has_several, self.difficulty) = (self.dropped, false, None);
    }

    pub(super) fn parts(&self) -> Range<usize> {
        self.first as usize..self.end as usize
    }

    /// The sum of all parts but the hardest, unless the option [has several](Self::has_several).
    pub(super) fn known(&self) -> u64 {
        self.known
    }

    /// The part to leave to the last. It is known once [`difficulty`](Self::difficulty) has been asked.
    pub(super) fn hardest(&self) -> usize {
        self.hardest as usize
    }

    /// A guess at the cost of showing that this option is worth `*nimber`, less the chance that it
    /// is, on the scale of [`difficulty`](crate::game::SearchHints::difficulty).
    #[inline]
    pub(super) fn cost(&mut self, nimber: u64, rules: &mut dyn Rules) -> f32 {
        let difficulty = self.difficulty(rules);
        if self.has_several {
            return difficulty + costs::SEVERAL_PARTS;
        }
        let rest = if self.known == 0 {
            self.candidates
        } else {
            self.candidates.plus(self.known)
        };
        costs::of_couple(difficulty, rest, nimber ^ self.known)
    }

    #[inline]
    pub(super) fn difficulty(&mut self, rules: &mut dyn Rules) -> f32 {
        self.difficulty.unwrap_or_else(|| self.weigh(rules))
    }

    /// Finds the difficulty, and with it the hardest part.
    fn weigh(&mut self, rules: &mut dyn Rules) -> f32 {
        let mut difficulty = rules.difficulty(self.hardest());
        if self.has_several {
            let (asked, mut total) = (self.hardest(), difficulty);
            for part in self.parts().filter(|&part| part != asked) {
                let own = rules.difficulty(part);
                total += own;
                if own > difficulty {
                    (difficulty, self.hardest) = (own, part as u32);
                }
            }
            difficulty += costs::SHARE_OF_EASIER_PARTS * (total - difficulty);
        }
        *self.difficulty.insert(difficulty)
    }
}
