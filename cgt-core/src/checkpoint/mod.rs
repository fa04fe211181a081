//! Searches for a winner that survive a kill.
//!
//! A *checkpoint* is a file to which a [`Search`] adds its costly results as it goes. A later
//! search of the same sum starts from them, with any threads and any memory.
//!
//! ```
//! use cgt_core::checkpoint::Checkpoint;
//! use cgt_core::winner::Search;
//! use cgt_core::{Outcome, Session};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("stars.ckpt");
//! let session = Session::new();
//! let sum = session.read_sum(["value", "*2", "*3"])?;
//! let outcome = session.call(|solver| {
//!     let mut search = Search::new(solver);
//!     Checkpoint::attach(&path, &sum, &mut search)?;
//!     sum.outcome(&search)
//! })?;
//! assert_eq!(outcome, Outcome::Next);
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod format;
mod reader;
mod rules;
mod writer;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;
use serde::Serialize;

use crate::fingerprint::Fingerprint;
use crate::machine::file::{Replacement, cannot};
use crate::registry::Sum;
use crate::winner::Search;
use crate::{Error, Limits, Result, Store};
use format::Header;
use reader::Reader;
use writer::Writer;

/// What a checkpoint held when it was opened. It serialises as `cgt-cli merge --json` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Checkpoint {
    results: u64,
    damaged_lines: u64,
}

impl Checkpoint {
    const EMPTY: Self = Self {
        results: 0,
        damaged_lines: 0,
    };

    /// Makes `search` go on from the file at `path`, if there is one, and save to it. The search must
    /// then be asked only about `sum`. The file is locked until the search is dropped.
    ///
    /// # Errors
    ///
    /// The file is no checkpoint, is for another sum or other rules, is in use, or cannot be written.
    /// It is then left as it was.
    pub fn attach(path: impl AsRef<Path>, sum: &Sum, search: &mut Search<'_, '_>) -> Result<Self> {
        let (path, store) = (path.as_ref(), search.solver().store());
        let header = Header::of(sum, store)?;
        let writer = Writer::open(path, sum, &header, store)?;
        let mut reader = Reader::open(path)?;
        reader.expect(&header)?;
        let mut records = reader.records(sum, store);
        search.resume(&sum.searchable(), &mut records)?;
        drop(records);
        writer.go_on_after(reader.end, reader.summary.results)?;
        search.write_to(Arc::new(writer));
        Ok(reader.summary)
    }

    /// Joins checkpoints of one sum, such as those of its shards, into the file `out`. That is
    /// replaced only once all of them have been read, so it may be one of them.
    pub fn merge(
        files: &[impl AsRef<Path>],
        out: impl AsRef<Path>,
        limits: Limits,
    ) -> Result<Self> {
        let (out, store) = (out.as_ref(), Store::with_limits(limits));
        let first = files
            .first()
            .ok_or_else(|| Error::input("there is no file to merge"))?;
        let header = Reader::open(first.as_ref())?.header;
        let _lock = out.exists().then(|| writer::open_locked(out)).transpose()?;
        let unwritable = |error| cannot("write", out, &error);
        let replacement = Replacement::of(out).map_err(unwritable)?.ok_or_else(|| {
            Error::io(format!("cannot make a file in place of {}", out.display()))
        })?;
        let write = |line: &[u8]| replacement.file().write_all(line).map_err(unwritable);
        write(&header.line()?)?;
        let (mut merged, mut seen) = (Self::EMPTY, HashSet::default());
        for file in files {
            let mut reader = Reader::open(file.as_ref())?;
            reader.expect(&header)?;
            while let Some(batch) = reader.next_batch(&store)? {
                let line = batch.line(&header)?;
                if seen.insert(Fingerprint::of(&line)) {
                    merged.results += batch.results();
                    write(&line)?;
                }
            }
            merged.damaged_lines += reader.summary.damaged_lines;
        }
        replacement.commit().map_err(unwritable)?;
        Ok(merged)
    }

    /// Whether `path` is a file that starts as a checkpoint does.
    #[doc(hidden)]
    pub fn is_at(path: impl AsRef<Path>) -> bool {
        path.as_ref().is_file() && reader::start(path.as_ref()).is_ok()
    }

    /// How many positions the file has the winner of.
    pub fn results(&self) -> u64 {
        self.results
    }

    /// The lines whose checksums are wrong. Their results are left out, and will be found again.
    pub fn damaged_lines(&self) -> u64 {
        self.damaged_lines
    }
}
