//! The nimbers of rules that split heaps, a block of heaps at a time. `docs/heaps.md` explains it.
//!
//! Where there is a sparse [`space`], the nimbers of a block are [`guess`]ed from the rare heaps and
//! then [verified](verify). Any other heap gets a [`search`] through its [`splits`].

mod guess;
mod search;
mod space;
mod splits;
#[cfg(test)]
pub(super) mod tests;
mod verify;

use self::guess::Guesser;
use self::space::{Census, Space};
use self::verify::{GROUP, Verifier};
use super::HeapRules;
use crate::game::LendsThreads;
use crate::machine::vectors::Vectors;
use crate::{Result, Store};

/// Nimbers in this module. Narrow ones put more heaps in a vector and in the cache.
pub(super) type Nimber = u16;

/// Fewer heaps than this are searched sooner than a sparse space is found.
const FIRST_CENSUS: usize = 512;

/// About how many moves the guesses of one block try, which takes a few milliseconds.
const MOVES_PER_BLOCK: usize = 1 << 24;
const LONGEST_BLOCK: usize = 1 << 16;

/// The rules, and what the work on their heaps may use.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) rules: &'a HeapRules,
    pub(super) store: &'a Store,
    pub(super) vectors: Vectors,
}

/// What is known about a sequence of nimbers, apart from the nimbers.
#[derive(Default)]
pub(super) struct Splitting {
    census: Census,
    /// The number of heaps at which to choose the sparse space again.
    next_census: usize,
    sparse: Option<Sparse>,
    /// Whether a nimber was too large for a [`Nimber`].
    has_overflowed: bool,
}

struct Sparse {
    guesser: Guesser,
    verifier: Verifier,
    /// How many heaps to guess at once. All guesses after a wrong one are lost.
    block: usize,
}

impl Splitting {
    /// Appends some nimbers to those that this gave before: up to `wanted`, or a block if that is
    /// more. After an error, all of `nimbers` are still right.
    pub(super) fn extend(
        &mut self,
        job: Job<'_>,
        threads: &dyn LendsThreads,
        nimbers: &mut Vec<Nimber>,
        wanted: usize,
    ) -> Result<()> {
        self.census.update(nimbers);
        if nimbers.len() >= self.next_census.max(FIRST_CENSUS) {
            self.choose_space(job.rules, nimbers);
            self.next_census = nimbers.len() + nimbers.len() / 4;
        }
        let mut wanted = wanted;
        if let Some(sparse) = &mut self.sparse {
            if sparse.extend(job, threads, nimbers, self.census.ceiling(), wanted)? {
                return Ok(());
            }
            self.census.update(nimbers);
            wanted = 1;
        }
        self.has_overflowed =
            !search::extend(job, threads, nimbers, self.census.ceiling(), wanted)?;
        Ok(())
    }

    /// Whether the next nimber is too large for this method.
    pub(super) fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// How many heaps are rare, if there is a sparse space.
    pub(super) fn rare_heaps(&self) -> Option<usize> {
        Some(self.sparse.as_ref()?.guesser.rare_heaps())
    }

    fn choose_space(&mut self, rules: &HeapRules, nimbers: &[Nimber]) {
        let Some(space) = Space::best(rules, &self.census) else {
            self.sparse = None;
            return;
        };
        let verifier = Verifier::new(rules, space, nimbers, self.census.ceiling());
        match &mut self.sparse {
            Some(sparse) if sparse.guesser.space() == space => sparse.verifier = verifier,
            other => {
                *other = Some(Sparse {
                    guesser: Guesser::new(rules, space),
                    verifier,
                    block: guess::LANES,
                });
            }
        }
    }
}

impl Sparse {
    /// Appends a block of nimbers, and says so, or only those before the first that has no right guess.
    fn extend(
        &mut self,
        job: Job<'_>,
        threads: &dyn LendsThreads,
        nimbers: &mut Vec<Nimber>,
        ceiling: usize,
        wanted: usize,
    ) -> Result<bool> {
        let known = nimbers.len();
        self.guesser.update(job, nimbers, ceiling)?;
        let longest = (MOVES_PER_BLOCK / (1 + self.guesser.moves())).max(guess::LANES);
        let block = self.block.min(longest);
        // A table asks for one heap at a time, and a whole group is verified as quickly as one heap.
        let end = known + block.min(wanted.max(GROUP));
        self.guesser.guess_below(end, job.vectors);
        nimbers.extend(self.guesser.guesses(end));

        let next_end = known + wanted.min(2 * block);
        let guess_on = || self.guesser.guess_below(next_end, job.vectors);
        let right = self
            .verifier
            .first_wrong(job, threads, nimbers, known, guess_on);
        nimbers.truncate(*right.as_ref().unwrap_or(&known));
        self.guesser.accept_below(nimbers.len());
        if nimbers.len() == end {
            self.block = (block + block / 2).min(LONGEST_BLOCK);
        } else {
            self.guesser.discard();
            self.block = (block / 4).max(guess::LANES);
        }
        right.map(|right| right == end)
    }
}
