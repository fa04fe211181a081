//! One run of a search: taking up its file, sweeping what is left, and passing on the hits.

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashSet;
use parking_lot::RwLock;

use super::criteria::Matcher;
use super::list::{Given, List};
use super::schedule::Schedule;
use super::source::Source;
use super::sweep::{Piece, Sweep};
use super::{Positions, Search};
use crate::machine::memory;
use crate::registry::Position;
use crate::research::clock::Clock;
use crate::research::hit::Hit;
use crate::research::item::Item;
use crate::research::progress::Progress;
use crate::research::results::{BATCH, Header, Saved, Writer, deliver};
use crate::research::selection::Selection;
use crate::research::settings::Settings;
use crate::solver::SolverState;
use crate::{Error, ErrorKind, Result, Solver, Store};

type OnHits<'a> = &'a mut dyn FnMut(&[Hit]) -> Result<()>;

/// The state of a search that has begun. Every method takes the search that opened it.
pub(super) struct Run {
    source: Opened,
    /// The top or distinct hits so far, if the query keeps only those.
    selection: Option<RwLock<Selection>>,
    results: Results,
    /// What the last sweep has solved, if it only paused.
    paused: Option<Tables>,
}

enum Opened {
    Family(Schedule<Position>),
    List(List),
}

impl Opened {
    fn source(&self) -> &dyn Source {
        match self {
            Self::Family(schedule) => schedule,
            Self::List(list) => list,
        }
    }

    fn list(&self) -> Option<&List> {
        match self {
            Self::Family(_) => None,
            Self::List(list) => Some(list),
        }
    }
}

/// A store and its solver's tables, which serve until memory is full.
struct Tables {
    store: Store,
    solver: SolverState,
    /// How many positions had been examined when they were empty.
    examined: u64,
    /// Whether they have all the memory, for a position that did not fit beside others.
    is_last_try: bool,
}

/// What has come of the steps so far.
#[derive(Default)]
struct Results {
    writer: Option<Writer>,
    progress: Progress,
    given: Given,
}

impl Run {
    /// Opens the positions and the file, and passes on the hits of an earlier run.
    pub(super) fn open(
        search: &Search,
        settings: &Settings,
        clock: &Clock,
        on_hits: OnHits<'_>,
    ) -> Result<Self> {
        let Search {
            query,
            shard,
            criteria,
            ..
        } = search;
        criteria.try_out(&Solver::new(&Store::with_limits(settings.limits.clone())))?;
        let mut results = Results::default();
        let (source, fillings) = match &search.positions {
            Positions::Family(family) => {
                let schedule = Schedule::new(family, query, *shard, clock)?;
                *search.expected_positions.lock() = schedule.estimate_positions();
                // Whether a list has ended by now is chance, so only a family's steps get into the file.
                results.progress.steps = schedule.steps();
                (Opened::Family(schedule), family.fillings())
            }
            Positions::List {
                game,
                name,
                is_local,
                lines,
            } => {
                let taken = || Error::input(format!("{name} has been read by an earlier run"));
                let lines = lines.lock().take().ok_or_else(taken)?;
                let list = List::open(game, name, lines, *is_local, *shard, clock)?;
                (Opened::List(list), None)
            }
        };
        let mut run = Self {
            source,
            selection: Selection::new(query, clock).map(RwLock::new),
            results,
            paused: None,
        };
        if let Some(destination) = &search.destination {
            let has_measures = !criteria.measures.is_empty();
            let header = Header::new(query.clone(), *shard, fillings, has_measures);
            let (writer, saved) = Writer::open(destination, &header, clock)?;
            run.results.writer = Some(writer);
            saved.map_or(Ok(()), |saved| run.recall(search, &saved, clock, on_hits))?;
        }
        *search.progress.lock() = run.results.progress;
        Ok(run)
    }

    /// Takes up the work of an earlier run.
    fn recall(
        &mut self,
        search: &Search,
        saved: &Saved,
        clock: &Clock,
        on_hits: OnHits<'_>,
    ) -> Result<()> {
        if let Some(list) = self.source.list() {
            let given = &mut self.results.given;
            if list.is_local {
                for hit in saved.hits().chain(saved.candidates()) {
                    given.insert(clock.check().and(hit)?.index, None);
                }
            }
            let show = |input| search.progress.lock().input = input;
            list.skip(saved.progress, &saved.path, clock, given, show)?;
        }
        if saved.progress != Progress::default() {
            self.results.progress = saved.progress;
        }
        let Some(selection) = self.selection.as_mut().filter(|_| !saved.progress.finished) else {
            return deliver(saved.hits(), None, on_hits, clock);
        };
        for hit in saved.candidates() {
            selection.get_mut().offer(&clock.check().and(hit)?)?;
        }
        Ok(())
    }

    pub(super) fn is_finished(&self) -> bool {
        self.results.progress.finished
    }

    /// The item that a local list gave for a hit that has been passed on.
    pub(super) fn take_given(&mut self, hit: &Hit) -> Option<Arc<dyn Item>> {
        self.results.given.remove(&hit.index)?
    }

