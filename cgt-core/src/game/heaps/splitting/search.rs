//! The nimber of a heap from a search through its splits, which needs no sparse space.
//!
//! The first splits reach most nimbers, and are marked one by one. The others are only searched for
//! the least few nimbers that are left.

use super::splits::Splits;
use super::{Job, Nimber};
use crate::Result;
use crate::game::LendsThreads;
use crate::machine::threads::map_pieces;

/// How many nimbers are sought in one pass through the splits.
const SOUGHT: usize = 16;

/// How many splits are marked at first, for each nimber below the ceiling.
const MARKED: usize = 8;

/// About how many splits are compared with a nimber in the time that it takes to mark one.
const COMPARED_PER_MARK: u64 = 32;

/// How many heaps the threads share at once, and the least heap for which that pays.
pub(super) const BLOCK: usize = 128;
const SHARED_FROM: usize = 1 << 14;

/// Appends from 1 to `wanted` nimbers, or says `false` if the next one is too large to store.
pub(super) fn extend(
    job: Job<'_>,
    threads: &dyn LendsThreads,
    nimbers: &mut Vec<Nimber>,
    ceiling: usize,
    wanted: usize,
) -> Result<bool> {
    let mut begun = Ok(Vec::new());
    if nimbers.len() >= SHARED_FROM && wanted >= BLOCK {
        threads.lend(&mut |threads| {
            if threads > 1 {
                begun = begin_block(job, nimbers, ceiling, threads);
            }
        });
    }
    let mut searches = begun?;
    if searches.is_empty() {
        searches.push(Search::new(ceiling, nimbers.len()));
    }
    finish_block(job, nimbers, searches)
}

/// The searches of the next heaps, as far as they go with the splits into two known heaps. Those are
/// nearly all of them, and no search depends on another.
pub(super) fn begin_block(
    job: Job<'_>,
    known: &[Nimber],
    ceiling: usize,
    threads: usize,
) -> Result<Vec<Search>> {
    let begin = |offset: u32| {
        let heap = known.len() + offset as usize;
        let mut search = Search::new(ceiling, known.len());
        search.run(Splits { job, known, heap })?;
        Ok(search)
    };
    let pieces = map_pieces(threads, 0..BLOCK as u32, |offsets| {
        Vec::from_iter(offsets.map(begin))
    });
    pieces.flatten().collect()
}

/// Appends the nimber that each search ends with, until one is as large as the ceiling.
pub(super) fn finish_block(
    job: Job<'_>,
    nimbers: &mut Vec<Nimber>,
    searches: Vec<Search>,
) -> Result<bool> {
    for mut search in searches {
        let (known, heap) = (nimbers.as_slice(), nimbers.len());
        let splits = Splits { job, known, heap };
        for nimber in splits.unsplit() {
            search.reached[usize::from(nimber)] = true;
        }
        splits.mark(1..heap + 1 - search.known, &mut search.reached);
        let least = search.run(splits)?;
        let Ok(nimber) = Nimber::try_from(least) else {
            return Ok(false);
        };
        nimbers.push(nimber);
        if least == search.reached.len() {
            break;
        }
    }
    Ok(true)
}

/// The state of the search of one heap.
pub(super) struct Search {
    /// How many heaps were known when it began.
    known: usize,
    /// For each nimber below the ceiling, whether a move is known to reach it.
    reached: Vec<bool>,
    /// The nimbers below this that are not `reached` have been sought in vain.
    sought_below: usize,
    /// The splits whose smaller piece is below this have been marked.
    marked_below: usize,
}

impl Search {
    fn new(ceiling: usize, known: usize) -> Self {
        Self {
            known,
            reached: vec![false; ceiling],
            sought_below: 0,
            marked_below: 1,
        }
    }

    /// The least nimber from `start` on that is not `reached`.
    fn next_open(&self, start: usize) -> usize {
        let (chunks, _) = self.reached[start..].as_chunks::<16>();
        let full = chunks.iter().take_while(|&&chunk| chunk == [true; 16]);
        let start = start + 16 * full.count();
        let reached = self.reached[start..].iter().take_while(|&&reached| reached);
        start + reached.count()
    }

    /// The least nimber that is not `reached`, and that none of `splits` reaches.
    fn run(&mut self, splits: Splits<'_>) -> Result<usize> {
        let ceiling = self.reached.len();
        let counts = splits.job.rules.splitting_counts().len();
        let (mut sought, mut compared, mut least) = (Vec::with_capacity(SOUGHT), 0, 0);
        loop {
            least = self.next_open(least);
            if least < self.sought_below || least == ceiling || self.marked_below > splits.heap / 2
            {
                return Ok(least);
            }
            splits.job.store.check()?;
            // Marking never takes much longer than seeking has, nor the other way round.
            if compared / COMPARED_PER_MARK / counts as u64 + 1 >= self.marked_below as u64 {
                let end = self.marked_below + self.marked_below.max(MARKED * ceiling / counts);
                splits.mark(self.marked_below..end, &mut self.reached);
                self.marked_below = end;
                continue;
            }
            let mut next = least;
            while sought.len() < SOUGHT && next < ceiling {
                sought.push(next as Nimber);
                self.reached[next] = true;
                next = self.next_open(next);
            }
            self.sought_below = next;
            compared += splits.strike(self.marked_below, &mut sought);
            for nimber in sought.drain(..) {
                self.reached[usize::from(nimber)] = false;
            }
        }
    }
}
