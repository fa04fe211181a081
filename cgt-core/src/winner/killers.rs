//! The killer heuristic: a move that has won in a position is tried sooner in its siblings.
//!
//! Siblings differ by one move, so the same answer often wins in both. It also leads to the same
//! positions, which the table then knows.

/// How many of the first moves that fail in a position have it counted against them.
pub(super) const COUNTED_FAILURES: usize = 3;

/// What a failure takes from a tally, to which a win adds one.
const FAILURE: f32 = 0.6;
/// The share of a tally that is passed on to the next set of siblings, and the least that is kept.
const PASSED_ON: f32 = 0.7;
const LEAST: f32 = 0.2;
/// A bonus levels off, so that no tally outweighs a far better promise. It is half way at this tally.
const MAX_BONUS: f32 = 1.5;
const HALF_WAY: f32 = 3.0;

/// For each depth, the moves that have lately won or failed there.
#[derive(Default)]
pub(super) struct Killers(Vec<Vec<Killer>>);

struct Killer {
    /// See [`SearchHints::move_key`](crate::game::SearchHints::move_key).
    key: u32,
    tally: f32,
}

impl Killers {
    /// Makes way for a new set of siblings at `depth`.
    #[inline]
    pub(super) fn fade(&mut self, depth: usize) {
        if let Some(killers) = self.0.get_mut(depth) {
            killers.retain_mut(|killer| {
                killer.tally *= PASSED_ON;
                killer.tally.abs() > LEAST
            });
        }
    }

    pub(super) fn record(&mut self, depth: usize, key: u32, wins: bool) {
        if self.0.len() <= depth {
            self.0.resize_with(depth + 1, Vec::new);
        }
        let (killers, tally) = (&mut self.0[depth], if wins { 1.0 } else { -FAILURE });
        match killers.iter_mut().find(|killer| killer.key == key) {
            Some(killer) => killer.tally += tally,
            None => killers.push(Killer { key, tally }),
        }
    }

    /// What the tally of a move adds to its score.
    #[inline]
    pub(super) fn bonus(&self, depth: usize, key: u32) -> f32 {
        let killers = self.0.get(depth).map_or(&[][..], Vec::as_slice);
        (killers.iter().find(|killer| killer.key == key))
            .map_or(0.0, |&Killer { tally, .. }| {
                MAX_BONUS * tally / (HALF_WAY + tally.abs())
            })
    }
}
