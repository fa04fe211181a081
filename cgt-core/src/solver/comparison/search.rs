//! Whether a value is at most a part: whether Left wins their difference by moving second.

use super::parts::{Part, Sum};
use super::worker::Worker;
use crate::error::{Result, within_size};
use crate::game::Sign;
use crate::player::Player;
use crate::value::Id;
use crate::winner::{Abort, Flow, NodeType};

/// A bound costs far more than a promise, so only this many options are ranked by theirs.
const RANKED_BY_BOUND: usize = 8;
/// A value with this many stops is *large*. Adding to it costs more than a look at the table saves.
const LARGE_STOP_COUNT: u32 = 30;

/// An option, with a guess at how good it is for Left.
pub(super) struct Ranked {
    pub(super) sum: Sum,
    pub(super) score: f32,
    /// A large value that belongs in the sum, and is added only if the option is searched. Or zero.
    postponed: Id,
}

impl Ranked {
    pub(super) fn new(sum: Sum, score: f32) -> Self {
        let postponed = Id::ZERO;
        Self {
            sum,
            score,
            postponed,
        }
    }
}

pub(super) fn sort(options: &mut [Ranked]) {
    options.sort_by(|a, b| b.score.total_cmp(&a.score));
}

impl Worker<'_, '_, '_> {
    /// Whether Left wins a sum by moving second. Right's node is `expected` to be of this type.
    pub(super) fn is_at_least_zero(&mut self, sum: &Sum, expected: NodeType) -> Flow<bool> {
        if let Some(holds) = self.known(sum)? {
            return Ok(holds);
        }
        if let Some(holds) = self.by_bounds(sum, Id::ZERO)? {
            return Ok(holds);
        }
        if let [part] = sum.parts[..] {
            return self.search(part, -sum.value, expected);
        }
        let sum = self.with_one_part(sum.clone())?;
        self.is_at_least_zero(&sum, expected)
    }

    /// Evaluates all the parts but the largest. Playing out a sum costs the product of what its parts
    /// cost, and their values the total.
    fn with_one_part(&mut self, mut sum: Sum) -> Flow<Sum> {
        let size = |&index: &usize| self.rules.position(sum.parts[index].index).size();
        let largest = (0..sum.parts.len()).max_by_key(size);
        let part = sum.parts.remove(largest.unwrap_or(0));
        Ok(Sum::of(part, self.value_of_sum(&sum)?))
    }

    /// A sum that is at least zero just when `sum + value` is.
    #[inline(always)]
    pub(super) fn beside(&mut self, mut sum: Sum, value: Id) -> Result<Sum> {
        // Comparing two values costs far less than adding them.
        sum.value = match sum.parts[..] {
            [] if self.engine.le(-value, sum.value)? => Id::ZERO,
            [] => self.star,
            _ => self.engine.add(sum.value, value)?,
        };
        Ok(sum)
    }

    /// Whether a sum is at least zero, if that follows from what has been found already.
    fn known(&mut self, sum: &Sum) -> Result<Option<bool>> {
        let x = -sum.value;
        let part = match sum.parts[..] {
            [] => return self.engine.le(x, Id::ZERO).map(Some),
            [part] => part,
            _ => return Ok(None),
        };
        let facts = self.facts_of(part)?;
        if let Some(value) = facts.value {
            return self.engine.le(x, value.negate_if(part.negated)).map(Some);
        }
        let (own, negative) = (&facts.sides[part.side()], &facts.sides[part.side() ^ 1]);
        for low in [own.bound.flatten(), own.below[0], own.below[1]] {
            if let Some(low) = low
                && self.engine.le(x, low)?
            {
                return Ok(Some(true));
            }
        }
        for low in [
            negative.bound.flatten(),
            negative.below[0],
            negative.below[1],
        ] {
            if let Some(low) = low
                && !self.engine.le(x, -low)?
            {
                return Ok(Some(false));
            }
        }
        for other in own.not_below {
            if let Some(other) = other
                && self.engine.le(other, x)?
            {
                return Ok(Some(false));
            }
        }
        Ok(match facts.searches {
            0..=2 => None,
            _ => self.results.get(part.key_beside(x)),
        })
    }

    /// Whether `sum + postponed` is at least zero, if the game's bounds tell.
    fn by_bounds(&mut self, sum: &Sum, postponed: Id) -> Result<Option<bool>> {
        if let Some(low) = self.lower_bound(&sum.negative().parts)?
            && !self.is_enough(-low, sum.value, postponed)?
        {
            return Ok(Some(false));
        }
        match self.lower_bound(&sum.parts)? {
            Some(low) => Ok(self.is_enough(low, sum.value, postponed)?.then_some(true)),
            None => Ok(None),
        }
    }

    /// Whether the sum of three values is at least zero. Nothing is added to one that may be large.
    fn is_enough(&mut self, bound: Id, value: Id, postponed: Id) -> Result<bool> {
        if postponed == Id::ZERO {
            return self.engine.le(-value, bound);
        }
        let small = self.engine.add(bound, value)?;
        self.engine.le(-postponed, small)
    }

    /// Whether `x` is at most `part`, which neither the tables nor the bounds tell.
    fn search(&mut self, part: Part, x: Id, expected: NodeType) -> Flow<bool> {
        let key = part.key_beside(x);
        if let Some(holds) = self.results.get(key) {
            return Ok(holds);
        }
        if let Some(value) = self.recall(part) {
            return Ok(self.engine.le(x, value)?);
        }
        // A part that is compared with so many values is better evaluated once.
        if self.facts_of(part)?.searches == u8::MAX && !self.is_evaluating(part) {
            let value = self.value_of(part)?;
            return Ok(self.engine.le(x, value)?);
        }
        let start = self.nodes;
        let begun = self.stopwatch.as_ref().map(|stopwatch| stopwatch.now);
        let holds = match self.open(key, |worker| worker.wins_first(-part, x, expected)) {
            Ok(wins) => !wins,
            Err(Abort::DecidedElsewhere) => {
                return self.results.get(key).ok_or(Abort::DecidedElsewhere);
            }
            Err(failure) => return Err(failure),
        };
        self.keep(part, x, holds, self.nodes - start)?;
        if let (Some(stopwatch), Some(begun)) = (&self.stopwatch, begun)
            && stopwatch.is_costly(begun)
        {
            let (position, sign) = (
                self.rules.position(part.index),
                Sign::negated_if(part.negated),
            );
            stopwatch.add_comparison(position, sign, x, holds);
        }
        Ok(holds)
    }

    /// Keeps the result of a search. Among the part's facts it takes the place of one that it implies,
    /// or else of the oldest.
    pub(super) fn keep(&mut self, part: Part, x: Id, holds: bool, nodes: u64) -> Result<()> {
        self.results.insert(part.key_beside(x), holds, nodes);
        let side = self.facts_of(part)?.sides[part.side()];
        let [latest, older] = if holds { side.below } else { side.not_below };
        let is_implied = match latest {
            Some(latest) if holds => self.engine.le(latest, x)?,
            Some(latest) => self.engine.le(x, latest)?,
            None => true,
        };
        let kept = [Some(x), if is_implied { older } else { latest }];
        self.update(part, |facts| {
            let side = &mut facts.sides[part.side()];
            *(if holds {
                &mut side.below
            } else {
                &mut side.not_below
            }) = kept;
            facts.searches = facts.searches.saturating_add(1);
            facts.work = facts.work.max(nodes.ilog2() as u8 + 1);
        });
        Ok(())
    }

    /// Whether Left wins `part + value` by moving first.
    fn wins_first(&mut self, part: Part, value: Id, expected: NodeType) -> Flow<bool> {
        self.enter(part)?;
        let mut open = Vec::with_capacity(32);
        // A move in a number is the worst there is, unless the part is a number too.
        let value = self.solver.store().value(value);
        let score = if value.is_number() { -1e6 } else { 0.0 };
        for option in value.options(Player::Left)? {
            if self.offer(Sum::of(part, option.id()), score, &mut open)? {
                return Ok(true);
            }
        }
        // Bounds settle most options without the addition. Where there are none, the table has to.
        let may_postpone = !value.is_number()
            && self.lower_bound(&[part])?.is_some()
            && within_size(value.stop_count())?
                .is_some_and(|count| count >= LARGE_STOP_COUNT.into());
        for option in self.options(part)? {
            if may_postpone && option.value != Id::ZERO && !option.parts.is_empty() {
                let (sum, score, postponed) = (option, self.estimate(value.id()).0, value.id());
                open.push(Ranked {
                    sum,
                    score,
                    postponed,
                });
                continue;
            }
            let option = self.beside(option, value.id())?;
            if self.offer(option, 0.0, &mut open)? {
                return Ok(true);
            }
        }
        for option in &mut open {
            option.score += self.promise(&option.sum)?;
        }
        sort(&mut open);
        open.dedup_by(|a, b| a.sum == b.sum && a.postponed == b.postponed);
        if expected == NodeType::Cut && self.wins_by_bounds(&mut open)? {
            return Ok(true);
        }
        // All threads help with the first option, which is the likeliest to win.
        let mut put_off = Vec::new();
        for (index, option) in open.into_iter().enumerate() {
            let mut sum = option.sum;
            if option.postponed != Id::ZERO {
                self.simplify(&mut sum)?;
                match self.by_bounds(&sum, option.postponed)? {
                    Some(true) => return Ok(true),
                    Some(false) => continue,
                    None if sum.parts.len() > 1 => sum = self.with_one_part(sum)?,
                    None => {}
                }
                sum = self.beside(sum, option.postponed)?;
            }
            if index > 0 && self.is_busy(&sum) {
                put_off.push(sum);
            } else if self.is_at_least_zero(&sum, expected.of_child(index))? {
                return Ok(true);
            }
        }
        for sum in put_off {
            if self.is_at_least_zero(&sum, NodeType::Cut)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lists an option unless it is settled, and says whether it is known to win.
    #[inline(always)]
    fn offer(&mut self, sum: Sum, score: f32, open: &mut Vec<Ranked>) -> Result<bool> {
        let wins = self.known(&sum)?;
        if wins.is_none() {
            open.push(Ranked::new(sum, score));
        }
        Ok(wins == Some(true))
    }

    /// Whether the lower bound of one of the most promising options wins. If not, it ranks them anew.
    fn wins_by_bounds(&mut self, options: &mut [Ranked]) -> Result<bool> {
        let count = options.len().min(RANKED_BY_BOUND);
        for Ranked {
            sum,
            score,
            postponed,
        } in &mut options[..count]
        {
            let Some(low) = self.lower_bound(&sum.parts)? else {
                return Ok(false);
            };
            if self.is_enough(low, sum.value, *postponed)? {
                return Ok(true);
            }
            *score += self.merit(&[low, sum.value, *postponed]);
        }
        sort(&mut options[..count]);
        Ok(false)
    }

    /// What an option's lower bound, which is the sum of some values, adds to its promise.
    pub(super) fn merit(&self, values: &[Id]) -> f32 {
        let (mut mean, mut temperature) = (0.0, 0_f32);
        for &value in values {
            let own = self.estimate(value);
            (mean, temperature) = (mean + own.0, temperature.max(own.1));
        }
        2.0 * mean - 0.3 * temperature
    }

    /// Whether another thread is working on a sum.
    pub(super) fn is_busy(&self, sum: &Sum) -> bool {
        self.thread.has_company()
            && match sum.parts[..] {
                [part] => self.shared.is_busy(part.key_beside(-sum.value)),
                _ => self.is_being_evaluated(sum),
            }
    }
}
