//! Joining the files of all the shards of a search.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use either::Either;

use super::reader::{Saved, is_unstarted};
use super::writer::{Destination, Writer, deliver};
use crate::research::clock::Clock;
use crate::research::hit::Hit;
use crate::research::progress::Progress;
use crate::research::query::Query;
use crate::research::selection::Selection;
use crate::research::sorter::interleave;
use crate::{Error, Limits, Result};

/// The finished result files of all the shards of one search.
///
/// One file of a search that was not divided will do too, which is the way to read it back.
pub struct Merge {
    /// In order, and never empty.
    shards: Vec<Saved>,
    clock: Clock,
}

impl Merge {
    /// Reads and checks the files.
    ///
    /// # Errors
    ///
    /// Missing and unfinished shards are all named in one error. A damaged file, a file of another
    /// query or list, and a shard that is given twice are errors too.
    pub fn open(paths: &[impl AsRef<Path>], limits: Limits) -> Result<Self> {
        let clock = Clock::start(&limits);
        let mut shards = BTreeMap::<u32, Saved>::new();
        let mut faults = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            if is_unstarted(path) {
                faults.push(format!("{} is unfinished (not begun)", path.display()));
                continue;
            }
            let saved = Saved::read(path, &clock)?;
            if let Some(first) = shards.values().next() {
                check_same_search(first, &saved)?;
            }
            let shard = saved.header.shard;
            if let Some(twin) = shards.insert(shard.index(), saved) {
                let (twin, path) = (twin.path.display(), path.display());
                return Err(Error::input(format!(
                    "shard {shard} is given twice: {twin} and {path}"
                )));
            }
        }
        let shards: Vec<Saved> = shards.into_values().collect();
        faults.extend(missing(&shards));
        faults.extend(
            shards
                .iter()
                .filter(|saved| !saved.progress.finished)
                .map(unfinished),
        );
        if !faults.is_empty() {
            return Err(
                Error::io(format!("the search is not complete: {}", faults.join("; ")))
                    .with_hint("run those shards with --resume, and merge again"),
            );
        }
        let Some(first) = shards.first() else {
            return Err(Error::input("there are no files to merge"));
        };
        (shards.iter()).try_for_each(|saved| check_same_list(first, saved))?;
        Ok(Self { shards, clock })
    }

    /// The query of the search.
    pub fn query(&self) -> &Query {
        &self.shards[0].header.query
    }

    /// Passes on the hits that one undivided run would have found, in its order and in batches.
    ///
    /// They are also written to `out`, if it is given, as the file of such a run.
    ///
    /// # Errors
    ///
    /// A file cannot be read or written, `out` is one of the shards or is to be resumed, a limit is
    /// reached, or `on_hits` fails.
    pub fn run(
        &self,
        out: Option<&Destination>,
        mut on_hits: impl FnMut(&[Hit]) -> Result<()>,
    ) -> Result<Progress> {
        let mut writer = out.map(|out| self.writer(out)).transpose()?;
        let (clock, shards) = (&self.clock, self.shards.iter().map(Saved::hits));
        let hits = match Selection::new(self.query(), clock) {
            // Each shard is in the order of its draws.
            None => Either::Left(interleave(shards, |hit| hit.index)),
            Some(mut selection) => {
                for hit in shards.flatten() {
                    selection.offer(&clock.check().and(hit)?)?;
                }
                Either::Right(selection.into_hits(clock)?)
            }
        };
        deliver(hits, writer.as_mut(), &mut on_hits, clock)?;
        let sum = |count: fn(&Progress) -> u64| {
            self.shards
                .iter()
                .map(|saved| count(&saved.progress))
                .fold(0, u64::saturating_add)
        };
        let progress = Progress {
            done: sum(Progress::done),
            steps: sum(Progress::steps),
            examined: sum(Progress::examined),
            matched: sum(Progress::matched),
            finished: true,
            input: self.shards[0].progress.input,
        };
        writer.map_or(Ok(()), |mut writer| writer.mark(progress))?;
        Ok(progress)
    }

    fn writer(&self, out: &Destination) -> Result<Writer> {
        if matches!(out, Destination::Resume(_)) {
            return Err(Error::input("a merge cannot be resumed"));
        }
        if let Ok(target) = fs::canonicalize(out.path())
            && self
                .shards
                .iter()
                .any(|saved| fs::canonicalize(&saved.path).is_ok_and(|path| path == target))
        {
            let name = out.path().display();
            return Err(Error::input(format!(
                "{name} is both an input and the output"
            )));
        }
        let header = self.shards[0].header.of_whole();
        Ok(Writer::open(out, &header, &self.clock)?.0)
    }
}

fn check_same_search(first: &Saved, other: &Saved) -> Result<()> {
    let (expected, found) = (first.header.shard.count(), other.header.shard.count());
    let difference = other.header.difference(&first.header).or_else(|| {
        (found != expected).then(|| format!("its number of shards is {found}, not {expected}"))
    });
    difference.map_or(Ok(()), |difference| {
        let (other, first) = (other.path.display(), first.path.display());
        Err(Error::input(format!(
            "{other} is from another query than {first}: {difference}"
        )))
    })
}

/// Every shard reads the whole of a list, so finished ones agree on it.
fn check_same_list(first: &Saved, other: &Saved) -> Result<()> {
    if other.progress.input == first.progress.input {
        return Ok(());
    }
    let [found, expected] = [other, first].map(|saved| saved.progress.line().unwrap_or(0));
    let difference = match found == expected {
        true => "some of the lines differ".to_owned(),
        false => format!("its list ends at line {found}, not {expected}"),
    };
    let (other, first) = (other.path.display(), first.path.display());
    let message = format!("{other} is from another list than {first}: {difference}");
    Err(Error::input(message).with_hint("give every shard the whole of the same list"))
}

fn unfinished(saved: &Saved) -> String {
    let Progress { done, steps, .. } = saved.progress;
    let percent = (u128::from(done) * 100 / u128::from(steps.max(1))).min(99);
    let extent = match saved.progress.line() {
        Some(line) => format!("at line {line}"),
        None => format!("{percent}% done"),
    };
    format!(
        "shard {} is unfinished ({}, {extent})",
        saved.header.shard,
        saved.path.display()
    )
}

/// Names the shards that are absent, with long runs of them as ranges.
fn missing(shards: &[Saved]) -> Option<String> {
    let count = u64::from(shards.first()?.header.shard.count());
    let present = shards
        .iter()
        .map(|saved| u64::from(saved.header.shard.index()));
    let mut names = Vec::new();
    let mut next = 1;
    for index in present.chain([count + 1]) {
        if index - next > 8 {
            names.push(format!("{next}/{count} to {}/{count}", index - 1));
        } else {
            names.extend((next..index).map(|absent| format!("{absent}/{count}")));
        }
        next = index + 1;
    }
    match count - shards.len() as u64 {
        0 => None,
        1 => Some(format!("shard {} is missing", names[0])),
        _ => Some(format!("shards {} are missing", names.join(", "))),
    }
}
