//! A list of positions, one to a line, which is searched as it arrives.
//!
//! A step is a line of this shard that is not blank. A thread of its own reads a little ahead, so
//! that the search sees its limits while a pipe is silent. Lines stay in a window until their steps
//! are reported, since a sweep that runs out of memory makes them again.
//!
//! A *local* list belongs to the calling thread, as an interpreter's iterator does, and that thread
//! reads it between its other duties.

mod reader;

use std::collections::VecDeque;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use parking_lot::{Condvar, Mutex, MutexGuard};

pub use self::reader::Listed;
use self::reader::{Line, Next, Reader};
pub(super) use self::reader::{Lines, MAX_LINE};
use super::source::{Cursor, Source};
use crate::game::Origin;
use crate::machine::{Instant, threads};
use crate::registry::{GameInfo, Position};
use crate::research::clock::Clock;
use crate::research::item::Item;
use crate::research::progress::{Prefix, Progress};
use crate::research::query::Shard;
use crate::{Error, Result};

/// The most memory that waiting lines take.
const MAX_WINDOW: u64 = 8 << 20;
/// The most lines that a thread takes at once.
const BLOCK: u64 = 256;
/// How long a thread waits for a line before it looks at the limits.
const PATIENCE: Duration = Duration::from_millis(20);

/// The items that a local list gave for some hits, by their indices.
pub(super) type Given = HashMap<u64, Option<Arc<dyn Item>>>;

pub(super) struct List {
    game: &'static GameInfo,
    name: String,
    shared: Arc<Shared>,
    pub(super) is_local: bool,
    has_thread: bool,
    /// The note of the earliest line that has one, with its number.
    note: Mutex<Option<(u64, String)>>,
}

struct Shared {
    reader: Mutex<Reader>,
    window: Mutex<Window>,
    max_bytes: usize,
    has_lines: Condvar,
    has_room: Condvar,
}

#[derive(Default)]
struct Window {
    /// The step of the first line.
    first: u64,
    lines: VecDeque<Arc<Line>>,
    bytes: usize,
    /// The whole list, once it has ended, or the fault that takes the step after the last line.
    end: Option<Result<Prefix>>,
    is_closed: bool,
}

impl Window {
    /// The step after the last line.
    fn next(&self) -> u64 {
        self.first + self.lines.len() as u64
    }
}

impl Shared {
    /// Reads a line, and says whether more may follow.
    fn read(&self) -> bool {
        let mut reader = self.reader.lock();
        if reader.has_ended() {
            return false;
        }
        let next = reader.next();
        let mut window = self.window.lock();
        match next {
            Next::Line(line) => {
                window.bytes += line.footprint();
                window.lines.push_back(Arc::new(line));
            }
            Next::End(end) => window.end = Some(end),
        }
        self.has_lines.notify_all();
        window.end.is_none()
    }

    fn read_ahead(&self) {
        let _guard = EndOnPanic(self);
        while self.read() {
            let mut window = self.window.lock();
            let is_full = |window: &mut Window| window.bytes > self.max_bytes && !window.is_closed;
            self.has_room.wait_while(&mut window, is_full);
            if window.is_closed {
                return;
            }
        }
    }
}

/// Ends the list if the caller's iterator panics, so that the search does not wait for ever.
struct EndOnPanic<'s>(&'s Shared);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if threads::panicking() {
            self.0.window.lock().end = Some(Err(Error::io("reading the list has panicked")));
        }
    }
}

impl List {
    /// Starts to read, and waits for the first position.
    pub(super) fn open(
        game: &'static GameInfo,
        name: &str,
        lines: Lines,
        is_local: bool,
        shard: Shard,
        clock: &Clock,
    ) -> Result<Self> {
        let shared = Arc::new(Shared {
            reader: Reader::new(
                name,
                lines,
                is_local,
                shard,
                clock.limits_for(Duration::MAX),
            )
            .into(),
            window: Mutex::default(),
            max_bytes: (clock.max_memory() / 16).min(MAX_WINDOW) as usize,
            has_lines: Condvar::new(),
            has_room: Condvar::new(),
        });
        let ahead = shared.clone();
        let list = Self {
            game,
            name: name.into(),
            is_local,
            has_thread: !is_local && threads::detach(Box::new(move || ahead.read_ahead())),
            shared,
            note: Mutex::default(),
        };
        // A list that is missing or empty leaves no result file.
        drop(list.await_step(0, clock)?);
        Ok(list)
    }

