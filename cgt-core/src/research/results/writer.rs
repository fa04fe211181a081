//! Writing a result file. It only ever grows, so a crash or a full disk can spoil only its end.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::reader::{Saved, is_unstarted};
use super::record::{Checksum, Header, Record, to_json};
use crate::machine::Instant;
use crate::machine::file::{Replacement, cannot, lock};
use crate::research::clock::Clock;
use crate::research::hit::Hit;
use crate::research::progress::Progress;
use crate::{Error, Result};

/// The most hits that are passed on at once. One value may print as thousands of characters.
pub(in crate::research) const BATCH: usize = 256;

/// Where results go, and what happens to a file that is there already.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    /// A new file. An existing one is an error.
    New(PathBuf),
    /// A file that replaces any existing one: at the first progress mark of a search, and at the end
    /// of a merge.
    Overwrite(PathBuf),
    /// The file of an earlier run of the same query and shard, or a new file if there is none.
    Resume(PathBuf),
}

impl Destination {
    pub(super) fn path(&self) -> &Path {
        let (Self::New(path) | Self::Overwrite(path) | Self::Resume(path)) = self;
        path
    }
}

pub(in crate::research) struct Writer {
    path: PathBuf,
    output: BufWriter<File>,
    /// A device or a pipe can be neither cut nor synchronised.
    is_regular: bool,
    /// The old file, locked, and what `output` writes to until the first mark.
    replacing: Option<(File, Replacement)>,
    checksum: Checksum,
    marked: Progress,
    opened_at: Instant,
    marked_at: Instant,
}

impl Writer {
    /// Opens the file, and also gives what an earlier run saved there.
    pub(in crate::research) fn open(
        destination: &Destination,
        header: &Header,
        clock: &Clock,
    ) -> Result<(Self, Option<Saved>)> {
        let path = destination.path();
        let (file, replacing) = open_locked(destination)?;
        let mut writer = Self {
            path: path.to_owned(),
            is_regular: file.metadata().is_ok_and(|metadata| metadata.is_file()),
            output: BufWriter::with_capacity(1 << 16, file),
            replacing,
            checksum: Checksum::EMPTY,
            marked: Progress::default(),
            opened_at: Instant::now(),
            marked_at: Instant::now(),
        };
        if !matches!(destination, Destination::Resume(_)) || is_unstarted(path) {
            let line = writer.checksum.add(header)?;
            writer.cut(0)?;
            writer.line(&line)?;
            writer.sync()?;
            return Ok((writer, None));
        }

        let saved = Saved::read(path, clock)?;
        let (theirs, ours) = (saved.header.shard, header.shard);
        let difference = saved
            .header
            .difference(header)
            .or_else(|| (theirs != ours).then(|| format!("its shard is {theirs}, not {ours}")));
        if let Some(difference) = difference {
            let message = format!("{} is from another query: {difference}", path.display());
            return Err(Error::input(message).with_hint("repeat that query, or name another file"));
        }
        (writer.checksum, writer.marked) = (saved.checksum, saved.progress);
        writer.cut(saved.end)?;
        writer.line(b"")?;
        writer.sync()?;
        Ok((writer, Some(saved)))
    }

    pub(in crate::research) fn hit(&mut self, hit: &Hit) -> Result<()> {
        let line = self.checksum.add(hit)?;
        self.line(&line)
    }

    pub(in crate::research) fn candidate(&mut self, candidate: Hit) -> Result<()> {
        let line = self.checksum.add(&Record::Candidate { candidate })?;
        self.line(&line)
    }

    /// Whether it is time for a mark: after a hundredth of the run so far, within bounds.
    pub(in crate::research) fn is_due(&self) -> bool {
        let interval = self.opened_at.elapsed() / 100;
        self.marked_at.elapsed()
            >= interval.clamp(Duration::from_millis(100), Duration::from_secs(30))
    }

    /// Vouches for all the lines so far.
    pub(in crate::research) fn mark(&mut self, progress: Progress) -> Result<()> {
        if progress != self.marked {
            // The lines reach the disk before the mark that vouches for them can.
            self.sync()?;
            self.checksum.add(&progress)?;
            let mark = Record::Mark {
                progress,
                checksum: self.checksum.text(),
            };
            self.line(&to_json(&mark)?)?;
            self.sync()?;
            if let Some((old, replacement)) = self.replacing.take() {
                // Windows cannot replace an open file.
                let _lock = cfg!(unix).then_some(old);
                let file = replacement.commit();
                *self.output.get_mut() =
                    file.map_err(|error| cannot("write", &self.path, &error))?;
            }
            (self.marked, self.marked_at) = (progress, Instant::now());
        }
        Ok(())
    }

    fn cut(&mut self, length: u64) -> Result<()> {
        if self.is_regular {
            let file = self.output.get_mut();
            let cut = file
                .set_len(length)
                .and_then(|()| file.seek(SeekFrom::Start(length)));
            cut.map_err(|error| self.failure(&error))?;
        }
        Ok(())
    }

    fn line(&mut self, line: &[u8]) -> Result<()> {
        let written = self
            .output
            .write_all(line)
            .and_then(|()| self.output.write_all(b"\n"));
        written.map_err(|error| self.failure(&error))
    }

    fn sync(&mut self) -> Result<()> {
        let mut synced = self.output.flush();
        if self.is_regular {
            synced = synced.and_then(|()| self.output.get_ref().sync_data());
        }
        synced.map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> Error {
        cannot("write", &self.path, error).with_hint(match self.replacing {
            Some(_) => "the old file is kept",
            None => "what was written before is kept",
        })
    }
}

impl Drop for Writer {
    /// Closing the file would not release its lock while a child process, which another thread is
    /// just starting, has a copy of the descriptor.
    fn drop(&mut self) {
        let _ = self.output.flush();
        let _ = self.output.get_ref().unlock();
        if let Some((old, _)) = &self.replacing {
            let _ = old.unlock();
        }
    }
}

/// The file to write. If it is to replace an old one, that and the replacement come with it.
fn open_locked(destination: &Destination) -> Result<(File, Option<(File, Replacement)>)> {
    let path = destination.path();
    let is_new = matches!(destination, Destination::New(_));
    let opened = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .create_new(is_new)
        .open(path);
    let file = opened.map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => Error::io(format!("{} exists already", path.display()))
            .with_hint("--force overwrites it, and `search --resume` goes on with it"),
        _ => cannot("write", path, &error),
    })?;
    lock(&file, path)?;
    let has_contents = file.metadata().is_ok_and(|old| old.len() > 0);
    let unwritable = |error| cannot("write", path, &error);
    if matches!(destination, Destination::Overwrite(_))
        && has_contents
        && let Some(replacement) = Replacement::of(path).map_err(unwritable)?
    {
        let new = replacement.file().try_clone().map_err(unwritable)?;
        lock(&new, path)?;
        return Ok((new, Some((file, replacement))));
    }
    Ok((file, None))
}

/// Writes hits to the file, if there is one, and passes them on in batches.
pub(in crate::research) fn deliver(
    mut hits: impl Iterator<Item = Result<Hit>>,
    mut writer: Option<&mut Writer>,
    on_hits: &mut dyn FnMut(&[Hit]) -> Result<()>,
    clock: &Clock,
) -> Result<()> {
    loop {
        clock.check()?;
        let batch = hits.by_ref().take(BATCH).collect::<Result<Vec<_>>>()?;
        if batch.is_empty() {
            return Ok(());
        }
        if let Some(writer) = &mut writer {
            batch.iter().try_for_each(|hit| writer.hit(hit))?;
        }
        on_hits(&batch)?;
    }
}
