//! One thread's walk through the game tree.

use super::cuts;
use super::killers::{COUNTED_FAILURES, Killers};
use super::node::{Node, NodeType};
use super::rules::Games;
use super::samples::Samples;
use super::saved::{Begun, Saved};
use super::shared::{Abort, Flow, Shared, Thread};
use super::table::Entries;
use super::technique::Technique;
use super::values::ValueTable;
use crate::fingerprint::Fingerprint;
use crate::game::Piece;
use crate::solver::journal::Stopwatch;
use crate::{Error, Player, Result};

/// The nodes between two looks at what the other threads have done.
const POLL_INTERVAL: u64 = 32;
/// From this many nodes on, larger sums of values are met often enough to be worth finding.
pub(super) const LONG_SEARCH: u64 = 30_000;
/// A question that takes fewer nodes than this is answered by one thread.
const SOLO_NODES: u64 = 512;

/// An option of the node that is being searched.
pub(super) struct Child {
    pub(super) node: Node,
    /// The key with the opponent to move.
    pub(super) key: Fingerprint,
    /// Which first move it is, at the root.
    pub(super) number: usize,
    pub(super) score: f32,
    /// How the mean of its [cheap bound](crate::game::SearchHints::bound_after)
    /// compares with the best of its siblings.
    pub(super) lead: f32,
    /// The [key](crate::game::SearchHints::move_key) of the move, and what its record among the
    /// [`Killers`] adds to the score.
    pub(super) move_key: Option<u32>,
    pub(super) bonus: f32,
    /// Whether the opponent's lower bound has been tried, and did not win.
    pub(super) bound_failed: bool,
}

impl Child {
    #[inline]
    pub(super) fn new(node: Node, key: Fingerprint, number: usize) -> Self {
        Self {
            node,
            key,
            number,
            score: 0.0,
            lead: 0.0,
            move_key: None,
            bonus: 0.0,
            bound_failed: false,
        }
    }
}

/// Sorts by score, and keeps the order of equals.
#[inline]
pub(super) fn best_first(children: &mut [Child]) {
    children.sort_by(|a, b| b.score.total_cmp(&a.score));
}

pub(super) struct Worker<'c, 'a, 's> {
    pub(super) games: Games,
    pub(super) value_table: ValueTable<'a, 's>,
    /// Room for the pieces of one lower bound.
    pub(super) pieces: Vec<Piece>,
    /// For the first listed options, their [`Child::lead`], or `None` if a cheap bound refutes them.
    pub(super) leads: Vec<Option<f32>>,
    shared: &'c Shared<'a, 's>,
    pub(super) entries: Entries,
    /// Whether options are looked up in the table as they are listed.
    pub(super) looks_ahead: bool,
    /// How many more nodes with a large part may be searched.
    pub(super) budget: u64,
    thread: Thread<'c>,
    /// The keys of the nodes from the root down.
    path: Vec<Fingerprint>,
    /// The same nodes, while there is a journal.
    pub(super) begun: Vec<Begun>,
    pub(super) stopwatch: Option<Stopwatch<'a>>,
    pub(super) saved: &'c Saved,
    pub(super) killers: Killers,
    pub(super) samples: Samples,
    pub(super) nodes: u64,
    pub(super) offers: u64,
    /// Lists of children that are not in use.
    spare: Vec<Vec<Child>>,
}

impl<'c, 'a, 's> Worker<'c, 'a, 's> {
    pub(super) fn new(
        shared: &'c Shared<'a, 's>,
        games: Games,
        saved: &'c Saved,
        thread: Thread<'c>,
    ) -> Self {
        Self {
            games,
            value_table: ValueTable::new(shared.solver, shared.techniques),
            pieces: Vec::new(),
            leads: Vec::new(),
            shared,
            entries: shared.table.entries(),
            looks_ahead: shared.techniques.has(Technique::Lookahead),
            budget: u64::MAX,
            thread,
            path: Vec::new(),
            begun: Vec::new(),
            stopwatch: Stopwatch::of(shared.solver),
            saved,
            killers: Killers::default(),
            samples: Samples::default(),
            nodes: 0,
            offers: 0,
            spare: Vec::new(),
        }
    }

    /// Ranks the first moves. If that shows that one wins, returns its number.
    ///
    /// The table has no say in which comes first, so the move that is named depends neither on its
    /// size nor on the threads.
    pub(super) fn rank_first_moves(
        &mut self,
        children: &mut Vec<Child>,
        mover: Player,
    ) -> Flow<Option<usize>> {
        let winner = self.rank(children, mover, NodeType::Cut)?;
        match &children[..] {
            [best, _, ..] if winner.is_none() && self.is_hard(&best.node) => {
                if let Some(witness) = self.wins_restricted(&best.node, mover)? {
                    return Ok(witness.map(|_| best.number));
                }
                self.looks_ahead = false;
                self.rank_by_proofs(children, mover)
            }
            _ => Ok(winner),
        }
    }