    /// Finishes the search, or pauses it once it has passed on a hit and worked for `pause`.
    pub(super) fn advance(
        &mut self,
        search: &Search,
        settings: &Settings,
        clock: &Clock,
        pause: Option<Duration>,
        on_hits: OnHits<'_>,
    ) -> Result<()> {
        use ErrorKind::{Interrupted, MemoryLimit, TimeLimit};
        if self.is_finished() {
            return Ok(());
        }
        let swept = self.sweep_all(search, settings, clock, pause, on_hits);
        let (list, results) = (self.source.list(), &mut self.results);
        *search.line_note.lock() = list.and_then(List::note);
        if self.paused.is_some() {
            return swept;
        }
        // A bad line must not cost the best hits above it, which only a file would keep.
        let is_salvaged = list.is_some() && results.writer.is_none();
        if let Err(error) = &swept
            && (!is_salvaged || matches!(error.kind(), Interrupted | MemoryLimit | TimeLimit))
        {
            return swept;
        }
        memory::release_freed();

        // From this mark a search can go on, if its list turns out to have been cut short.
        if self.selection.is_some() || list.is_some() {
            results.mark()?;
        }
        if let Some(selection) = self.selection.take() {
            let hits = selection.into_inner().into_hits(clock)?;
            deliver(hits, results.writer.as_mut(), on_hits, clock)?;
        }
        swept?;
        results.progress = Progress {
            steps: results.progress.done,
            finished: true,
            input: list.and_then(List::whole),
            ..results.progress
        };
        results.mark()?;
        *search.progress.lock() = results.progress;
        Ok(())
    }

    /// Makes the remaining steps, with a fresh store each time that memory is full.
    fn sweep_all(
        &mut self,
        search: &Search,
        settings: &Settings,
        clock: &Clock,
        pause: Option<Duration>,
        on_hits: OnHits<'_>,
    ) -> Result<()> {
        use ErrorKind::{MemoryLimit, SizeLimit, TimeLimit};
        let (list, selection) = (self.source.list(), self.selection.as_ref());
        let is_alone = search.criteria.is_single_threaded;
        // A thread that works alone loses nothing by a pause, and cannot make one within a position.
        let pause = pause.map(|length| if is_alone { Duration::ZERO } else { length });
        let (mut is_last_try, mut has_hits) = (false, false);
        loop {
            let tables = self.paused.take().unwrap_or_else(|| {
                memory::release_freed();
                Tables {
                    store: Store::new(),
                    solver: SolverState::new()
                        .threads(1)
                        .shortcuts(settings.shortcuts)
                        .method(settings.method),
                    examined: self.results.progress.examined,
                    is_last_try,
                }
            });
            // A store notices a limit only once it is past it, so it usually gets less than all.
            let allowed = clock.max_memory();
            let (threads, memory) = match tables.is_last_try {
                true => (1, allowed),
                false => (settings.threads, allowed / 10 * 9),
            };
            (tables.store).set_limits(clock.limits_for(Duration::MAX).max_memory(memory));
            let mut pauses = false;
            let failure = {
                let solver = tables.solver.clone().solver(&tables.store);
                let scope = search.criteria.scope(&solver);
                let sweep = Sweep {
                    source: self.source.source(),
                    solver: &solver,
                    matcher: &Matcher::new(&search.criteria, &scope)?,
                    selection,
                    clock,
                    is_eager: is_alone && pause.is_some(),
                };
                let helpers = if is_alone { 0 } else { threads };
                sweep.run(self.results.progress.done, helpers, |piece| {
                    // Where a script may not fail, it gives a made-up answer and ends the work at the
                    // next poll. No such answer may count.
                    if is_alone && let Some(error) = clock.interruption() {
                        self.results.mark()?;
                        return Err(error);
                    }
                    let hits = self.results.take(piece, list, selection)?;
                    *search.progress.lock() = self.results.progress;
                    self.results.mark_if_due()?;
                    hits.chunks(BATCH).try_for_each(&mut *on_hits)?;
                    has_hits |= !hits.is_empty();
                    pauses = has_hits && pause.is_some_and(|length| clock.elapsed() >= length);
                    Ok(!pauses)
                })?
            };
            let Some(failure) = failure else {
                self.paused = pauses.then_some(tables);
                return Ok(());
            };
            let Progress { done, examined, .. } = self.results.progress;
            is_last_try = match failure.kind() {
                MemoryLimit | SizeLimit if examined > tables.examined => false,
                // The first position may fit once it has all the memory to itself.
                MemoryLimit if !tables.is_last_try => true,
                kind => {
                    self.results.mark()?;
                    return Err((clock.timed_out())
                        .filter(|_| kind == TimeLimit)
                        .unwrap_or(failure));
                }
            };
            tracing::info!(done, is_last_try, "taking a fresh store");
        }
    }
}

impl Results {
    /// Counts a piece and writes it down, and gives those of its hits that are final.
    fn take(
        &mut self,
        mut piece: Piece,
        list: Option<&List>,
        selection: Option<&RwLock<Selection>>,
    ) -> Result<Vec<Hit>> {
        if list.is_some_and(|list| list.is_local) {
            self.forget_displaced(selection);
            (self.given).extend(piece.hits.iter().map(|hit| (hit.index, None)));
        }
        if let Some(selection) = selection {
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
        if let Some(input) = list.and_then(|list| list.release(self.progress.done, &mut self.given))
        {
            self.progress.input = Some(input);
        }
        Ok(piece.hits)
    }

    /// Drops the items of hits that have left the selection, once they are the greater part.
    fn forget_displaced(&mut self, selection: Option<&RwLock<Selection>>) {
        if let Some(selection) = selection.map(RwLock::read)
            && let Some(indices) = selection.indices()
            && self.given.len() > 2 * indices.len()
        {
            let indices = HashSet::from_iter(indices);
            self.given.retain(|index, _| indices.contains(index));
        }
    }

    fn mark(&mut self) -> Result<()> {
        (self.writer.as_mut()).map_or(Ok(()), |writer| writer.mark(self.progress))
    }

    fn mark_if_due(&mut self) -> Result<()> {
        match self.writer.as_ref().is_some_and(Writer::is_due) {
            true => self.mark(),
            false => Ok(()),
        }
    }
}
