//! Comparison: who survives a difference.
//!
//! A player *survives* if she wins or play never ends. Stoppers have `G <= H` just if Left survives
//! `H - G` moving second (Siegel, *Combinatorial Game Theory*, VI.2).

use smallvec::SmallVec;

use super::{Engine, Ref};
use crate::{Player, Result};

/// Whether Left survives `high - low` if `first` starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub(super) low: Ref,
    pub(super) high: Ref,
    pub(super) first: Player,
}

impl Question {
    pub(super) fn at_most(low: Ref, high: Ref) -> Self {
        let first = Player::Right;
        Self { low, high, first }
    }

    /// Which of the arena's tables has the answer.
    fn table(self) -> usize {
        usize::from(self.low.is_local() || self.high.is_local())
    }
}

impl Engine<'_> {
    /// Whether the onside of `low` is at most that of `high`.
    #[inline]
    pub(super) fn le(&mut self, low: Ref, high: Ref) -> Result<bool> {
        match self.is_stopper(low) {
            true => self.survives(Question::at_most(low, high)),
            false => self.le_by_parity(low, high),
        }
    }

    pub(super) fn equal(&mut self, one: Ref, other: Ref) -> Result<bool> {
        Ok(self.le(one, other)? && self.le(other, one)?)
    }

    /// Whether `player` likes `option` no more than `other`.
    #[inline]
    pub(super) fn is_no_better(&mut self, option: Ref, other: Ref, player: Player) -> Result<bool> {
        match player {
            Player::Left => self.le(option, other),
            Player::Right => self.le(other, option),
        }
    }

    #[inline]
    pub(super) fn survives(&mut self, question: Question) -> Result<bool> {
        self.survives_from(question, None)
    }

    /// The answer, if a number shows it. There is always one if either game is a number.
    #[inline]
    pub(super) fn by_cuts(&self, Question { low, high, first }: Question) -> Option<bool> {
        if high == Ref::ON || low == Ref::OFF || (low == high && first == Player::Right) {
            return Some(true);
        }
        let ([low_left, low_right], [left, right]) = (&self.node(low).cuts, &self.node(high).cuts);
        match first {
            Player::Right if low_left < right => Some(true),
            Player::Right if low_left > left || low_right > right => Some(false),
            Player::Left if low_left < left || low_right < right => Some(true),
            Player::Left if left < low_right => Some(false),
            _ => None,
        }
    }

    /// The questions after each move, each with whether the move is made in `high`.
    pub(super) fn after_moves(
        &mut self,
        Question { low, high, first }: Question,
    ) -> Result<SmallVec<[(Question, bool); 8]>> {
        let next = |low, high| Question {
            low,
            high,
            first: first.opponent(),
        };
        let mut after = SmallVec::new();
        for &option in &self.options(high, first)? {
            after.push((next(low, option), true));
        }
        for &option in &self.options(low, first.opponent())? {
            after.push((next(option, high), false));
        }
        Ok(after)
    }

    /// A question is assumed to hold while it is open, since to meet it again is to survive. Only
    /// questions on the same two components can meet it, so a "yes" is final once play has left `outer`.
    fn survives_from(&mut self, question: Question, outer: Option<[u32; 2]>) -> Result<bool> {
        if let Some(answer) = self.by_cuts(question) {
            return Ok(answer);
        }
        let Question { low, high, first } = question;
        if let (Some(low), Some(high)) = (self.as_short(low), self.as_short(high)) {
            return match first {
                Player::Right => low.try_le(high),
                Player::Left => Ok(!high.try_le(low)?),
            };
        }
        let answers = &self.arena.answers[question.table()];
        if let Some(&answer) = answers.get(&question) {
            return Ok(answer);
        }
        if answers.len() == answers.capacity() {
            self.store.reserve(40 * answers.len())?;
            self.count_memory();
        }
        let components = Some([self.node(low).component, self.node(high).component]);
        let earlier = self.arena.assumed.len();
        self.arena.assumed.push(question);
        self.arena.answers[question.table()].insert(question, true);
        // Left needs one good move, and Right one that she does not survive.
        let (wanted, store) = (first == Player::Left, self.store);
        let answer = store.deeper(|| {
            let after = self.after_moves(question)?;
            if (after.iter()).any(|&(next, _)| self.by_cuts(next) == Some(wanted)) {
                return Ok(wanted);
            }
            for &(next, _) in &after {
                if self.survives_from(next, components)? == wanted {
                    return Ok(wanted);
                }
            }
            Ok(!wanted)
        })?;
        let arena = &mut self.arena;
        if !answer {
            for doubtful in arena.assumed.drain(earlier + 1..) {
                arena.answers[doubtful.table()].remove(&doubtful);
            }
            arena.answers[question.table()].insert(question, false);
        }
        if !answer || components != outer {
            arena.assumed.truncate(earlier);
        }
        Ok(answer)
    }
}
