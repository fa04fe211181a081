//! Guesses at what each way to decide a couple will cost, so that the cheapest is tried first.
//!
//! They are on the scale of [`difficulty`](crate::game::SearchHints::difficulty), and a way that is
//! likelier to succeed counts as cheaper. They change the time and never the answer. The weights are
//! rounded from a fit to the counts of nodes on random boards of Cram.

use super::candidates::{Candidates, LARGE};

/// Of an option with several unknown parts, the hardest counts in full and the others by this share.
pub(super) const SHARE_OF_EASIER_PARTS: f32 = 0.25;
/// Such an option needs the exact nimbers of those others, which cost more than one couple each.
pub(super) const SEVERAL_PARTS: f32 = 2.0;
/// Added for an option that another thread is searching. A thread thus takes another only if that is
/// nearly as cheap, since the work on it is wasted if the first decides the couple.
pub(super) const IN_PROGRESS: f32 = 2.0;

/// To be worth `*n`, a part needs an option for each smaller candidate.
const SMALLER_CANDIDATE: f32 = 1.0;
/// Each of the common nimbers that is ruled out makes the others likelier.
const RULED_OUT: f32 = 1.0;
const LAST_COMMON: u64 = 5;
/// Few parts are worth this nimber or more, so an attempt to show it is likely to fail.
const FIRST_RARE: u64 = 4;
const RARE: f32 = 3.5;

/// To show that a part is `*n` takes its couples with the smaller candidates in any case. So they
/// count as cheaper.
const NEEDED_ANYWAY: f32 = 3.0;
/// The more so, the further they are below `*n`.
const STEP_BELOW: f32 = 1.25;
/// Each option that turns out not to be `*n` makes it likelier that none is.
const FAILED_OPTION: f32 = 0.3;

/// The cost of showing that a part with these `candidates` is worth `*nimber`.
#[inline]
pub(super) fn of_couple(difficulty: f32, candidates: Candidates, nimber: u64) -> f32 {
    let cost = difficulty + if nimber >= FIRST_RARE { RARE } else { 0.0 };
    // The usual case needs no counting.
    if candidates == Candidates::ALL {
        return cost + SMALLER_CANDIDATE * nimber.min(LARGE) as f32;
    }
    let smaller = (candidates & Candidates::up_to(nimber))
        .len()
        .saturating_sub(1);
    let ruled_out = (!candidates & Candidates::up_to(LAST_COMMON)).len();
    cost + SMALLER_CANDIDATE * smaller as f32 - RULED_OUT * ruled_out as f32
}

/// The cost of showing that a part is not `*nimber` because it is its least candidate, after
/// `failures` options have turned out not to be `*nimber`.
#[inline]
pub(super) fn of_being_smaller(
    difficulty: f32,
    candidates: Candidates,
    nimber: u64,
    failures: u32,
) -> f32 {
    let least = candidates.least();
    of_couple(difficulty, candidates, least)
        - NEEDED_ANYWAY
        - STEP_BELOW * (nimber - least) as f32
        - FAILED_OPTION * failures as f32
}
