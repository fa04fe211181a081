//! Threads that solve the positions of a schedule in one store, and hand in their hits in order.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use foldhash::HashMap;
use parking_lot::RwLock;

use super::criteria::{Matcher, Verdict};
use super::schedule::{Cursor, Schedule};
use crate::machine::{Instant, threads};
use crate::registry::Position;
use crate::research::hit::{Hit, StoredValue};
use crate::research::selection::Selection;
use crate::{Error, ErrorKind, Limits, Result, Solver, Value};

/// The most steps that a thread takes at once.
const BLOCK: u64 = 2048;
/// The most hits and pieces that may wait for a slow position before them, or for a slow reader.
const MAX_BACKLOG: usize = 1 << 15;
/// The most verdicts that a thread remembers.
const MAX_VERDICTS: usize = 1 << 16;
/// How long finished work may go unreported.
const TICK: Duration = Duration::from_millis(100);

/// The results of consecutive steps.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) steps: u64,
    pub(super) examined: u64,
    pub(super) matched: u64,
    pub(super) hits: Vec<Hit>,
    /// Why the next step could not be made.
    failure: Option<Error>,
}

pub(super) struct Sweep<'a, 's> {
    pub(super) schedule: &'a Schedule<'a, Position>,
    pub(super) solver: &'a Solver<'s>,
    pub(super) matcher: &'a Matcher<'a, 's>,
    /// What has been chosen from earlier steps. A hit that cannot enter it is not even written out.
    pub(super) selection: Option<&'a RwLock<Selection>>,
}

/// Hands out blocks of steps.
struct Queue {
    next: AtomicU64,
    end: u64,
    block: u64,
    backlog: AtomicUsize,
    stopped: AtomicBool,
}

impl Queue {
    fn take(&self) -> Option<Range<u64>> {
        while self.backlog.load(Relaxed) > MAX_BACKLOG && !self.stopped.load(Relaxed) {
            threads::sleep(Duration::from_millis(1));
        }
        let end = |start: u64| start.saturating_add(self.block).min(self.end);
        let is_open = |start| start < self.end && !self.stopped.load(Relaxed);
        let start = self
            .next
            .fetch_update(Relaxed, Relaxed, |at| is_open(at).then(|| end(at)));
        start.ok().map(|start| start..end(start))
    }
}

/// Stops all the threads when one of them panics, as a game's code may, so that none waits for it.
struct StopOnPanic<'d>(&'d Queue);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.stopped.fetch_or(threads::panicking(), Relaxed);
    }
}

impl Sweep<'_, '_> {
    /// Gives `take` the steps from `start` on, in order, up to the end or the first failure. While
    /// there is no news, it gets an empty piece now and then.
    ///
    /// A step's failure is an ordinary result, since a fresh store may cure it. An error is that of
    /// `take`.
    pub(super) fn run(
        &self,
        start: u64,
        threads: usize,
        take: impl FnMut(Piece) -> Result<()>,
    ) -> Result<Option<Error>> {
        let end = self.schedule.steps();
        let queue = Queue {
            next: start.into(),
            end,
            block: (end / threads as u64 / 256).clamp(1, BLOCK),
            backlog: 0.into(),
            stopped: false.into(),
        };
        let (sender, receiver) = mpsc::channel();
        let help = |_| {
            let _guard = StopOnPanic(&queue);
            Worker::new(self).work(&queue, &mut |start, piece| {
                queue.backlog.fetch_add(piece.hits.len() + 1, Relaxed);
                let has_failed = piece.failure.is_some();
                sender.send((start, piece)).is_ok() && !has_failed
            });
        };
        threads::with_helpers(&help, |start_helpers| {
            let _guard = StopOnPanic(&queue);
            // The caller only reports, so that it can do so while a position takes long.
            let result = match start_helpers(threads) {
                0 => self.run_alone(&queue, take),
                _ => collect(start, &receiver, &queue, take),
            };
            // Threads that are deep in a position notice only a limit.
            queue.stopped.store(true, Relaxed);
            self.solver
                .store()
                .set_limits(Limits::new().timeout(Duration::ZERO));
            result
        })
    }

    /// For a system that gives no threads.
    fn run_alone(
        &self,
        queue: &Queue,
        mut take: impl FnMut(Piece) -> Result<()>,
    ) -> Result<Option<Error>> {
        let mut result = Ok(None);
        Worker::new(self).work(queue, &mut |_, mut piece| {
            let failure = piece.failure.take();
            result = take(piece).map(|()| failure);
            matches!(result, Ok(None))
        });
        result
    }
}

