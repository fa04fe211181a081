//! Moves that win, and moves that hold a draw.
//!
//! A move that keeps a winning value may lead round in a circle. But a move out of a strongly connected
//! component is never undone, so only the others need a measure of progress. Their *rank* is the number
//! of moves that the winner needs to get play out of the present components, or to end it. It is found
//! by a retrograde analysis of just those components.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::components::Predecessors;
use super::engine::Sides;
use super::numbering::Numbering;
use super::solving::{Solving, Term};
use crate::erased::AnyPosition;
use crate::{Error, Player, Result, Solver, sort};

/// What a player wants of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// To win, and to be nearer to the end than before.
    Win,
    /// Not to lose.
    Survive,
}

const MAX_TRIED: usize = 1 << 22;

/// The parts of a sum that lie in tables, in order.
type Terms = SmallVec<[Term; 2]>;
/// Those, and the player to move.
type State = (Terms, Player);

/// A move: the index of its part, what it leaves of that, and what the caller knows it by.
pub(crate) type Candidate<T> = (usize, AnyPosition, T);

impl Solver<'_> {
    /// The first `at_most` of the `moves` of `player` in a sum that reach her goal.
    pub(crate) fn loopy_moves<T>(
        &self,
        sum: &[AnyPosition],
        (player, goal): (Player, Goal),
        moves: impl Iterator<Item = Candidate<T>>,
        at_most: usize,
    ) -> Result<Vec<T>> {
        self.solving(|solving| {
            let mut judge = Judge::new(solving, sum, player)?;
            let (mut good, mut circling) = (Vec::new(), Vec::new());
            let terms = judge.terms();
            if !judge.reaches(goal, &terms, player)? {
                return Ok(good);
            }
            for (tried, (index, after, mv)) in moves.enumerate() {
                self.store().check()?;
                if tried == MAX_TRIED {
                    return Err(Error::too_large(format!(
                        "{player} has too many moves to try them all"
                    )));
                }
                match judge.after(index, &after, goal)? {
                    Verdict::Fails => {}
                    Verdict::Good => good.push(mv),
                    Verdict::Circles(state) => circling.push((state, mv)),
                }
                if good.len() == at_most {
                    break;
                }
            }
            if !good.is_empty() || circling.is_empty() {
                return Ok(good);
            }
            let ranks = judge.ranks(circling.iter().map(|(state, _)| state))?;
            let least = ranks.iter().flatten().min().copied();
            let quickest = circling.into_iter().zip(ranks).filter(|it| it.1 == least);
            Ok(quickest.map(|((_, mv), _)| mv).take(at_most).collect())
        })
    }
}

enum Verdict {
    Fails,
    Good,
    /// It keeps the win, and may be no nearer to it.
    Circles(State),
}

struct Judge<'j, 'a, 's> {
    solving: &'j mut Solving<'a, 's>,
    player: Player,
    /// Each part of the sum: its terms if it may loop, and otherwise its value.
    parts: Vec<(Vec<Term>, Option<Sides>)>,
}

impl<'j, 'a, 's> Judge<'j, 'a, 's> {
    fn new(solving: &'j mut Solving<'a, 's>, sum: &[AnyPosition], player: Player) -> Result<Self> {
        let parts = Vec::new();
        let mut judge = Self {
            solving,
            player,
            parts,
        };
        for position in sum {
            let part = judge.part(position)?;
            judge.parts.push(part);
        }
        Ok(judge)
    }

    fn part(&mut self, position: &AnyPosition) -> Result<(Vec<Term>, Option<Sides>)> {
        if position.may_loop() {
            return Ok((self.solving.terms(position)?, None));
        }
        let value = position.value(self.solving.solver)?;
        Ok((Vec::new(), Some([self.solving.engine.short(value)?; 2])))
    }

    fn after(&mut self, index: usize, after: &AnyPosition, goal: Goal) -> Result<Verdict> {
        let after = self.part(after)?;
        let circles = !after.0.is_empty()
            && self.components(&after.0) == self.components(&self.parts[index].0);
        let before = std::mem::replace(&mut self.parts[index], after);
        let state = (self.terms(), self.player.opponent());
        let is_reached = self.reaches(goal, &state.0, state.1)?;
        self.parts[index] = before;
        Ok(match is_reached {
            true if goal == Goal::Win && circles && !self.circling(&state).is_empty() => {
                Verdict::Circles(state)
            }
            true => Verdict::Good,
            false => Verdict::Fails,
        })
    }

    fn terms(&self) -> Terms {
        let mut terms = Terms::from_iter(self.parts.iter().flat_map(|part| part.0.clone()));
        sort::by(&mut terms, Ord::cmp);
        terms
    }

