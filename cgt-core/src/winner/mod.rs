//! Who wins, by search, for positions whose canonical forms are out of reach.
//!
//! A [`Search`] plays out the large parts of a sum and takes exact values for the small ones. It
//! works for every [`Game`](crate::Game) and for sums that mix games, and a game makes it faster
//! through its [`SearchHints`](crate::game::SearchHints).
//!
//! ```
//! use cgt_core::winner::Search;
//! use cgt_core::{Game, Outcome, Player, Result, Solver, Store};
//!
//! /// Left takes one or two counters from a heap, and Right takes one or three.
//! #[derive(Clone, PartialEq, Eq, Hash)]
//! struct Heap(u32);
//!
//! impl Game for Heap {
//!     type Move = u32;
//!     fn moves(&self, player: Player) -> impl Iterator<Item = u32> {
//!         let amounts = if player == Player::Left { [1, 2] } else { [1, 3] };
//!         amounts.into_iter().filter(|&amount| amount <= self.0)
//!     }
//!     fn play(&self, _: Player, amount: u32) -> Self {
//!         Heap(self.0 - amount)
//!     }
//! #   fn parse(text: &str) -> Result<Self> {
//! #       text.parse().map(Heap).map_err(|_| cgt_core::Error::input("expected a count"))
//! #   }
//! }
//! # impl std::fmt::Display for Heap {
//! #     fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
//! #         self.0.fmt(f)
//! #     }
//! # }
//!
//! let store = Store::new();
//! let solver = Solver::new(&store);
//! let search = Search::new(&solver);
//! assert_eq!(search.outcome(&[&Heap(40), &Heap(25)])?, Outcome::Left);
//!
//! let verdict = search.first(&[&Heap(2)], Player::Left)?;
//! assert_eq!(verdict.winning_move().map(|mv| mv.after_text()), Some("0".into()));
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod bounds;
mod cuts;
mod dominance;
mod estimates;
mod exact;
mod killers;
mod node;
mod one_game;
mod options;
mod parallel;
mod progress;
mod prover;
mod ranking;
mod restrictions;
mod root;
mod rules;
mod samples;
mod saved;
mod search;
mod share;
mod shared;
mod table;
mod technique;
mod values;
mod verdict;
mod worker;

pub use crate::erased::Searchable;
pub(crate) use node::NodeType;
pub(crate) use one_game::rules_of;
pub(crate) use progress::Counters;
pub use progress::Progress;
pub(crate) use prover::Goal;
pub(crate) use rules::{Rules, lower_bound};
pub use search::Search;
pub(crate) use share::Share;
pub(crate) use shared::{Abort, Flow, Shared, Thread};
pub(crate) use table::{Entries, Table};
pub use technique::Technique;
pub(crate) use technique::Techniques;
pub(crate) use values::ValueTable;
pub use verdict::{Move, Verdict};
