//! The answers that a front end shows, each as one serialisable type.
//!
//! The command line's JSON is these types, serialised. A report owns all that it holds. A count
//! above 2^64 keeps its digits only when `serde_json` writes it as text.
//!
//! | Question | Report |
//! | --- | --- |
//! | What is this sum worth, and how is it won? | [`Solution`] |
//! | Who wins it, by search? | [`Winner`] |
//! | Why does it have that value, or why does a comparison hold? | [`Explanation`], from an [`Explainer`] |
//! | How is it won under misère play? | [`MisereSolution`] |
//! | What does this expression give? | [`Answer`] |
//! | What does a family of positions give? | [`TableRow`], and [`TableWriter`] for every format |
//! | How is this heap game played in misère? | [`Presentation`] |
//! | Can I beat the engine? | [`Match`] |
//!
//! [`read_sum`] reads the sum to ask about, and a [`Style`] says how values are written. The methods
//! of a [`Session`](crate::Session) are the short way to a whole report.
//!
//! ```
//! use cgt_core::report::{Solution, Style, read_sum};
//! use cgt_core::expression::Scope;
//! use cgt_core::{Solver, Store};
//!
//! let store = Store::new();
//! let solver = Solver::new(&store);
//! let sum = read_sum(["value", "{2|1}", "-1"], &Scope::new(&solver), |_| {})?;
//! let mut solution = Solution::new(&sum, &solver, Style::new())?;
//! solution.finish(&solver)?;
//! assert_eq!(serde_json::to_value(&solution)?["temperature"], "1/2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod count;
mod explanation;
mod misere;
mod moves;
mod play;
mod presentation;
mod solution;
mod style;
mod sums;
mod table;
mod winner;
mod words;

pub use answer::Answer;
pub use explanation::{Explainer, Explanation, Manner};
pub use misere::MisereSolution;
pub use play::{Advice, Match};
pub use presentation::Presentation;
pub use solution::Solution;
pub use style::Style;
#[doc(hidden)]
pub use sums::quoted;
pub use sums::read_sum;
#[doc(hidden)]
pub use table::{HitColumns, Truths, reason_for_absence};
pub use table::{TableFormat, TableRow, TableWriter};
pub use winner::{Finding, Winner};
#[doc(hidden)]
pub use words::columns;

#[doc(hidden)]
pub use crate::machine::file::save;