    /// The number of the first child that wins. All threads try the same child at a time.
    pub(super) fn choose(
        &mut self,
        children: Vec<Child>,
        mover: Player,
        wins_by: &dyn Fn(&mut Self, &Child, NodeType) -> Flow<bool>,
    ) -> Flow<Option<usize>> {
        // One shard may have found a win while another was still on a more promising move.
        let is_saved_win = |child: &&Child| self.saved.wins(child.key) == Some(false);
        if let Some(child) = children.iter().find(is_saved_win) {
            return Ok(Some(child.number));
        }
        for (tried, child) in children.iter().enumerate() {
            self.shared.counters.begin(child.number);
            let wins = loop {
                match wins_by(self, child, NodeType::Cut.of_child(tried)) {
                    // A small table has lost the entry that made this thread give up.
                    Err(Abort::DecidedElsewhere) if !self.shared.is_finished() => {}
                    result => break result?,
                }
            };
            self.record(&child.node, child.key, mover.opponent(), Some(!wins));
            if wins {
                return Ok(Some(child.number));
            }
            self.shared.counters.refute(child.number);
        }
        Ok(None)
    }

    pub(super) fn child(&self, node: Node, mover: Player, number: usize) -> Child {
        let key = node.key(mover.opponent(), &self.value_table);
        self.entries.prefetch(key);
        Child::new(node, key, number)
    }

    /// Whether `mover` wins a sum by moving first.
    pub(super) fn wins(&mut self, node: &Node, mover: Player) -> Flow<bool> {
        if let Some(wins) = cuts::decide(node, mover, &self.value_table)? {
            return Ok(wins);
        }
        let key = node.key(mover, &self.value_table);
        match self.entries.get(key) {
            Some(wins) => Ok(wins),
            None => self.search(node, key, mover, NodeType::Cut),
        }
    }

    /// Whether `mover` wins by moving to `child`, which is `expected` to be of this type.
    pub(super) fn wins_by(
        &mut self,
        child: &Child,
        mover: Player,
        expected: NodeType,
    ) -> Flow<bool> {
        let opponent = mover.opponent();
        if let Some(opponent_wins) = self.entries.get(child.key) {
            return Ok(!opponent_wins);
        }
        if !child.bound_failed
            && self
                .bound(&child.node, opponent, opponent)?
                .is_some_and(|b| b.wins)
        {
            self.entries.insert(child.key, true, 0);
            return Ok(false);
        }
        Ok(!self.search(&child.node, child.key, opponent, expected)?)
    }

    /// Whether the move to `child` wins, as the table says or else as `ask` does.
    pub(super) fn wins_by_asking(
        &self,
        child: &Child,
        ask: &dyn Fn() -> Result<bool>,
    ) -> Flow<bool> {
        if let Some(opponent_wins) = self.entries.get(child.key).or(self.saved.wins(child.key)) {
            return Ok(!opponent_wins);
        }
        let wins = ask()?;
        self.entries.insert(child.key, !wins, u64::MAX);
        Ok(wins)
    }

