//! One thread's walk through the game tree.

use super::cuts;
use super::node::{Node, NodeType};
use super::rules::{Evaluated, Games};
use super::shared::{Abort, Flow, Shared, Thread};
use super::table::Entries;
use super::technique::Technique;
use super::values::ValueTable;
use crate::fingerprint::Fingerprint;
use crate::game::Piece;
use crate::{Error, Player, Result};

/// The nodes between two looks at what the other threads have done.
const POLL_INTERVAL: u64 = 32;
/// The options between two looks at the clock, each of which costs a tenth as much as an option.
const OFFERS_A_CHECK: u64 = 8;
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
    /// Whether the opponent's lower bound has been tried, and did not win.
    pub(super) bound_failed: bool,
}

pub(super) struct Worker<'c, 'a, 's> {
    pub(super) games: Games,
    pub(super) value_table: ValueTable<'a, 's>,
    /// Room for the pieces of one lower bound.
    pub(super) pieces: Vec<Piece>,
    shared: &'c Shared<'a, 's>,
    entries: Entries,
    thread: Thread<'c>,
    /// The keys of the nodes from the root down.
    path: Vec<Fingerprint>,
    nodes: u64,
    offers: u64,
    /// Lists of children that are not in use.
    spare: Vec<Vec<Child>>,
}

impl<'c, 'a, 's> Worker<'c, 'a, 's> {
    pub(super) fn new(shared: &'c Shared<'a, 's>, games: Games, thread: Thread<'c>) -> Self {
        Self {
            games,
            value_table: ValueTable::new(shared.solver, shared.techniques),
            pieces: Vec::new(),
            shared,
            entries: shared.table.entries(),
            thread,
            path: Vec::new(),
            nodes: 0,
            offers: 0,
            spare: Vec::new(),
        }
    }

    /// The number of a child that `mover` wins by moving to.
    ///
    /// All threads try the same child at a time, in an order that does not depend on the table, so
    /// the choice is the same for any number of threads.
    pub(super) fn choose(
        &mut self,
        mut children: Vec<Child>,
        mover: Player,
        wins_by: &dyn Fn(&mut Self, &Child, NodeType) -> Flow<bool>,
    ) -> Flow<Option<usize>> {
        if let Some(number) = self.rank(&mut children, mover, NodeType::Cut)? {
            return Ok(Some(number));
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
        Child {
            node,
            key,
            number,
            score: 0.0,
            bound_failed: false,
        }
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
        if let Some(opponent_wins) = self.entries.get(child.key) {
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
        let start = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.poll()?;
        }
        self.enter(key)?;
        let claimed = self.thread.has_company() && self.shared.claim(key);
        let mark = self.games.mark();
        let mut children = self.spare.pop().unwrap_or_default();
        let store = self.shared.solver.store();
        let result = store.deeper(|| Ok(self.try_moves(node, mover, expected, &mut children)));
        children.clear();
        self.games.truncate(&mark);
        self.spare.push(children);
        if claimed {
            self.shared.release(key);
        }
        self.path.pop();
        match result? {
            Ok(wins) => {
                self.entries.insert(key, wins, self.nodes - start);
                Ok(wins)
            }
            Err(Abort::DecidedElsewhere) => self.entries.get(key).ok_or(Abort::DecidedElsewhere),
            Err(failure) => Err(failure),
        }
    }

    fn enter(&mut self, key: Fingerprint) -> Flow<()> {
        // A walk that has met a loop goes round it for ever, so a rare look is enough.
        if self.path.len() >= 64 && self.path.len().is_power_of_two() && self.path.contains(&key) {
            let error = Error::rules("play can return to an earlier position, so it need not end");
            return Err(error.into());
        }
        self.path.push(key);
        Ok(())
    }

    fn poll(&mut self) -> Flow<()> {
        self.shared.count(POLL_INTERVAL);
        self.shared
            .table
            .refresh(&mut self.entries, POLL_INTERVAL, self.shared.solver.store());
        if self.nodes >= SOLO_NODES {
            self.thread.start_helpers();
        }
        let mut top = self.path.iter().take(64);
        let decided = self.shared.is_finished() || top.any(|&key| self.entries.get(key).is_some());
        if decided {
            Err(Abort::DecidedElsewhere)
        } else {
            Ok(())
        }
    }

    fn try_moves(
        &mut self,
        node: &Node,
        mover: Player,
        expected: NodeType,
        children: &mut Vec<Child>,
    ) -> Flow<bool> {
        if self.expand(node, mover, children)?
            || self.look_ahead(children)
            || self.rank(children, mover, expected)?.is_some()
        {
            return Ok(true);
        }
        // The first child is the likeliest to win, so all threads help with it. If it loses, all the
        // others will probably have to be refuted too, and the threads share them out.
        let mut put_off = Vec::new();
        for (index, child) in children.iter().enumerate() {
            if index > 0 && self.shared.is_busy(child.key) {
                put_off.push(child);
            } else if self.wins_by(child, mover, expected.of_child(index))? {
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

    /// Lists the options that no cut decides. Returns true as soon as a cut shows that one wins.
    fn expand(&mut self, node: &Node, mover: Player, children: &mut Vec<Child>) -> Flow<bool> {
        for (index, &value) in node.values.iter().enumerate() {
            if node.values[..index].contains(&value) {
                continue;
            }
            for option in self.value_table.options(value, mover)? {
                let mut after = node.clone();
                after.values.remove(index);
                self.value_table.add(&mut after.values, option)?;
                if self.offer(after, mover, children)? {
                    return Ok(true);
                }
            }
        }
        for (index, part) in node.parts.iter().enumerate() {
            let earlier = &node.parts[..index];
            if earlier.iter().any(|other| other.keys == part.keys) {
                continue;
            }
            let rules = &mut self.games[part.game];
            for option in 0..rules.list_options(part.index, mover, &self.value_table)? {
                let mut after = node.without_part(index);
                let rules = &mut self.games[part.game];
                rules.add_option(option, &mut after, &mut self.value_table, Evaluated::Small)?;
                if self.offer(after, mover, children)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn offer(&mut self, after: Node, mover: Player, children: &mut Vec<Child>) -> Flow<bool> {
        self.offers += 1;
        if self.offers.is_multiple_of(OFFERS_A_CHECK) {
            self.shared.solver.store().check()?;
        }
        let opponent_wins = cuts::decide(&after, mover.opponent(), &self.value_table)?;
        if opponent_wins.is_none() {
            children.push(self.child(after, mover, 0));
        }
        Ok(opponent_wins == Some(false))
    }

    /// Drops the children that the table says the opponent wins. Returns true if she loses one.
    fn look_ahead(&self, children: &mut Vec<Child>) -> bool {
        let mut wins = false;
        if self.shared.techniques.has(Technique::Lookahead) {
            children.retain(|child| {
                let opponent_wins = self.entries.get(child.key);
                wins |= opponent_wins == Some(false);
                opponent_wins.is_none()
            });
        }
        wins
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
