//! Threads that solve the positions of a source in one store, and hand in their hits in order.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use either::Either;
use foldhash::HashMap;
use parking_lot::RwLock;

use super::criteria::{Matcher, Verdict};
use super::source::{Cursor, Source};
use crate::erased::Values;
use crate::expression::{Answer, Readings};
use crate::loopy::LoopyValue;
use crate::machine::{Instant, threads};
use crate::registry::Position;
use crate::research::clock::Clock;
use crate::research::hit::{Hit, StoredValue};
use crate::research::selection::Selection;
use crate::{Error, ErrorKind, Limits, Result, Solver, Value};

/// The most hits and pieces that may wait for a slow position before them, or for a slow reader.
const MAX_BACKLOG: usize = 1 << 15;
/// The most verdicts that a thread remembers.
const MAX_VERDICTS: usize = 1 << 16;
/// How long finished work may go unreported.
const TICK: Duration = Duration::from_millis(100);
/// How long the calling thread waits for its helpers before it looks for an interruption.
const WAIT: Duration = Duration::from_millis(10);
/// How many steps the calling thread gets ready for each helper.
const AHEAD: u64 = 2048;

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
    pub(super) source: &'a dyn Source,
    pub(super) solver: &'a Solver<'s>,
    pub(super) matcher: &'a Matcher<'a, 's>,
    /// What has been chosen from earlier steps. A hit that cannot enter it is not even written out.
    pub(super) selection: Option<&'a RwLock<Selection>>,
    pub(super) clock: &'a Clock,
    /// Whether a piece ends at its first hit, which then waits for no later position.
    pub(super) is_eager: bool,
}

/// Hands out blocks of steps.
struct Queue<'a> {
    source: &'a dyn Source,
    threads: usize,
    next: AtomicU64,
    backlog: AtomicUsize,
    stopped: AtomicBool,
}

impl Queue<'_> {
    /// The next block, which is empty if the source has none ready.
    fn take(&self) -> Option<Range<u64>> {
        while self.backlog.load(Relaxed) > MAX_BACKLOG && !self.stopped.load(Relaxed) {
            threads::sleep(Duration::from_millis(1));
        }
        loop {
            let start = Some(self.next.load(Relaxed)).filter(|&start| self.is_open(start))?;
            let end = start + self.source.block(start, self.threads);
            if start == end || (self.next.compare_exchange(start, end, Relaxed, Relaxed)).is_ok() {
                return Some(start..end);
            }
        }
    }

    /// Whether this step may yet have to be made.
    fn is_open(&self, step: u64) -> bool {
        !self.stopped.load(Relaxed) && self.source.steps().is_none_or(|end| step < end)
    }
}

/// Stops all the threads when one of them panics, as a game's code may, so that none waits for it.
struct StopOnPanic<'d>(&'d Queue<'d>);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.stopped.fetch_or(threads::panicking(), Relaxed);
    }
}

impl Sweep<'_, '_> {
    /// Gives `take` the steps from `start` on, in order, up to the end or the first failure, or
    /// until it returns false. While there is no news, it gets an empty piece now and then. With no
    /// `threads` to help, the calling thread does the work.
    ///
    /// A step's failure is an ordinary result, since a fresh store may cure it. An error is that of
    /// `take`.
    pub(super) fn run(
        &self,
        start: u64,
        threads: usize,
        take: impl FnMut(Piece) -> Result<bool>,
    ) -> Result<Option<Error>> {
        let queue = Queue {
            next: start.into(),
            source: self.source,
            threads: threads.max(1),
            backlog: 0.into(),
            stopped: false.into(),
        };
        let (sender, receiver) = mpsc::channel();
        let help = |_| {
            let _guard = StopOnPanic(&queue);
            let mut hand_in = |start, piece: Piece| {
                queue.backlog.fetch_add(piece.hits.len() + 1, Relaxed);
                let has_failed = piece.failure.is_some();
                sender.send((start, piece)).is_ok() && !has_failed
            };
            let mut worker = Worker::new(self);
            while let Some(steps) = queue.take()
                && worker.work(steps, &mut hand_in)
            {}
            // This is no step's piece. It wakes the caller, which may not know that a list has ended.
            let _ = sender.send((u64::MAX, Piece::default()));
        };
        threads::with_helpers(&help, |start_helpers| {
            let _guard = StopOnPanic(&queue);
            // The caller only reports, so that it can do so while a position takes long.
            let result = match start_helpers(threads) {
                0 => self.run_alone(&queue, take),
                _ => self.collect(start, &receiver, &queue, take),
            };
            // Threads that are deep in a position notice only a limit.
            queue.stopped.store(true, Relaxed);
            self.solver
                .store()
                .set_limits(Limits::new().timeout(Duration::ZERO));
            result
        })
    }

