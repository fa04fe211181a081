//! The search's side of a checkpoint: what it records, and how it goes on from the records.
//!
//! Results alone would not do. The order of moves depends on all that went before, so a new run might
//! prefer another move, and leave hours of work on the old one unused. So the nodes that the search
//! is in the middle of are recorded too, and a new run goes back into them first.

use std::time::Duration;

use foldhash::HashMap;

use super::node::Node;
use super::rules::{Evaluated, Games};
use super::table::Table;
use super::values::ValueTable;
use super::worker::{Child, Worker};
use crate::erased::AnyPosition;
use crate::fingerprint::Fingerprint;
use crate::solver::journal::Record;
use crate::{Player, Result};

/// A node is recorded as begun after this many times the work that makes a result worth a record.
const BEGUN_FACTOR: u32 = 8;
/// The table loses entries when it is crowded, so each record counts as this many towards its growth.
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
            games.truncate(&mark);
            let key = node.key(record.mover, &value_table);
            if let Some(wins) = record.wins {
                saved.0.insert(key, Known::Wins(wins));
                entries.insert(key, wins, u32::MAX.into());
                table.refresh(&mut entries, ROOM, store);
            } else if saved.wins(key).is_none() {
                begun = begun.saturating_add(1);
                saved.0.insert(key, Known::Begun(begun));
            }
        }
        Ok(saved)
    }

    /// Whether the player to move wins, if that was recorded.
    #[inline]
    pub(super) fn wins(&self, key: Fingerprint) -> Option<bool> {
        match self.0.get(&key)? {
            &Known::Wins(wins) => Some(wins),
            Known::Begun(_) => None,
        }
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
