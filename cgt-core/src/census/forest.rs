//! Every canonical form up to a number of nodes, packed tightly enough to hold tens of millions.
//!
//! The store would spend most of its time interning these forms and caching comparisons that never come
//! up again. Here a form is 16 bytes, and the trees are so small that comparing them afresh is quicker.

use std::ops::Range;

use crate::machine::threads;
use crate::{Result, Store, Value};

/// A number in fixed point. A form with `n` nodes has no denominator above `2^(n/2)`.
type Stop = i32;
const ONE: Stop = 1 << 20;

/// How many candidates are tried between two looks at the limits.
const BATCH: usize = 1 << 20;
/// The same where the candidates are kept, and so take memory.
const KEPT_BATCH: usize = 1 << 18;
/// Fewer candidates than this are not worth a thread.
const MIN_SHARE: usize = 1 << 13;

/// A form without dominated options, which is canonical if the forest holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Tree {
    left: u32,
    right: u32,
    left_stop: Stop,
    right_stop: Stop,
}

/// An antichain, as its latest tree and the antichain of the others.
#[derive(Clone, Copy)]
struct Side {
    first: u32,
    rest: u32,
    /// The greatest right stop of a member: what Left gets by moving to this side.
    for_left: Stop,
    /// The least left stop of a member.
    for_right: Stop,
}

/// The place of the side with no options.
const EMPTY: u32 = 0;

pub(super) struct Forest<'s> {
    store: &'s Store,
    threads: usize,
    trees: Vec<Tree>,
    sides: Vec<Side>,
    /// Where the trees of each size are.
    trees_by_size: Vec<Range<u32>>,
    /// Where the sides are whose sizes add up to each total. Each range is in the order of `first`.
    sides_by_size: Vec<Range<u32>>,
}

impl<'s> Forest<'s> {
    pub(super) fn new(store: &'s Store, threads: usize) -> Self {
        let empty = Side {
            first: 0,
            rest: EMPTY,
            for_left: Stop::MIN,
            for_right: Stop::MAX,
        };
        Self {
            store,
            threads,
            trees: Vec::new(),
            sides: vec![empty],
            trees_by_size: Vec::from_iter(Some(0..0)),
            sides_by_size: Vec::from_iter(Some(0..1)),
        }
    }

    /// Adds the trees and the sides of the next size, and returns the number of new trees.
    pub(super) fn grow(&mut self) -> Result<u64> {
        let size = self.trees_by_size.len();
        let start = self.trees.len() as u32;
        for left_size in 0..size {
            let (lefts, rights) = (
                self.sides_of(left_size),
                self.sides_of(size - 1 - left_size),
            );
            for batch in batches(lefts, rights.len(), KEPT_BATCH) {
                let trees = self.collect(batch, rights.len(), |left, trees| {
                    for right in rights.clone() {
                        if let Some(tree) = self.canonical(left, right) {
                            trees.push(tree);
                        }
                    }
                })?;
                trees
                    .iter()
                    .for_each(|piece| self.trees.extend_from_slice(piece));
            }
        }
        self.trees_by_size.push(start..self.trees.len() as u32);
        self.add_sides(size)?;
        Ok(self.trees_by_size[size].len() as u64)
    }

    fn add_sides(&mut self, size: usize) -> Result<()> {
        let start = self.sides.len() as u32;
        for first_size in 1..=size {
            let rests = self.sides_of(size - first_size);
            for batch in batches(
                self.trees_by_size[first_size].clone(),
                rests.len(),
                KEPT_BATCH,
            ) {
                let sides = self.collect(batch, rests.len(), |first, sides| {
                    for rest in rests.clone() {
                        if rest != EMPTY && self.side(rest).first >= first {
                            break;
                        }
                        if let Some(side) = self.antichain(first, rest) {
                            sides.push(side);
                        }
                    }
                })?;
                sides
                    .iter()
                    .for_each(|piece| self.sides.extend_from_slice(piece));
            }
        }
        self.sides_by_size.push(start..self.sides.len() as u32);
        Ok(())
    }

    /// Counts the canonical forms of a size, at most two above the last that was grown, without keeping them.
    pub(super) fn count(&self, size: usize) -> Result<u64> {
        // The forms with an empty side are an integer and its negative, or zero.
        let mut count = if size == 1 { 1 } else { 2 };
        for small in 1..size.div_ceil(2) {
            let large = size - 1 - small;
            let rights = self.sides_of(small);
            // Negation pairs these off with the forms whose larger side is Right's.
            let copies = if small == large { 1 } else { 2 };
            for batch in batches(self.sides_of(large), rights.len(), BATCH) {
                self.store.check()?;
                let forms =
                    threads::map_pieces(self.threads_for(&batch, rights.len()), batch, |lefts| {
                        let mut count = 0;
                        for left in lefts {
                            for right in rights.clone() {
                                count += u64::from(self.canonical(left, right).is_some());
                            }
                        }
                        count
                    });
                count += copies * forms.sum::<u64>();
            }
        }
        Ok(count)
    }

