//! The search's side of a checkpoint: what it records, and how it goes on from the records.
//!
//! Results alone would not do. The order of moves depends on all that went before, so a new run might
//! prefer another move, and leave hours of work on the old one unused. So the nodes that the search
//! is in the middle of are recorded too, and a new run goes back into them first.

use std::time::Duration;

use foldhash::HashMap;

use super::node::{Node, NodeType};
use super::rules::{Evaluated, Games};
use super::shared::Flow;
use super::table::{Entries, Table};
use super::values::ValueTable;
use super::worker::{Child, Worker};
use crate::erased::AnyPosition;
use crate::fingerprint::Fingerprint;
use crate::solver::journal::Record;
use crate::{Player, Result};

/// A node is recorded as begun after this many times the work that makes a result worth a record.
const BEGUN_FACTOR: u32 = 8;
/// The table loses entries when it is crowded, so each of these counts as this many towards its growth.
const ROOM: u64 = 4;

/// What earlier runs have recorded. The table may forget, and this does not.
#[derive(Default)]
pub(crate) struct Saved(HashMap<Fingerprint, Known>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Known {
    Wins(bool),
    /// The search had begun on it. A later record has a greater number.
    Begun(u32),
}

impl Saved {
    pub(super) fn read(
        terms: &[AnyPosition],
        records: &mut dyn Iterator<Item = Result<Record>>,
        table: &Table,
        mut value_table: ValueTable<'_, '_>,
    ) -> Result<Self> {
        let (solver, mut entries) = (value_table.solver, table.entries());
        let (mut saved, mut games, mut begun) = (Self::default(), Games::of(terms), 0_u32);
        let mut implied = 0;
        for record in records {
            let (record, store) = (record?, solver.store());
            store.check()?;
            if record.is_solvers {
                solver.recall(&record)?;
                continue;
            }
            let (mut node, mark) = (Node::of_values(Default::default()), games.mark());
            for &id in &record.values {
                node.values.push(value_table.index_of(store.value(id))?);
            }
            for part in &record.parts {
                games.add(part, &mut node, &mut value_table, Evaluated::Small)?;
            }
            let (mover, key) = (record.mover, node.key(record.mover, &value_table));
            if let Some(wins) = record.wins {
                saved.0.insert(key, Known::Wins(wins));
                entries.insert(key, wins, u32::MAX.into());
                let options = match wins {
                    true => 0,
                    false => insert_options(&node, mover, &mut games, &mut value_table, &entries)?,
                };
                implied += options;
                table.refresh(&mut entries, (1 + options) * ROOM, store);
            } else if saved.wins(key).is_none() {
                begun = begun.saturating_add(1);
                saved.0.insert(key, Known::Begun(begun));
            }
            games.truncate(&mark);
        }
        tracing::info!(implied, saved = saved.0.len(), "resumed");
        Ok(saved)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the player to move wins, if that was recorded.
    #[inline]
    pub(super) fn wins(&self, key: Fingerprint) -> Option<bool> {
        match self.0.get(&key)? {
            &Known::Wins(wins) => Some(wins),
            Known::Begun(_) => None,
        }
    }

    #[inline]
    pub(super) fn is_begun(&self, key: Fingerprint) -> bool {
        matches!(self.0.get(&key), Some(Known::Begun(_)))
    }

    /// If an earlier run had begun on the node with this `key`, puts first the child that it found to
    /// win, or else the one that it began on last. Says whether there is one.
    #[inline]
    pub(super) fn go_on(&self, key: Fingerprint, children: &mut [Child]) -> bool {
        let rank = |index: usize| match self.0.get(&children[index].key)? {
            Known::Wins(true) => None,
            Known::Wins(false) => Some((u32::MAX, index)),
            &Known::Begun(number) => Some((number, index)),
        };
        let best = (self.0.contains_key(&key)).then(|| (0..children.len()).filter_map(rank).max());
        let moved = best
            .flatten()
            .map(|(_, index)| children[..=index].rotate_right(1));
        moved.is_some()
    }
}

/// Tells the table that the opponent wins after each move in a part of a node that `mover` loses, and
/// counts those moves. Many were too cheap to record, yet estimates find transpositions by them.
fn insert_options(
    node: &Node,
    mover: Player,
    games: &mut Games,
    value_table: &mut ValueTable<'_, '_>,
    entries: &Entries,
) -> Result<u64> {
    let mut count = 0;
    for (index, part) in node.parts.iter().enumerate() {
        let rules = &mut games[part.game];
        for option in 0..rules.list_options(part.index, mover, value_table)? {
            let mut after = node.without_part(index);
            rules.add_option(option, &mut after, value_table, Evaluated::Small)?;
            entries.insert(
                after.key(mover.opponent(), value_table),
                true,
                u16::MAX.into(),
            );
            count += 1;
        }
    }
    Ok(count)
}

/// A node on a thread's path, while there is a journal.
pub(super) struct Begun {
    node: Node,
    key: Fingerprint,
    mover: Player,
    at: Duration,
    is_recorded: bool,
}

impl Worker<'_, '_, '_> {
    #[inline]
    pub(super) fn begin(&mut self, node: &Node, key: Fingerprint, mover: Player) {
        if let Some(stopwatch) = &self.stopwatch {
            self.begun.push(Begun {
                node: node.clone(),
                key,
                mover,
                at: stopwatch.now,
                is_recorded: false,
            });
        }
    }

    /// Leaves the latest node, and records its result if there is one and it was costly.
    #[inline]
    pub(super) fn end(&mut self, wins: Option<bool>) {
        if let (Some(stopwatch), Some(begun)) = (&self.stopwatch, self.begun.pop())
            && wins.is_some()
            && stopwatch.is_costly(begun.at)
        {
            self.record(&begun.node, begun.key, begun.mover, wins);
        }
    }

    /// Gives the killers of `depth` the replies with which an earlier run refuted some of these `options`.
    /// The same replies to the others transpose into what is saved.
    #[cold]
    pub(super) fn recall_killers(
        &mut self,
        options: &[Child],
        mover: Player,
        depth: usize,
    ) -> Flow<()> {
        let saved = self.saved;
        let is_refuted = |option: &&Child| saved.wins(option.key) == Some(true);
        for option in options.iter().filter(is_refuted) {
            self.with_children(|worker, replies| -> Flow<()> {
                worker.expand(&option.node, mover.opponent(), NodeType::Cut, replies)?;
                for reply in replies {
                    if let (Some(key), Some(fails)) = (reply.move_key, saved.wins(reply.key)) {
                        tracing::debug!(depth, key, fails, "recalled a killer");
                        worker.killers.record(depth, key, !fails);
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Records the nodes that have been open for long, and lets the journal write.
    pub(super) fn poll_journal(&mut self) -> Result<()> {
        let Some(stopwatch) = &mut self.stopwatch else {
            return Ok(());
        };
        stopwatch.poll()?;
        let long = stopwatch.journal.threshold() * BEGUN_FACTOR;
        let latest = stopwatch.now.saturating_sub(long);
        for index in 0..self.begun.partition_point(|begun| begun.at < latest) {
            if !std::mem::replace(&mut self.begun[index].is_recorded, true) {
                let begun = &self.begun[index];
                self.record(&begun.node, begun.key, begun.mover, None);
            }
        }
        Ok(())
    }

    #[cold]
    pub(super) fn record(&self, node: &Node, key: Fingerprint, mover: Player, wins: Option<bool>) {
        let (Some(stopwatch), None) = (&self.stopwatch, self.saved.wins(key)) else {
            return;
        };
        let (parts, values) = (node.parts.iter(), node.values.iter());
        let record = Record {
            parts: (parts.map(|part| self.games[part.game].position(part.index))).collect(),
            values: (values.map(|&value| self.value_table.facts(value).value.id())).collect(),
            mover,
            wins,
            is_solvers: false,
        };
        stopwatch.journal.add(key, record);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_run_goes_back_into_the_latest_child_or_takes_a_known_win() {
        let key = |number: usize| Fingerprint::of(&number);
        let order = |known: &[(usize, Known)]| {
            let saved = Saved(
                known
                    .iter()
                    .map(|&(number, it)| (key(number), it))
                    .collect(),
            );
            let child =
                |number| Child::new(Node::of_values(Default::default()), key(number), number);
            let mut children = [1, 2, 3, 4].map(child);
            let is_moved = saved.go_on(key(0), &mut children);
            (is_moved, children.map(|child| child.number))
        };
        let mut known = vec![
            (1, Known::Wins(true)),
            (2, Known::Begun(2)),
            (3, Known::Begun(3)),
        ];
        assert_eq!(order(&known), (false, [1, 2, 3, 4]));
        known.push((0, Known::Begun(1)));
        assert_eq!(order(&known), (true, [3, 1, 2, 4]));
        known.push((4, Known::Wins(false)));
        assert_eq!(order(&known), (true, [4, 1, 2, 3]));
    }
}
