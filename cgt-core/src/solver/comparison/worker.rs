//! One thread's state in a search for a value.

use super::parts::{Normal, Part};
use super::table::Entries;
use crate::erased::AnyPosition;
use crate::fingerprint::Fingerprint;
use crate::game::Piece;
use crate::solver::journal::Stopwatch;
use crate::solver::worker::{WATCH_FROM, endless};
use crate::solver::{Solver, lossy};
use crate::value::{Engine, Id};
use crate::winner::{self, Abort, Flow, Rules, Shared, Thread, ValueTable};

/// The nodes between two looks at what the other threads have done.
const POLL_INTERVAL: u64 = 8;
/// A question that takes fewer nodes than this is answered by one thread.
const SOLO_NODES: u64 = 16;

pub(super) struct Worker<'c, 'a, 's> {
    pub(super) solver: &'a Solver<'s>,
    pub(super) shared: &'c Shared<'a, 's>,
    pub(super) thread: Thread<'c>,
    pub(super) engine: Engine<'s>,
    /// Has the positions of the parts.
    pub(super) rules: Box<dyn Rules>,
    pub(super) is_all_small: bool,
    pub(super) star: Id,
    /// Weighs the pieces of lower bounds.
    pub(super) scale: ValueTable<'a, 's>,
    pub(super) facts: Entries,
    pub(super) results: winner::Entries,
    table: &'c lossy::Table<Entries>,
    /// The keys of the questions that are open, from the root down.
    path: Vec<Fingerprint>,
    /// The parts along the current line of play.
    line: Vec<Part>,
    pub(super) nodes: u64,
    reported_nodes: u64,
    pub(super) stopwatch: Option<Stopwatch<'a>>,
    /// The parts that have been put into the table since the last poll.
    pub(super) new_parts: u64,
    /// How many more options this thread may evaluate before it gives up.
    pub(super) evaluations_left: u64,
    /// Room for the parts of a list of options, and for the pieces of a bound.
    pub(super) listed: Vec<Normal>,
    pub(super) pieces: Vec<Piece>,
}

impl<'c, 'a, 's> Worker<'c, 'a, 's> {
    pub(super) fn new(
        shared: &'c Shared<'a, 's>,
        table: &'c lossy::Table<Entries>,
        position: &AnyPosition,
        thread: Thread<'c>,
    ) -> Self {
        Self {
            solver: shared.solver,
            shared,
            thread,
            engine: Engine::new(shared.solver.store()),
            rules: position.rules(0),
            star: shared.solver.store().nimber(1).id(),
            is_all_small: position.is_all_small(),
            scale: ValueTable::new(shared.solver, shared.techniques),
            facts: table.entries(),
            results: shared.table.entries(),
            table,
            path: Vec::new(),
            line: Vec::new(),
            nodes: 0,
            reported_nodes: 0,
            stopwatch: Stopwatch::of(shared.solver),
            new_parts: 0,
            evaluations_left: u64::MAX,
            listed: Vec::new(),
            pieces: Vec::new(),
        }
    }

    /// Works on the question that has this key, and is a node of the search. `work` must put a
    /// result under the key, which tells other threads to leave the question.
    pub(super) fn open<T>(
        &mut self,
        key: Fingerprint,
        work: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.poll()?;
        }
        let claimed = self.thread.has_company() && self.shared.claim(key);
        let (positions, line) = (self.rules.len(), self.line.len());
        self.path.push(key);
        let result = self.solver.store().deeper(|| Ok(work(self)));
        self.path.pop();
        self.line.truncate(line);
        self.rules.truncate(positions);
        if claimed {
            self.shared.release(key);
        }
        result?
    }

    /// Whether this thread is finding the value of `part`.
    pub(super) fn is_evaluating(&self, part: Part) -> bool {
        self.path.contains(&part.key)
    }

    /// Notes that the question that is open plays in `part`, and fails if play has been there before.
    pub(super) fn enter(&mut self, part: Part) -> Flow<()> {
        // A move in the value beside a part leaves the part where it is on the stack.
        if self
            .line
            .last()
            .is_some_and(|last| last.index == part.index)
        {
            return Ok(());
        }
        // A search that has met a loop goes round it for ever, so a rare look is enough.
        let depth = self.line.len();
        if depth >= WATCH_FROM
            && depth.is_power_of_two()
            && self.line.iter().any(|earlier| earlier.key == part.key)
        {
            return Err(endless(&self.rules.position(part.index)).into());
        }
        self.line.push(part);
        Ok(())
    }

    fn poll(&mut self) -> Flow<()> {
        self.report();
        self.stopwatch.as_mut().map(Stopwatch::poll).transpose()?;
        if self.nodes >= SOLO_NODES {
            self.thread.start_helpers();
        }
        let mut top = self.path.iter().take(64);
        let is_decided = self.thread.has_company()
            && (self.shared.is_finished() || top.any(|&key| self.results.get(key).is_some()));
        match is_decided {
            true => Err(Abort::DecidedElsewhere),
            false => Ok(()),
        }
    }

    /// Counts the work since the last report, which may let the tables grow.
    pub(super) fn report(&mut self) {
        let (nodes, store) = (self.nodes - self.reported_nodes, self.solver.store());
        self.reported_nodes = self.nodes;
        self.shared.count(nodes);
        self.shared.table.refresh(&mut self.results, nodes, store);
        let parts = std::mem::take(&mut self.new_parts);
        self.table.refresh(&mut self.facts, parts, store);
    }
}