    /// Decides a node that no cut decides, and records the result.
    fn search(
        &mut self,
        node: &Node,
        key: Fingerprint,
        mover: Player,
        expected: NodeType,
    ) -> Flow<bool> {
        if let Some(wins) = self.saved.wins(key) {
            return Ok(wins);
        }
        let start = self.nodes;
        self.nodes += 1;
        self.budget = self
            .budget
            .saturating_sub(u64::from(!node.parts.is_empty()));
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.poll()?;
        }
        self.enter(key)?;
        self.begin(node, key, mover);
        let claimed = self.thread.has_company() && self.shared.claim(key);
        let store = self.shared.solver.store();
        let result = store.deeper(|| {
            Ok(self.with_children(|worker, children| {
                worker.try_moves(node, key, mover, expected, children)
            }))
        });
        if claimed {
            self.shared.release(key);
        }
        self.path.pop();
        self.end(
            result
                .as_ref()
                .ok()
                .and_then(|flow| flow.as_ref().ok().copied()),
        );
        match result? {
            Ok(wins) => {
                self.entries.insert(key, wins, self.nodes - start);
                Ok(wins)
            }
            Err(Abort::DecidedElsewhere) => self.entries.get(key).ok_or(Abort::DecidedElsewhere),
            Err(failure) => Err(failure),
        }
    }

    /// It is false while the first moves are ranked, since the count of nodes depends on the table.
    #[inline]
    pub(super) fn has_searched_long(&self) -> bool {
        self.nodes >= LONG_SEARCH && !self.path.is_empty()
    }

    /// Lends `work` an empty list of children, and then drops the parts that it has made.
    #[inline]
    pub(super) fn with_children<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Vec<Child>) -> T,
    ) -> T {
        let mark = self.games.mark();
        let mut children = self.spare.pop().unwrap_or_default();
        let result = work(self, &mut children);
        children.clear();
        self.games.truncate(&mark);
        self.spare.push(children);
        result
    }

    fn enter(&mut self, key: Fingerprint) -> Flow<()> {
        // A walk that has met a loop goes round it for ever, so a rare look is enough.
        if self.path.len() >= 64 && self.path.len().is_power_of_two() && self.path.contains(&key) {
            let error = Error::rules("play can return to an earlier position, so it need not end");
            return Err(error.with_hint(crate::solver::DECLARE_LOOPS).into());
        }
        self.path.push(key);
        Ok(())
    }

    fn poll(&mut self) -> Flow<()> {
        self.shared.count(POLL_INTERVAL);
        self.shared
            .table
            .refresh(&mut self.entries, POLL_INTERVAL, self.shared.solver.store());
        self.poll_journal()?;
        if self.nodes >= SOLO_NODES {
            self.thread.start_helpers();
        }
        let mut top = self.path.iter().take(64);
        let decided = self.shared.is_finished() || top.any(|&key| self.entries.get(key).is_some());
        if decided || self.budget == 0 {
            Err(Abort::DecidedElsewhere)
        } else {
            Ok(())
        }
    }

    fn try_moves(
        &mut self,
        node: &Node,
        key: Fingerprint,
        mover: Player,
        expected: NodeType,
        children: &mut Vec<Child>,
    ) -> Flow<bool> {
        if self.list(node, mover, expected, children)? {
            return Ok(true);
        }
        let depth = self.path.len();
        if !node.parts.is_empty() && self.value_table.techniques.has(Technique::Killers) {
            self.killers.fade(depth + 1);
            if self.saved.is_begun(key) {
                self.with_children(|worker, options| {
                    worker.expand(node, mover, NodeType::All, options)?;
                    worker.recall_killers(options, mover, depth + 1)
                })?;
            }
            for child in children.iter_mut() {
                child.bonus = (child.move_key).map_or(0.0, |key| self.killers.bonus(depth, key));
            }
        }
        if self.rank(children, mover, expected)?.is_some() {
            return Ok(true);
        }
        if cfg!(cgt_samples)
            && !node.parts.is_empty()
            && self.samples.wants(children.len(), expected)
        {
            return self.sample(children, mover);
        }
        // Estimates depend on the table, so two threads or runs might otherwise prove different moves.
        if !self.saved.go_on(key, children)
            && expected == NodeType::Cut
            && self.is_hard(node)
            && !self.join_other_thread(children)
        {
            if self.rank_by_proofs(children, mover)?.is_some() {
                return Ok(true);
            }
            self.join_other_thread(children);
        }
        // The first child is the likeliest to win, so all threads help with it. If it loses, all the
        // others will probably have to be refuted too, and the threads share them out.
        let mut put_off = Vec::new();
        for (index, child) in children.iter().enumerate() {
            if index > 0 && self.shared.is_busy(child.key) {
                put_off.push(child);
                continue;
            }
            let wins = self.wins_by(child, mover, expected.of_child(index))?;
            if let Some(key) = child.move_key
                && (wins || expected == NodeType::Cut && index < COUNTED_FAILURES)
            {
                self.killers.record(depth, key, wins);
            }
            if wins {
                return Ok(true);
            }
        }
        for child in put_off {
            if self.wins_by(child, mover, NodeType::Cut)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Puts first a child that another thread is busy with, and says whether there is one.
    fn join_other_thread(&self, children: &mut [Child]) -> bool {
        let is_busy = |child: &Child| self.shared.is_busy(child.key);
        let busy = children.iter().position(is_busy);
        busy.map(|index| children[..=index].rotate_right(1))
            .is_some()
    }

    /// Reports the nodes that no poll has.
    pub(super) fn finish(mut self) {
        let unreported = self.nodes % POLL_INTERVAL;
        self.shared.count(unreported);
        self.shared
            .table
            .refresh(&mut self.entries, unreported, self.shared.solver.store());
    }
}
