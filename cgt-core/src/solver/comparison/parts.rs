//! The positions of the search, and what the game and the tables say of them.

use std::ops::Neg;

use smallvec::SmallVec;

use super::table::{Facts, PROMISE_STEP, Side};
use super::worker::Worker;
use crate::erased::AnyPosition;
use crate::error::Result;
use crate::fingerprint::Fingerprint;
use crate::player::Player;
use crate::value::Id;

/// A normalised part, or its negative.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub(crate) key: Fingerprint,
    /// Where the thread's [`Rules`](crate::winner::Rules) have the position.
    pub(crate) index: u32,
    pub(crate) negated: bool,
}

/// A part of one of a list of options.
pub(crate) struct Normal {
    pub(crate) option: usize,
    pub(crate) part: Part,
}

impl Part {
    /// Who moves in the position when Left moves in this part.
    fn left(self) -> Player {
        Player::BOTH[usize::from(self.negated)]
    }

    pub(super) fn side(self) -> usize {
        usize::from(self.negated)
    }

    /// The key of the question whether `value` is at most this part.
    pub(super) fn key_beside(self, value: Id) -> Fingerprint {
        Fingerprint::of(&(self.key, value, self.negated))
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.negated == other.negated
    }
}

impl Neg for Part {
    type Output = Self;

    fn neg(self) -> Self {
        let negated = !self.negated;
        Self { negated, ..self }
    }
}

/// Parts whose values are not known, and the value of all the rest.
#[derive(Clone, PartialEq)]
pub(super) struct Sum {
    pub(super) parts: SmallVec<[Part; 1]>,
    pub(super) value: Id,
}

impl Sum {
    #[inline]
    pub(super) fn of(part: Part, value: Id) -> Self {
        let parts = SmallVec::from_buf([part]);
        Self { parts, value }
    }

    pub(super) fn negative(&self) -> Self {
        Self {
            parts: self.parts.iter().map(|&part| -part).collect(),
            value: -self.value,
        }
    }
}

