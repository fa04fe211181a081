//! Sorting more hits than memory holds.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, BufWriter, Seek, Write};

use itertools::Itertools;

use super::hit::Hit;
use crate::{Error, Result};

/// How many files of one length are merged into a longer one, which keeps few of them open.
const FAN_IN: usize = 16;

/// A merge sort through temporary files, which the system deletes however the process ends.
pub(super) struct Sorter<K> {
    key: fn(&Hit) -> K,
    /// Sorted files, each with the number of merges behind it, longest first.
    files: Vec<(u32, File)>,
}

impl<K: Ord> Sorter<K> {
    pub(super) fn new(key: fn(&Hit) -> K) -> Self {
        Self {
            key,
            files: Vec::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub(super) fn add(&mut self, mut hits: Vec<Hit>) -> Result<()> {
        hits.sort_by_cached_key(self.key);
        self.files.push((0, write(hits.into_iter().map(Ok))?));
        while let Some(first) = self.files.len().checked_sub(FAN_IN)
            && let level = self.files[first].0
            && level == self.files[first + FAN_IN - 1].0
        {
            let files = self.files.split_off(first);
            let merged = write(
                Self {
                    key: self.key,
                    files,
                }
                .into_sorted(),
            )?;
            self.files.push((level + 1, merged));
        }
        Ok(())
    }

    pub(super) fn into_sorted(self) -> impl Iterator<Item = Result<Hit>> {
        let read = |(_, file)| {
            let hits = serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter();
            hits.map(|hit| hit.map_err(failure))
        };
        interleave(self.files.into_iter().map(read), self.key)
    }
}

fn write(hits: impl Iterator<Item = Result<Hit>>) -> Result<File> {
    let mut output = BufWriter::new(tempfile::tempfile().map_err(failure)?);
    for hit in hits {
        serde_json::to_writer(&mut output, &hit?).map_err(failure)?;
    }
    output
        .flush()
        .and_then(|()| output.rewind())
        .map_err(failure)?;
    output.into_inner().map_err(failure)
}

fn failure(error: impl Display) -> Error {
    let folder = std::env::temp_dir();
    Error::io(format!(
        "cannot use a temporary file in {}: {error}",
        folder.display()
    ))
}

/// Merges streams that are each sorted by `key`. An error goes first.
pub(super) fn interleave<K: Ord>(
    streams: impl Iterator<Item = impl Iterator<Item = Result<Hit>>>,
    key: fn(&Hit) -> K,
) -> impl Iterator<Item = Result<Hit>> {
    streams
        .map(move |hits| hits.map(move |hit| (hit.as_ref().ok().map(key), hit)))
        .kmerge_by(|a, b| a.0 < b.0)
        .map(|(_, hit)| hit)
}
