//! Searching a family for the positions whose values answer a query.

mod criteria;
mod schedule;
mod sweep;

use std::time::Duration;

use parking_lot::{Mutex, RwLock};

use self::criteria::{Criteria, Matcher};
use self::schedule::Schedule;
use self::sweep::{Piece, Sweep};
use super::clock::Clock;
use super::hit::Hit;
use super::progress::Progress;
use super::query::{Query, Shard};
use super::results::{BATCH, Destination, Header, Saved, Writer, deliver};
use super::selection::Selection;
use super::settings::Settings;
use crate::expression::Scope;
use crate::game::Family;
use crate::machine::memory;
use crate::registry::{self, Position};
use crate::{ErrorKind, Result, Solver, Store};

/// A search of all the positions of one size, or of a sample of them.
///
/// Its hits and their order depend on the query alone: not on threads, memory, shards or breaks.
///
/// ```
/// use std::fmt;
///
/// use cgt_core::game::{Family, read_size};
/// use cgt_core::research::{Query, Search, Settings};
/// use cgt_core::{Error, Game, Player, Result};
///
/// /// A heap, from which a move takes one or two tokens.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Heap(u64);
///
/// impl Game for Heap {
///     type Move = u64;
/// #   fn parse(text: &str) -> Result<Self> {
/// #       text.parse().map(Heap).map_err(|_| Error::input("a heap is a number"))
/// #   }
/// #   fn moves(&self, _: Player) -> impl Iterator<Item = u64> { 1..=self.0.min(2) }
/// #   fn play(&self, _: Player, taken: u64) -> Self { Heap(self.0 - taken) }
///     // ...
///     fn family(size: &str) -> Result<Family<Self>> {
///         let (_, largest) = read_size(size)?;
///         Ok(Family::new(vec![largest as u64 + 1], |filling| Heap(filling[0])))
///     }
/// }
/// # impl fmt::Display for Heap {
/// #     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { self.0.fmt(f) }
/// # }
/// cgt_core::register_game!(Heap, name = "heap", summary = "", syntax = "", examples = ["4"]);
///
/// # fn main() -> Result<()> {
/// let mut losing = Vec::new();
/// Search::new(Query::new("heap", "10").filter("g == 0"))?.run(&Settings::new(), |hits| {
///     losing.extend(hits.iter().map(|hit| hit.position().to_owned()));
///     Ok(())
/// })?;
/// assert_eq!(losing, ["0", "3", "6", "9"]);
/// # Ok(())
/// # }
/// ```
#[derive(Debug)]
pub struct Search {
    query: Query,
    criteria: Criteria,
    family: Family<Position>,
    shard: Shard,
    destination: Option<Destination>,
    progress: Mutex<Progress>,
    expected_positions: Mutex<Option<f64>>,
}

impl Search {
    /// Prepares a search.
    ///
    /// # Errors
    ///
    /// The game is unknown, or has no family of that size, or an expression cannot be read.
    pub fn new(mut query: Query) -> Result<Self> {
        let game = registry::find(&query.game)?;
        game.name().clone_into(&mut query.game);
        let family = game.family(&query.size)?;
        let criteria = Criteria::new(&query)?;
        Ok(Self {
            query,
            criteria,
            family,
            shard: Shard::WHOLE,
            destination: None,
            progress: Mutex::default(),
            expected_positions: Mutex::default(),
        })
    }

    /// Does one share of the work. A [`Merge`](super::Merge) joins the files of all the shares.
    #[must_use]
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = shard;
        self
    }

    /// Writes a result file, from which the search can be resumed after a crash.
    #[must_use]
    pub fn save_to(mut self, destination: Destination) -> Self {
        self.destination = Some(destination);
        self
    }

    /// The [notes](crate::expression::Expression::notes) on how the query's expressions were read.
    pub fn notes(&self) -> Vec<String> {
        self.criteria.notes().collect()
    }

    /// How far the search has come. Another thread may ask while it runs.
    pub fn progress(&self) -> Progress {
        *self.progress.lock()
    }

    /// An estimate of the share of the work that is done, from 0 to 1.
    pub fn fraction_done(&self) -> f64 {
        let progress = self.progress();
        let of_steps = progress.done as f64 / progress.steps.max(1) as f64;
        // Time goes into positions, and symmetry leaves most of them in the early steps.
        let of_positions = |expected: f64| (progress.examined as f64 / expected).min(0.99);
        of_steps.max(self.expected_positions.lock().map_or(0.0, of_positions))
    }

    /// Passes on all the hits in batches, those of a resumed run too.
    ///
    /// They come as they are found, in the family's order. Top hits come at the end, best first,
    /// and so do distinct ones, smallest first.
    ///
    /// # Errors
    ///
    /// An expression is wrong or undefined for some value, the file is refused or cannot be
    /// written, a limit is reached, or `on_hits` fails. A full store is replaced, and top or
    /// distinct hits move to temporary files when they are many, so memory runs
    /// out only if one position needs more than the limit.
    pub fn run(
        &self,
        settings: &Settings,
        mut on_hits: impl FnMut(&[Hit]) -> Result<()>,
    ) -> Result<Progress> {
        let _span = tracing::info_span!("search", shard = %self.shard).entered();
        let clock = Clock::start(&settings.limits);
        self.criteria
            .try_out(&Solver::new(&Store::with_limits(settings.limits.clone())))?;
        let schedule = Schedule::new(&self.family, &self.query, self.shard, &clock)?;
        *self.expected_positions.lock() = schedule.estimate_positions();
        let header = Header::new(self.query.clone(), self.shard, self.family.fillings());
        let opened = self
            .destination
            .as_ref()
            .map(|to| Writer::open(to, &header, &clock));
        let (writer, saved) = opened.transpose()?.unzip();

        let selection = Selection::new(&self.query, &clock).map(RwLock::new);
        let mut run = Run {
            search: self,
            clock: &clock,
            selection: selection.as_ref(),
            writer,
            on_hits: &mut on_hits,
            progress: Progress {
                steps: schedule.steps(),
                ..Progress::default()
            },
        };
        if let Some(saved) = saved.flatten() {
            run.recall(&saved)?;
        }
        *self.progress.lock() = run.progress;
        if run.progress.finished {
            return Ok(run.progress);
        }
        run.sweep_all(&schedule, settings)?;
        memory::release_freed();

        let (mut writer, mut progress) = (run.writer, run.progress);
        if let Some(selection) = selection {
            mark(writer.as_mut(), progress)?;
            let hits = selection.into_inner().into_hits(&clock)?;
            deliver(hits, writer.as_mut(), &mut on_hits, &clock)?;
        }
        progress.finished = true;
        mark(writer.as_mut(), progress)?;
        Ok(progress)
    }
}

