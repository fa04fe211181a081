//! The way from a form to its canonical form, one step at a time.
//!
//! A [`Step`] deletes one dominated option or bypasses one reversible option, at any depth.
//! [`Form::steps`] lists the legal steps, [`Form::apply`] takes one, and [`Form::reduce`] repeats that in an
//! [`Order`] until none is left. Every step lowers the number of nodes in the tree, and every order ends
//! at the same form.
//!
//! The engine behind [`Store::form`](crate::Store::form) reaches that form by another route. Only its
//! comparisons are used here, so each checks the other.
//!
//! ```
//! use cgt_core::Store;
//! use cgt_core::reduction::{Form, Order, Rule};
//!
//! let store = Store::new();
//! let option = |n: i32| Form::from(store.number(n));
//! let form = Form::new(&store, vec![option(0), option(1)], vec![option(-1)])?;
//!
//! let (step, after) = form.reduce(Order::First).next().unwrap()?;
//! assert_eq!((step.rule(), step.option().value()), (Rule::Dominated, store.zero()));
//! assert_eq!(after.to_string(), "{1|-1}");
//! assert!(after.is_canonical());
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod form;
mod order;
mod step;

#[cfg(test)]
pub(crate) mod tests;

pub use form::Form;
pub use order::{Order, Reduction};
pub use step::{Rule, Step};
