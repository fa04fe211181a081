//! The first move, which is made in the positions as the caller gave them.

use std::cell::Cell;

use super::cuts;
use super::node::Node;
use super::parallel::{Ranking, RootMove, RootMoves};
use super::rules::{Evaluated, Games};
use super::saved::Saved;
use super::search::Kept;
use super::share::Share;
use super::shared::Shared;
use super::technique::{Technique, Techniques};
use super::values::ValueTable;
use super::verdict::Move;
use crate::erased::{AnyPosition, Moves, Searchable};
use crate::{Error, Player, Result, Solver, Value};

/// First moves are ranked and tried this many at a time, since there may be too many to list.
const BATCH: usize = 1024;

pub(super) struct Root<'a, 's> {
    terms: Vec<AnyPosition>,
    /// For each term, which of its parts are replaced by their values.
    evaluated: Vec<Evaluated>,
    games: Games,
    value_table: ValueTable<'a, 's>,
    kept: &'a Kept,
    saved: &'a Saved,
    /// The first moves to try, if not all.
    share: Option<Share>,
    pub(super) nodes: u64,
}

impl<'a, 's> Root<'a, 's> {
    pub(super) fn new(
        sum: &[&dyn Searchable],
        solver: &'a Solver<'s>,
        techniques: Techniques,
        kept: &'a Kept,
        saved: &'a Saved,
    ) -> Result<Self> {
        kept.counters.forget_moves();
        kept.counters.count(1);
        let terms: Vec<_> = sum.iter().map(|term| term.to_term().0).collect();
        // The search cuts by theorems on games that end.
        if let Some(term) = terms.iter().find(|term| term.may_loop()) {
            return Err(Error::may_loop("the winner search", &term.to_string()));
        }
        let value_table = ValueTable::new(solver, techniques);
        Ok(Self {
            evaluated: vec![Evaluated::Small; terms.len()],
            games: Games::of(&terms),
            terms,
            value_table,
            kept,
            saved,
            share: None,
            nodes: 1,
        })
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

    /// A move of this share by which `mover` wins, if there is one.
    pub(super) fn winning_move_in(&mut self, share: Share, mover: Player) -> Result<Option<Move>> {
        self.simplified(mover)?;
        self.share = Some(share);
        self.try_moves(mover, &[])
    }

    /// The whole sum. If no theorem decides it, the terms whose values are affordable are evaluated
    /// from here on.
    fn simplified(&mut self, mover: Player) -> Result<Node> {
        let node = self.sum_without(None)?;
        let several = node.parts.len() > 1 || !node.parts.is_empty() && self.terms.len() > 1;
        if several
            && self.value_table.techniques.has(Technique::Terms)
            && cuts::decide(&node, mover, &self.value_table)?.is_none()
        {
            self.find_affordable_terms()?;
            return self.sum_without(None);
        }
        Ok(node)
    }

    /// Whether `mover` wins, if the values of the small parts or the opponent's bounds tell.
    fn wins_by_values(&mut self, mover: Player) -> Result<Option<bool>> {
        let searched = (0..self.terms.len()).filter(|&index| self.is_searched_nimber(index));
        if let Some(index) = searched.max_by_key(|&index| self.terms[index].size())
            && let others = self.sum_without(Some(index))?
            && let Some(rest) = self.total(&others)?
        {
            let solver = self.value_table.solver;
            return Ok(Some(!solver.wins_second(
                &self.terms[index],
                rest,
                mover.opponent(),
            )?));
        }
        let node = self.simplified(mover)?;
        let wins = cuts::decide(&node, mover, &self.value_table)?;
        if wins.is_some() {
            return Ok(wins);
        }
        // She wins the sum unless the opponent would win by moving to it.
        let (is_exact, opponent) = (node.parts.is_empty(), mover.opponent());
        let moves = vec![self.root_move(node, 0, usize::MAX)];
        Ok(match is_exact {
            true => Some(self.choose(moves, opponent)?.is_none()),
            false => matches!(self.rank(&moves, opponent)?, Ranking::Winner(_)).then_some(false),
        })
    }

    /// Whether a term is impartial, and is sooner compared with a nimber than evaluated.
    fn is_searched_nimber(&self, index: usize) -> bool {
        let (
            term,
            ValueTable {
                solver, techniques, ..
            },
        ) = (&self.terms[index], &self.value_table);
        term.is_impartial() && techniques.has(Technique::Values) && solver.would_search(term)
    }

    /// The value of a sum that has no large part, if it is cheap.
    fn total(&self, node: &Node) -> Result<Option<Value<'s>>> {
        let values = node
            .values
            .iter()
            .map(|&value| self.value_table.facts(value).value);
        let is_simple = node.parts.is_empty() && node.values.len() <= 2;
        is_simple
            .then(|| self.value_table.solver.store().sum(values))
            .transpose()
    }

