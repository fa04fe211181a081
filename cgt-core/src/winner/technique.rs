//! The techniques of the search, each of which can be switched off.

use std::fmt;
use std::str::FromStr;

use crate::game::outlined::Listing;
use crate::{Error, Result, error};

/// One of the ways in which a [`Search`](super::Search) saves work. Doing
/// [without](super::Search::without) it shows what it is worth, and never changes who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A position is the sum of its independent parts.
    Splitting,
    /// Parts that have the same normal form share a table entry.
    Symmetry,
    /// A part and its negative vanish together.
    Cancelling,
    /// Moves that the game knows to be dominated are skipped.
    Dominance,
    /// A small part is replaced by its canonical form.
    Values,
    /// At the start, the larger terms of a sum are replaced too, where that is affordable.
    Terms,
    /// Simple values are replaced by their sum.
    Merging,
    /// Means and temperatures, which bound the stops, decide a sum.
    Stops,
    /// Up-brackets decide a sum of infinitesimals.
    Brackets,
    /// Atomic weights decide an all-small sum.
    AtomicWeights,
    /// The game's [lower bounds](crate::game::SearchHints::lower_bound) decide a sum.
    Bounds,
    /// Promising moves are tried first.
    Ordering,
    /// Every option is looked up in the table before any is searched.
    Lookahead,
    /// The solver takes turns with the search, to decide first moves from exact values.
    Solver,
    /// In a [hard](crate::game::SearchHints::is_hard) position, the best moves are compared by the
    /// likely sizes of their proofs.
    Estimates,
    /// A move that has won in a position is tried sooner in its siblings.
    Killers,
}

impl Technique {
    /// Every technique.
    pub const ALL: &[Self] = &[
        Self::Splitting,
        Self::Symmetry,
        Self::Cancelling,
        Self::Dominance,
        Self::Values,
        Self::Terms,
        Self::Merging,
        Self::Stops,
        Self::Brackets,
        Self::AtomicWeights,
        Self::Bounds,
        Self::Ordering,
        Self::Lookahead,
        Self::Solver,
        Self::Estimates,
        Self::Killers,
    ];

    /// The name that it is printed and parsed by, such as `atomic-weights`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Splitting => "splitting",
            Self::Symmetry => "symmetry",
            Self::Cancelling => "cancelling",
            Self::Dominance => "dominance",
            Self::Values => "values",
            Self::Terms => "terms",
            Self::Merging => "merging",
            Self::Stops => "stops",
            Self::Brackets => "brackets",
            Self::AtomicWeights => "atomic-weights",
            Self::Bounds => "bounds",
            Self::Ordering => "ordering",
            Self::Lookahead => "lookahead",
            Self::Solver => "solver",
            Self::Estimates => "estimates",
            Self::Killers => "killers",
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        error::named("technique", name, Self::ALL, Self::name)
    }
}

/// The techniques that are in use.
#[derive(Clone, Copy)]
pub(crate) struct Techniques {
    off: u32,
}

impl Techniques {
    pub(crate) const ALL: Self = Self { off: 0 };
    pub(super) const NONE: Self = Self { off: u32::MAX };

    pub(super) fn without(self, technique: Technique) -> Self {
        Self {
            off: self.off | 1 << technique as u32,
        }
    }

    /// The moves that are tried.
    pub(super) fn listing(self) -> Listing {
        match self.has(Technique::Dominance) {
            true => Listing::Useful,
            false => Listing::All,
        }
    }

    #[inline]
    pub(super) fn has(self, technique: Technique) -> bool {
        self.off >> technique as u32 & 1 == 0
    }
}
