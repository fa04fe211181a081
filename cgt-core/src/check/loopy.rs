//! The laws for positions that may loop, which are judged on their whole graphs.

use std::collections::{BTreeSet, HashMap};

use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::laws::{Laws, ensure, listed};
use super::oracle::{options, too_large};
use crate::erased::AnyPosition;
use crate::error::within_size;
use crate::registry::Sum;
use crate::{Player, Result, Sign};

/// The most vertices of a graph that is judged, for each of its roots.
const MAX_VERTICES: usize = 400;
/// How many random moves are made between two tries at a smaller graph, and how many tries.
const STRIDE: usize = 8;
const TRIES: usize = 16;
/// How many positions each playout gives.
const FOLLOWERS: usize = 3;

/// Positions to test, each after the size of its graph.
pub(super) type Sample = Vec<(usize, AnyPosition)>;

/// A sum of positions and their negatives.
type Terms = Vec<(AnyPosition, Sign)>;

/// All that follows from some sums, which come first, by the rules alone.
struct Graph {
    sums: Vec<Terms>,
    options: Vec<[Vec<usize>; 2]>,
}

impl Graph {
    fn new(mut sums: Vec<Terms>) -> Result<Self> {
        let mut numbers: HashMap<_, _> = sums.iter().cloned().zip(0..).collect();
        let (mut all, most) = (Vec::new(), MAX_VERTICES * sums.len());
        while let Some(sum) = sums.get(all.len()).cloned() {
            let mut own = [Vec::new(), Vec::new()];
            for (index, (term, sign)) in sum.iter().enumerate() {
                for player in Player::BOTH {
                    for option in options(term, player)? {
                        let mut after = sum.clone();
                        after[index].0 = option;
                        let number = numbers.entry(after).or_insert_with_key(|after| {
                            sums.push(after.clone());
                            sums.len() - 1
                        });
                        own[player as usize ^ usize::from(*sign == Sign::Negated)].push(*number);
                    }
                }
            }
            all.push(own);
            if sums.len() > most {
                return Err(too_large());
            }
        }
        Ok(Self { sums, options: all })
    }

    fn of(position: &AnyPosition) -> Result<Self> {
        Self::new(vec![vec![(position.clone(), Sign::Same)]])
    }

    /// For each vertex and each player to move there, who wins.
    fn winners(&self) -> Vec<[Option<Player>; 2]> {
        let mut winners = vec![[None; 2]; self.options.len()];
        loop {
            let winner = |options: &[Vec<usize>; 2], mover: Player| {
                let other = mover.opponent();
                let after = options[mover as usize]
                    .iter()
                    .map(|&it| winners[it][other as usize]);
                match () {
                    () if after.clone().any(|winner| winner == Some(mover)) => Some(mover),
                    () => after.clone().all(|it| it == Some(other)).then_some(other),
                }
            };
            let next = (self.options.iter()).map(|own| Player::BOTH.map(|it| winner(own, it)));
            let next = Vec::from_iter(next);
            if next == winners {
                return winners;
            }
            winners = next;
        }
    }

    /// Whether the first two vertices have the same game tree, however deep it goes.
    fn starts_alike(&self) -> bool {
        let (mut classes, mut count) = (vec![0; self.options.len()], 1);
        loop {
            let mut numbers = HashMap::new();
            let class = |options: &[Vec<usize>; 2]| {
                let set = |own: &Vec<usize>| own.iter().map(|&it| classes[it]).collect();
                let sets: [BTreeSet<usize>; 2] = options.each_ref().map(set);
                let next = numbers.len();
                *numbers.entry(sets).or_insert(next)
            };
            classes = self.options.iter().map(class).collect();
            if std::mem::replace(&mut count, numbers.len()) == count {
                return classes[0] == classes[1];
            }
        }
    }
}

