//! Adding to a checkpoint. It only ever grows, so a kill or a full disk can spoil only its last line.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use foldhash::HashSet;
use parking_lot::Mutex;

use super::format::{Batch, Entry, Header};
use crate::erased::AnyPosition;
use crate::fingerprint::Fingerprint;
use crate::machine::Instant;
use crate::machine::file::{Locked, cannot};
use crate::registry::Sum;
use crate::solver::journal::{Journal, Record};
use crate::value::Id;
use crate::{Error, Limits, Result, Store};

const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// A result is worth a record from this much work, and as much again for each `RESULTS_A_STEP` that
/// the file has. So the file, and the time to read it, grow as the square root of the search.
const FIRST_THRESHOLD: Duration = Duration::from_millis(10);
const RESULTS_A_STEP: u64 = 50_000;
/// The options of the nodes on a path may each lose this much work.
const LAST_THRESHOLD: Duration = Duration::from_millis(250);

pub(super) struct Writer {
    path: PathBuf,
    sum: Sum,
    header: Header,
    /// Has the search's values and none of its limits, since what was found is saved after a limit.
    store: Store,
    results: AtomicU64,
    state: Mutex<State>,
}

struct State {
    file: Locked,
    /// The length of the file up to the end of its last sound line.
    end: u64,
    unsaved: Vec<(Entry, Vec<Id>)>,
    /// The keys that have been recorded, and whether as decided.
    seen: HashSet<(Fingerprint, bool)>,
    saved_at: Instant,
}

pub(super) fn open_locked(path: &Path) -> Result<Locked> {
    let opened = (File::options().read(true).write(true))
        .create(true)
        .truncate(false)
        .open(path);
    Locked::new(opened.map_err(|error| cannot("write", path, &error))?, path)
}

impl Writer {
    /// Locks the file, and gives it its first line if it has none.
    pub(super) fn open(path: &Path, sum: &Sum, header: &Header, store: &Store) -> Result<Self> {
        sum.check_is_short("a checkpoint")?;
        sum.check_texts()?;
        if path.exists() && !path.is_file() {
            let message = format!(
                "{} is not a file, so it cannot be read again",
                path.display()
            );
            return Err(Error::io(message));
        }
        let state = State {
            file: open_locked(path)?,
            end: 0,
            unsaved: Vec::new(),
            seen: HashSet::default(),
            saved_at: Instant::now(),
        };
        let writer = Self {
            path: path.to_owned(),
            sum: sum.clone(),
            header: header.clone(),
            store: Store::over(
                Arc::clone(store.contents()),
                Limits::new().max_memory(u64::MAX),
            ),
            results: AtomicU64::new(0),
            state: Mutex::new(state),
        };
        let (line, mut start) = (header.line()?, Vec::new());
        let mut state = writer.state.lock();
        let read = (&*state.file)
            .take(line.len() as u64)
            .read_to_end(&mut start);
        read.map_err(|error| cannot("read", path, &error))?;
        if start.len() < line.len() && line.starts_with(&start) {
            writer.append(&mut state, &line)?;
        }
        drop(state);
        Ok(writer)
    }

    /// Drops what follows the last sound line, which has this `end`.
    pub(super) fn go_on_after(&self, end: u64, results: u64) -> Result<()> {
        self.results.store(results, Relaxed);
        let (mut state, mut last) = (self.state.lock(), [0]);
        let mut file = &*state.file;
        let read = (file.seek(SeekFrom::Start(end - 1))).and_then(|_| file.read_exact(&mut last));
        read.map_err(|error| cannot("read", &self.path, &error))?;
        state.end = end;
        self.append(&mut state, if last == *b"\n" { b"" } else { b"\n" })
    }

    fn append(&self, state: &mut State, line: &[u8]) -> Result<()> {
        let mut file = &*state.file;
        let mut write = || -> io::Result<()> {
            file.set_len(state.end)?;
            file.seek(SeekFrom::Start(state.end))?;
            file.write_all(line)?;
            file.sync_data()
        };
        write().map_err(|error| {
            cannot("write", &self.path, &error)
                .with_hint("what was saved is kept, and the same command goes on from it")
        })?;
        state.end += line.len() as u64;
        Ok(())
    }

    /// The term whose game reads `part`, and its text. A game's parts need not have texts of their own.
    fn text_of(&self, part: &AnyPosition) -> Option<(usize, String)> {
        let mut terms = self.sum.parts().iter();
        let index = terms.position(|term| term.any().game_id() == part.game_id())?;
        let text = part.to_string();
        let read = self.sum.parts()[index].game().parse(&text).ok()?;
        (read.any() == part).then_some((index, text))
    }
}

impl Journal for Writer {
    fn threshold(&self) -> Duration {
        let steps = u32::try_from(self.results.load(Relaxed) / RESULTS_A_STEP + 1);
        LAST_THRESHOLD.min(FIRST_THRESHOLD * steps.unwrap_or(u32::MAX))
    }

    fn add(&self, key: Fingerprint, record: Record) {
        if !self.state.lock().seen.insert((key, record.wins.is_some())) {
            return;
        }
        let Some(parts) = record.parts.iter().map(|part| self.text_of(part)).collect() else {
            return;
        };
        let entry = Entry {
            parts,
            values: Vec::new(),
            first: record.mover,
            wins: record.wins,
            solver: record.is_solvers,
        };
        self.results.fetch_add(1, Relaxed);
        self.state.lock().unsaved.push((entry, record.values));
    }

    fn save(&self, at_once: bool) -> Result<()> {
        // A thread that finds another at work here need not wait for the disk too.
        let state = if at_once {
            Some(self.state.lock())
        } else {
            self.state.try_lock()
        };
        let is_due = |state: &State| at_once || state.saved_at.elapsed() >= SAVE_INTERVAL;
        let Some(mut state) = state.filter(|state| !state.unsaved.is_empty() && is_due(state))
        else {
            return Ok(());
        };
        let ids = state.unsaved.iter().flat_map(|(_, values)| values);
        let (values, indices) = self.store.export_all(&Vec::from_iter(ids.copied()))?;
        let mut indices = indices.into_iter();
        let numbered = |(entry, ids): &(Entry, Vec<Id>)| Entry {
            values: indices.by_ref().take(ids.len()).collect(),
            ..entry.clone()
        };
        let records = state.unsaved.iter().map(numbered).collect();
        self.append(&mut state, &Batch { values, records }.line(&self.header)?)?;
        state.unsaved.clear();
        state.saved_at = Instant::now();
        Ok(())
    }
}