fn collect(
    mut next: u64,
    receiver: &Receiver<(u64, Piece)>,
    queue: &Queue,
    mut take: impl FnMut(Piece) -> Result<()>,
) -> Result<Option<Error>> {
    let mut waiting = HashMap::default();
    while next < queue.end && !queue.stopped.load(Relaxed) {
        waiting.extend(receiver.recv_timeout(TICK));
        while let Some(mut piece) = waiting.remove(&next) {
            next += piece.steps;
            queue.backlog.fetch_sub(piece.hits.len() + 1, Relaxed);
            let failure = piece.failure.take();
            take(piece)?;
            if failure.is_some() {
                return Ok(failure);
            }
        }
        take(Piece::default())?;
    }
    Ok(None)
}

struct Worker<'a, 's> {
    sweep: &'a Sweep<'a, 's>,
    cursor: Cursor,
    /// Millions of positions share a few thousand values.
    verdicts: HashMap<Value<'s>, (Verdict, Option<StoredValue>)>,
}

impl<'a, 's> Worker<'a, 's> {
    fn new(sweep: &'a Sweep<'a, 's>) -> Self {
        Self {
            sweep,
            cursor: sweep.schedule.cursor(),
            verdicts: HashMap::default(),
        }
    }

    /// Gives each piece and its first step to `hand_in`, for as long as that returns true.
    fn work(mut self, queue: &Queue, hand_in: &mut dyn FnMut(u64, Piece) -> bool) {
        while let Some(mut steps) = queue.take() {
            while !steps.is_empty() {
                let mut piece = Piece::default();
                piece.failure = self.fill(&mut piece, steps.clone()).err();
                let start = steps.start;
                steps.start += piece.steps;
                if !hand_in(start, piece) {
                    return;
                }
            }
        }
    }

    /// Makes these steps, or as many as fit in a tick.
    fn fill(&mut self, piece: &mut Piece, mut steps: Range<u64>) -> Result<()> {
        let solver = self.sweep.solver;
        solver.store().check()?;
        let deadline = Instant::now() + TICK;
        let mut next = self.draw(&mut steps, piece);
        let Some((first, _)) = next.clone() else {
            return Ok(());
        };
        first.any().for_many(solver, &mut |values| {
            while let Some((position, index)) = next.take() {
                values(position.any())
                    .and_then(|value| self.examine(&position, value, index, piece))
                    .map_err(|error| name(error, &position))?;
                piece.steps += 1;
                if Instant::now() < deadline {
                    next = self.draw(&mut steps, piece);
                }
            }
            Ok(())
        })
    }

    /// The next position and its index. The steps before it, which have none, go into the piece.
    fn draw(&mut self, steps: &mut Range<u64>, piece: &mut Piece) -> Option<(Position, u64)> {
        let schedule = self.sweep.schedule;
        for step in steps {
            match schedule.take(step, &mut self.cursor) {
                Some(index) => {
                    return Some((schedule.family().position(&self.cursor.filling), index));
                }
                None => piece.steps += 1,
            }
        }
        None
    }

    /// Adds a position to the piece, which a failure leaves as it was.
    fn examine(
        &mut self,
        position: &Position,
        value: Value<'s>,
        index: u64,
        piece: &mut Piece,
    ) -> Result<()> {
        if self.verdicts.len() >= MAX_VERDICTS {
            self.verdicts.clear();
        }
        let (verdict, stored) = match self.verdicts.entry(value) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert((self.sweep.matcher.verdict(value)?, None)),
        };
        if let Verdict::Hit { score } = verdict {
            let weight = self.sweep.schedule.family().weight(&self.cursor.filling);
            let selection = self.sweep.selection;
            if selection.is_none_or(|best| {
                best.read()
                    .reaches(&(Reverse(score.clone()), weight, index))
            }) {
                let value = match stored {
                    Some(stored) => stored,
                    None => stored.insert(StoredValue::new(value)?),
                };
                if selection.is_none_or(|best| best.read().improves(value, weight, index)) {
                    let (position, value, score) =
                        (position.to_string(), value.clone(), score.clone());
                    piece.hits.push(Hit {
                        position,
                        value,
                        score,
                        weight,
                        index,
                    });
                }
            }
            piece.matched += 1;
        }
        piece.examined += 1;
        Ok(())
    }
}

/// Says which position an error is about, unless it is about the run as a whole.
fn name(error: Error, position: &Position) -> Error {
    match error.kind() {
        ErrorKind::TimeLimit | ErrorKind::Interrupted => error,
        ErrorKind::Domain => {
            let own = error
                .hint()
                .map_or(String::new(), |hint| format!("{hint}\n"));
            error
                .with_context(format!("at {position}"))
                .with_hint(format!(
                    "{own}leave such values out first, as in --where 'is_all_small(g) and ...'"
                ))
        }
        _ => error.with_context(format!("at {position}")),
    }
}
