//! What a search looks for, and which share of it a run takes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// What a search looks for. Equal queries have equal hits.
///
/// Its expressions are written in `g`, the value of a position, and the game's
/// [measures](crate::Game::measures).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Query {
    pub(super) game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) size: Option<String>,
    /// The checksums of older files are of queries without this key.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    list: bool,
    #[serde(rename = "where")]
    pub(super) filter: Option<String>,
    pub(super) maximize: Option<String>,
    pub(super) top: Option<usize>,
    pub(super) distinct: bool,
    pub(super) sample: Option<u64>,
    pub(super) seed: Option<u64>,
}

impl Query {
    /// All positions of a registered game and a size: one of each class under the symmetries that
    /// keep the value.
    pub fn new(game: &str, size: &str) -> Self {
        Self {
            size: Some(size.trim().to_lowercase()),
            list: false,
            ..Self::of_list(game)
        }
    }

    /// The positions of a registered game that are given to [`Search::of_list`](super::Search::of_list).
    /// Where the smaller position would be chosen, the earlier line is.
    pub fn of_list(game: &str) -> Self {
        Self {
            game: game.to_owned(),
            size: None,
            list: true,
            filter: None,
            maximize: None,
            top: None,
            distinct: false,
            sample: None,
            seed: None,
        }
    }

    /// Only the positions for which `condition` is true.
    #[must_use]
    pub fn filter(mut self, condition: &str) -> Self {
        self.filter = Some(condition.trim().to_owned());
        self
    }

    /// Only the `top` hits for which `score`, a number, is greatest. Smaller positions win ties.
    #[must_use]
    pub fn maximize(mut self, score: &str, top: usize) -> Self {
        self.maximize = Some(score.trim().to_owned());
        self.top = Some(top);
        self
    }

    /// Only one example of each value: the smallest of those with the greatest score.
    #[must_use]
    pub fn distinct(mut self) -> Self {
        self.distinct = true;
        self
    }

    /// Looks at `count` positions, drawn at random, in place of all. A seed gives the same sample
    /// on every machine.
    #[must_use]
    pub fn sample(mut self, count: u64, seed: u64) -> Self {
        self.sample = Some(count);
        self.seed = Some(seed);
        self
    }

    /// The expression that is maximised, if one is.
    pub fn score(&self) -> Option<&str> {
        self.maximize.as_deref()
    }

    pub(crate) fn game(&self) -> &str {
        &self.game
    }

    pub(crate) fn is_of_list(&self) -> bool {
        self.list
    }
}

/// One of several equal shares of a search, written `I/N` with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The whole search, `1/1`.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Share number `index` of `count`.
    ///
    /// # Errors
    ///
    /// The index must be from 1 to `count`.
    pub fn new(index: u32, count: u32) -> Result<Self> {
        if !(1..=count).contains(&index) {
            return Err(Error::input(format!(
                "there is no shard {index}/{count}: in I/N, I runs from 1 to N"
            )));
        }
        Ok(Self { index, count })
    }

    /// Which share this is, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shares there are.
    pub fn count(self) -> u32 {
        self.count
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(index, count)| {
            Some((index.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        let (index, count) =
            numbers.ok_or_else(|| Error::input("a shard is written I/N, such as 3/16"))?;
        Self::new(index, count)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
