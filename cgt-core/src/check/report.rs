//! The laws, and what a check found.

use std::fmt;

macro_rules! laws {
    ($($law:ident $name:literal $statement:literal)*) => {
        /// Something that must hold of every game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Law {
            $(#[doc = $statement] $law,)*
        }

        impl Law {
            /// Every law. Each comes after those that it relies on, so that the first broken one
            /// is the cause and not a symptom.
            pub const ALL: &[Law] = &[$(Law::$law),*];

            /// A short name: that of the method that the law is about, where there is one.
            pub fn name(self) -> &'static str {
                match self {
                    $(Law::$law => $name,)*
                }
            }

            /// What the law says, in a sentence.
            pub fn statement(self) -> &'static str {
                match self {
                    $(Law::$law => $statement,)*
                }
            }
        }
    };
}

laws! {
    Examples "examples" "The examples and workloads can be read."
    Ending "ending" "Every line of play ends."
    Hash "hash" "Different positions hash differently."
    Text "text" "A position's text and its tagged JSON read back."
    MoveNames "move_name" "A move's name finds that move."
    Impartial "impartial" "In an impartial game, both players have the same options."
    AllSmall "all_small" "In an all-small game, both players can move or neither can."
    Split "split" "The parts add up to the whole."
    Normalize "normalize" "The normal form has the same value, or the negative."
    Key "key" "Different parts have different keys."
    UsefulMoves "useful_moves" "The useful moves are legal, and give the same value."
    ClosedForm "closed_form" "A closed form is the value."
    MovesToNimber "moves_to_nimber" "The moves to a nimber are just those that leave it."
    Solver "solver" "All shortcuts together give the value."
    WinningMoves "winning_moves" "The winning moves that are named are legal, and win."
    SearchHints "search_hints" "The bounds hold, and the winner search is right."
    Explain "explain" "Every position has its explanation and its picture."
    Family "family" "A family repeats no position, and loses no value."
    Period "prove_period" "A period that is proved goes on."
    SplitKeepingTree "split_keeping_tree" "The sum of the parts has the same game tree as the whole."
    NormalizeKeepingTree "normalize_keeping_tree" "The normal form has the same game tree, or the negative."
    AsNimHeap "as_nim_heap" "A part that is called a Nim heap has that heap's game tree."
    HeapSizes "heap_sizes" "A position of a heap game has the moves of its heaps."
    Loopy "loopy" "Where play may loop, the value is right and winning moves make progress."
}

/// What a [`Check`](super::Check) found.
///
/// It prints as a table of the laws, and serialises with the keys `game`, `seed`, `passed`,
/// `positions`, `held` and `failure`.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) game: &'static str,
    pub(super) seed: u64,
    pub(super) skipped: Vec<Law>,
    pub(super) positions: usize,
    pub(super) held: Vec<(Law, usize)>,
    pub(super) failure: Option<Failure>,
}

impl Report {
    /// How many positions were solved by the rules alone.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// The laws that held, each with the number of cases that put it to the test. That is 0 when the
    /// game made no use of the law's method.
    pub fn held(&self) -> &[(Law, usize)] {
        &self.held
    }

    /// The law that is broken, if one is. Those after it were not tested.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }
}

/// A broken law, and where it breaks.
#[derive(Clone, Debug)]
pub struct Failure {
    pub(super) game: &'static str,
    pub(super) law: Law,
    pub(super) position: String,
    pub(super) detail: String,
}

impl Failure {
    /// The law.
    pub fn law(&self) -> Law {
        self.law
    }

    /// The text of the smallest position found that breaks the law: the one whose longest line of
    /// play is shortest. For a law of families, it is the size.
    pub fn position(&self) -> &str {
        &self.position
    }

    /// What went wrong there.
    pub fn detail(&self) -> &str {
        &self.detail
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            game,
            law,
            position,
            detail,
        } = self;
        writeln!(
            f,
            "{game} breaks the law `{}`: {}",
            law.name(),
            law.statement()
        )?;
        write!(f, "  at `{position}`: {detail}")
    }
}
