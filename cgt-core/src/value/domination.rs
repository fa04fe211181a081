//! Deleting dominated options.
//!
//! Which options survive is close to random, so the loops here avoid branching on it.

use super::arena::Arena;
use super::bounds::{Bounds, Floor};
use super::{Engine, Id};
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
    pub(super) fn gather(arena: &Arena, options: &[Id], candidates: &mut Vec<Self>) -> Floor {
        candidates.clear();
        for &id in options {
            let bounds = arena.record(id).bounds();
            candidates.push(Self { bounds, id });
        }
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
            let mut highest = i64::MIN;
            for (index, option) in candidates.iter().enumerate() {
                highest = highest.max(option.bounds.height() << 28 | index as i64);
            }
            let top = candidates[highest as usize & ((1 << 28) - 1)];
            let (mut count, mut maximal) = (0, true);
            for index in 0..candidates.len() {
                let other = candidates[index];
                let mut dominated = (other.id == top.id) | other.bounds.surely_le(top.bounds);
                let below = !other.bounds.never_le(top.bounds);
                let above = !top.bounds.never_le(other.bounds);
                if !dominated & (below | above) {
                    dominated = below && self.le_unbounded(other.id, top.id)?;
                    maximal = maximal && (dominated || !above || !self.le(top.id, other.id)?);
                }
                candidates[count] = other;
                count += usize::from(!dominated);
            }
            candidates = &mut candidates[..count];
            if maximal {
                kept.push(top.id);
            }
        }
        if let [last] = candidates {
            kept.push(last.id);
        }
        kept.sort_unstable();
        Ok(())
    }
}
