//! Exact values of short combinatorial games.

pub mod analysis;
pub mod census;
pub mod check;
mod error;
pub mod expression;
pub mod game;
mod limits;
pub mod notation;
mod number;
mod player;
pub mod reduction;
pub mod registry;
pub mod render;
pub mod research;
mod solver;
mod value;
pub mod winner;

pub use error::{Error, ErrorKind, Result, nearest};
pub use game::{Evaluate, Game, Sign};
pub use limits::{Interrupt, Limits};
pub use num_bigint::{BigInt, BigUint};
pub use number::{Dyadic, NumberUpStar};
pub use player::{Outcome, Player};
pub use solver::Solver;
pub use value::{Dag, Stats, Store, Value};
