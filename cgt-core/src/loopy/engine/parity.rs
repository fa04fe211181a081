//! Questions about a game that is no stopper, where it matters how endless play goes.
//!
//! Each is a *parity game* on the difference `high - low`. Every move has a priority, and Left wins
//! endless play if the greatest priority that keeps coming up is even.

use super::order::Question;
use super::{Engine, Ref};
use crate::loopy::numbering::Numbering;
use crate::{Player, Result};

/// A question, and who made the last move in `low` if that matters.
type State = (Question, Option<Player>);

/// Gives the priority of a move, which is made in `high` or not, and who has then moved last in `low`.
type Priority = fn(State, bool) -> (usize, Option<Player>);

impl Engine<'_> {
    /// Endless play in `low` alone is a win there for Left, so she loses the difference.
    pub(super) fn le_by_parity(&mut self, low: Ref, high: Ref) -> Result<bool> {
        let question = Question::at_most(low, high);
        let known = self.arena.onside_answers.get(&question).copied();
        if let Some(answer) = known.or_else(|| self.by_cuts(question)) {
            return Ok(answer);
        }
        let priority: Priority = |_, is_in_high| (1 + usize::from(is_in_high), None);
        let answers = self.solve_parity(&[question], priority)?;
        let by_question = answers
            .iter()
            .map(|&((question, _), wins)| (question, wins));
        self.arena.onside_answers.extend(by_question);
        Ok(answers[0].1)
    }

    /// Whether the onside of one of these nodes equals a stopper.
    ///
    /// That of `G` does just if it is at least `G` unravelled with enough laps, so that Left survives
    /// `G - G` with a bound on the runs of alternating play in `-G`. A parity game is won without
    /// memory, so it is enough that she can keep every run finite.
    pub(super) fn any_equals_a_stopper(&mut self, nodes: &[Ref]) -> Result<bool> {
        let priority: Priority = |(Question { first, .. }, last), is_in_high| match is_in_high {
            true => (0, last),
            false => (1 + usize::from(last == Some(first)), Some(first)),
        };
        let roots = Vec::from_iter(nodes.iter().map(|&node| Question::at_most(node, node)));
        let answers = self.solve_parity(&roots, priority)?;
        Ok(answers[..roots.len()].iter().any(|&(_, wins)| wins))
    }

    /// Each state that play from `roots` can reach, those first, and whether Left wins it.
    fn solve_parity(
        &mut self,
        roots: &[Question],
        priority: Priority,
    ) -> Result<Vec<(State, bool)>> {
        let mut states = Numbering::<State>::new(self.store);
        for &root in roots {
            states.number((root, None), self.store)?;
        }
        // The priority and the target of each move whose result is open. `None` is a settled state.
        let (mut moves, mut lost) = (Vec::new(), Vec::new());
        while let Some(&state) = states.keys().get(moves.len()) {
            let wanted = state.0.first == Player::Left;
            let mut open = Some(Vec::new());
            for (next, is_in_high) in self.after_moves(state.0)? {
                let known = match self.is_stopper(next.low) {
                    true => Some(self.survives(next)?),
                    // Left survives `G - G` by copying moves, but the runs may then be endless.
                    false => self.by_cuts(next).filter(|_| next.low != next.high),
                };
                match (known, &mut open) {
                    (Some(survives), _) if survives == wanted => open = None,
                    (None, Some(open)) => {
                        let (priority, last) = priority(state, is_in_high);
                        open.push((priority, states.number((next, last), self.store)? as usize));
                    }
                    _ => {}
                }
            }
            lost.push(open.is_none() && !wanted);
            moves.push(open);
        }

        // Right's states are the least Z such that he can for ever force a move of priority 2 into Z,
        // or else one of priority 1, after finitely many of priority 0.
        loop {
            let mut kept = vec![true; lost.len()];
            loop {
                let (mut forced, mut has_grown) = (lost.clone(), true);
                while std::mem::take(&mut has_grown) {
                    self.store.check()?;
                    for (state, open) in moves.iter().enumerate().rev() {
                        let (Some(open), false) = (open, forced[state]) else {
                            continue;
                        };
                        let is_good = |&(priority, next): &(usize, usize)| {
                            [&forced, &kept, &lost][priority][next]
                        };
                        forced[state] = match states.keys()[state].0.first {
                            Player::Left => open.iter().all(is_good),
                            Player::Right => open.iter().any(is_good),
                        };
                        has_grown |= forced[state];
                    }
                }
                if std::mem::replace(&mut kept, forced) == kept {
                    break;
                }
            }
            if std::mem::replace(&mut lost, kept) == lost {
                let wins = lost.into_iter().map(|is_lost| !is_lost);
                return Ok(states.keys().iter().copied().zip(wins).collect());
            }
        }
    }
}
