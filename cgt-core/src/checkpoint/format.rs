//! The lines of a checkpoint, which `docs/long-searches.md` describes.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use crate::registry::Sum;
use crate::{Dag, Error, Player, Result, Store};

pub(super) const VERSION: u64 = 1;
/// How every checkpoint starts.
pub(super) const START: &str = r#"{"format":"cgt-checkpoint","#;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Header {
    format: String,
    version: u64,
    /// A [`Sum`]. It stays JSON, so that files can be merged by a program that lacks their games.
    pub(super) position: serde_json::Value,
    /// See [`digest`](super::rules::digest).
    pub(super) rules: String,
}

impl Header {
    pub(super) fn of(sum: &Sum, store: &Store) -> Result<Self> {
        Ok(Self {
            format: "cgt-checkpoint".into(),
            version: VERSION,
            position: serde_json::to_value(sum).map_err(unwritten)?,
            rules: format!("{:016x}", super::rules::digest(sum, store)?),
        })
    }

    pub(super) fn line(&self) -> Result<Vec<u8>> {
        line(self)
    }

    /// It covers the rules too, so a line from a file of other rules does not pass.
    fn checksum(&self, batch: &RawValue) -> String {
        let text = format!("{}{batch}", self.rules);
        format!("{:016x}", xxh3_64(text.as_bytes()))
    }
}

/// The records of some seconds. No batch depends on another.
#[derive(Serialize, Deserialize)]
pub(super) struct Batch {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) values: Option<Dag>,
    pub(super) records: Vec<Entry>,
}

/// A [`Record`](crate::solver::journal::Record) as text.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    /// For each part, the index of a term of the header's sum that has its game, and its text.
    pub(super) parts: Vec<(usize, String)>,
    /// Indices of nodes of the batch's values.
    pub(super) values: Vec<usize>,
    pub(super) first: Player,
    pub(super) wins: Option<bool>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) solver: bool,
}

#[derive(Serialize, Deserialize)]
struct Line<'a> {
    checksum: &'a str,
    #[serde(borrow)]
    batch: &'a RawValue,
}

impl Batch {
    pub(super) fn line(&self, header: &Header) -> Result<Vec<u8>> {
        let batch = &serde_json::value::to_raw_value(self).map_err(unwritten)?;
        let checksum = &header.checksum(batch);
        line(&Line { checksum, batch })
    }

    /// `None` if the line is damaged.
    pub(super) fn read(line: &[u8], header: &Header) -> Option<Self> {
        let Line { checksum, batch } = serde_json::from_slice(line).ok()?;
        (checksum == header.checksum(batch)).then(|| serde_json::from_str(batch.get()).ok())?
    }

    pub(super) fn results(&self) -> u64 {
        self.records
            .iter()
            .filter(|entry| entry.wins.is_some())
            .count() as u64
    }
}

fn line(item: &impl Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(item).map_err(unwritten)?;
    line.push(b'\n');
    Ok(line)
}

fn unwritten(error: serde_json::Error) -> Error {
    Error::io(error.to_string())
}
