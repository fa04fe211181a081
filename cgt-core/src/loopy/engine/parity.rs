//! Questions about a game that is no stopper, where it matters how endless play goes.
//!
//! Each is a *parity game* on the difference `high - low`. Every move has a priority, and Left wins
//! endless play if the greatest priority that keeps coming up is even.

use super::order::Question;
use super::{Engine, Ref};
use crate::loopy::components::Predecessors;
use crate::loopy::numbering::{Numbering, check_count};
use crate::{Player, Result, Store};

/// What Left must do, besides surviving.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Condition {
    /// Not let play go on in `low` alone, which is a win there for Left and so a loss for her here.
    Onside,
    /// Keep every run of alternating play in `low` finite.
    FiniteRuns,
}

/// A question, and who made the last move in `low` if that matters.
pub(super) type State = (Question, Option<Player>);

impl Engine<'_> {
    pub(super) fn le_by_parity(&mut self, low: Ref, high: Ref) -> Result<bool> {
        let question = Question::at_most(low, high);
        match self.known((question, None), Condition::Onside)? {
            Some(answer) => Ok(answer),
            None => self.wins_any(&[question], Condition::Onside),
        }
    }

    /// Whether the onside of one of these nodes equals a stopper.
    ///
    /// That of `G` does just if it is at least `G` unravelled with enough laps, so that Left survives
    /// `G - G` with a bound on the runs of alternating play in `-G`. A parity game is won without
    /// memory, so it is enough that she can keep every run finite.
    pub(super) fn any_equals_a_stopper(&mut self, nodes: &[Ref]) -> Result<bool> {
        let roots = Vec::from_iter(nodes.iter().map(|&node| Question::at_most(node, node)));
        self.wins_any(&roots, Condition::FiniteRuns)
    }

    /// Whether Left wins, if that needs no new parity game.
    fn known(&mut self, state: State, condition: Condition) -> Result<Option<bool>> {
        let (question, _) = state;
        if self.is_stopper(question.low) {
            return self.survives(question).map(Some);
        }
        // She survives `G - G` by copying moves, but the runs may then be endless.
        let is_enough = condition == Condition::Onside || question.low != question.high;
        let by_cuts = self.by_cuts(question).filter(|_| is_enough);
        Ok(by_cuts.or_else(|| self.arena.parities.get(&(state, condition)).copied()))
    }

    /// Solves every state that play from `roots` can reach, and says whether Left wins one of those.
    fn wins_any(&mut self, roots: &[Question], condition: Condition) -> Result<bool> {
        let (mut states, mut game) = (Numbering::<State>::new(self.store), ParityGame::default());
        for &root in roots {
            states.number((root, None), self.store)?;
        }
        while let Some(&(question, last)) = states.keys().get(game.movers.len()) {
            let (source, mover) = (game.movers.len() as u32, question.first);
            let (mut open, mut has_won) = (Vec::new(), false);
            for (next, is_in_high) in self.after_moves(question)? {
                let (priority, last) = match (condition, is_in_high) {
                    (Condition::Onside, _) => (1 + u8::from(is_in_high), None),
                    (Condition::FiniteRuns, true) => (0, last),
                    (Condition::FiniteRuns, false) => {
                        (1 + u8::from(last == Some(mover)), Some(mover))
                    }
                };
                match self.known((next, last), condition)? {
                    Some(wins) => has_won |= wins == (mover == Player::Left),
                    None => open.push((priority, (next, last))),
                }
            }
            // A mover who has won is stood in for by an opponent who has no move.
            game.movers
                .push(if has_won { mover.opponent() } else { mover });
            for (priority, next) in open.into_iter().filter(|_| !has_won) {
                check_count(game.moves.len())?;
                game.moves
                    .push((source, priority, states.number(next, self.store)?));
            }
        }
        let lost = game.lost(self.store)?;
        let answers = states.keys().iter().zip(&lost);
        (self.arena.parities)
            .extend(answers.map(|(&state, is_lost)| ((state, condition), !is_lost)));
        self.count_memory();
        Ok(lost[..roots.len()].contains(&false))
    }
}

#[derive(Default)]
struct ParityGame {
    movers: Vec<Player>,
    /// The source, the priority and the target of each.
    moves: Vec<(u32, u8, u32)>,
}

impl ParityGame {
    /// The states that Right wins, by Zielonka's algorithm for three priorities.
    fn lost(&self, store: &Store) -> Result<Vec<bool>> {
        store.reserve(16 * self.moves.len())?;
        let by_target = Vec::from_iter((0..).zip(&self.moves).map(|(index, mv)| [index, mv.2]));
        let arrivals = Predecessors::new(self.movers.len(), &by_target);
        let others = |states: Vec<bool>| Vec::from_iter(states.into_iter().map(|is_in| !is_in));
        let mut lost = vec![false; self.movers.len()];
        loop {
            lost = self.attractor(Player::Right, lost, &arrivals, |_, _| None);
            // Where he can keep forcing moves of priority 1 and none of 2, or else get into `lost`.
            let mut kept = vec![true; lost.len()];
            loop {
                store.check()?;
                let is_good = |priority, to: usize| match priority {
                    _ if lost[to] => Some(true),
                    0 => None,
                    _ => Some(priority == 1 && kept[to]),
                };
                let forced = self.attractor(Player::Right, lost.clone(), &arrivals, is_good);
                if forced == kept {
                    break;
                }
                let escapes = |priority, to: usize| (priority == 2 && !lost[to]).then_some(true);
                kept = others(self.attractor(Player::Left, others(forced), &arrivals, escapes));
            }
            if kept == lost {
                return Ok(lost);
            }
            lost = kept;
        }
    }

    /// Adds to `states` all those from which `player` can force a good move. `is_good` judges a move by
    /// its priority and target. Where it gives `None`, a move is good if it leads into `states`.
    fn attractor(
        &self,
        player: Player,
        mut states: Vec<bool>,
        arrivals: &Predecessors,
        is_good: impl Fn(u8, usize) -> Option<bool>,
    ) -> Vec<bool> {
        // How many more good moves each state needs.
        let mut needs = Vec::from_iter(self.movers.iter().map(|&it| u32::from(it == player)));
        for &(from, priority, to) in &self.moves {
            let is_good = is_good(priority, to as usize) == Some(true);
            match self.movers[from as usize] == player {
                true => needs[from as usize] *= u32::from(!is_good),
                false => needs[from as usize] += u32::from(!is_good),
            }
        }
        let mut waiting =
            Vec::from_iter((0..states.len()).filter(|&it| states[it] || needs[it] == 0));
        waiting.iter().for_each(|&state| states[state] = true);
        while let Some(state) = waiting.pop() {
            for &index in arrivals.of(state as u32) {
                let (from, priority, _) = self.moves[index as usize];
                let from = from as usize;
                if !states[from] && is_good(priority, state).is_none() {
                    needs[from] -= 1;
                    states[from] = needs[from] == 0;
                    waiting.extend(states[from].then_some(from));
                }
            }
        }
        states
    }
}