    /// For a game that must stay on the calling thread, or a system that gives no other.
    fn run_alone(
        &self,
        queue: &Queue,
        mut take: impl FnMut(Piece) -> Result<bool>,
    ) -> Result<Option<Error>> {
        let mut result = Ok(None);
        let mut hand_in = |_, mut piece: Piece| {
            let failure = piece.failure.take();
            let goes_on = take(piece);
            result = goes_on.clone().map(|_| failure);
            matches!((goes_on, &result), (Ok(true), Ok(None)))
        };
        let mut worker = Worker::new(self);
        loop {
            self.source.read_to(queue.next.load(Relaxed) + 1);
            let goes_on = match queue.take() {
                None => false,
                // A list is silent.
                Some(steps) if steps.is_empty() => {
                    let failure = self.solver.store().check().err();
                    hand_in(
                        steps.start,
                        Piece {
                            failure,
                            ..Piece::default()
                        },
                    )
                }
                Some(steps) => worker.work(steps, &mut hand_in),
            };
            if !goes_on {
                return result;
            }
        }
    }

    fn collect(
        &self,
        mut next: u64,
        receiver: &Receiver<(u64, Piece)>,
        queue: &Queue,
        mut take: impl FnMut(Piece) -> Result<bool>,
    ) -> Result<Option<Error>> {
        let mut waiting = HashMap::default();
        while queue.is_open(next) {
            let is_behind = self.source.read_to(next + AHEAD * queue.threads as u64);
            waiting.extend(receiver.recv_timeout(if is_behind { Duration::ZERO } else { WAIT }));
            waiting.extend(receiver.try_iter());
            while let Some(mut piece) = waiting.remove(&next) {
                next += piece.steps;
                queue.backlog.fetch_sub(piece.hits.len() + 1, Relaxed);
                let failure = piece.failure.take();
                take(piece)?;
                if failure.is_some() {
                    return Ok(failure);
                }
            }
            if !take(Piece::default())? {
                break;
            }
            // The helpers poll the store so often that this thread would never have its turn there.
            if let Some(failure) = self.clock.interruption() {
                return Ok(Some(failure));
            }
            // Threads that wait for a list are in no position that could meet a limit.
            // One that has taken a position meanwhile will name it in its own failure.
            let is_idle = || next == queue.next.load(Relaxed);
            if is_idle()
                && self.source.steps().is_none()
                && let Err(failure) = self.solver.store().check()
                && is_idle()
            {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }
}

/// The value of a position that is short, or of one that may loop.
type Found<'s> = Either<Value<'s>, LoopyValue>;

struct Worker<'a, 's> {
    sweep: &'a Sweep<'a, 's>,
    cursor: Box<dyn Cursor + 'a>,
    /// Millions of positions share a few thousand values.
    verdicts: HashMap<(Found<'s>, Readings), (Verdict, Option<StoredValue>)>,
    is_ruled_out: HashMap<Readings, bool>,
}

impl<'a, 's> Worker<'a, 's> {
    fn new(sweep: &'a Sweep<'a, 's>) -> Self {
        Self {
            sweep,
            cursor: sweep.source.cursor(),
            verdicts: HashMap::default(),
            is_ruled_out: HashMap::default(),
        }
    }

    /// Gives each piece of these steps, with its first step, to `hand_in`, and says whether that
    /// always returned true.
    fn work(&mut self, mut steps: Range<u64>, hand_in: &mut dyn FnMut(u64, Piece) -> bool) -> bool {
        while !steps.is_empty() {
            let mut piece = Piece::default();
            piece.failure = self.fill(&mut piece, steps.clone()).err();
            let start = steps.start;
            steps.start += piece.steps;
            if !hand_in(start, piece) {
                return false;
            }
        }
        true
    }

    /// Makes these steps, or as many as fit in a tick.
    fn fill(&mut self, piece: &mut Piece, mut steps: Range<u64>) -> Result<()> {
        let solver = self.sweep.solver;
        solver.store().check()?;
        let deadline = Instant::now() + TICK;
        let mut next = self.draw(&mut steps, piece)?;
        let Some((first, _)) = next.clone() else {
            return Ok(());
        };
        first.any().for_many(solver, &mut |values| {
            while let Some((position, index)) = next.take() {
                self.examine(&position, index, values, piece)
                    .map_err(|error| name(error, self.cursor.place(&position)))?;
                piece.examined += 1;
                piece.steps += 1;
                steps.start += 1;
                if Instant::now() < deadline && (piece.hits.is_empty() || !self.sweep.is_eager) {
                    next = self.draw(&mut steps, piece)?;
                }
            }
            Ok(())
        })
    }

    /// The next position and its index. The steps before it, which have none, go into the piece.
    fn draw(
        &mut self,
        steps: &mut Range<u64>,
        piece: &mut Piece,
    ) -> Result<Option<(Position, u64)>> {
        let start = steps.start;
        let next = self.cursor.seek(steps);
        piece.steps += steps.start - start;
        next
    }

    fn rules_out(&mut self, readings: &Readings) -> bool {
        if self.is_ruled_out.len() >= MAX_VERDICTS {
            self.is_ruled_out.clear();
        }
        let entry = self.is_ruled_out.entry(readings.clone());
        *entry.or_insert_with(|| self.sweep.matcher.rules_out(readings))
    }

    /// Adds a position to the piece if it is a hit. A failure leaves the piece as it was.
    fn examine(
        &mut self,
        position: &Position,
        index: u64,
        values: Values<'_, 's>,
        piece: &mut Piece,
    ) -> Result<()> {
        let matcher = self.sweep.matcher;
        let readings = matcher.measures.read(position);
        if !readings.is_empty() && self.rules_out(&readings) {
            return Ok(());
        }
        let solver = self.sweep.solver;
        let value = match position.may_loop() {
            true => Either::Right(position.loopy_value(solver)?),
            false => Either::Left(values(position.any())?),
        };
        if self.verdicts.len() >= MAX_VERDICTS {
            self.verdicts.clear();
        }
        let (verdict, stored) = match self.verdicts.entry((value.clone(), readings)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let answer = value.clone().either(
                    |it| Ok(it.into()),
                    |it| Answer::of_loopy(it, solver.store()),
                );
                let verdict = matcher.verdict(&answer?, &entry.key().1)?;
                entry.insert((verdict, None))
            }
        };
        if let Verdict::Hit { score } = verdict {
            let weight = self.cursor.weight();
            let rank = (Reverse(score.clone()), weight, index);
            let selection = self.sweep.selection;
            if selection.is_none_or(|best| best.read().reaches(&rank)) {
                let value = match stored {
                    Some(stored) => stored,
                    None => stored
                        .insert(value.either(StoredValue::new, |it| StoredValue::of_loopy(&it))?),
                };
                if selection.is_none_or(|best| best.read().improves(value, &rank)) {
                    piece.hits.push(Hit {
                        position: position.to_string(),
                        value: value.clone(),
                        score: score.clone(),
                        weight,
                        index,
                        input: self.cursor.input(),
                    });
                }
            }
            piece.matched += 1;
        }
        Ok(())
    }
}

/// Says which position an error is about, unless it is about the run as a whole.
fn name(error: Error, place: String) -> Error {
    match error.kind() {
        ErrorKind::TimeLimit | ErrorKind::Interrupted => error,
        ErrorKind::Domain => {
            let own = error
                .hint()
                .map_or(String::new(), |hint| format!("{hint}\n"));
            let is_loopy = error.message().ends_with("is loopy");
            let test = if is_loopy { "is_short" } else { "is_all_small" };
            error.with_context(place).with_hint(format!(
                "{own}leave such values out first, as in --where '{test}(g) and ...'"
            ))
        }
        _ => error.with_context(place),
    }
}
