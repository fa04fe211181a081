//! The branches of a proof, each of which can be reached without checking the rest.

use std::time::Duration;

use foldhash::HashMap;

use super::Proof;
use crate::checker::format::{Lemma, Step, Steps};
use crate::checker::forms::Form;
use crate::checker::sum::{Algebra, Sum};
use crate::erased::AnyPosition;
use crate::limits::Clock;
use crate::{Error, Player, Result, Store, Value};

/// The steps from a claim, or from a move of the loser, up to the next branch.
#[derive(Clone, Copy)]
struct Line {
    /// The bytes of the steps from its start to the end of the file.
    length: usize,
    /// The branch that it leads to, unless it ends in a theorem.
    branch: Option<usize>,
}

struct Branch {
    /// The branch whose line it is written in, or `None` for a claim; and the index of that line.
    parent: Option<usize>,
    index: usize,
    lines: Vec<Line>,
}

/// The sum at a branch.
#[derive(Clone)]
pub(super) struct Reached {
    sum: Sum,
    /// The winner of the claim that it was written for. The other claim may cite its negative.
    pub(super) winner: Player,
    /// The parts that its own line has bounded, and the witnesses.
    pub(super) bounds: Vec<(AnyPosition, Vec<u32>)>,
}

impl Reached {
    pub(super) fn parts(&self) -> impl ExactSizeIterator<Item = &AnyPosition> {
        self.sum.parts.iter().map(|part| &part.0)
    }
}

pub(super) struct Index {
    proof: Proof,
    claims: Vec<Line>,
    /// In the order that they begin.
    branches: Vec<Branch>,
    algebra: Algebra,
    reached: HashMap<usize, Reached>,
}

impl Index {
    pub(super) fn of(proof: &Proof, store: &Store) -> Result<Self> {
        // Its work is small, and a person's thinking must not count against a time limit.
        let clock = Clock::new(store.limits().timeout(Duration::MAX));
        let mut index = Self {
            proof: proof.clone(),
            claims: Vec::new(),
            branches: Vec::new(),
            algebra: Algebra::new(&proof.0.header, clock),
            reached: HashMap::default(),
        };
        let (mut steps, mut finished) = (proof.0.steps(None), Vec::new());
        for claim in 0..proof.0.header.claims.len() {
            let line = index.read(&mut steps, &mut finished, (None, claim), store)?;
            index.claims.push(line);
        }
        Ok(index)
    }

    /// Notes where a line and all below it are, without playing a move. `finished` has the branches
    /// in the order that they end.
    fn read(
        &mut self,
        steps: &mut Steps<'_>,
        finished: &mut Vec<usize>,
        (parent, index): (Option<usize>, usize),
        store: &Store,
    ) -> Result<Line> {
        let length = steps.0.len();
        let branch = loop {
            match steps.next()? {
                Step::Lemma(_) | Step::Move(_) => {}
                Step::Theorem(_) => break None,
                Step::Known { back } => break finished.iter().nth_back(back).copied(),
                Step::Branch { lines: count } => {
                    let (branch, lines) = (self.branches.len(), Vec::new());
                    self.branches.push(Branch {
                        parent,
                        index,
                        lines,
                    });
                    let line = |index| self.read(steps, finished, (Some(branch), index), store);
                    let lines = store.deeper(|| (0..count).map(line).collect())?;
                    self.branches[branch].lines = lines;
                    finished.push(branch);
                    break Some(branch);
                }
            }
        };
        Ok(Line { length, branch })
    }

    /// The branch that the claim about `first` leads to.
    pub(super) fn start(&self, first: Player) -> Option<usize> {
        let mut claims = self.proof.0.header.claims.iter().zip(&self.claims);
        claims.find(|(claim, _)| claim.first == first)?.1.branch
    }

    /// The branches that the lines of one lead to.
    pub(super) fn after(&self, branch: usize) -> impl Iterator<Item = usize> {
        self.branches[branch]
            .lines
            .iter()
            .filter_map(|line| line.branch)
    }

    pub(super) fn reach(&mut self, branch: usize, store: &Store) -> Result<Reached> {
        if let Some(reached) = self.reached.get(&branch) {
            return Ok(reached.clone());
        }
        let (proof, &Branch { parent, index, .. }) = (self.proof.clone(), &self.branches[branch]);
        let (line, winner, mut sum) = match parent {
            None => {
                let winner = proof.0.header.claims[index].winner();
                (
                    self.claims[index],
                    winner,
                    self.algebra.start(&proof.0.header)?,
                )
            }
            Some(parent) => {
                let Reached { sum, winner, .. } = store.deeper(|| self.reach(parent, store))?;
                let sum = self.play(&sum, winner.opponent(), index)?;
                (self.branches[parent].lines[index], winner, sum)
            }
        };
        let (mut steps, mut bounds) = (proof.0.steps(Some(line.length)), Vec::new());
        loop {
            match steps.next()? {
                Step::Move(number) => sum = self.play(&sum, winner, number)?,
                Step::Lemma(lemma) => {
                    if let Lemma::Bound(part, witness) = &lemma {
                        let part = sum.parts.get(*part);
                        bounds.extend(part.map(|part| (part.0.clone(), witness.clone())));
                    }
                    self.algebra.apply(&lemma, &mut sum, winner)?;
                }
                _ => break,
            }
        }
        let reached = Reached {
            sum,
            winner,
            bounds,
        };
        Ok(self.reached.entry(branch).or_insert(reached).clone())
    }

    fn play(&mut self, sum: &Sum, player: Player, number: usize) -> Result<Sum> {
        let mv = self.algebra.moves(sum, player)?.into_iter().nth(number);
        let mv = mv.ok_or_else(|| Error::domain("there is no such move"))?;
        Ok(self.algebra.play(sum, mv))
    }

    /// The values at a branch, in the engine's store.
    pub(super) fn values<'s>(
        &mut self,
        reached: &Reached,
        store: &'s Store,
    ) -> Result<Vec<Value<'s>>> {
        let mut known = HashMap::default();
        let value = |&form| self.value(form, store, &mut known);
        reached.sum.values.iter().map(value).collect()
    }

    fn value<'s>(
        &mut self,
        form: Form,
        store: &'s Store,
        known: &mut HashMap<Form, Value<'s>>,
    ) -> Result<Value<'s>> {
        if let Some((number, star)) = &self.algebra.forms[form].atom {
            return store.number(number).try_add(store.nimber(*star));
        } else if let Some(&value) = known.get(&form) {
            return Ok(value);
        }
        let mut sides = [Vec::new(), Vec::new()];
        for (side, values) in sides.iter_mut().enumerate() {
            for option in self.algebra.forms.options(form, side)?.to_vec() {
                values.push(store.deeper(|| self.value(option, store, known))?);
            }
        }
        let value = store.form(&sides[0], &sides[1])?;
        known.insert(form, value);
        Ok(value)
    }
}
