//! The first move, which is made in the positions as the caller gave them.

use super::crew::Crew;
use super::cuts;
use super::ledger::Ledger;
use super::mixed::{self, AnyGame, Searchable, Term};
use super::node::Node;
use super::progress::Tally;
use super::rules::Rules;
use super::table::Table;
use super::technique::{Technique, Techniques};
use super::trial::Candidate;
use super::verdict::Move;
use crate::{Error, Player, Result, Solver};

/// First moves are ranked and tried this many at a time, since there may be too many to list.
const BATCH: usize = 1024;

pub(super) struct Root<'a, 's> {
    terms: Vec<Term>,
    /// For each term, whether it has parts that are evaluated although they are not small.
    generous: Vec<bool>,
    rules: AnyGame,
    ledger: Ledger<'a, 's>,
    table: &'a Table,
    tally: &'a Tally,
    pub(super) nodes: u64,
}

impl<'a, 's> Root<'a, 's> {
    pub(super) fn new(
        sum: &[&dyn Searchable],
        solver: &'a Solver<'s>,
        techniques: Techniques,
        table: &'a Table,
        tally: &'a Tally,
    ) -> Self {
        tally.forget_moves();
        tally.count(1);
        let terms: Vec<_> = sum.iter().map(|term| term.to_term()).collect();
        let ledger = Ledger::new(solver, techniques);
        Self {
            generous: vec![false; terms.len()],
            terms,
            rules: AnyGame::default(),
            ledger,
            table,
            tally,
            nodes: 1,
        }
    }

    /// Whether `mover` wins by moving first.
    pub(super) fn wins(&mut self, mover: Player) -> Result<bool> {
        match self.wins_by_values(mover)? {
            Some(wins) => Ok(wins),
            None => Ok(self.try_moves(mover, &[])?.is_some()),
        }
    }

    /// A move by which `mover` wins, if there is one.
    pub(super) fn winning_move(&mut self, mover: Player) -> Result<Option<Move>> {
        match self.wins_by_values(mover)? {
            Some(false) => Ok(None),
            None => self.try_moves(mover, &[]),
            Some(true) => {
                let stars = self.stars()?;
                let found = self.try_moves(mover, &stars)?;
                let found = if found.is_some() {
                    found
                } else {
                    self.try_moves(mover, &[])?
                };
                found.map(Some).ok_or_else(|| {
                    Error::rules(format!(
                        "the values say that {mover} wins, but no move wins"
                    ))
                    .with_hint("a shortcut of the game is wrong: `check` will say which")
                })
            }
        }
    }

    /// Whether `mover` wins, if the values of the small parts are enough to tell.
    fn wins_by_values(&mut self, mover: Player) -> Result<Option<bool>> {
        let mut node = self.sum_without(None)?;
        let mut wins = cuts::decide(&node, mover, &self.ledger)?;
        let several = node.parts.len() > 1 || !node.parts.is_empty() && self.terms.len() > 1;
        if wins.is_none() && several && self.ledger.techniques.has(Technique::Terms) {
            self.find_affordable_terms()?;
            node = self.sum_without(None)?;
            wins = cuts::decide(&node, mover, &self.ledger)?;
        }
        if wins.is_some() || !node.parts.is_empty() {
            return Ok(wins);
        }
        // She wins the sum unless the opponent would win by moving to it.
        let candidate = self.candidate(node, usize::MAX);
        Ok(Some(
            self.trial(vec![candidate], mover.opponent())?.is_none(),
        ))
    }

    fn find_affordable_terms(&mut self) -> Result<()> {
        for index in 0..self.terms.len() {
            let large = self.alone(index)?.parts.len();
            self.generous[index] = true;
            self.generous[index] = self.alone(index)?.parts.len() < large;
        }
        Ok(())
    }

    /// Adds the term with this index, or what a move has left of it, to `node`.
    fn insert(&mut self, index: usize, term: &Term, node: &mut Node<Term>) -> Result<()> {
        self.ledger.generous = self.generous[index];
        self.rules.insert(term, node, &mut self.ledger)
    }