impl Worker<'_, '_, '_> {
    /// Any position, as a sum.
    pub(super) fn sum_of(&mut self, position: &AnyPosition) -> Result<Sum> {
        self.rules.list_position(position);
        Ok(self.listed_sums(1, false)?.swap_remove(0))
    }

    /// Left's options in a part.
    pub(super) fn options(&mut self, part: Part) -> Result<Vec<Sum>> {
        let count = (self.rules).list_options(part.index, part.left(), &self.scale)?;
        self.listed_sums(count, part.negated)
    }

    fn listed_sums(&mut self, count: usize, negated: bool) -> Result<Vec<Sum>> {
        let mut listed = std::mem::take(&mut self.listed);
        self.rules.list_parts(&mut listed, self.solver.store())?;
        for normal in &listed {
            self.facts.prefetch(normal.part.key);
        }
        let mut sums = Vec::with_capacity(count + 8);
        sums.resize_with(count, || Sum {
            parts: SmallVec::new(),
            value: Id::ZERO,
        });
        for Normal { option, mut part } in listed.drain(..) {
            self.engine.step()?;
            part.negated ^= negated;
            let sum = &mut sums[option];
            match self.value_if_known(part)? {
                Some(value) => sum.value = self.engine.add(sum.value, value)?,
                None => sum.parts.push(part),
            }
        }
        self.listed = listed;
        Ok(sums)
    }

    /// Moves the parts whose values have been found meanwhile into the value of the sum.
    pub(super) fn simplify(&mut self, sum: &mut Sum) -> Result<()> {
        for index in (0..sum.parts.len()).rev() {
            if let Some(value) = self.value_if_known(sum.parts[index])? {
                sum.value = self.engine.add(sum.value, value)?;
                sum.parts.remove(index);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn value_if_known(&mut self, part: Part) -> Result<Option<Id>> {
        let value = self.facts_of(part)?.value;
        Ok(value.map(|value| value.negate_if(part.negated)))
    }

    /// The facts about the normalised position of a part.
    #[inline(always)]
    pub(super) fn facts_of(&mut self, part: Part) -> Result<Facts> {
        self.engine.work.table_lookups += 1;
        match self.facts.get(part.key) {
            Some(facts) => {
                self.engine.work.table_hits += 1;
                Ok(facts)
            }
            None => self.first_facts(part),
        }
    }

    /// A part has its value from the start if the exhaustive method or a theorem is quicker.
    #[inline(never)]
    fn first_facts(&mut self, part: Part) -> Result<Facts> {
        let value = match self.rules.is_trivial(part.index) {
            true => Some(self.rules.position(part.index).value_here(self.solver)?),
            false => self.rules.closed_form(part.index, self.solver)?,
        };
        let facts = Facts {
            value: value.map(|value| value.id()),
            ..Facts::default()
        };
        self.facts.insert(part.key, &facts);
        self.new_parts += 1;
        Ok(facts)
    }

    /// Changes what is known of a part, unless its value is.
    #[inline(always)]
    pub(super) fn update(&mut self, part: Part, change: impl FnOnce(&mut Facts)) {
        let mut facts = self.facts.get(part.key).unwrap_or_default();
        if facts.value.is_none() {
            change(&mut facts);
            self.facts.insert(part.key, &facts);
        }
    }

    /// How glad Left is to leave a sum to Right.
    pub(super) fn promise(&mut self, sum: &Sum) -> Result<f32> {
        let mut total = self.estimate(sum.value).0;
        for &part in &sum.parts {
            let Side { promise, .. } = self.facts_of(part)?.sides[part.side()];
            let steps = promise.unwrap_or_else(|| {
                let steps = self.rules.promise(part.index, part.left()) / PROMISE_STEP;
                let steps = (steps as i16).max(-i16::MAX);
                self.update(part, |facts| facts.sides[part.side()].promise = Some(steps));
                steps
            });
            total += f32::from(steps) * PROMISE_STEP;
        }
        Ok(total)
    }

    /// Guesses at the mean and the temperature of a value, in the unit of a promise.
    #[inline]
    pub(super) fn estimate(&self, value: Id) -> (f32, f32) {
        let value = self.solver.store().value(value);
        let [high, low] = value.rough_stops();
        let ups = value.up_bounds().filter(|_| self.is_all_small);
        let ups = ups.map_or(0, |[zero, star, ..]| zero.0 + zero.1 + star.0 + star.1);
        ((high + low) / 2.0 + ups as f32 / 4.0, (high - low) / 2.0)
    }

    /// A value that is at most the sum of some parts, if the game gives one.
    pub(super) fn lower_bound(&mut self, parts: &[Part]) -> Result<Option<Id>> {
        let mut total = Id::ZERO;
        for &part in parts {
            let facts = self.facts_of(part)?;
            let bound = match (facts.value, facts.sides[part.side()].bound) {
                (Some(value), _) => Some(value.negate_if(part.negated)),
                (None, Some(bound)) => bound,
                (None, None) => self.new_lower_bound(part)?,
            };
            let Some(bound) = bound else {
                return Ok(None);
            };
            total = self.engine.add(total, bound)?;
        }
        Ok(Some(total))
    }

    fn new_lower_bound(&mut self, part: Part) -> Result<Option<Id>> {
        self.pieces.clear();
        let (scale, pieces) = (&mut self.scale, &mut self.pieces);
        let mut bound = None;
        if (self.rules).lower_bound(part.index, part.left(), scale, pieces)? {
            let values = pieces.iter().map(|&piece| scale.value_of(piece).id());
            let mut values: SmallVec<[Id; 8]> = values.collect();
            bound = Some(self.engine.sum_all(&mut values)?);
        }
        self.update(part, |facts| facts.sides[part.side()].bound = Some(bound));
        Ok(bound)
    }
}
