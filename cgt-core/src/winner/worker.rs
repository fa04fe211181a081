//! One thread's walk through the game tree.

use super::crew::Crew;
use super::cuts;
use super::key::Key;
use super::ledger::Ledger;
use super::node::Node;
use super::rules::Rules;
use super::table::Entries;
use super::technique::Technique;
use crate::game::Piece;
use crate::{Error, Player};

/// The nodes between two looks at what the other threads have done.
const POLL_INTERVAL: u64 = 32;
/// A question that takes fewer nodes than this is answered by one thread.
const SOLO_NODES: u64 = 512;

/// Why a node was left undecided.
pub(super) enum Halt {
    Failed(Error),
    /// Another thread has decided a node above this one, or the whole question.
    Overtaken,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) type Flow<T> = Result<T, Halt>;

/// An option of the node that is being searched.
pub(super) struct Child<P> {
    pub(super) node: Node<P>,
    /// The key with the opponent to move.
    pub(super) key: Key,
    /// Which first move it is, at the root.
    pub(super) number: usize,
    pub(super) score: f32,
    /// Whether the opponent's lower bound has been tried, and did not win.
    pub(super) withstood: bool,
}

pub(super) struct Worker<'c, 'a, 's, P, R> {
    pub(super) rules: R,
    pub(super) ledger: Ledger<'a, 's>,
    /// Room for the pieces of one lower bound.
    pub(super) pieces: Vec<Piece>,
    crew: &'c Crew<'a, 's>,
    entries: Entries,
    /// Starts the other threads.
    recruit: Option<&'c dyn Fn()>,
    /// The keys of the nodes from the root down.
    path: Vec<Key>,
    nodes: u64,
    /// Room for the options of one part, and lists of children that are not in use.
    options: Vec<P>,
    spare: Vec<Vec<Child<P>>>,
}

