//! The value of a part, from the few options that matter.
//!
//! The *guess* is a form whose Left options are each less than or confused with the part G, and
//! whose Right options are each greater than or confused with it. If also no Left option of G is at
//! least the guess, and no Right option at most, then neither player has a good move in their
//! difference, and the guess is the value.

use super::parts::{Part, Sum};
use super::search::{Ranked, sort};
use super::worker::Worker;
use crate::error::{Error, Result};
use crate::number::Dyadic;
use crate::value::Id;
use crate::winner::{Abort, Flow, NodeType};

/// The first guess has the lower bounds of this many of each player's options.
const FIRST_BOUNDS: usize = 5;

/// The guess, as it concerns Left in G or in -G.
struct Side {
    /// Left's options in the guess.
    taken: Vec<Id>,
    /// Her options in the part that are not among those, the most promising first. The flag says
    /// that one has been shown not to be at least the guess.
    open: Vec<(Sum, bool)>,
}

/// What a round of questions about a guess has found.
enum Finding {
    /// The guess is the value.
    Right,
    /// The open option at this side and index is at least the guess.
    Wrong(usize, usize),
    /// Nothing, apart from the questions that other threads are busy with.
    PutOff,
}

impl Worker<'_, '_, '_> {
    pub(super) fn value_of_sum(&mut self, sum: &Sum) -> Flow<Id> {
        let mut total = sum.value;
        for &part in &sum.parts {
            let value = self.value_of(part)?;
            total = self.engine.add(total, value)?;
        }
        Ok(total)
    }

    pub(super) fn value_of(&mut self, part: Part) -> Flow<Id> {
        if let Some(value) = self.value_if_known(part)?.or_else(|| self.recall(part)) {
            return Ok(value);
        }
        let (normal, start) = (if part.negated { -part } else { part }, self.nodes);
        let value = match self.open(part.key, |worker| worker.guess_until_right(normal)) {
            Ok(value) => value,
            Err(Abort::DecidedElsewhere) => {
                return self.recall(part).ok_or(Abort::DecidedElsewhere);
            }
            Err(failure) => return Err(failure),
        };
        (self.rules.position(part.index)).remember(self.solver, value)?;
        self.update(part, |facts| facts.value = Some(value));
        self.results.insert(part.key, true, self.nodes - start);
        Ok(value.negate_if(part.negated))
    }

    /// The value of a part, if it is in the solver's table, which loses nothing.
    pub(super) fn recall(&mut self, part: Part) -> Option<Id> {
        let value = self.rules.position(part.index).look_up(self.solver)?;
        self.update(part, |facts| facts.value = Some(value));
        Some(value.negate_if(part.negated))
    }

    /// Whether another thread is finding the value of a part of the sum.
    pub(super) fn is_being_evaluated(&self, sum: &Sum) -> bool {
        sum.parts.iter().any(|part| self.shared.is_busy(part.key))
    }

    fn guess_until_right(&mut self, part: Part) -> Flow<Id> {
        self.enter(part)?;
        // Threads begin on opposite sides, since each side's options are needed whatever the other's are.
        let order = [0, 1].map(|side| side ^ self.thread.number & 1);
        let mut sides = [self.first_guess(part)?, self.first_guess(-part)?];
        for side in order {
            if !sides[side].open.is_empty() {
                let stop = self.stop(if side == 0 { part } else { -part })?;
                sides[side].taken.extend(stop);
            }
        }
        let (mut guess, mut may_defer) = (self.form(&sides)?, true);
        loop {
            let (side, index) = match self.question(&mut sides, guess, order, may_defer)? {
                Finding::Right => return Ok(guess),
                Finding::Wrong(side, index) => (side, index),
                Finding::PutOff => {
                    may_defer = false;
                    continue;
                }
            };
            self.take(&mut sides[side], index, guess.negate_if(side == 1))?;
            // A new Left option can only raise the guess, so only Right's answers may change.
            sides[side ^ 1]
                .open
                .iter_mut()
                .for_each(|open| open.1 = false);
            (guess, may_defer) = (self.form(&sides)?, true);
        }
    }

    /// Takes the options whose values are known, and the lower bounds of the best of the others.
    fn first_guess(&mut self, part: Part) -> Result<Side> {
        let (mut taken, mut open) = (Vec::new(), Vec::new());
        for sum in self.options(part)? {
            if sum.parts.is_empty() {
                taken.push(sum.value);
                continue;
            }
            let mut score = self.promise(&sum)?;
            let negative = sum.negative();
            if let Some(low) = self.lower_bound(&sum.parts)? {
                score += self.merit(&[low, sum.value]);
            }
            if let Some(low) = self.lower_bound(&negative.parts)? {
                score -= self.estimate(low).0 + self.estimate(negative.value).0;
            }
            open.push(Ranked::new(sum, score));
        }
        sort(&mut open);
        open.dedup_by(|a, b| a.sum == b.sum);
        for Ranked { sum, .. } in open.iter().take(FIRST_BOUNDS) {
            if let Some(low) = self.lower_bound(&sum.parts)? {
                taken.push(self.engine.add(low, sum.value)?);
            }
        }
        let open = open.into_iter().map(|option| (option.sum, false)).collect();
        Ok(Side { taken, open })
    }

    /// The greatest multiple of 1/4 that is less than or confused with a part, which is near its
    /// Left stop. If the value is a simple one, no option then needs to be evaluated.
    fn stop(&mut self, part: Part) -> Flow<Option<Id>> {
        let store = self.solver.store();
        let number = |quarters: i64| store.number(Dyadic::from_parts(quarters.into(), 2)).id();
        let start = self.lower_bound(&[part])?.unwrap_or(Id::ZERO);
        let start = 4 * store.value(start).rough_stops()[0].floor() as i64;
        let is_all_small = self.is_all_small;
        let mut is_option = |quarters| -> Flow<bool> {
            let difference = Sum::of(-part, number(quarters));
            Ok(!self.is_at_least_zero(&difference, NodeType::Cut)?)
        };
        if is_all_small {
            return Ok(is_option(0)?.then_some(Id::ZERO));
        }
        let (upwards, mut last, mut step) = (is_option(start)?, start, 4);
        let next = |last, step: i64| if upwards { last + step } else { last - step };
        while is_option(next(last, step))? == upwards {
            if step > 1 << 20 {
                return Ok(None);
            }
            (last, step) = (next(last, step), step * 2);
        }
        let mut low = last.min(next(last, step));
        while step > 1 {
            step /= 2;
            low += step * i64::from(is_option(low + step)?);
        }
        Ok(Some(number(low)))
    }

    fn form(&mut self, [left, right]: &[Side; 2]) -> Result<Id> {
        let base = self.engine.stack.len();
        self.engine
            .stack
            .extend(left.taken.iter().chain(&right.taken));
        self.engine.canonical(base, base + left.taken.len())
    }

    /// Asks of each open option whether it is at least the guess, until one is.
    fn question(
        &mut self,
        sides: &mut [Side; 2],
        guess: Id,
        order: [usize; 2],
        may_defer: bool,
    ) -> Flow<Finding> {
        let may_defer = may_defer && self.thread.has_company();
        let (mut put_off, mut is_blocked) = ([false; 2], [false; 2]);
        for index in 0..sides[0].open.len().max(sides[1].open.len()) {
            for side in order {
                let Some((option, passed @ false)) = sides[side].open.get_mut(index) else {
                    continue;
                };
                if is_blocked[side] {
                    continue;
                }
                self.simplify(option)?;
                let difference = self.beside(option.clone(), guess.negate_if(side == 0))?;
                if may_defer && self.is_busy(&difference) {
                    put_off[side] = true;
                } else if !self.is_at_least_zero(&difference, NodeType::Cut)? {
                    *passed = true;
                } else if may_defer && (put_off[side] || self.is_being_evaluated(option)) {
                    // A better option, which may dominate this one, is being worked on.
                    (put_off[side], is_blocked[side]) = (true, true);
                } else {
                    return Ok(Finding::Wrong(side, index));
                }
            }
        }
        Ok(match put_off {
            [false, false] => Finding::Right,
            _ => Finding::PutOff,
        })
    }

    /// Raises the guess by an option that is at least the guess, or by its bound if that is too.
    fn take(&mut self, side: &mut Side, index: usize, guess: Id) -> Flow<()> {
        let option = &side.open[index].0;
        if !option.parts.is_empty()
            && let Some(low) = self.lower_bound(&option.parts)?
            && let low = self.engine.add(low, option.value)?
            && self.engine.le(guess, low)?
        {
            side.taken.push(low);
        } else {
            if !option.parts.is_empty() {
                self.evaluations_left = self
                    .evaluations_left
                    .checked_sub(1)
                    .ok_or_else(|| Error::too_large("the value is not a simple one"))?;
            }
            side.taken.push(self.value_of_sum(option)?);
            side.open.remove(index);
        }
        Ok(())
    }
}
