//! The winner's strategy, written out by a second pass over the search's table.
//!
//! The pass plays every move of the loser, and takes each reply from the table. Whatever the table
//! has lost, or never held since a shortcut of the game stood in for it, is searched again.

mod bounds;
mod moves;
mod replies;
pub(super) mod steps;

use foldhash::HashMap;

use super::cuts;
use super::killers::Killers;
use super::node::Node;
use super::rules::{Evaluated, Games};
use super::shared::{Abort, Flow};
use super::technique::Technique;
use super::values::ValueTable;
use super::worker::Worker;
use crate::erased::AnyPosition;
use crate::fingerprint::Fingerprint;
use crate::machine::with_stack;
use crate::value::Id;
use crate::{Error, Player, Result};
use moves::SortedOptions;
use steps::{Change, Steps};

/// Steps are handed on in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

/// What is to be proved.
pub(crate) struct Goal {
    /// The terms of the sum that are positions, and those that are values.
    pub(crate) terms: Vec<AnyPosition>,
    pub(crate) values: Vec<Id>,
    /// For each claim, the player who moves first and the winner.
    pub(crate) claims: Vec<[Player; 2]>,
    /// Whether an impartial part is too large for a checker to evaluate.
    pub(crate) plays_impartial_parts: bool,
}

/// Takes the bytes of the steps, in order.
pub(crate) type Output<'o> = &'o mut dyn FnMut(&[u8]) -> Result<()>;

type Inherited<'a> = Option<&'a [Vec<u32>]>;

type Add<'a> = &'a mut dyn FnMut(&mut Games, &mut Node, &mut ValueTable) -> Result<()>;

pub(super) struct Prover<'w, 'c, 'a, 's> {
    worker: &'w mut Worker<'c, 'a, 's>,
    output: Output<'w>,
    steps: Steps,
    winner: Player,
    /// The number of each finished branch, by the key of its sum.
    branches: HashMap<Fingerprint, usize>,
    finished: usize,
    /// Whether the search was long, so that its table has the sums that such a search merges.
    merges_more: bool,
    killers: Killers,
    sorted: SortedOptions,
    changes: Vec<Change>,
    offers: u64,
}

impl<'w, 'c, 'a, 's> Prover<'w, 'c, 'a, 's> {
    pub(super) fn write(
        worker: &'w mut Worker<'c, 'a, 's>,
        goal: &Goal,
        merges_more: bool,
        output: Output<'w>,
    ) -> Flow<()> {
        worker.value_table.plays_impartial_parts = goal.plays_impartial_parts;
        let mut prover = Self {
            worker,
            output,
            steps: Steps::default(),
            winner: Player::Left,
            branches: HashMap::default(),
            finished: 0,
            merges_more,
            killers: Killers::default(),
            sorted: SortedOptions::default(),
            changes: Vec::new(),
            offers: 0,
        };
        for &[first, winner] in &goal.claims {
            prover.winner = winner;
            let node = prover.start(goal, first)?;
            prover.line(&node, first, 0, None)?;
        }
        let (options, searched) = (prover.offers, prover.worker.offers);
        tracing::info!(branches = prover.finished, options, searched, "proved");
        Ok((prover.output)(&prover.steps.0)?)
    }

    fn start(&mut self, goal: &Goal, first: Player) -> Result<Node> {
        let table = &mut self.worker.value_table;
        let (store, takes_terms) = (table.solver.store(), table.techniques.has(Technique::Terms));
        let mut whole = Node::of_values(Default::default());
        for &id in goal.values.iter().filter(|&&id| id != Id::ZERO) {
            whole.values.push(table.index_of(store.value(id))?);
        }
        let mut add_terms = |evaluated| -> Result<(Node, Steps)> {
            let mut node = whole.clone();
            let lemmas = self.logged(&mut node, first, &mut |games, node, table| {
                (goal.terms.iter()).try_for_each(|term| games.add(term, node, table, evaluated))
            })?;
            Ok((node, lemmas))
        };
        let (mut node, mut lemmas) = add_terms(Evaluated::Small)?;
        if takes_terms && !node.parts.is_empty() && node.parts.len() + node.values.len() > 1 {
            (node, lemmas) = add_terms(Evaluated::Known)?;
        }
        self.steps.0.extend(lemmas.0);
        Ok(node)
    }

    /// Writes why the winner wins `node` with `mover` to move, `moves` into the game.
    ///
    /// `inherited` has the witness of the one part of the branch above. It often serves for what a move
    /// leaves, as the search's cheap bound does, and then takes almost no room in the file.
    fn line(
        &mut self,
        node: &Node,
        mover: Player,
        moves: usize,
        inherited: Inherited<'_>,
    ) -> Flow<()> {
        if self.steps.0.len() >= PIECE {
            (self.output)(&self.steps.0)?;
            self.steps.0.clear();
        }
        if let Some((wins, theorem)) = cuts::decide_by(node, mover, &self.worker.value_table)? {
            self.steps.theorem(theorem);
            return self.expect(wins == (mover == self.winner));
        }
        let key = (mover != self.winner).then(|| node.key(mover, &self.worker.value_table));
        if let Some(number) = key.and_then(|key| self.branches.get(&key)) {
            self.steps.known(self.finished - 1 - number);
            return Ok(());
        }
        if let Some(lesser) = self.bound(node, mover, moves, inherited)? {
            return self.deeper(&lesser, mover, moves + 1, None);
        }
        let Some(key) = key else {
            let reply = self.reply(node, moves)?;
            self.steps.play(reply.number);
            self.steps.0.extend_from_slice(&reply.lemmas.0);
            return self.deeper(&reply.node, mover.opponent(), moves + 1, None);
        };
        let mut options = Vec::with_capacity(16);
        self.each_move(node, mover, None, &mut |_, played| {
            options.push(played);
            Ok(false)
        })?;
        self.killers.fade(moves + 1);
        self.steps.branch(options.len());
        let witnesses = (node.parts.len() == 1).then(|| self.witnesses(node));
        let witnesses = witnesses.transpose()?.flatten();
        for option in &options {
            self.steps.0.extend_from_slice(&option.lemmas.0);
            self.deeper(&option.node, self.winner, moves + 1, witnesses.as_deref())?;
        }
        if self.branches.len() == self.branches.capacity() {
            let bytes = 2 * self.branches.len() * size_of::<(Fingerprint, usize)>();
            self.worker.value_table.solver.store().reserve(bytes)?;
        }
        self.branches.insert(key, self.finished);
        self.finished += 1;
        Ok(())
    }

    /// Writes a line, and then drops the parts that it has made.
    fn deeper(
        &mut self,
        node: &Node,
        mover: Player,
        moves: usize,
        inherited: Inherited<'_>,
    ) -> Flow<()> {
        let mark = self.worker.games.mark();
        let written = with_stack(|| Ok(self.line(node, mover, moves, inherited)))?;
        self.worker.games.truncate(&mark);
        written
    }

    fn expect(&self, winner_wins: bool) -> Flow<()> {
        let error = || {
            Error::rules(format!(
                "the search says that {} wins, but the moves do not bear it out",
                self.winner
            ))
            .with_hint("a shortcut of the game is wrong: `check` will say which")
        };
        Ok(winner_wins.then_some(()).ok_or_else(error)?)
    }
}

/// A small table may lose the entry that has made a search give up, which then starts again.
fn persist<T>(mut search: impl FnMut() -> Flow<T>) -> Flow<T> {
    loop {
        match search() {
            Err(Abort::DecidedElsewhere) => {}
            result => return result,
        }
    }
}
