//! Exact values and winners of combinatorial games.
//!
//! A program starts from a [`Session`], whose values it can keep anywhere. Underneath, a [`Store`]
//! holds canonical forms, and a [`Value`] is a small handle to one of them. Values add, negate and
//! compare as games do, and print in the usual notation:
//!
//! ```
//! use cgt_core::{Outcome, Store};
//!
//! let store = Store::new();
//! let up = store.parse("{0|*}")?;
//! let star = store.nimber(1);
//! assert_eq!((up + up + star).to_string(), "^^*");
//! assert_eq!((up + star).outcome()?, Outcome::Next);
//! assert_eq!(store.parse("{4|-2}")?.temperature()?, 3.into());
//! # Ok::<(), cgt_core::Error>(())
//! ```
//!
//! A game is a type that implements [`Game`], and a [`Solver`] finds the values of its positions.
//! This crate has no games of its own. Each is a crate, such as `cgt-clobber`, and `cgt-games` links
//! all the bundled ones.
//!
//! | To | See |
//! | --- | --- |
//! | get the answers that the command line prints | [`Session`], [`report`] |
//! | write a game | [`Game`], [`register_game!`], the building blocks in [`game`], and [`check`] |
//! | register rules at run time | [`registry::Definition`] |
//! | use games by name, and in mixed sums | [`registry`] |
//! | read and print values | [`Store::parse`], [`expression`], [`notation`], and [`Dag`] for serde |
//! | find temperatures, atomic weights and the like | the methods of [`Value`], and [`analysis`] |
//! | see a form reduce step by step, or count values | [`reduction`], [`census`] |
//! | decide who wins without the value | [`winner`] |
//! | play so that whoever cannot move wins | [`misere`] |
//! | play games that can go on for ever | [`loopy`] |
//! | prove who wins, or save a long search as it goes | [`proof`], [`checkpoint`] |
//! | solve a heap game in misère play | [`quotient`] |
//! | tabulate and search families of positions | [`research`] |
//! | draw | [`render`] |
//! | bound time and memory | [`Limits`] |

pub mod analysis;
pub mod census;
pub mod check;
mod checker;
pub mod checkpoint;
#[doc(hidden)]
pub mod diagram;
mod erased;
mod error;
pub mod expression;
mod fingerprint;
pub mod game;
mod limits;
pub mod loopy;
mod machine;
pub mod misere;
pub mod notation;
mod number;
mod player;
pub mod proof;
pub mod quotient;
pub mod reduction;
pub mod registry;
pub mod render;
pub mod report;
pub mod research;
mod session;
mod solver;
mod sort;
mod unrolled;
mod value;
pub mod winner;

#[doc(hidden)]
pub use error::nearest;
pub use error::{Error, ErrorKind, Result};
pub use game::method::Method;
pub use game::{Evaluate, Game, Sign};
pub use limits::{Interrupt, Limits};
#[doc(hidden)]
pub use machine::with_stack_for_script;
pub use num_bigint::{BigInt, BigUint};
pub use number::{Dyadic, NumberUpStar};
pub use player::{Outcome, Player};
pub use session::Session;
pub use solver::Solver;
pub use value::{Dag, OwnedValue, Stats, Store, Value};
