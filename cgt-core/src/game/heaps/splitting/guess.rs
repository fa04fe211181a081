//! Guesses: for each heap, the least common nimber that no move reaches.
//!
//! Only a move that leaves one heap, or a rare one and another, can reach a common nimber. So a guess
//! takes few moves, and is right unless a rare nimber below it is not reached either.

use super::space::Space;
use super::{HeapRules, Job, Nimber};
use crate::Result;
use crate::machine::vectors::Vectors;

/// How many consecutive heaps share each pass through the moves.
pub(super) const LANES: usize = 32;

/// A nimber, as its rank among the common ones, or with this bit if it is rare. Ranks are half as
/// many as nimbers, and the code of a sum is the sum of the codes.
type Code = u32;
const RARE: Code = 1 << 15;

/// How many ranks are looked for in one pass.
const RANKS: usize = 64;

/// A move that leaves the heap `distance` below the one it is made in, and perhaps a rare heap. It
/// reaches the code of the first plus `code`.
#[derive(Clone, Copy)]
struct Move {
    distance: u32,
    code: Code,
}

pub(super) struct Guesser {
    space: Space,
    /// In rising order of distance.
    moves: Vec<Move>,
    rare_heaps: usize,
    /// The heaps below this are known, and the rare ones have their moves.
    heaps: usize,
    /// The codes of the known heaps from `first` on, which are all that moves leave, and then of guesses.
    codes: Vec<Code>,
    first: usize,
    /// For even heaps and for odd ones, the common nimbers below the ceiling, by rank.
    common: [Vec<Nimber>; 2],
}

impl Guesser {
    /// It serves the heaps that are larger than any count.
    pub(super) fn new(rules: &HeapRules, space: Space) -> Self {
        // What is common for one heap is rare for the next, if the space has parity.
        let has_parity = space.flips[0] != space.flips[1];
        let takes = rules.takes(u64::MAX).filter(|takes| takes.allows_whole());
        let moves = takes.map(|takes| Move {
            distance: takes.count as u32,
            code: Code::from(has_parity && takes.count % 2 == 1) * RARE,
        });
        Self {
            space,
            moves: moves.collect(),
            rare_heaps: 0,
            heaps: 1,
            codes: Vec::new(),
            first: 0,
            common: Default::default(),
        }
    }

    pub(super) fn space(&self) -> Space {
        self.space
    }

    pub(super) fn rare_heaps(&self) -> usize {
        self.rare_heaps
    }

    /// How many moves a guess tries.
    pub(super) fn moves(&self) -> usize {
        self.moves.len()
    }

    /// The rank drops the lowest bit of the mask. The other bits determine that one, and two common
    /// nimbers differ in a higher one too, so ranks are in the order of their nimbers.
    fn code(space: Space, nimber: Nimber, heap: usize) -> Code {
        let below = (1 << space.mask.trailing_zeros()) - 1;
        let rank = nimber & below | nimber >> 1 & !below;
        Code::from(rank) | (Code::from(space.is_rare(nimber, heap)) * RARE)
    }

    /// Takes in the heaps that are new, and were not guessed.
    pub(super) fn update(
        &mut self,
        job: Job<'_>,
        nimbers: &[Nimber],
        ceiling: usize,
    ) -> Result<()> {
        let (space, known) = (self.space, nimbers.len());
        for heap in (self.heaps..known).filter(|&heap| space.is_rare(nimbers[heap], heap)) {
            self.rare_heaps += 1;
            let code = Self::code(space, nimbers[heap], heap) ^ RARE;
            for &count in job.rules.splitting_counts() {
                let distance = count as u32 + heap as u32;
                let place = self.moves.partition_point(|old| old.distance < distance);
                self.moves.insert(place, Move { distance, code });
            }
        }
        self.heaps = known;

        let farthest = self.moves.last().map_or(0, |last| last.distance as usize);
        let first = known.saturating_sub(farthest);
        match first.checked_sub(self.first) {
            Some(unused) if unused <= farthest => {}
            Some(unused) if unused <= self.codes.len() => {
                self.codes.drain(..unused);
                self.first = first;
            }
            _ => (self.codes, self.first) = (Vec::new(), first),
        }
        let new = self.first + self.codes.len()..known;
        job.store.reserve(new.len() * size_of::<Code>())?;
        self.codes
            .extend(new.map(|heap| Self::code(space, nimbers[heap], heap)));

        if self.common[0].len() != ceiling / 2 {
            let all = (0..=Nimber::MAX).take(ceiling);
            self.common = [0, 1].map(|heap| {
                all.clone()
                    .filter(|&nimber| !space.is_rare(nimber, heap))
                    .collect()
            });
        }
        Ok(())
    }

