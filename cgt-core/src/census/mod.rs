//! The tables that books quote, computed from the definitions.
//!
//! | Census | What it counts |
//! | --- | --- |
//! | [`day`] | The values of a [`Class`] that are born by a day |
//! | [`forms`] | The forms whose options are born by day 1, for each value |
//! | [`orders`] | How those forms reduce, in many orders |
//! | [`nodes`] | The canonical forms whose trees have 1, 2, 3, ... nodes |
//! | [`brackets`] | How up-brackets behave in the sums of two members of a family |
//!
//! ```
//! use cgt_core::Store;
//! use cgt_core::census::{self, Class};
//!
//! let store = Store::new();
//! assert_eq!(census::day(&store, 3, Class::All)?.count(), 1474);
//! assert_eq!(census::day(&store, 2, Class::AllSmall)?.values()?.len(), 7);
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod antichains;
mod brackets;
mod day;
mod forest;
mod forms;
mod nodes;

#[cfg(test)]
mod tests;

pub use brackets::{BracketCensus, BracketPair, brackets};
pub use day::{Class, DayCensus, day};
pub use forms::{FormCensus, OrderCensus, forms, orders};
pub use nodes::{ByNodes, nodes, values_with_nodes};
