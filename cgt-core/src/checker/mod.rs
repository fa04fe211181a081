//! The checker of proofs. `docs/proof-format.md` defines what it reads, and `docs/proofs.md` lists
//! what it trusts.
//!
//! It shares no code with the searches, the solver or the store of values, and a test holds it to
//! that. A step that does not hold is an error of the kind `Domain`.

pub(crate) mod format;
pub(crate) mod forms;
mod reduction;
pub(crate) mod rules;
pub(crate) mod sum;
mod theorems;

use crate::machine::with_stack;
use crate::{Error, Player, Result};
use format::{Header, Step, Steps};
use sum::{Algebra, Key, Sum};

/// Fails the step, with this reason, unless the condition holds.
fn require(holds: bool, reason: &str) -> Result<()> {
    holds.then_some(()).ok_or_else(|| Error::domain(reason))
}

pub(crate) struct Checker<'f> {
    pub(crate) algebra: Algebra,
    pub(crate) steps: Steps<'f>,
    /// The sums along the present line of play. After a failure, the last is that of the failing step.
    pub(crate) path: Vec<Sum>,
    /// The sums of the branches that are checked to the end, so no argument can be circular.
    pub(crate) proved: Vec<Key>,
}

impl Checker<'_> {
    /// Checks every claim of a file.
    pub(crate) fn check(&mut self, header: &Header) -> Result<()> {
        for claim in &header.claims {
            let start = self.algebra.start(header)?;
            self.line(start, claim.winner(), claim.first)?;
        }
        require(self.steps.is_done(), "more steps follow the last")
    }

    /// Checks the steps that show that `winner` wins `sum` with `mover` to move.
    fn line(&mut self, sum: Sum, winner: Player, mover: Player) -> Result<()> {
        self.path.push(sum);
        with_stack(|| self.follow(self.path.len() - 1, winner, mover))?;
        self.path.pop();
        Ok(())
    }

    fn follow(&mut self, depth: usize, winner: Player, mover: Player) -> Result<()> {
        let (algebra, sum) = (&mut self.algebra, &mut self.path[depth]);
        let moves = loop {
            // A step's work grows with the terms, so a long sum counts as many steps.
            (0..=sum.parts.len() + sum.values.len())
                .try_for_each(|_| algebra.forms.clock.spend(0))?;
            match self.steps.next()? {
                Step::Lemma(lemma) => algebra.apply(&lemma, sum, winner)?,
                Step::Theorem(number) => return algebra.forms.decide(number, sum, winner, mover),
                Step::Known { back } if mover != winner => {
                    let known = self.proved.iter().nth_back(back);
                    let is_same = known.is_some_and(|key| key.is(&algebra.key(sum, winner)));
                    return require(is_same, "the branch that it cites is for another sum");
                }
                Step::Move(number) if mover == winner => {
                    let chosen = algebra.moves(sum, mover)?.into_iter().nth(number);
                    break vec![chosen.ok_or_else(|| Error::domain("there is no such move"))?];
                }
                Step::Branch { lines } if mover != winner => {
                    let moves = algebra.moves(sum, mover)?;
                    require(
                        moves.len() == lines,
                        "it does not have one line for each move",
                    )?;
                    break moves;
                }
                _ => return Err(Error::domain(format!("it is {mover}'s turn"))),
            }
        };
        for mv in moves {
            let after = self.algebra.play(&self.path[depth], mv);
            self.line(after, winner, mover.opponent())?;
        }
        let key = (mover != winner).then(|| self.algebra.key(&self.path[depth], winner));
        self.proved.extend(key);
        self.algebra.forms.clock.spend(50)
    }
}
