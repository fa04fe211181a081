//! One run of a search: taking up its file, sweeping what is left, and passing on the hits.

use std::time::Duration;

use parking_lot::RwLock;

use super::Search;
use super::criteria::Matcher;
use super::list::List;
use super::source::Source;
use super::sweep::{Piece, Sweep};
use crate::machine::memory;
use crate::research::clock::Clock;
use crate::research::hit::Hit;
use crate::research::progress::Progress;
use crate::research::results::{BATCH, Header, Saved, Writer, deliver};
use crate::research::selection::Selection;
use crate::research::settings::Settings;
use crate::{ErrorKind, Result, Solver, Store};

/// The state of one call of [`Search::run`].
pub(super) struct Run<'a> {
    search: &'a Search,
    source: &'a dyn Source,
    /// The source, if it is a list.
    list: Option<&'a List>,
    clock: &'a Clock,
    writer: Option<Writer>,
    on_hits: &'a mut dyn FnMut(&[Hit]) -> Result<()>,
    progress: Progress,
}

/// The top or distinct hits so far, if the query keeps only those.
type Best<'a> = Option<&'a RwLock<Selection>>;

impl<'a> Run<'a> {
    pub(super) fn new(
        search: &'a Search,
        source: &'a dyn Source,
        list: Option<&'a List>,
        clock: &'a Clock,
        on_hits: &'a mut dyn FnMut(&[Hit]) -> Result<()>,
    ) -> Self {
        // Whether a list has ended by now is chance, which must not get into the file.
        let steps = source.steps().filter(|_| list.is_none()).unwrap_or(0);
        Self {
            search,
            source,
            list,
            clock,
            writer: None,
            on_hits,
            progress: Progress {
                steps,
                ..Progress::default()
            },
        }
    }

    pub(super) fn complete(
        mut self,
        fillings: Option<u64>,
        settings: &Settings,
    ) -> Result<Progress> {
        use ErrorKind::{Interrupted, MemoryLimit, TimeLimit};
        let (search, clock) = (self.search, self.clock);
        let selection = Selection::new(&search.query, clock).map(RwLock::new);
        if let Some(destination) = &search.destination {
            let has_measures = !search.criteria.measures.is_empty();
            let header = Header::new(search.query.clone(), search.shard, fillings, has_measures);
            let (writer, saved) = Writer::open(destination, &header, clock)?;
            self.writer = Some(writer);
            saved.map_or(Ok(()), |saved| self.recall(&saved, selection.as_ref()))?;
        }
        *search.progress.lock() = self.progress;
        if self.progress.finished {
            return Ok(self.progress);
        }
        let swept = self.sweep_all(selection.as_ref(), settings);
        // A bad line must not cost the best hits above it, which only a file would keep.
        let is_salvaged = self.list.is_some() && self.writer.is_none();
        if let Err(error) = &swept
            && (!is_salvaged || matches!(error.kind(), Interrupted | MemoryLimit | TimeLimit))
        {
            return Err(error.clone());
        }
        memory::release_freed();

        // From this mark a search can go on, if its list turns out to have been cut short.
        if selection.is_some() || self.list.is_some() {
            mark(self.writer.as_mut(), self.progress)?;
        }
        if let Some(selection) = selection {
            let hits = selection.into_inner().into_hits(clock)?;
            deliver(hits, self.writer.as_mut(), self.on_hits, clock)?;
        }
        swept?;
        let progress = Progress {
            steps: self.progress.done,
            finished: true,
            input: self.list.and_then(List::whole),
            ..self.progress
        };
        mark(self.writer.as_mut(), progress)?;
        *search.progress.lock() = progress;
        Ok(progress)
    }

    /// Takes up the work of an earlier run.
    fn recall(&mut self, saved: &Saved, selection: Best<'_>) -> Result<()> {
        if let Some(list) = self.list {
            let show = |input| self.search.progress.lock().input = input;
            list.skip(saved.progress, &saved.path, self.clock, show)?;
        }
        if saved.progress != Progress::default() {
            self.progress = saved.progress;
        }
        let Some(selection) = selection.filter(|_| !saved.progress.finished) else {
            return deliver(saved.hits(), None, self.on_hits, self.clock);
        };
        for hit in saved.candidates() {
            selection.write().offer(&self.clock.check().and(hit)?)?;
        }
        Ok(())
    }

    /// Makes the remaining steps, with a fresh store each time that memory is full.
    fn sweep_all(&mut self, selection: Best<'_>, settings: &Settings) -> Result<()> {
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
            let scope = self.search.criteria.scope(&solver);
            let matcher = Matcher::new(&self.search.criteria, &scope)?;
            let sweep = Sweep {
                source: self.source,
                solver: &solver,
                matcher: &matcher,
                selection,
            };
            let before = self.progress;
            let Some(failure) =
                sweep.run(before.done, threads, |piece| self.take(piece, selection))?
            else {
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

    fn take(&mut self, mut piece: Piece, selection: Best<'_>) -> Result<()> {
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
        if let Some(input) = self.list.and_then(|list| list.release(self.progress.done)) {
            self.progress.input = Some(input);
        }
        *self.search.progress.lock() = self.progress;
        mark(
            self.writer.as_mut().filter(|writer| writer.is_due()),
            self.progress,
        )?;
        piece.hits.chunks(BATCH).try_for_each(&mut self.on_hits)
    }
}

fn mark(writer: Option<&mut Writer>, progress: Progress) -> Result<()> {
    writer.map_or(Ok(()), |writer| writer.mark(progress))
}
