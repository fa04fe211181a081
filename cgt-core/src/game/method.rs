//! The ways of finding a value.

use std::fmt;
use std::str::FromStr;

use crate::error::{self, Error, Result};

/// How a [`Solver`](crate::Solver) finds a value. It changes the time, and never the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The solver chooses, part by part.
    #[default]
    Auto,
    /// Every follower is evaluated.
    Exhaustive,
    /// Only the options that matter are evaluated, and a search proves that the others do not.
    Search,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Auto, Self::Exhaustive, Self::Search];

    /// The name that it is printed and parsed by, such as `search`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Exhaustive => "exhaustive",
            Self::Search => "search",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        error::named("method", name, Self::ALL, Self::name)
    }
}
