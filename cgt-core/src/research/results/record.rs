//! The lines of a result file.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::research::hit::Hit;
use crate::research::progress::Progress;
use crate::research::query::{Query, Shard};
use crate::{Error, Result};

pub(super) const FORMAT: &str = "cgt-search";
/// Version 2 has lists and measures. A search that uses neither is written in version 1, which
/// every release reads.
pub(super) const VERSIONS: [u64; 2] = [1, 2];

/// The first line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::research) struct Header {
    format: String,
    version: u64,
    pub(super) query: Query,
    pub(super) shard: Shard,
    /// The size of the family, which gives away a game that has changed its enumeration.
    pub(super) fillings: Option<u64>,
}

impl Header {
    pub(in crate::research) fn new(
        query: Query,
        shard: Shard,
        fillings: Option<u64>,
        has_measures: bool,
    ) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSIONS[usize::from(has_measures || query.is_of_list())],
            query,
            shard,
            fillings,
        }
    }

    /// The header of the same search, undivided.
    pub(super) fn of_whole(&self) -> Self {
        Self {
            shard: Shard::WHOLE,
            ..self.clone()
        }
    }

    /// In what this search differs from another, leaving the shards aside.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        if self.query.is_of_list() != other.query.is_of_list() {
            return Some("only one of the two searches is of a list".to_owned());
        }
        let fields = |header: &Self| match serde_json::to_value(&header.query) {
            Ok(Json::Object(fields)) => fields.into_iter().collect(),
            _ => Vec::new(),
        };
        let show = |json: Json| {
            if json.is_null() {
                "unset".to_owned()
            } else {
                json.to_string()
            }
        };
        let mut pairs = fields(self).into_iter().zip(fields(other));
        match pairs.find(|(ours, theirs)| ours != theirs) {
            Some(((name, ours), (_, theirs))) => Some(format!(
                "its `{name}` is {}, not {}",
                show(ours),
                show(theirs)
            )),
            None => (self.fillings != other.fillings)
                .then(|| "the game listed its positions in another way".to_owned()),
        }
    }
}

/// Any later line.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Record {
    Hit(Hit),
    /// A hit that a better one may yet displace. It is nested, so that only true hits have the key
    /// `position`.
    Candidate {
        candidate: Hit,
    },
    /// Everything above this line is whole.
    Mark {
        progress: Progress,
        checksum: String,
    },
}

/// A running FNV-1a hash of what the lines say, not of their bytes, so that it survives a change of
/// line ends or spacing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checksum(u64);

impl Checksum {
    pub(super) const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    /// Takes in an item, and gives its JSON.
    pub(super) fn add(&mut self, item: &impl Serialize) -> Result<Vec<u8>> {
        let json = to_json(item)?;
        for &byte in &json {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        Ok(json)
    }

    pub(super) fn text(self) -> String {
        format!("{:016x}", self.0)
    }
}

pub(super) fn to_json(item: &impl Serialize) -> Result<Vec<u8>> {
    serde_json::to_vec(item).map_err(|error| Error::io(error.to_string()))
}