/// Plays on from `start` until its graph is small. Gives all that graph's positions, and a few to test.
pub(super) fn play_out(
    start: &AnyPosition,
    random: &mut Pcg64,
) -> Result<(Vec<AnyPosition>, Sample)> {
    let mut position = start.clone();
    for _ in 0..TRIES {
        if let Some(graph) = within_size(Graph::of(&position))? {
            let all = Vec::from_iter(graph.sums.into_iter().flatten().map(|(it, _)| it));
            let mut sample = vec![(all.len(), position)];
            for follower in all.sample(random, FOLLOWERS) {
                sample.push((Graph::of(follower)?.sums.len(), follower.clone()));
            }
            return Ok((all, sample));
        }
        for _ in 0..STRIDE {
            let moves = [
                options(&position, Player::Left)?,
                options(&position, Player::Right)?,
            ];
            position = moves.concat().choose(random).cloned().unwrap_or(position);
        }
    }
    Err(too_large())
}

impl Laws<'_> {
    pub(super) fn split_keeping_graph(&mut self, position: &AnyPosition) -> Result<bool> {
        let parts = position.split_keeping_tree();
        if parts == [position.clone()] {
            return Ok(false);
        }
        let terms = parts
            .iter()
            .map(|part| (part.clone(), Sign::Same))
            .collect();
        same_tree(position, terms, || format!("the sum of {}", listed(&parts)))
    }

    pub(super) fn normalize_keeping_graph(&mut self, position: &AnyPosition) -> Result<bool> {
        let mut used = false;
        for part in (position.split_keeping_tree().into_iter()).chain([position.clone()]) {
            let (normal, sign) = part.normalize_keeping_tree();
            if (&normal, sign) != (&part, Sign::Same) {
                let times = if sign == Sign::Negated { "minus " } else { "" };
                used |= same_tree(&part, vec![(normal.clone(), sign)], || {
                    format!("{times}`{normal}`")
                })?;
            }
        }
        Ok(used)
    }

    pub(super) fn loopy(&mut self, position: &AnyPosition) -> Result<bool> {
        let value = self.solver.loopy_value_of(position)?;
        let bare = self.bare_solver.loopy_value_of(position)?;
        ensure!(
            value == bare,
            "the solver finds {value}, but the rules give {bare}"
        );
        let (graph, outcome) = (Graph::of(position)?, value.outcome(self.solver.store())?);
        for (first, winner) in Player::BOTH.into_iter().zip(graph.winners()[0]) {
            ensure!(
                outcome.winner(first) == winner,
                "the outcome is said to be {outcome}, which is wrong if {first} starts"
            );
            if let Some(winner) = winner {
                self.wins_in_time(position, [first, winner], &mut HashMap::new())?;
            }
        }
        Ok(true)
    }

    /// Follows every winning move that is named, against every reply. `is_done` is false on the way.
    fn wins_in_time(
        &mut self,
        position: &AnyPosition,
        [mover, winner]: [Player; 2],
        is_done: &mut HashMap<(AnyPosition, Player), bool>,
    ) -> Result<()> {
        let state = (position.clone(), mover);
        if let Some(&is_done) = is_done.get(&state) {
            ensure!(
                is_done,
                "{winner}'s winning moves go round in a circle through `{position}`"
            );
            return Ok(());
        }
        is_done.insert(state.clone(), false);
        let mut next = options(position, mover)?;
        if mover == winner {
            let moves = Sum::from(self.registered(position)).winning_moves(&self.solver, winner)?;
            ensure!(
                !moves.is_empty(),
                "no winning move is named for {winner} in `{position}`"
            );
            next = moves.iter().map(|mv| mv.after().any().clone()).collect();
        }
        for after in next {
            let store = self.solver.store();
            store.deeper(|| self.wins_in_time(&after, [mover.opponent(), winner], is_done))?;
        }
        is_done.insert(state, true);
        Ok(())
    }
}

fn same_tree(position: &AnyPosition, terms: Terms, claim: impl FnOnce() -> String) -> Result<bool> {
    let graph = Graph::new(vec![vec![(position.clone(), Sign::Same)], terms])?;
    ensure!(
        graph.starts_alike(),
        "`{position}` is said to have the tree of {}, but they have different moves",
        claim()
    );
    Ok(true)
}