impl<'c, 'a, 's, P: Clone, R: Rules<P>> Worker<'c, 'a, 's, P, R> {
    pub(super) fn new(crew: &'c Crew<'a, 's>, rules: R, recruit: Option<&'c dyn Fn()>) -> Self {
        Self {
            rules,
            ledger: Ledger::new(crew.solver, crew.techniques),
            pieces: Vec::new(),
            crew,
            entries: crew.table.entries(),
            recruit,
            path: Vec::new(),
            nodes: 0,
            options: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// The number of a child that `mover` wins by moving to.
    ///
    /// All threads try the same child at a time, in an order that does not depend on the table, so
    /// the choice is the same for any number of threads.
    pub(super) fn choose(
        &mut self,
        mut children: Vec<Child<P>>,
        mover: Player,
    ) -> Flow<Option<usize>> {
        if let Some(number) = self.rank(&mut children, mover, true)? {
            return Ok(Some(number));
        }
        for (tried, child) in children.iter().enumerate() {
            self.crew.tally.begin(child.number);
            let wins = loop {
                match self.wins_by(child, mover, tried == 0) {
                    // A small table has lost the entry that overtook this thread.
                    Err(Halt::Overtaken) if !self.crew.is_finished() => {}
                    result => break result?,
                }
            };
            if wins {
                return Ok(Some(child.number));
            }
            self.crew.tally.refute(child.number);
        }
        Ok(None)
    }

    pub(super) fn child(&self, node: Node<P>, mover: Player, number: usize) -> Child<P> {
        let key = node.key(mover.opponent(), &self.ledger);
        self.entries.prefetch(key);
        Child {
            node,
            key,
            number,
            score: 0.0,
            withstood: false,
        }
    }

    /// Whether `mover` wins a sum by moving first.
    pub(super) fn wins(&mut self, node: &Node<P>, mover: Player) -> Flow<bool> {
        if let Some(wins) = cuts::decide(node, mover, &self.ledger)? {
            return Ok(wins);
        }
        let key = node.key(mover, &self.ledger);
        match self.entries.get(key) {
            Some(wins) => Ok(wins),
            None => self.search(node, key, mover, true),
        }
    }

    /// Whether `mover` wins by moving to `child`. She is `hopeful` if that is what we expect.
    fn wins_by(&mut self, child: &Child<P>, mover: Player, hopeful: bool) -> Flow<bool> {
        let opponent = mover.opponent();
        if let Some(opponent_wins) = self.entries.get(child.key) {
            return Ok(!opponent_wins);
        }
        if !child.withstood
            && self
                .bound(&child.node, opponent, opponent)?
                .is_some_and(|b| b.wins)
        {
            self.entries.insert(child.key, true, 0);
            return Ok(false);
        }
        Ok(!self.search(&child.node, child.key, opponent, !hopeful)?)
    }

    /// Decides a node that no cut decides, and records the result.
    fn search(&mut self, node: &Node<P>, key: Key, mover: Player, hopeful: bool) -> Flow<bool> {
        let start = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.poll()?;
        }
        self.enter(key)?;
        let claimed = self.recruit.is_none() && self.crew.claim(key);
        let mut children = self.spare.pop().unwrap_or_default();
        let store = self.crew.solver.store();
        let result = store.deeper(|| Ok(self.try_moves(node, mover, hopeful, &mut children)));
        children.clear();
        self.spare.push(children);
        if claimed {
            self.crew.release(key);
        }
        self.path.pop();
        match result? {
            Ok(wins) => {
                self.entries.insert(key, wins, self.nodes - start);
                Ok(wins)
            }
            Err(Halt::Overtaken) => self.entries.get(key).ok_or(Halt::Overtaken),
            Err(failure) => Err(failure),
        }
    }

    fn enter(&mut self, key: Key) -> Flow<()> {
        // A walk that has met a loop goes round it for ever, so a rare look is enough.
        if self.path.len() >= 64 && self.path.len().is_power_of_two() && self.path.contains(&key) {
            let error = Error::rules("play can return to an earlier position, so it need not end");
            return Err(error.into());
        }
        self.path.push(key);
        Ok(())
    }

    fn poll(&mut self) -> Flow<()> {
        self.crew.count(POLL_INTERVAL);
        self.crew
            .table
            .refresh(&mut self.entries, POLL_INTERVAL, self.crew.solver.store());
        if self.nodes >= SOLO_NODES
            && let Some(recruit) = self.recruit.take()
        {
            recruit();
        }
        let mut top = self.path.iter().take(64);
        let overtaken = self.crew.is_finished() || top.any(|&key| self.entries.get(key).is_some());
        if overtaken {
            Err(Halt::Overtaken)
        } else {
            Ok(())
        }
    }

    fn try_moves(
        &mut self,
        node: &Node<P>,
        mover: Player,
        hopeful: bool,
        children: &mut Vec<Child<P>>,
    ) -> Flow<bool> {
        if self.expand(node, mover, children)?
            || self.look_ahead(children)
            || self.rank(children, mover, hopeful)?.is_some()
        {
            return Ok(true);
        }
        // The first child is the likeliest to win, so all threads help with it. If it loses, all the
        // others will probably have to be refuted too, and the threads share them out.
        let mut put_off = Vec::new();
        for (index, child) in children.iter().enumerate() {
            if index > 0 && self.crew.is_busy(child.key) {
                put_off.push(child);
            } else if self.wins_by(child, mover, hopeful && index == 0)? {
                return Ok(true);
            }
        }
        for child in put_off {
            if self.wins_by(child, mover, false)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lists the options that no cut decides. Returns true as soon as a cut shows that one wins.
    fn expand(
        &mut self,
        node: &Node<P>,
        mover: Player,
        children: &mut Vec<Child<P>>,
    ) -> Flow<bool> {
        for (index, &value) in node.values.iter().enumerate() {
            if node.values[..index].contains(&value) {
                continue;
            }
            for option in self.ledger.options(value, mover)? {
                let mut after = node.clone();
                after.values.remove(index);
                self.ledger.add(&mut after.values, option)?;
                if self.offer(after, mover, children)? {
                    return Ok(true);
                }
            }
        }
        let mut options = std::mem::take(&mut self.options);
        let mut wins = false;
        for (index, part) in node.parts.iter().enumerate() {
            if wins
                || node.parts[..index]
                    .iter()
                    .any(|other| other.keys == part.keys)
            {
                continue;
            }
            self.rules
                .options(&part.position, mover, &self.ledger, &mut options)?;
            for option in options.drain(..) {
                let mut after = node.without_part(index);
                self.rules.insert(&option, &mut after, &mut self.ledger)?;
                if self.offer(after, mover, children)? {
                    wins = true;
                    break;
                }
            }
        }
        self.options = options;
        Ok(wins)
    }

    fn offer(&mut self, after: Node<P>, mover: Player, children: &mut Vec<Child<P>>) -> Flow<bool> {
        self.crew.solver.store().check()?;
        let opponent_wins = cuts::decide(&after, mover.opponent(), &self.ledger)?;
        if opponent_wins.is_none() {
            children.push(self.child(after, mover, 0));
        }
        Ok(opponent_wins == Some(false))
    }

    /// Drops the children that the table says the opponent wins. Returns true if she loses one.
    fn look_ahead(&self, children: &mut Vec<Child<P>>) -> bool {
        let mut wins = false;
        if self.crew.techniques.has(Technique::Lookahead) {
            children.retain(|child| {
                let opponent_wins = self.entries.get(child.key);
                wins |= opponent_wins == Some(false);
                opponent_wins.is_none()
            });
        }
        wins
    }

    /// Reports the nodes that no poll has.
    pub(super) fn retire(mut self) {
        let unreported = self.nodes % POLL_INTERVAL;
        self.crew.count(unreported);
        self.crew
            .table
            .refresh(&mut self.entries, unreported, self.crew.solver.store());
    }
}
