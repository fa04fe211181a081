//! The proof of guesses: a move reaches every rare nimber below each of them.
//!
//! A few nimbers are frequent, and a bitmap of the heaps that have one is kept for each. A small heap
//! whose nimber differs from a frequent one by `v` then shows, in one shift of that bitmap, which of
//! a whole group of heaps reach `v` by splitting it off. What that leaves open gets a search.

use std::cmp::Reverse;
use std::ops::Range;

use parking_lot::Mutex;

use super::space::Space;
use super::splits::Splits;
use super::{HeapRules, Job, Nimber};
use crate::game::LendsThreads;
use crate::machine::threads::map_pieces;
use crate::{Result, sort};

/// A bit for each heap of a group.
type Lanes = [u64; WORDS];
const WORDS: usize = 8;

/// How many consecutive heaps are verified together. Their bits may begin anywhere in a byte.
pub(super) const GROUP: usize = 64 * WORDS - 8;

/// How many nimbers have a bitmap, and how many of the latest heaps choose them.
const FREQUENT: usize = 24;
const SAMPLE: usize = 1 << 12;

/// The largest heap that is split off, and the most distances in one list.
const LARGEST_PIECE: usize = 1 << 16;
const DISTANCES: usize = 12;

/// So few heaps of a group are searched sooner than the bitmaps settle them.
const FEW_LANES: u32 = 4;

/// The fewest groups that are worth starting threads for.
const SHARED_FROM: usize = 8;

pub(super) struct Verifier {
    space: Space,
    /// For each nimber, the distances from a heap to what is left when a small heap that has this
    /// nimber is split off. They are listed by their remainder modulo 8, so that a list needs one shift.
    distances: Vec<[Vec<u32>; 8]>,
    /// The most frequent nimbers, each with a bit for every heap from `first` on.
    bitmaps: Vec<(Nimber, Vec<u8>)>,
    first: usize,
    /// The bits of the heaps below this are final.
    heaps: usize,
}

impl Verifier {
    /// It serves the heaps after `nimbers`, which are more than four times any count.
    pub(super) fn new(rules: &HeapRules, space: Space, nimbers: &[Nimber], ceiling: usize) -> Self {
        let (known, counts) = (nimbers.len(), rules.splitting_counts());
        let longest = counts.last().map_or(0, |&count| count as usize);
        // These are always the smaller piece, so no split is into halves.
        let pieces = ((known - longest) / 2).min(LARGEST_PIECE);
        let mut distances = vec![[const { Vec::new() }; 8]; ceiling];
        for (piece, &nimber) in nimbers[..pieces].iter().enumerate().skip(1) {
            for &count in counts {
                let distance = count as usize + piece;
                let list = &mut distances[usize::from(nimber)][distance % 8];
                if list.len() < DISTANCES {
                    list.push(distance as u32);
                }
            }
        }
        let mut seen = Vec::from_iter((0..ceiling).map(|nimber| (nimber as Nimber, 0)));
        for &nimber in nimbers.iter().rev().take(SAMPLE) {
            seen[usize::from(nimber)].1 += 1;
        }
        seen.retain(|&(_, times)| times > 0);
        sort::by_key(&mut seen, |&(_, times)| Reverse(times));
        let frequent = seen.iter().take(FREQUENT);
        let first = known - longest - pieces;
        Self {
            space,
            distances,
            bitmaps: frequent.map(|&(nimber, _)| (nimber, Vec::new())).collect(),
            first,
            heaps: first,
        }
    }

    /// The first heap from `start` on whose guess is wrong, or the end of `nimbers`. The heaps before
    /// `start` are right. If there are threads to share the work, one of them begins with `meanwhile`.
    pub(super) fn first_wrong(
        &mut self,
        job: Job<'_>,
        threads: &dyn LendsThreads,
        nimbers: &[Nimber],
        start: usize,
        meanwhile: impl FnOnce() + Send,
    ) -> Result<usize> {
        self.draw_bitmaps(nimbers);
        let (end, verifier) = (nimbers.len(), &*self);
        let verify = |groups: Range<u32>| {
            let starts = groups.map(|group| start + group as usize * GROUP);
            let mut found = starts.map(|start| verifier.group(job, nimbers, start));
            found.find_map(Result::transpose)
        };
        let (groups, meanwhile) = ((end - start).div_ceil(GROUP), Mutex::new(Some(meanwhile)));
        let mut wrong = None;
        let mut share = |threads| {
            let pieces = map_pieces(threads, 0..groups as u32, |groups| {
                let first = meanwhile.lock().take_if(|_| threads > 1);
                first.into_iter().for_each(|work| work());
                verify(groups)
            });
            wrong = pieces.flatten().next();
        };
        match groups >= SHARED_FROM {
            true => threads.lend(&mut share),
            false => share(1),
        }
        let wrong = wrong.unwrap_or(Ok(end));
        self.heaps = *wrong.as_ref().unwrap_or(&start);
        wrong
    }

