//! The Grundy sequence of a code: the nimber of each heap, until the periodicity theorem gives the
//! rest.

use std::sync::{Mutex, PoisonError};

use cgt_core::{Error, Evaluate, Game, Result, Store};
use foldhash::HashMap;

use crate::code::{Code, Takes};
use crate::mex::Mex;

/// The largest heap that is reached without a period.
const MAX_HEAP: u64 = 1 << 26;

/// How many heaps are searched for a period when nothing else could answer.
const PERIOD_SEARCH: usize = 1 << 20;

/// The sequences that a solver has worked out so far, which all positions of a code share.
#[derive(Default)]
pub(crate) struct Sequences(Mutex<HashMap<Code, Sequence>>);

impl Sequences {
    /// Calls `read` with the solver's sequence for `code`, once it knows every heap up to `largest`.
    pub(crate) fn read<'s, G: Game, T>(
        solver: &mut impl Evaluate<'s, G>,
        code: &Code,
        largest: u64,
        read: impl FnOnce(&Sequence) -> T,
    ) -> Result<T> {
        let shared = solver.shared::<Self>();
        // A sequence is only ever appended to, so a panic elsewhere leaves it right.
        let mut sequences = shared.0.lock().unwrap_or_else(PoisonError::into_inner);
        let sequence = sequences.entry(code.clone()).or_default();
        while sequence.period.is_none() && sequence.nimbers.len() as u64 <= largest {
            if largest > MAX_HEAP && sequence.nimbers.len() > PERIOD_SEARCH {
                return Err(Error::too_large(format!(
                    "{code} shows no period in its first {PERIOD_SEARCH} heaps, and without one \
                     the largest heap is {MAX_HEAP}"
                )));
            }
            sequence.grow(code, solver.store())?;
            solver.count_positions(1);
        }
        Ok(read(sequence))
    }
}

/// Nimbers that are proved to repeat for ever, from the heap `start` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub(crate) start: u64,
    pub(crate) length: u64,
}

#[derive(Default)]
pub(crate) struct Sequence {
    nimbers: Vec<u32>,
    period: Option<Period>,
    mex: Mex,
    /// The length at which to look for a period again.
    review: usize,
}

impl Sequence {
    pub(crate) fn nimber(&self, heap: u64) -> u64 {
        let heap = match self.period {
            Some(Period { start, length }) if heap >= start => start + (heap - start) % length,
            _ => heap,
        };
        self.nimbers[heap as usize].into()
    }

    /// The smaller pieces of those of `takes` that leave `nimber`, however large the heap.
    pub(crate) fn splits_to(&self, takes: Takes, nimber: u64) -> impl Iterator<Item = u64> {
        let reaches = move |smaller: &u64| {
            self.nimber(*smaller) ^ self.nimber(takes.rest - smaller) == nimber
        };
        let (first, mut last) = takes.smaller().into_inner();
        // Once both pieces are in the periodic range, one period without a hit means no more hits.
        if let Some(Period { start, length }) = self.period
            && last > start + length
            && !(start + 1..=start + length).any(|smaller| reaches(&smaller))
        {
            last = start;
        }
        (first..=last).filter(reaches)
    }

    /// The period, if it has been found.
    pub(crate) fn period(&self) -> Option<Period> {
        self.period
    }

    /// Works out the next heap.
    fn grow(&mut self, code: &Code, store: &Store) -> Result<()> {
        let known = self.nimbers.len();
        store.check()?;
        if known == self.nimbers.capacity() {
            store.reserve(known * size_of::<u32>())?;
        }
        let next = self.mex.next(code, &self.nimbers);
        self.nimbers.push(next);
        if known >= self.review || known == PERIOD_SEARCH {
            self.review = known + known / 8;
            self.period = find_period(code, &self.nimbers);
            self.mex.tune(&self.nimbers);
        }
        Ok(())
    }
}

/// The shortest period that these nimbers prove, from its earliest start.
fn find_period(code: &Code, nimbers: &[u32]) -> Option<Period> {
    (1..nimbers.len() / 2).find_map(|length| {
        let repeats = |&heap: &usize| nimbers[heap] == nimbers[heap + length];
        let last_exception = (0..nimbers.len() - length)
            .rev()
            .find(|heap| !repeats(heap));
        let (start, length) = (
            last_exception.map_or(0, |heap| heap as u64 + 1),
            length as u64,
        );
        let is_proved = code.heaps_to_prove(start, length)? <= nimbers.len() as u64;
        is_proved.then_some(Period { start, length })
    })
}