    /// What `add` makes of each place of a batch, in order and in pieces.
    fn collect<T: Send>(
        &self,
        batch: Range<u32>,
        each: usize,
        add: impl Fn(u32, &mut Vec<T>) + Sync,
    ) -> Result<Vec<Vec<T>>> {
        // Room for all the candidates, here and again in the forest.
        self.store
            .reserve(2 * batch.len() * each * size_of::<T>())?;
        let pieces = threads::map_pieces(self.threads_for(&batch, each), batch, |places| {
            let mut made = Vec::new();
            places.for_each(|place| add(place, &mut made));
            made
        });
        Ok(pieces.collect())
    }

    /// A batch has as many threads as it can keep busy, when each place stands for `each` candidates.
    fn threads_for(&self, batch: &Range<u32>, each: usize) -> usize {
        (batch.len() * each / MIN_SHARE).clamp(1, self.threads)
    }

    /// The values of the trees that were grown last.
    pub(super) fn latest_values(&self) -> Result<Vec<Value<'s>>> {
        let mut values = Vec::new();
        for tree in &self.trees {
            self.store.check()?;
            let side = |side| Vec::from_iter(self.places(side).map(|place| values[place]));
            values.push(self.store.form(&side(tree.left), &side(tree.right))?);
        }
        let latest = self.trees_by_size.last().map_or(0, |range| range.start);
        Ok(values.split_off(latest as usize))
    }

    fn sides_of(&self, size: usize) -> Range<u32> {
        self.sides_by_size[size].clone()
    }

    fn side(&self, side: u32) -> &Side {
        &self.sides[side as usize]
    }

    fn places(&self, mut side: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let link = (side != EMPTY).then(|| self.side(side))?;
            side = link.rest;
            Some(link.first as usize)
        })
    }

    /// Whether some tree of a side passes the test.
    #[inline(always)]
    fn any(&self, side: u32, test: impl Fn(&Tree) -> bool) -> bool {
        for place in self.places(side) {
            if test(&self.trees[place]) {
                return true;
            }
        }
        false
    }

    fn le(&self, g: &Tree, h: &Tree) -> bool {
        if g.left_stop > h.left_stop || g.right_stop > h.right_stop {
            return false;
        }
        g.left_stop < h.right_stop
            || g == h
            || !(self.any(g.left, |option| self.le(h, option))
                || self.any(h.right, |option| self.le(option, g)))
    }

    /// The side that adds a tree to `rest`, if the tree is confused with all of those.
    fn antichain(&self, first: u32, rest: u32) -> Option<Side> {
        let tree = &self.trees[first as usize];
        let comparable = |other: &Tree| self.le(tree, other) || self.le(other, tree);
        (!self.any(rest, comparable)).then(|| Side {
            first,
            rest,
            for_left: self.side(rest).for_left.max(tree.right_stop),
            for_right: self.side(rest).for_right.min(tree.left_stop),
        })
    }

    /// The form with these sides, if no option is reversible.
    fn canonical(&self, left: u32, right: u32) -> Option<Tree> {
        let mut tree = Tree {
            left,
            right,
            left_stop: self.side(left).for_left,
            right_stop: self.side(right).for_right,
        };
        if tree.left_stop < tree.right_stop {
            let number = self.canonical_number(&tree)?;
            (tree.left_stop, tree.right_stop) = (number, number);
            return Some(tree);
        }
        let reversible = self.any(right, |g| self.any(g.left, |reply| self.le(&tree, reply)))
            || self.any(left, |g| self.any(g.right, |reply| self.le(reply, &tree)));
        (!reversible).then_some(tree)
    }

    /// The value of a form that is a number, if the form is `{|}`, `{n|}`, `{|-n}` or `{m/2^k|(m+1)/2^k}`.
    fn canonical_number(&self, form: &Tree) -> Option<Stop> {
        let is_number = |g: &Tree| self.side(g.left).for_left < self.side(g.right).for_right;
        let plain = |side| self.side(side).rest == EMPTY && !self.any(side, |g| !is_number(g));
        let (low, high) = (form.left_stop, form.right_stop);
        let number = match (form.left, form.right) {
            (EMPTY, EMPTY) => Some(0),
            (_, EMPTY) => (low >= 0 && low % ONE == 0).then(|| low + ONE),
            (EMPTY, _) => (high <= 0 && high % ONE == 0).then(|| high - ONE),
            _ => (ONE % (high - low) == 0 && low % (high - low) == 0).then(|| low.midpoint(high)),
        };
        number.filter(|_| plain(form.left) && plain(form.right))
    }
}

/// Cuts a range into pieces of about `size` candidates, when each place stands for `each` of them.
fn batches(range: Range<u32>, each: usize, size: usize) -> impl Iterator<Item = Range<u32>> {
    let (step, end) = (size.div_ceil(each.max(1)), range.end);
    let starts = range.step_by(step);
    starts.map(move |start| start..end.min(start.saturating_add(step as u32)))
}