    fn draw_bitmaps(&mut self, nimbers: &[Nimber]) {
        // The last group reads a whole group's bits.
        let words = (nimbers.len() - self.first) / 64 + WORDS + 1;
        let from = (self.heaps - self.first) / 64;
        let new = &nimbers[self.first + 64 * from..];
        let mut places = vec![FREQUENT as u8; self.distances.len()];
        for (place, (nimber, bitmap)) in (0..).zip(&mut self.bitmaps) {
            places[usize::from(*nimber)] = place;
            bitmap.resize(8 * words, 0);
        }
        for (word, heaps) in (from..).zip(new.chunks(64)) {
            let mut bits = [0_u64; FREQUENT + 1];
            for (bit, &nimber) in heaps.iter().enumerate() {
                let place = places.get(usize::from(nimber));
                bits[place.map_or(FREQUENT, |&place| place.into())] |= 1 << bit;
            }
            for ((_, bitmap), bits) in self.bitmaps.iter_mut().zip(bits) {
                bitmap.as_chunks_mut().0[word] = bits.to_le_bytes();
            }
        }
    }

    /// The first wrong guess in the group that begins at `start`, if all before the group are right.
    fn group(&self, job: Job<'_>, nimbers: &[Nimber], start: usize) -> Result<Option<usize>> {
        job.store.check()?;
        let guesses = &nimbers[start..nimbers.len().min(start + GROUP)];
        let largest = guesses.iter().copied().max().unwrap_or(0);
        let mut by_guess = vec![[0; WORDS]; usize::from(largest) + 1];
        for (lane, &guess) in guesses.iter().enumerate() {
            by_guess[usize::from(guess)][lane / 64] |= 1 << (lane % 64);
        }
        let (mut above, mut open) = ([0; WORDS], Vec::new());
        for nimber in (0..largest).rev() {
            const EVEN_LANES: u64 = u64::MAX / 3;
            let is_rare = |lane| u64::from(self.space.is_rare(nimber, start + lane));
            let rare = EVEN_LANES * (is_rare(0) + 2 * is_rare(1));
            for (above, lanes) in above.iter_mut().zip(by_guess[usize::from(nimber) + 1]) {
                *above |= lanes;
            }
            let lanes = above.map(|above| above & rare);
            if lanes != [0; WORDS] {
                let lanes = job.vectors.run(
                    #[inline(always)]
                    || self.not_shown_to_reach(nimber, start, lanes),
                );
                if lanes != [0; WORDS] {
                    open.push((nimber, lanes));
                }
            }
        }
        first_unreached(job, nimbers, start, &open)
    }

    /// Those of `lanes` for which the bitmaps have no split that reaches `nimber`.
    #[inline(always)]
    fn not_shown_to_reach(&self, nimber: Nimber, start: usize, lanes: Lanes) -> Lanes {
        let (mut open, offset) = (lanes, start - self.first);
        // The frequent nimbers take turns, since each is absent from long stretches of heaps.
        for remainder in 0..8 {
            for (frequent, bitmap) in &self.bitmaps {
                let Some(lists) = self.distances.get(usize::from(nimber ^ frequent)) else {
                    continue;
                };
                let list = &lists[remainder];
                let Some(&distance) = list.first() else {
                    continue;
                };
                let mut bytes = [0; 8 * WORDS];
                for &distance in list {
                    let own = &bitmap[(offset - distance as usize) / 8..][..8 * WORDS];
                    for byte in 0..8 * WORDS {
                        bytes[byte] |= own[byte];
                    }
                }
                let (words, _) = bytes.as_chunks();
                let (shift, mut any) = ((offset - distance as usize) % 8, 0);
                for word in 0..WORDS {
                    let next = words
                        .get(word + 1)
                        .map_or(0, |&next| u64::from_le_bytes(next));
                    open[word] &=
                        !(u64::from_le_bytes(words[word]) >> shift | next << 1 << (63 - shift));
                    any |= open[word];
                }
                if any == 0 {
                    return open;
                }
            }
            let mut left = 0;
            for word in open {
                left += word.count_ones();
            }
            if left <= FEW_LANES {
                break;
            }
        }
        open
    }
}

/// The first heap of the group at `start` in which no move reaches one of its `open` nimbers.
fn first_unreached(
    job: Job<'_>,
    nimbers: &[Nimber],
    start: usize,
    open: &[(Nimber, Lanes)],
) -> Result<Option<usize>> {
    let mut sought = Vec::new();
    for word in 0..WORDS {
        let mut lanes = open.iter().fold(0, |any, (_, lanes)| any | lanes[word]);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            let own = open
                .iter()
                .filter(|(_, lanes)| lanes[word] >> lane & 1 == 1);
            sought.extend(own.map(|&(nimber, _)| nimber));
            let heap = start + 64 * word + lane;
            let known = &nimbers[..heap];
            let splits = Splits { job, known, heap };
            for reached in splits.unsplit() {
                sought.retain(|&nimber| nimber != reached);
            }
            job.store.check()?;
            splits.strike(1, &mut sought);
            if !sought.is_empty() {
                return Ok(Some(heap));
            }
        }
    }
    Ok(None)
}
