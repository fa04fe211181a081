//! The state of one thread's depth-first search, and its questions about sums of parts.
//!
//! The search is compiled once, for all games.

use std::ops::Range;

use super::candidates::{Candidates, LARGE};
use super::options::Open;
use super::rules::{Part, Rules};
use super::table::{Entries, Key, Table};
use crate::error::Error;
use crate::solver::Solver;
use crate::solver::journal::Stopwatch;
use crate::solver::options::nimber_of;
use crate::solver::parallel::Thread;
use crate::value::{Engine, StopAt};

/// Why a search ends without its answer.
pub(super) enum Stop {
    Failed(Error),
    /// Another thread has decided the couple at this index of the path, and left these candidates.
    Overtaken(usize, Candidates),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) type Result<T> = std::result::Result<T, Stop>;

pub(super) struct Search<'w, 's> {
    pub(super) solver: &'w Solver<'s>,
    pub(super) rules: &'w mut dyn Rules,
    /// Whether listing the moves costs more than all else, as it does for a script.
    pub(super) has_slow_rules: bool,
    shared: &'w Table,
    pub(super) table: Entries,
    /// The entries that this thread has added since it last told the table.
    pub(super) inserted: u64,
    pub(super) engine: Engine<'w>,
    pub(super) thread: Option<Thread<'w>>,
    /// The parts of all the options along the path, as a stack.
    pub(super) parts: Vec<Part>,
    /// The options along the path whose nimbers are not known, as a stack.
    pub(super) open: Vec<Open>,
    /// The couples that are being searched, outermost first.
    pub(super) path: Vec<(Key, u64)>,
    pub(super) nodes: u64,
    pub(super) stopwatch: Option<Stopwatch<'w>>,
}

impl<'w, 's> Search<'w, 's> {
    pub(super) fn new(
        solver: &'w Solver<'s>,
        rules: &'w mut dyn Rules,
        has_slow_rules: bool,
        table: &'w Table,
        stop_at: StopAt<'w>,
        thread: Option<Thread<'w>>,
    ) -> Self {
        Self {
            solver,
            rules,
            has_slow_rules,
            shared: table,
            table: table.entries(),
            inserted: 0,
            engine: Engine::stopping_at(solver.store, stop_at),
            thread,
            parts: Vec::new(),
            open: Vec::new(),
            path: Vec::new(),
            nodes: 0,
            stopwatch: Stopwatch::of(solver),
        }
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.engine.has_stopped() || self.rules.has_stopped()
    }

    /// The nimber of the whole position. With a `guess`, any other nimber may stand for "not that".
    pub(super) fn run(&mut self, guess: Option<u64>) -> crate::Result<u64> {
        self.rules.start(&mut self.parts);
        let all = 0..self.parts.len();
        let result = match (
            guess,
            Open::look_up(all.clone(), 0, &self.parts, &self.table),
        ) {
            (_, Ok(nimber)) => Ok(nimber),
            (None, Err(_)) => self.sum(all, None),
            (Some(guess), Err(mut position)) => (self.evaluate_others(&mut position))
                .and_then(|()| self.try_option(&mut position, guess))
                .map(|is_equal| guess ^ u64::from(!is_equal)),
        };
        // So that the next question finds room.
        self.refresh();
        result.map_err(|stop| match stop {
            Stop::Failed(error) => error,
            Stop::Overtaken(..) => unreachable!("the couple that was overtaken takes the news"),
        })
    }

    /// Takes in whether the whole position `is` worth `*nimber`, and gives that nimber.
    pub(super) fn recall(&mut self, nimber: u64, is: bool) -> u64 {
        self.rules.start(&mut self.parts);
        if let ([part], ..LARGE) = (&self.parts[..], nimber) {
            let candidates = match is {
                true => Candidates::only(nimber),
                false => Candidates::ALL.without(nimber),
            };
            self.table.insert(part.key, candidates, u64::MAX);
            self.inserted += 4;
            self.refresh();
        }
        nimber
    }

    /// The sum of the nimbers of some parts, less one of them.
    fn sum(&mut self, parts: Range<usize>, except: Option<usize>) -> Result<u64> {
        let mut sum = 0;
        for part in parts.filter(|&part| Some(part) != except) {
            sum ^= self.nimber(part)?;
        }
        Ok(sum)
    }

    fn nimber(&mut self, part: usize) -> Result<u64> {
        match self.narrow(part, None)?.exact() {
            Some(nimber) => Ok(nimber),
            None => self.exhaustive(part),
        }
    }

    pub(super) fn exhaustive(&mut self, part: usize) -> Result<u64> {
        Ok(nimber_of(self.solver.store, self.rules.exhaustive(part)?)?)
    }

    /// Leaves an option one unknown part. A sum is `*n` just if its last part is worth `*n` plus the
    /// others, so that part needs no value.
    pub(super) fn evaluate_others(&mut self, option: &mut Open) -> Result<()> {
        if option.has_several {
            option.difficulty(self.rules);
            let others = self.sum(option.parts(), Some(option.hardest()))?;
            option.keep_hardest(others);
        }
        Ok(())
    }

    /// Whether an option with one unknown part is worth `*nimber`. This narrows its candidates.
    pub(super) fn try_option(&mut self, option: &mut Open, nimber: u64) -> Result<bool> {
        let (part, others) = (option.hardest(), option.known());
        let goal = nimber ^ others;
        let (is_equal, candidates) = if goal < LARGE {
            let candidates = self.narrow(part, Some(goal))?;
            (candidates.contains(goal), candidates.plus(others))
        } else {
            let found = self.nimber(part)?;
            (found == goal, Candidates::only(found ^ others))
        };
        option.candidates &= match is_equal {
            true => Candidates::only(nimber),
            false => candidates.without(nimber),
        };
        Ok(is_equal)
    }

    /// Lets the table grow.
    fn refresh(&mut self) {
        let inserted = std::mem::take(&mut self.inserted);
        (self.shared).refresh(&mut self.table, inserted, self.solver.store);
    }

    /// Lets the table grow, renews the marks that tell the other threads where this one is, and leaves
    /// any couple that they have decided.
    #[cold]
    pub(super) fn poll(&mut self) -> Result<()> {
        self.refresh();
        self.stopwatch.as_mut().map(Stopwatch::poll).transpose()?;
        let Some(thread) = self.thread else {
            return Ok(());
        };
        for (level, &(key, nimber)) in self.path.iter().enumerate() {
            let candidates = self.table.get(key);
            if candidates.decide(nimber).is_some() {
                return Err(Stop::Overtaken(level, candidates));
            }
            if !thread.is_in_progress(key.hash()) {
                thread.begin(key.hash());
            }
        }
        Ok(())
    }
}