    fn find_affordable_terms(&mut self) -> Result<()> {
        for index in 0..self.terms.len() {
            let large = self.alone(index)?.parts.len();
            self.evaluated[index] = Evaluated::Affordable;
            if self.alone(index)?.parts.len() >= large {
                self.evaluated[index] = Evaluated::Small;
            }
        }
        Ok(())
    }

    /// Adds the term with this index, or what a move has left of it, to `node`.
    fn insert(&mut self, index: usize, term: &AnyPosition, node: &mut Node) -> Result<()> {
        let evaluated = self.evaluated[index];
        self.games.add(term, node, &mut self.value_table, evaluated)
    }

    fn alone(&mut self, index: usize) -> Result<Node> {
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
                .map(|&value| self.value_table.facts(value).value);
            let nimbers = values.filter_map(|value| Some(value.as_number_up_star()?.nimber()));
            stars.push(nimbers.fold(0, |all, nimber| all ^ nimber));
        }
        let all = stars.iter().fold(0, |all, nimber| all ^ nimber);
        Ok(stars.into_iter().map(|own| all ^ own).collect())
    }

    /// Tries the moves of each term. Given `stars`, a heap that is too large to go through is only
    /// moved to its entry there, to 0 and to \*.
    fn try_moves(&mut self, mover: Player, stars: &[u64]) -> Result<Option<Move>> {
        self.kept.counters.forget_moves();
        let mut batch = Vec::new();
        for (index, term) in self.terms.clone().iter().enumerate() {
            let nimbers = stars
                .get(index)
                .map_or(Vec::new(), |&star| vec![star, 0, 1]);
            let mut moves = self.first_moves(term, mover, &nimbers)?.played().peekable();
            if moves.peek().is_none() {
                continue;
            }
            let others = self.sum_without(Some(index))?;
            let rest = match self.is_searched_nimber(index) {
                true => self.total(&others)?,
                false => None,
            };
            for (name, after) in moves {
                let solver = self.value_table.solver;
                solver.store().check()?;
                if (self.share.as_mut()).is_some_and(|share| !share.has(index, &after)) {
                    continue;
                }
                let (mut node, mark) = (others.clone(), self.games.mark());
                let number = self.kept.counters.list(index, name.clone());
                let opponent_wins = if let Some(rest) = rest {
                    Some(!solver.wins_second(&after, rest, mover)?)
                } else {
                    self.insert(index, &after, &mut node)?;
                    cuts::decide(&node, mover.opponent(), &self.value_table)?
                };
                let mv = Move::new(index, name, after);
                match opponent_wins {
                    Some(false) => return Ok(Some(mv)),
                    Some(true) => self.kept.counters.refute(number),
                    None => batch.push((self.root_move(node, others.parts.len(), number), mv)),
                }
                self.games.truncate(&mark);
                if batch.len() == BATCH
                    && let Some(mv) = self.try_batch(std::mem::take(&mut batch), mover)?
                {
                    return Ok(Some(mv));
                }
            }
        }
        self.try_batch(batch, mover)
    }

    /// The moves that need to be tried. If the game can go straight to given nimbers, they are just
    /// the moves to `nimbers`.
    fn first_moves<'t>(
        &self,
        term: &'t AnyPosition,
        mover: Player,
        nimbers: &[u64],
    ) -> Result<Moves<'t>> {
        if term.is_impartial() && !nimbers.is_empty() {
            let solver = self.value_table.solver;
            let to = |&nimber| term.moves_to_nimber(mover, nimber, 1, solver);
            let direct: Result<Option<Vec<_>>> = nimbers.iter().map(to).collect();
            if let Some(direct) = direct? {
                return Ok(Moves::chain(direct));
            }
        }
        term.moves(mover, self.value_table.techniques.listing())
    }

    fn try_batch(&mut self, batch: Vec<(RootMove, Move)>, mover: Player) -> Result<Option<Move>> {
        let numbered = |(root_move, mv): (RootMove, _)| ((root_move.number, mv), root_move);
        let (moves, root_moves): (Vec<_>, _) = batch.into_iter().map(numbered).unzip();
        let winner = self.choose(root_moves, mover)?;
        Ok(moves
            .into_iter()
            .find(|(number, _)| Some(*number) == winner)
            .map(|(_, mv)| mv))
    }

    fn root_moves<'r>(&'r self, moves: &'r [RootMove], mover: Player) -> RootMoves<'r> {
        RootMoves {
            terms: &self.terms,
            moves,
            mover,
            saved: self.saved,
        }
    }

    fn rank(&mut self, moves: &[RootMove], mover: Player) -> Result<Ranking> {
        let (solver, techniques) = (self.value_table.solver, self.value_table.techniques);
        let shared = Shared::new(solver, techniques, &self.kept.table, &self.kept.counters);
        let ranking = self.root_moves(moves, mover).rank(&shared);
        self.nodes += shared.nodes();
        ranking
    }

    fn choose(&mut self, mut moves: Vec<RootMove>, mover: Player) -> Result<Option<usize>> {
        if moves.is_empty() {
            return Ok(None);
        }
        let Kept {
            table,
            counters,
            rivalry,
        } = self.kept;
        let (solver, techniques) = (self.value_table.solver, self.value_table.techniques);
        match self.rank(&moves, mover)? {
            Ranking::Winner(number) => return Ok(Some(number)),
            Ranking::BestFirst(numbers) => {
                // Those that were dropped as dominated come last.
                let place = |mv: &RootMove| numbers.iter().take_while(|&&n| n != mv.number).count();
                moves.sort_by_cached_key(place);
            }
        }
        let root_moves = self.root_moves(&moves, mover);
        let nodes = Cell::new(0);
        let attempt = |solver: &Solver<'_>, by_values| {
            let shared = Shared::new(solver, techniques, table, counters);
            let choice = match by_values {
                true => root_moves.choose_by_values(&shared),
                false => root_moves.choose(&shared),
            };
            nodes.set(nodes.get() + shared.nodes());
            choice
        };
        let search = |solver: &Solver<'_>| attempt(solver, false);
        let choice = match techniques.has(Technique::Solver) {
            true => rivalry.run(solver, &root_moves, &search, &|solver| {
                attempt(solver, true)
            }),
            false => search(solver),
        };
        self.nodes += nodes.get();
        choice
    }

    fn sum_without(&mut self, left_out: Option<usize>) -> Result<Node> {
        let mut node = Node::of_values(Default::default());
        for index in (0..self.terms.len()).filter(|&index| Some(index) != left_out) {
            self.insert(index, &self.terms[index].clone(), &mut node)?;
        }
        Ok(node)
    }

    fn root_move(&self, node: Node, unmoved_parts: usize, number: usize) -> RootMove {
        RootMove::new(&node, unmoved_parts, number, &self.games, &self.value_table)
    }
}
