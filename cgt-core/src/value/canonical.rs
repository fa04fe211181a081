//! Reduction to canonical form: dominated options go, and reversible ones are bypassed.

use std::ops::Bound;

use super::arena::{ALL_SMALL, CLOSED, MAX_OPTIONS};
use super::bounds::{Bounds, Floor};
use super::domination::Candidate;
use super::intern::Oriented;
use super::{Engine, Id};
use crate::error::{Error, Result};
use crate::number::{Dyadic, NumberUpStar};

/// The form under reduction, and buffers that are used again for the next one.
#[derive(Default)]
pub(super) struct Workspace {
    /// The undominated Left options of `G` and of `-G`, sorted by id.
    sides: [Vec<Id>; 2],
    /// The same, with reversible options bypassed.
    bypassed: [Vec<Id>; 2],
    candidates: Vec<Candidate>,
    below: FormCache,
}

impl Engine<'_> {
    /// Reduces the form on top of the stack, and pops it. The Left options of `G` start at `base`,
    /// and those of `-G` at `middle`.
    pub(crate) fn canonical(&mut self, base: usize, middle: usize) -> Result<Id> {
        let mut workspace = self.workspace.take().unwrap_or_default();
        let result = self.reduce(&mut workspace, base, middle);
        self.workspace = Some(workspace);
        self.stack.truncate(base);
        result
    }

    fn reduce(&mut self, workspace: &mut Workspace, base: usize, middle: usize) -> Result<Id> {
        let Workspace {
            sides,
            bypassed,
            candidates,
            below,
        } = workspace;
        let store = self.store;
        self.step()?;
        if self.stack.len() - base > MAX_OPTIONS {
            return Err(Error::too_large(format!(
                "a form has at most {MAX_OPTIONS} options"
            )));
        }
        let mut best = [Floor::NONE; 2];
        for side in 0..2 {
            let range = if side == 0 {
                base..middle
            } else {
                middle..self.stack.len()
            };
            best[side] = Candidate::gather(self.arena, &self.stack[range], candidates);
            self.keep_maximal(candidates, &mut sides[side])?;
        }
        if let Some(number) = self.as_number(sides, best)? {
            return Ok(store.closed(&NumberUpStar::new(number, 0, 0)));
        }
        let form = Form {
            sides: [&sides[0], &sides[1]],
            bounds: Bounds::of_form(best),
        };
        if let Some(id) = store.recognise(form.sides)? {
            return Ok(id);
        }
        if let Some(id) = store
            .contents
            .interner
            .find(self.arena, &Oriented::new(form.sides))
        {
            return Ok(id);
        }

        below.clear();
        let mut changed = false;
        for (side, options) in bypassed.iter_mut().enumerate() {
            if self.bypass(&form, side, options, below)? {
                Candidate::gather(self.arena, options, candidates);
                self.keep_maximal(candidates, options)?;
                changed = true;
            }
        }
        let sides = [&bypassed[0][..], &bypassed[1][..]];
        if changed && let Some(id) = store.recognise(sides)? {
            return Ok(id);
        }
        Ok(self.intern(sides, form.bounds))
    }

    /// The id of a canonical form that has no closed form.
    pub(super) fn intern(&mut self, sides: [&[Id]; 2], bounds: Bounds) -> Id {
        let arena = self.arena;
        let form = Oriented::new(sides);
        self.store.contents.interner.intern(arena, &form, || {
            self.work.values += 1;
            let all_small = sides
                .iter()
                .all(|side| side.iter().all(|&id| arena.record(id).is(ALL_SMALL)));
            let bounds = if form.negated {
                bounds.negative()
            } else {
                bounds
            };
            arena.push(
                bounds,
                if all_small { ALL_SMALL } else { 0 },
                form.sides,
                None,
            )
        })
    }

    /// The simplicity theorem: if some number is at most no Left option and at least no Right
    /// option, the form equals the simplest such number.
    #[inline]
    fn as_number(&mut self, sides: &[Vec<Id>; 2], best: [Floor; 2]) -> Result<Option<Dyadic>> {
        let gap = i64::from(best[0].stop) + i64::from(best[1].stop);
        let reaches_stop = |floor: Floor| floor.ups().is_some_and(|ups| ups[0] >= 0);
        if gap > 0 || gap == 0 && best.into_iter().any(reaches_stop) {
            return Ok(None);
        }
        let low = self.numbers_above(&sides[0], best[0])?;
        let high = self
            .numbers_above(&sides[1], best[1])?
            .map(|number| -number);
        Ok(Dyadic::simplest(low.as_ref(), high.as_ref()))
    }

    /// Where the numbers start that are at most none of `options`.
    fn numbers_above(&mut self, options: &[Id], best: Floor) -> Result<Bound<Dyadic>> {
        let bound = |stop, reached| {
            if reached {
                Bound::Excluded(stop)
            } else {
                Bound::Included(stop)
            }
        };
        if let (Some(stop), Some(ups)) = (best.exact_stop(), best.ups()) {
            return Ok(bound(stop, ups[0] >= 0));
        }
        let Some(stop) = self.store.best_right_stop(options.iter().copied())? else {
            return Ok(Bound::Unbounded);
        };
        let number = self.store.number(&stop).id;
        let mut reached = false;
        for &option in options {
            reached = reached || self.le(number, option)?;
        }
        Ok(bound(stop, reached))
    }

    /// Puts into `kept` one side of the form with its reversible options bypassed, and says whether
    /// there were any.
    ///
    /// The options of numbers can be left out. The form is not a number, so whatever a number's
    /// option would reverse or be replaced by is dominated.
    fn bypass(
        &mut self,
        form: &Form,
        side: usize,
        kept: &mut Vec<Id>,
        cache: &mut FormCache,
    ) -> Result<bool> {
        let store = self.store;
        let base = self.stack.len();
        self.stack.extend_from_slice(form.sides[side]);
        kept.clear();
        // The stack keeps every option that has been queued, so that none is queued twice.
        let mut next = base;
        'options: while let Some(&option) = self.stack.get(next) {
            next += 1;
            // The replies to a number-up-star value share its stop, which may be too high to reverse.
            let record = self.arena.record(option);
            if record.is(CLOSED) && record.bounds().floor.stop > form.bounds(side).floor.stop {
                kept.push(option);
                continue;
            }
            for reply in store.lefts(record.negative())? {
                if self.below_form(-reply, form, side, cache)? {
                    self.step()?;
                    for replacement in store.lefts(self.arena.record(-reply))? {
                        if !self.stack[base..].contains(&replacement) {
                            self.stack.push(replacement);
                        }
                    }
                    continue 'options;
                }
            }
            kept.push(option);
        }
        self.stack.truncate(base);
        Ok(kept != form.sides[side])
    }

    /// Whether `X` is at most the form (side 0) or its negative (side 1).
    #[inline(always)]
    fn below_form(
        &mut self,
        x: Id,
        form: &Form,
        side: usize,
        cache: &mut FormCache,
    ) -> Result<bool> {
        match self.arena.record(x).bounds().le(form.bounds(side)) {
            Some(holds) => Ok(holds),
            None => self.below_form_unbounded(x, form, side, cache),
        }
    }

    #[inline(never)]
    fn below_form_unbounded(
        &mut self,
        x: Id,
        form: &Form,
        side: usize,
        cache: &mut FormCache,
    ) -> Result<bool> {
        if let Some(holds) = cache.get(x, side) {
            return Ok(holds);
        }
        self.work.comparisons += 1;
        let holds = self.deeper(|engine| {
            for &option in form.sides[side ^ 1] {
                if engine.le(-x, option)? {
                    return Ok(false);
                }
            }
            for option in engine.store.lefts(engine.arena.record(x))? {
                if engine.below_form(-option, form, side ^ 1, cache)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        cache.insert(x, side, holds);
        Ok(holds)
    }
}

/// A form that has no id yet, and does not equal a number.
struct Form<'a> {
    sides: [&'a [Id]; 2],
    bounds: Bounds,
}

impl Form<'_> {
    #[inline(always)]
    fn bounds(&self, side: usize) -> Bounds {
        if side == 0 {
            self.bounds
        } else {
            self.bounds.negative()
        }
    }
}

/// Comparisons with the form under reduction, which cannot go in the shared cache without an id.
#[derive(Default)]
struct FormCache(foldhash::HashMap<u64, bool>);

impl FormCache {
    fn clear(&mut self) {
        // Clearing takes time in proportion to the capacity, which one hard form may have raised.
        if self.0.capacity() > 512 {
            self.0 = Default::default();
        }
        self.0.clear();
    }

    fn get(&self, x: Id, side: usize) -> Option<bool> {
        self.0.get(&x.pair(Id(side as u32))).copied()
    }

    fn insert(&mut self, x: Id, side: usize, holds: bool) {
        self.0.insert(x.pair(Id(side as u32)), holds);
    }
}
