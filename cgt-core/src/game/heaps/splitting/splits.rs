//! The two ways to go through the splits of one heap: marking every nimber that they reach, and
//! looking for a few nimbers with vector instructions.

use std::ops::Range;

use super::{Job, Nimber};

/// How many splits are compared with a nimber at once.
const CHUNK: usize = 256;

/// The moves of one heap that leave only heaps whose nimbers are known.
#[derive(Clone, Copy)]
pub(super) struct Splits<'a> {
    pub(super) job: Job<'a>,
    /// The nimbers of more than half of the smaller heaps.
    pub(super) known: &'a [Nimber],
    pub(super) heap: usize,
}

impl<'a> Splits<'a> {
    /// For each count, the nimbers of the smaller pieces that are in `sizes`, and those of the larger
    /// pieces that go with them, last first.
    fn pieces(self, sizes: Range<usize>) -> impl Iterator<Item = [&'a [Nimber]; 2]> {
        let Self { job, known, heap } = self;
        let counts = job.rules.splitting_counts().iter();
        let rests = counts.map_while(move |&count| heap.checked_sub(count as usize));
        rests.filter_map(move |rest| {
            let start = sizes
                .start
                .max((rest + 1).saturating_sub(known.len()))
                .max(1);
            let end = sizes.end.min(job.rules.splits(rest as u64) as usize + 1);
            (start < end).then(|| [&known[start..end], &known[rest + 1 - end..=rest - start]])
        })
    }

    /// The nimbers that the moves which do not split reach. All smaller heaps must be known.
    pub(super) fn unsplit(self) -> impl Iterator<Item = Nimber> {
        let takes = self.job.rules.takes(self.heap as u64);
        let whole = takes.filter(|takes| takes.allows_whole());
        whole.map(move |takes| self.known[takes.rest as usize])
    }

    /// Marks what the splits reach whose smaller piece is in `sizes`.
    pub(super) fn mark(self, sizes: Range<usize>, reached: &mut [bool]) {
        for [smaller, larger] in self.pieces(sizes) {
            // Fixed chunks let the compiler unroll the loop.
            let (smaller, last_smaller) = smaller.as_chunks::<8>();
            let (last_larger, larger) = larger.as_rchunks::<8>();
            for (smaller, larger) in smaller.iter().zip(larger.iter().rev()) {
                for index in 0..8 {
                    reached[usize::from(smaller[index] ^ larger[7 - index])] = true;
                }
            }
            for (smaller, larger) in last_smaller.iter().zip(last_larger.iter().rev()) {
                reached[usize::from(smaller ^ larger)] = true;
            }
        }
    }

    /// Removes those of `sought` that a split reaches whose smaller piece is `from` or more. Returns
    /// about how many splits were compared, counting each once for each nimber.
    pub(super) fn strike(self, from: usize, sought: &mut Vec<Nimber>) -> u64 {
        let (mut start, mut step, mut compared) = (from, 8 * CHUNK, 0);
        // The counts take turns, since one may never reach what another reaches at once.
        while !sought.is_empty() && start <= self.heap / 2 {
            // A short remainder joins this step, since it would not fill a chunk.
            if start + step + step / 2 > self.heap / 2 {
                step *= 2;
            }
            for [smaller, larger] in self.pieces(start..start + step) {
                compared += self.job.vectors.run(
                    #[inline(always)]
                    || strike(smaller, larger, sought),
                );
            }
            (start, step) = (start + step, 2 * step);
        }
        compared
    }
}

#[inline(always)]
fn strike(smaller: &[Nimber], larger: &[Nimber], sought: &mut Vec<Nimber>) -> u64 {
    let Some(last) = smaller.len().checked_sub(CHUNK) else {
        let sums = || smaller.iter().zip(larger.iter().rev()).map(|(a, b)| a ^ b);
        sought.retain(|&nimber| !sums().any(|sum| sum == nimber));
        return 0;
    };
    let (mut start, mut compared) = (0, 0);
    let mut left = sought.as_mut_slice();
    while start < smaller.len() && !left.is_empty() {
        // The last chunk overlaps the one before it.
        start = start.min(last);
        let (smaller, larger) = (&smaller[start..][..CHUNK], &larger[last - start..][..CHUNK]);
        let mut sums = [0; CHUNK];
        for index in 0..CHUNK {
            sums[index] = smaller[index] ^ larger[CHUNK - 1 - index];
        }
        compared += (CHUNK * left.len()) as u64;
        let mut index = 0;
        while index < left.len() {
            let mut is_reached = false;
            for &sum in &sums {
                is_reached |= sum == left[index];
            }
            if is_reached {
                let rest = left.len() - 1;
                left[index] = left[rest];
                left = &mut left[..rest];
            } else {
                index += 1;
            }
        }
        start += CHUNK;
    }
    let left = left.len();
    sought.truncate(left);
    compared
}
