//! Deleting dominated options.
//!
//! Which options survive is close to random, so the loops here avoid branching on it.

use super::bounds::{Bounds, Floor};
use super::{Engine, Id, Store};
use crate::error::Result;

/// An option that is not yet known to be dominated.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    bounds: Bounds,
    id: Id,
}

impl Candidate {
    /// Lists the options that the joined floor of them all does not dominate, and returns that floor.
    #[inline(always)]
    pub(super) fn gather(store: &Store, options: &[Id], candidates: &mut Vec<Self>) -> Floor {
        candidates.clear();
        candidates.extend(options.iter().map(|&id| Self {
            bounds: store.contents.arena.record(id).bounds(),
            id,
        }));
        let best = Floor::join(candidates.iter().map(|option| option.bounds.floor));
        let mut count = 0;
        for index in 0..candidates.len() {
            let option = candidates[index];
            candidates[count] = option;
            count += usize::from(!option.bounds.is_under(best));
        }
        candidates.truncate(count);
        best
    }
}

impl Engine<'_> {
    /// Puts the maximal ones among `candidates` into `kept`, sorted by id.
    ///
    /// Each round takes out the candidate that looks greatest, with all that it dominates.
    pub(super) fn keep_maximal(
        &mut self,
        mut candidates: &mut [Candidate],
        kept: &mut Vec<Id>,
    ) -> Result<()> {
        kept.clear();
        while candidates.len() > 1 {
            if candidates.len() > 64 {
                self.step()?;
            }
            let heights = candidates
                .iter()
                .zip(0..)
                .map(|(option, index)| option.bounds.height() << 28 | index);
            let top = candidates[heights.fold(i64::MIN, i64::max) as usize & ((1 << 28) - 1)];
            let (mut count, mut maximal) = (0, true);
            for index in 0..candidates.len() {
                let other = candidates[index];
                let mut dominated = (other.id == top.id) | other.bounds.surely_le(top.bounds);
                let [below, above] = [
                    other.bounds.never_le(top.bounds),
                    top.bounds.never_le(other.bounds),
                ]
                .map(|never| !never);
                if !dominated & (below | above) {
                    dominated = below && self.le_unbounded(other.id, top.id)?;
                    maximal = maximal && (dominated || !above || !self.le(top.id, other.id)?);
                }
                candidates[count] = other;
                count += usize::from(!dominated);
            }
            candidates = &mut candidates[..count];
            kept.extend(maximal.then_some(top.id));
        }
        kept.extend(candidates.first().map(|last| last.id));
        kept.sort_unstable();
        Ok(())
    }
}
