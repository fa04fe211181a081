//! A search for a caller who asks for its hits, and between whose calls nothing runs.

use std::sync::Arc;
use std::time::Duration;

use super::Search;
use super::run::Run;
use crate::Result;
use crate::research::clock::Clock;
use crate::research::hit::Hit;
use crate::research::item::Item;
use crate::research::settings::Settings;

/// Helpers lose a little work at each pause, so steps grow from the first length to the second.
const STEP: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(1)];

/// [`Search::run`] in steps. The time limit counts only the time within them.
#[derive(Default)]
pub struct SearchRun {
    /// `None` before the first step.
    run: Option<Run>,
    spent: Duration,
    has_ended: bool,
}

impl SearchRun {
    /// Whether the search has finished or failed. Its memory and its file are then free.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Opens the search or, if that is done, works until there are hits or it ends. They go into `found`
    /// even if it then fails. A hit comes with the item that a [list](Search::of_local_list) gave for it.
    pub fn step(
        &mut self,
        search: &Search,
        settings: &Settings,
        found: &mut impl Extend<(Hit, Option<Arc<dyn Item>>)>,
    ) -> Result<()> {
        if std::mem::replace(&mut self.has_ended, true) {
            return Ok(());
        }
        let (clock, mut hits) = (Clock::resume(&settings.limits, self.spent), Vec::new());
        let mut on_hits = |batch: &[Hit]| {
            hits.extend_from_slice(batch);
            Ok(())
        };
        let (mut run, is_new) = match self.run.take() {
            Some(run) => (run, false),
            None => (Run::open(search, settings, &clock, &mut on_hits)?, true),
        };
        // The hits of a resumed file need not wait for another.
        let result = match is_new {
            true => Ok(()),
            false => {
                let length = (self.spent / 4).clamp(STEP[0], STEP[1]);
                run.advance(search, settings, &clock, Some(length), &mut on_hits)
            }
        };
        found.extend(hits.into_iter().map(|hit| {
            let item = run.take_given(&hit);
            (hit, item)
        }));
        self.spent += clock.elapsed();
        self.has_ended = result.is_err() || run.is_finished();
        self.run = Some(run).filter(|_| !self.has_ended);
        result
    }
}