fn mark(writer: Option<&mut Writer>, progress: Progress) -> Result<()> {
    writer.map_or(Ok(()), |writer| writer.mark(progress))
}

/// The state of one call of [`Search::run`].
struct Run<'a> {
    search: &'a Search,
    clock: &'a Clock,
    selection: Option<&'a RwLock<Selection>>,
    writer: Option<Writer>,
    on_hits: &'a mut dyn FnMut(&[Hit]) -> Result<()>,
    progress: Progress,
}

impl Run<'_> {
    /// Takes up the work of an earlier run.
    fn recall(&mut self, saved: &Saved) -> Result<()> {
        if saved.progress != Progress::default() {
            self.progress = saved.progress;
        }
        let Some(selection) = self.selection.filter(|_| !saved.progress.finished) else {
            return deliver(saved.hits(), None, self.on_hits, self.clock);
        };
        for hit in saved.candidates() {
            selection.write().offer(&self.clock.check().and(hit)?)?;
        }
        Ok(())
    }

    /// Makes the remaining steps, with a fresh store each time that memory is full.
    fn sweep_all(&mut self, schedule: &Schedule<'_, Position>, settings: &Settings) -> Result<()> {
        use ErrorKind::{MemoryLimit, SizeLimit, TimeLimit};
        let mut is_last_try = false;
        loop {
            memory::release_freed();
            // A store notices a limit only once it is past it, so it usually gets less than all.
            let allowed = self.clock.max_memory();
            let (threads, memory) = if is_last_try {
                (1, allowed)
            } else {
                (settings.threads, allowed / 10 * 9)
            };
            let store = Store::with_limits(self.clock.limits_for(Duration::MAX).max_memory(memory));
            let solver = Solver::new(&store).threads(1).shortcuts(settings.shortcuts);
            let scope = Scope::new(&solver);
            let matcher = Matcher::new(&self.search.criteria, &scope)?;
            let sweep = Sweep {
                schedule,
                solver: &solver,
                matcher: &matcher,
                selection: self.selection,
            };
            let before = self.progress;
            let Some(failure) = sweep.run(before.done, threads, |piece| self.take(piece))? else {
                return Ok(());
            };
            is_last_try = match failure.kind() {
                MemoryLimit | SizeLimit if self.progress.examined > before.examined => false,
                // The first position may fit once it has all the memory to itself.
                MemoryLimit if !is_last_try => true,
                kind => {
                    mark(self.writer.as_mut(), self.progress)?;
                    return Err(self
                        .clock
                        .timed_out()
                        .filter(|_| kind == TimeLimit)
                        .unwrap_or(failure));
                }
            };
            tracing::info!(
                done = self.progress.done,
                is_last_try,
                "taking a fresh store"
            );
        }
    }

    fn take(&mut self, mut piece: Piece) -> Result<()> {
        if let Some(selection) = self.selection {
            for hit in piece.hits.drain(..) {
                let is_taken = selection.write().offer(&hit)?;
                if let Some(writer) = self.writer.as_mut().filter(|_| is_taken) {
                    writer.candidate(hit)?;
                }
            }
        }
        if let Some(writer) = &mut self.writer {
            piece.hits.iter().try_for_each(|hit| writer.hit(hit))?;
        }
        self.progress.done += piece.steps;
        self.progress.examined += piece.examined;
        self.progress.matched += piece.matched;
        *self.search.progress.lock() = self.progress;
        mark(
            self.writer.as_mut().filter(|writer| writer.is_due()),
            self.progress,
        )?;
        piece.hits.chunks(BATCH).try_for_each(&mut self.on_hits)
    }
}