    fn alone(&mut self, index: usize) -> Result<Node<Term>> {
        let mut node = Node::of_values(Default::default());
        self.insert(index, &self.terms[index].clone(), &mut node)?;
        Ok(node)
    }

    /// For each term, the nimber that would cancel the stars of the others.
    fn stars(&mut self) -> Result<Vec<u64>> {
        let mut stars = Vec::new();
        for index in 0..self.terms.len() {
            let node = self.alone(index)?;
            let values = node
                .values
                .iter()
                .map(|&known| self.ledger.facts(known).value);
            let nimbers = values.filter_map(|value| Some(value.as_number_up_star()?.nimber()));
            stars.push(nimbers.fold(0, |all, nimber| all ^ nimber));
        }
        let all = stars.iter().fold(0, |all, nimber| all ^ nimber);
        Ok(stars.into_iter().map(|own| all ^ own).collect())
    }

    /// Tries the moves of each term. Given `stars`, a heap that is too large to go through is only
    /// moved to its entry there, to 0 and to \*.
    fn try_moves(&mut self, mover: Player, stars: &[u64]) -> Result<Option<Move>> {
        self.tally.forget_moves();
        let mut batch = Vec::new();
        for (index, term) in self.terms.clone().iter().enumerate() {
            let nimbers = stars
                .get(index)
                .map_or(Vec::new(), |&star| vec![star, 0, 1]);
            let mut moves = term
                .0
                .first_moves(mover, &nimbers, &self.ledger)?
                .peekable();
            if moves.peek().is_none() {
                continue;
            }
            let others = self.sum_without(Some(index))?;
            for (name, after) in moves {
                self.ledger.solver.store().check()?;
                let mut node = others.clone();
                self.insert(index, &after, &mut node)?;
                let number = self.tally.list(index, name.clone());
                let mv = Move::new(index, name, after);
                match cuts::decide(&node, mover.opponent(), &self.ledger)? {
                    Some(false) => return Ok(Some(mv)),
                    Some(true) => self.tally.refute(number),
                    None => batch.push((self.candidate(node, number), mv)),
                }
                if batch.len() == BATCH
                    && let Some(mv) = self.try_batch(std::mem::take(&mut batch), mover)?
                {
                    return Ok(Some(mv));
                }
            }
        }
        self.try_batch(batch, mover)
    }

    fn try_batch(
        &mut self,
        batch: Vec<(Candidate<'s, Term>, Move)>,
        mover: Player,
    ) -> Result<Option<Move>> {
        let numbered =
            |(candidate, mv): (Candidate<'s, Term>, _)| ((candidate.number, mv), candidate);
        let (moves, candidates): (Vec<_>, _) = batch.into_iter().map(numbered).unzip();
        let winner = self.trial(candidates, mover)?;
        Ok(moves
            .into_iter()
            .find(|(number, _)| Some(*number) == winner)
            .map(|(_, mv)| mv))
    }

    fn trial(
        &mut self,
        candidates: Vec<Candidate<'s, Term>>,
        mover: Player,
    ) -> Result<Option<usize>> {
        let crew = Crew::new(
            self.ledger.solver,
            self.ledger.techniques,
            self.table,
            self.tally,
        );
        let winner = mixed::run(&crew, candidates, mover);
        self.nodes += crew.nodes();
        winner
    }

    fn sum_without(&mut self, left_out: Option<usize>) -> Result<Node<Term>> {
        let mut node = Node::of_values(Default::default());
        for index in (0..self.terms.len()).filter(|&index| Some(index) != left_out) {
            self.insert(index, &self.terms[index].clone(), &mut node)?;
        }
        Ok(node)
    }

    fn candidate(&self, node: Node<Term>, number: usize) -> Candidate<'s, Term> {
        let values = node
            .values
            .iter()
            .map(|&known| self.ledger.facts(known).value)
            .collect();
        Candidate {
            number,
            parts: node.parts.into_vec(),
            values,
        }
    }
}
