//! How a board falls into independent parts.
//!
//! Each cell gets the set of symbols that it may ever hold. It starts as the symbol that is there.
//! Wherever a rule fits those sets, the symbols that it writes are added, until nothing changes. By
//! induction on the length of play, every move that can ever be made is then among those that fit.
//! So cells that no such move covers do not matter, and groups of cells that no such move joins are
//! a sum.

use std::collections::HashSet;

use cgt_core::game::Grid;
use cgt_core::game::bits::{CellSet, Planes, closure};

use crate::pattern::{AXES, Change, Matcher, Pattern};
use crate::rule::ANY;

/// When the rounds times the cells of the board reach this, a cell that any rule can match is taken
/// to hold anything. That ends the work, which cannot be interrupted, and only loses splits.
const MAX_WORK: u32 = 1 << 14;

/// The moves that may ever be made on a board.
struct Reach<S> {
    /// Each symbol matches the cells that may ever hold it.
    matcher: Matcher<S>,
    /// Whether that has grown in this round.
    has_grown: bool,
    /// The cells of the moves.
    covered: S,
    /// For each axis, the cells that a move joins to the next cell along it.
    links: [S; 4],
}

/// The patterns to split by: each once, and writing only the symbols that are `read` by name, since
/// no other can make a move possible.
pub(crate) fn enabling(mut patterns: Vec<Pattern>, read: [bool; 5]) -> Vec<Pattern> {
    for Pattern {
        head, body, tail, ..
    } in &mut patterns
    {
        for change in head.iter_mut().chain(body).chain(tail) {
            if !read[usize::from(change.to)] {
                change.to = ANY;
            }
        }
    }
    let mut seen = HashSet::new();
    patterns.retain(|pattern| seen.insert(pattern.clone()));
    patterns
}

/// Calls `part` with each part of a board in which there is a move.
#[inline(never)]
pub(crate) fn parts<S: CellSet>(
    planes: &Planes<S, 4>,
    patterns: &[Pattern],
    part: &mut dyn FnMut(Grid<4>),
) {
    let none = || planes.all().none();
    let mut reach = Reach {
        matcher: Matcher::new(planes),
        has_grown: true,
        covered: none(),
        links: [none(), none(), none(), none()],
    };
    let mut work = 0;
    while std::mem::take(&mut reach.has_grown) {
        for pattern in patterns {
            reach.add(pattern);
        }
        work += planes.rows() * planes.columns();
        if work >= MAX_WORK {
            reach.widen(patterns);
        }
    }
    let mut rest = reach.covered.clone();
    while let Some(first) = rest.first() {
        let region = closure(rest.only(first), |cells| reach.joined(cells));
        rest = rest.without(&region);
        part(planes.cropped(&region));
    }
}

impl<S: CellSet> Reach<S> {
    /// Takes in every move of a pattern that fits.
    #[inline(always)]
    fn add(&mut self, pattern: &Pattern) {
        let mut heads = self.matcher.heads(pattern);
        if heads.is_empty() {
            return;
        }
        if !pattern.body.is_empty() {
            heads = self.add_after_heads(pattern, heads);
        }
        let firsts = self.add_changes(heads, pattern.axis, &pattern.head[1..]);
        self.add_change(&firsts, pattern.head[0]);
    }

    /// Takes in the bodies and tails that follow `heads`, and gives the heads that they follow.
    #[inline(never)]
    fn add_after_heads(&mut self, pattern: &Pattern, heads: S) -> S {
        let Pattern {
            axis, body, tail, ..
        } = pattern;
        let follow = |cells: &S, changes| self.matcher.follow(cells.clone(), *axis, changes);
        let before_tails = closure(heads.clone(), |cells| follow(cells, body));
        let (bodies, tails) = (follow(&before_tails, body), follow(&before_tails, tail));
        let before_tails = self.add_changes(tails, *axis, tail);
        let used = closure(before_tails, |cells| {
            self.add_changes(cells.clone().and(&bodies), *axis, body)
        });
        heads.and(&used)
    }

    /// Takes in `changes` that end on each of `cells`, and gives the cells just before them.
    #[inline(always)]
    fn add_changes(&mut self, mut cells: S, axis: usize, changes: &[Change]) -> S {
        for &change in changes.iter().rev() {
            self.add_change(&cells, change);
            cells = cells.earlier(self.matcher.strides[axis]);
            self.links[axis] = cells.clone().or(&self.links[axis]);
        }
        cells
    }

    /// A change to [`ANY`] adds nothing, since that symbol matches every cell already.
    #[inline(always)]
    fn add_change(&mut self, cells: &S, change: Change) {
        let possible = &mut self.matcher.cells[usize::from(change.to)];
        let more = cells.clone().or(possible);
        self.has_grown |= more != *possible;
        *possible = more;
        self.covered = cells.clone().or(&self.covered);
    }

    #[cold]
    fn widen(&mut self, patterns: &[Pattern]) {
        let mut in_play = self.covered.none();
        for change in patterns.iter().flat_map(|pattern| pattern.changes(1)) {
            in_play = in_play.or(&self.matcher.cells[usize::from(change.from)]);
        }
        self.matcher.cells[..usize::from(ANY)].fill(in_play);
    }

    /// The cells that a move joins to one of `cells`.
    #[inline(always)]
    fn joined(&self, cells: &S) -> S {
        let mut joined = cells.clone();
        for axis in 0..AXES.len() {
            let (links, stride) = (&self.links[axis], self.matcher.strides[axis]);
            if !links.is_empty() {
                let earlier = joined.clone().earlier(stride).and(links);
                let later = joined.clone().and(links).later(stride);
                joined = joined.or(&earlier).or(&later);
            }
        }
        joined
    }
}
