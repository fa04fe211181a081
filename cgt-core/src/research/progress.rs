//! How far a search has come.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// How far a search has come. A resumed search counts its earlier runs too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub(super) done: u64,
    pub(super) steps: u64,
    pub(super) examined: u64,
    pub(super) matched: u64,
    /// Whether the last hit has been written.
    pub(super) finished: bool,
    /// The part of a list that the steps cover, and all of it once the search is finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) input: Option<Prefix>,
}

impl Progress {
    /// The steps that are done. A step is one filling, which a symmetry may make needless, or one
    /// line of a list.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The steps of the whole search, or 0 while they are being counted or a list goes on.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The positions that have been solved, or ruled out by their measures.
    pub fn examined(&self) -> u64 {
        self.examined
    }

    /// The positions that have passed the filter, before any choice of top or distinct hits.
    pub fn matched(&self) -> u64 {
        self.matched
    }

    /// The number of the line that a search of a list has reached.
    pub fn line(&self) -> Option<u64> {
        self.input.map(|input| input.lines)
    }
}

/// The first lines of a list, those of every shard, by which a later run knows that it has the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Prefix {
    /// The number of the last line that is not blank.
    pub(super) lines: u64,
    #[serde(serialize_with = "write_hex", deserialize_with = "read_hex")]
    hash: u64,
}

impl Prefix {
    pub(super) const EMPTY: Self = Self { lines: 0, hash: 0 };

    /// Takes in a line that is not blank. Result files hold the hash, so it may never change.
    pub(super) fn add(&mut self, number: u64, text: &str) {
        self.hash = xxh3_64_with_seed(text.as_bytes(), self.hash ^ number);
        self.lines = number;
    }
}

/// Most readers of JSON would round a number of 64 bits.
fn write_hex<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{hash:016x}"))
}

fn read_hex<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(D::Error::custom)
}