    /// Takes the guesses below `heap` to be right.
    pub(super) fn accept_below(&mut self, heap: usize) {
        self.heaps = heap;
    }

    /// Forgets the guesses that have not been accepted.
    pub(super) fn discard(&mut self) {
        self.codes.truncate(self.heaps - self.first);
    }

    /// The guesses below `end` that have not been accepted.
    pub(super) fn guesses(&self, end: usize) -> impl Iterator<Item = Nimber> {
        let ranks = (self.heaps..end).zip(&self.codes[self.heaps - self.first..]);
        ranks.map(|(heap, &rank)| self.common[heap % 2][rank as usize])
    }

    /// Guesses the heaps below `end`, or those before the first whose guess would reach the ceiling.
    pub(super) fn guess_below(&mut self, end: usize, vectors: Vectors) {
        let near = self.moves_below(LANES);
        // For each pass, the ranks that each lane reaches by the moves that all lanes share.
        let mut passes = Vec::new();
        while let start = self.first + self.codes.len()
            && start < end
        {
            // The near moves leave heaps that are yet to be guessed, and the last are not legal yet.
            let legal = self.moves_below(start);
            let (near, shared) = self.moves[..legal].split_at(near);
            passes.clear();
            for heap in start..end.min(start + LANES) {
                let last = &self.moves[legal..self.moves_below(heap)];
                let mut rank = 0;
                for pass in 0..self.common[0].len().div_ceil(RANKS) {
                    let base = (pass * RANKS) as Code;
                    if pass == passes.len() {
                        let codes = &self.codes[..start - self.first];
                        passes.push(vectors.run(
                            #[inline(always)]
                            || reached_in_lanes(codes, shared, base),
                        ));
                    }
                    let [low, high] = &passes[pass];
                    let reached = u64::from(high[heap - start]) << 32
                        | u64::from(low[heap - start])
                        | reached(&self.codes, near, base)
                        | reached(&self.codes, last, base);
                    rank += reached.trailing_ones() as usize;
                    if reached != u64::MAX {
                        break;
                    }
                }
                if rank >= self.common[0].len() {
                    return;
                }
                self.codes.push(rank as Code);
            }
        }
    }

    /// How many moves have a smaller distance than this.
    #[inline]
    fn moves_below(&self, distance: usize) -> usize {
        let is_below = |one: &Move| (one.distance as usize) < distance;
        match self.moves.last().is_some_and(is_below) {
            true => self.moves.len(),
            false => self.moves.partition_point(is_below),
        }
    }
}

/// The [`RANKS`] ranks from `base` on that `moves` reach from the heap after `codes`.
#[inline(always)]
fn reached(codes: &[Code], moves: &[Move], base: Code) -> u64 {
    let mut reached = 0;
    for &Move { distance, code } in moves {
        let rank = codes[codes.len() - distance as usize] ^ code ^ base;
        reached |= u64::from(rank < RANKS as Code) << (rank % RANKS as Code);
    }
    reached
}

/// As [`reached`], for each of the heaps after `codes`, in halves. A half is as wide as a code, so
/// that one vector instruction makes the bits of many lanes.
#[inline(always)]
fn reached_in_lanes(codes: &[Code], moves: &[Move], base: Code) -> [[u32; LANES]; 2] {
    let (mut low, mut high) = ([0; LANES], [0; LANES]);
    for &Move { distance, code } in moves {
        let left = &codes[codes.len() - distance as usize..][..LANES];
        for lane in 0..LANES {
            low[lane] |= 1_u32.unbounded_shl(left[lane] ^ (code ^ base));
            high[lane] |= 1_u32.unbounded_shl(left[lane] ^ (code ^ base ^ 32));
        }
    }
    [low, high]
}