    /// The window, once it has this step or the end, or after a moment.
    fn window_for(&self, step: u64) -> MutexGuard<'_, Window> {
        let is_short = |window: &mut Window| window.next() <= step && window.end.is_none();
        let mut window = self.shared.window.lock();
        (self.shared.has_lines).wait_while_for(&mut window, is_short, PATIENCE);
        window
    }

    /// The window, once it has this step or the end.
    fn await_step(&self, step: u64, clock: &Clock) -> Result<MutexGuard<'_, Window>> {
        loop {
            clock.check()?;
            self.read_to(step + 1);
            let window = self.window_for(step);
            match &window.end {
                _ if step < window.next() => return Ok(window),
                Some(Ok(_)) => return Ok(window),
                Some(Err(error)) => return Err(error.clone()),
                None => {}
            }
        }
    }

    /// Lets go of the lines before a step, and gives the list up to the last of them. Each index in
    /// `wanted` gets the item of its line.
    pub(super) fn release(&self, step: u64, wanted: &mut Given) -> Option<Prefix> {
        let mut window = self.shared.window.lock();
        let mut prefix = None;
        while window.first < step
            && let Some(line) = window.lines.pop_front()
        {
            window.first += 1;
            window.bytes -= line.footprint();
            prefix = Some(line.prefix);
            if let Some(item) = wanted.get_mut(&(line.prefix.lines - 1)) {
                item.clone_from(&line.item);
            }
        }
        // Waking the reader for every line would take longer than reading it.
        if window.bytes <= self.shared.max_bytes / 4 * 3 {
            self.shared.has_room.notify_one();
        }
        prefix
    }

    /// Passes over the lines that an earlier run has done, and checks that they are the same.
    pub(super) fn skip(
        &self,
        saved: Progress,
        file: &Path,
        clock: &Clock,
        wanted: &mut Given,
        mut on_progress: impl FnMut(Option<Prefix>),
    ) -> Result<()> {
        let Some(expected) = saved.input else {
            return Ok(());
        };
        let (mut step, mut seen) = (0, None);
        while step < saved.done {
            let next = self.await_step(step, clock)?.next();
            if next == step {
                break;
            }
            step = next.min(saved.done);
            seen = self.release(step, wanted);
            on_progress(seen);
        }
        if saved.finished || step < saved.done {
            let window = self.await_step(step, clock)?;
            seen = window.lines.front().map(|line| line.prefix);
            drop(window);
            seen = seen.or_else(|| self.whole());
        }
        if seen == Some(expected) {
            return Ok(());
        }
        let (name, file, lines) = (&self.name, file.display(), expected.lines);
        let error = |fault| Error::input(format!("{file} is from another list: {fault}"));
        let again = "give the same lines again, or name another file";
        Err(match self.whole() {
            Some(whole) if whole.lines < lines => error(format!(
                "it has reached line {lines}, and {name} ends at line {}",
                whole.lines
            ))
            .with_hint(again),
            _ if saved.finished && seen.is_some_and(|seen| seen.lines > lines) => error(format!(
                "its list ended at line {lines}, and {name} goes on"
            ))
            .with_hint(format!(
                "if that list was cut short, delete the last line of {file} and resume"
            )),
            _ => error(format!("{name} differs from it in lines 1 to {lines}")).with_hint(again),
        })
    }

    /// All of the list, once it has ended.
    pub(super) fn whole(&self) -> Option<Prefix> {
        self.shared.window.lock().end.clone()?.ok()
    }

    /// How a line was read, if one is often meant otherwise.
    pub(super) fn note(&self) -> Option<String> {
        let (number, note) = self.note.lock().clone()?;
        Some(format!("{}: {note}", reader::place(&self.name, number)))
    }

    fn parse(&self, line: &Line) -> Result<Position> {
        if let Some(item) = &line.item {
            return item.position();
        }
        let Line { text, prefix, .. } = line;
        let position = self.game.parse_from(text, Origin::Line).map_err(|error| {
            let error = error.with_context(reader::place(&self.name, prefix.lines));
            match text.trim_start().starts_with('#') {
                true => error.with_hint("a list has no comments, since `#` may begin a board"),
                false => error,
            }
        })?;
        if let Some(note) = position.reading_note(text) {
            let mut earliest = self.note.lock();
            if earliest.as_ref().is_none_or(|&(at, _)| prefix.lines < at) {
                *earliest = Some((prefix.lines, note));
            }
        }
        Ok(position)
    }
}

impl Drop for List {
    fn drop(&mut self) {
        self.shared.window.lock().is_closed = true;
        self.shared.has_room.notify_one();
    }
}

impl Source for List {
    fn steps(&self) -> Option<u64> {
        let window = self.shared.window.lock();
        Some(window.next() + u64::from(window.end.as_ref()?.is_err()))
    }

    fn block(&self, start: u64, threads: usize) -> u64 {
        let window = self.window_for(start);
        let has_fault = matches!(window.end, Some(Err(_)));
        let ready = (window.next() + u64::from(has_fault)).saturating_sub(start);
        // The lines may be few and hard, so a thread takes a small share of those that wait.
        (ready / 32 / threads as u64).clamp(1, BLOCK).min(ready)
    }

    fn read_to(&self, end: u64) -> bool {
        let is_short = || {
            let window = self.shared.window.lock();
            window.next() < end
                && (window.bytes <= self.shared.max_bytes || window.lines.is_empty())
        };
        let started = Instant::now();
        while !self.has_thread && is_short() && self.shared.read() {
            if started.elapsed() >= PATIENCE {
                return true;
            }
        }
        false
    }

    fn cursor(&self) -> Box<dyn Cursor + '_> {
        Box::new(ListCursor {
            list: self,
            first: 0,
            block: Vec::new(),
            at: 0,
        })
    }
}

/// It copies a block of lines from the window at once, so that threads seldom meet at the lock.
struct ListCursor<'l> {
    list: &'l List,
    /// The step of the first line of the block.
    first: u64,
    block: Vec<Arc<Line>>,
    at: usize,
}

impl Cursor for ListCursor<'_> {
    fn seek(&mut self, steps: &mut Range<u64>) -> Result<Option<(Position, u64)>> {
        if steps.is_empty() {
            return Ok(None);
        }
        if steps.start >= self.first + self.block.len() as u64 {
            let window = self.list.shared.window.lock();
            if let Some(Err(error)) = &window.end
                && steps.start == window.next()
            {
                return Err(error.clone());
            }
            let index = |step: u64| (step.min(window.next()) - window.first) as usize;
            let lines = window.lines.range(index(steps.start)..index(steps.end));
            (self.first, self.block) = (steps.start, lines.cloned().collect());
        }
        self.at = (steps.start - self.first) as usize;
        let line = &self.block[self.at];
        Ok(Some((self.list.parse(line)?, line.prefix.lines - 1)))
    }

    fn input(&self) -> Option<String> {
        Some(self.block[self.at].text.trim().into())
    }

    fn place(&self, _: &Position) -> String {
        reader::place(&self.list.name, self.block[self.at].prefix.lines)
    }
}