    /// Whether the player wins or survives these terms and the short parts, if `first` starts.
    fn reaches(&mut self, goal: Goal, terms: &[Term], first: Player) -> Result<bool> {
        let (values, player) = (self.values(terms)?, self.player);
        let engine = &mut self.solving.engine;
        Ok(match goal {
            Goal::Win => !engine.survives_sum(&values, player.opponent(), first)?,
            Goal::Survive => engine.survives_sum(&values, player, first)?,
        })
    }

    fn components(&self, terms: &[Term]) -> Vec<u32> {
        let component = |&(table, part): &Term| self.solving.tables.all[table].component(part);
        let mut components = Vec::from_iter(terms.iter().map(component));
        components.sort_unstable();
        components
    }

    /// The values of some terms, and then those of the short parts of the sum.
    fn values(&mut self, terms: &[Term]) -> Result<Vec<Sides>> {
        let values = terms.iter().map(|&term| self.solving.value(term));
        values
            .chain(self.parts.iter().filter_map(|part| part.1.map(Ok)))
            .collect()
    }

    /// The states after the moves that stay within a component.
    fn circling(&self, (terms, mover): &State) -> Vec<State> {
        let mut states = Vec::new();
        for (index, &(table, part)) in terms.iter().enumerate() {
            let own = &self.solving.tables.all[table];
            for option in own.options(part, *mover) {
                if let &[only] = option
                    && own.component(only) == own.component(part)
                {
                    let mut terms = terms.clone();
                    terms[index].1 = only ^ part & 1;
                    sort::by(&mut terms, Ord::cmp);
                    states.push((terms, mover.opponent()));
                }
            }
        }
        states
    }

    /// Whether the player wins by a move that leaves a component. In a short part she needs only a
    /// canonical option, since some real move is as good as that.
    fn wins_by_leaving(&mut self, terms: &[Term]) -> Result<bool> {
        let (values, opponent) = (self.values(terms)?, self.player.opponent());
        for index in 0..values.len() {
            let Solving { engine, tables, .. } = &mut *self.solving;
            let mut options = Vec::<Vec<Sides>>::new();
            match terms
                .get(index)
                .map(|&(table, part)| (&tables.all[table], part))
            {
                Some((own, part)) if own.may_loop(part) => {
                    for option in own.options(part, self.player) {
                        if option
                            .iter()
                            .all(|&it| own.component(it) != own.component(part))
                        {
                            let values = option.iter().map(|it| own.value(it ^ part & 1, engine));
                            options.push(values.collect::<Result<_>>()?);
                        }
                    }
                }
                _ => {
                    let canonical = engine.options(values[index][0], self.player)?;
                    options.extend(canonical.into_iter().map(|option| vec![[option; 2]]));
                }
            }
            for option in options {
                let after = [&values[..index], &option, &values[index + 1..]].concat();
                if !engine.survives_sum(&after, opponent, opponent)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The rank of each of some states that the player wins.
    fn ranks<'r>(&mut self, roots: impl Iterator<Item = &'r State>) -> Result<Vec<Option<u32>>> {
        let store = self.solving.engine.store;
        let mut states = Numbering::<State>::new(store);
        let roots = roots.map(|root| states.number(root.clone(), store));
        let roots = roots.collect::<Result<Vec<_>>>()?;
        let (mut edges, mut undecided, mut waiting) = (Vec::new(), Vec::new(), VecDeque::new());
        while let Some(state) = states.keys().get(undecided.len()).cloned() {
            let (number, before) = (undecided.len() as u32, edges.len());
            let is_own = state.1 == self.player;
            if is_own && self.wins_by_leaving(&state.0)? {
                waiting.push_back((number, 1));
                undecided.push(0);
                continue;
            }
            for next in self.circling(&state) {
                if !is_own || self.reaches(Goal::Win, &next.0, next.1)? {
                    edges.push([number, states.number(next, store)?]);
                }
            }
            // The player needs one move to a ranked state, and the opponent must have no other.
            undecided.push(if is_own { 1 } else { edges.len() - before });
            if undecided[number as usize] == 0 {
                waiting.push_front((number, 0));
            }
        }
        let predecessors = Predecessors::new(undecided.len(), &edges);
        let mut ranks = vec![None; undecided.len()];
        while let Some((state, rank)) = waiting.pop_front() {
            ranks[state as usize] = Some(rank);
            for &earlier in predecessors.of(state) {
                let count = &mut undecided[earlier as usize];
                if *count == 1 {
                    waiting.push_back((earlier, rank + 1));
                }
                *count = count.saturating_sub(1);
            }
        }
        Ok(roots.into_iter().map(|root| ranks[root as usize]).collect())
    }
}
