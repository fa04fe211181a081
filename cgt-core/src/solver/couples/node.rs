//! The visit to one part: its options are listed and looked up, which often settles the question.

use super::candidates::{Candidates, LARGE};
use super::options::Open;
use super::search::{Result, Search};
use super::table::Key;
use crate::machine::with_stack;
use crate::solver::options::nimber_of;

/// A part with more moves goes to the exhaustive method, which does not hold all its options at once.
const MAX_MOVES: usize = 1024;
/// So does one that lies deeper. If play goes round in a cycle, that method then finds it.
const MAX_DEPTH: usize = 200;
/// Nodes between two looks at the other threads and at the size of the table.
const NODES_A_POLL: u64 = 64;
/// A nimber that took this many nodes also goes into the solver's table. That table has no bound, and
/// the exhaustive method would gain little from the cheaper ones.
const NODES_WORTH_REMEMBERING: u64 = 64;
/// Enough for the look-ups to overlap in memory, and few to waste when the first settles the question.
const MOVES_A_BATCH: usize = 6;

/// A part whose options have been listed.
pub(super) struct Node {
    pub(super) part: usize,
    pub(super) key: Key,
    pub(super) candidates: Candidates,
    /// Its open options start here, and run to the top of the stack.
    pub(super) first_open: usize,
    /// The counts of nodes when it was begun, and when its options were last looked up.
    begun: u64,
    pub(super) looked_up: u64,
}

impl Search<'_, '_> {
    /// Narrows the candidates for a part until they decide whether it is worth the small nimber
    /// `goal`. With no goal, until they are one nimber or the large ones.
    #[inline]
    pub(super) fn narrow(&mut self, part: usize, goal: Option<u64>) -> Result<Candidates> {
        let candidates = self.table.get(self.parts[part].key);
        if next_couple(candidates, goal).is_none() {
            return Ok(candidates);
        }
        let (parts, first_open) = (self.parts.len(), self.open.len());
        let mut node = Node {
            part,
            key: self.parts[part].key,
            candidates,
            first_open,
            begun: self.nodes,
            looked_up: self.nodes,
        };
        let result = with_stack(|| Ok(self.visit(&mut node, goal)));
        self.rules.truncate(parts);
        self.parts.truncate(parts);
        self.open.truncate(first_open);
        result??;
        Ok(node.candidates)
    }

    fn visit(&mut self, node: &mut Node, goal: Option<u64>) -> Result<()> {
        self.nodes += 1;
        self.engine.work.positions += 1;
        self.engine.work.search_nodes += 1;
        if self.nodes.is_multiple_of(NODES_A_POLL) {
            self.poll()?;
        }
        if let Some(id) = self.rules.known_value(node.part)? {
            node.candidates = Candidates::only(nimber_of(self.solver.store, id)?);
            self.record(node);
            return Ok(());
        }
        let moves = self.rules.list_moves(node.part, MAX_MOVES + 1)?;
        if moves > MAX_MOVES || self.path.len() > MAX_DEPTH {
            node.candidates = Candidates::only(self.exhaustive(node.part)?);
            self.record(node);
            return Ok(());
        }
        if let Some(thread) = self.thread {
            thread.begin(node.key.hash());
        }
        self.list_options(node, moves, goal)?;
        self.record(node);
        while let Some(nimber) = next_couple(node.candidates, goal) {
            self.decide(node, nimber)?;
        }
        if let Some(nimber) = node.candidates.exact()
            && (self.has_slow_rules || self.nodes - node.begun >= NODES_WORTH_REMEMBERING)
        {
            let id = self.solver.store.nimber(nimber).id();
            self.rules.remember(node.part, id)?;
        }
        Ok(())
    }

    /// Tells the table. An exact nimber counts as a little more work, so that it is kept longer.
    pub(super) fn record(&mut self, node: &Node) {
        let nodes = self.nodes - node.begun + u64::from(node.candidates.exact().is_some());
        self.inserted += u64::from(self.table.insert(node.key, node.candidates, nodes));
    }

    /// Plays the moves and looks up their parts. Most nodes end here, at a known option that is worth
    /// `*goal`.
    fn list_options(&mut self, node: &mut Node, moves: usize, goal: Option<u64>) -> Result<()> {
        // A part that needs a fingerprint is dearer to make than to look up.
        let batch = if node.key.is_whole() {
            MOVES_A_BATCH
        } else {
            1
        };
        for first in (0..moves).step_by(batch) {
            self.engine.step()?;
            if self.has_slow_rules || !node.key.is_whole() {
                self.solver.store.check()?;
            }
            let (mut start, batch) = (self.parts.len(), first..moves.min(first + batch));
            let can_end = (self.rules).play(node.part, batch, &mut self.parts, &self.table);
            if can_end {
                node.candidates = node.candidates.without(0);
            }
            self.engine.work.table_lookups += (self.parts.len() - start) as u64;
            while start < self.parts.len() {
                let others = self.parts[start + 1..].iter();
                let end = start + 1 + others.take_while(|part| !part.is_first).count();
                match Open::look_up(start..end, 0, &self.parts, &self.table) {
                    Ok(nimber) => {
                        self.engine.work.table_hits += (end - start) as u64;
                        node.candidates = node.candidates.without(nimber);
                    }
                    Err(option) => self.open.push(option),
                }
                start = end;
            }
            // Slow rules play every move, so that the part seldom needs a second visit.
            if !self.has_slow_rules && next_couple(node.candidates, goal).is_none() {
                return Ok(());
            }
        }
        self.bound(node);
        Ok(())
    }

    /// A part's nimber is the least that no option has. So it is at most the first candidate that no
    /// open option may have, and each open option rules out one candidate at most.
    fn bound(&self, node: &mut Node) {
        let open = &self.open[node.first_open..];
        let mut reached = Candidates::NONE;
        for option in open {
            reached |= option.candidates;
        }
        node.candidates &= Candidates::up_to((node.candidates & !reached).least());
        let mut beyond = node.candidates;
        for _ in 0..open.len().min(LARGE as usize) {
            beyond = beyond.without(beyond.least());
        }
        node.candidates &= Candidates::up_to(beyond.least());
    }

    /// Takes in what the search of other options, and other threads, have found.
    pub(super) fn look_up_again(&mut self, node: &mut Node) {
        node.looked_up = self.nodes;
        node.candidates &= self.table.get(node.key);
        for option in &self.open[node.first_open..] {
            self.table.prefetch(self.parts[option.hardest()].key);
        }
        for index in (node.first_open..self.open.len()).rev() {
            match self.open[index].look_up_again(&self.parts, &self.table) {
                Ok(nimber) => {
                    node.candidates = node.candidates.without(nimber);
                    self.open.swap_remove(index);
                }
                Err(option) => self.open[index] = option,
            }
        }
        self.bound(node);
    }
}

/// The nimber whose couple comes next on the way to the `goal` of [`Search::narrow`].
#[inline]
fn next_couple(candidates: Candidates, goal: Option<u64>) -> Option<u64> {
    let nimber = goal.unwrap_or(candidates.least());
    (nimber < LARGE && candidates.decide(nimber).is_none()).then_some(nimber)
}
