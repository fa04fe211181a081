//! Octal games: a move takes counters from one heap, and may break what is left in two.
//!
//! Digit k of the code says what taking k counters may leave of the heap. It is the sum of 1 for
//! nothing, 2 for one heap, and 4 for two heaps. Kayles is `0.77`, and Dawson's Kayles is `0.07`.
//!
//! Once the periodicity theorem proves a period, heaps of any size are answered at once.
//!
//! ```
//! use cgt_core::{Solver, Store};
//! use cgt_octal::Octal;
//!
//! let store = Store::new();
//! let kayles: Octal = "0.77:1000000000000".parse()?;
//! assert_eq!(Solver::new(&store).value(&kayles)?, store.nimber(1));
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod code;
mod mex;
mod position;
mod rules;
mod sequence;

pub use position::{Octal, Take};

cgt_core::register_game!(
    Octal,
    name = "octal",
    summary = "Take counters from a heap, and perhaps split it, as an octal code allows.",
    syntax = "A code, a colon and the sizes of the heaps; 0.77 is Kayles.",
    examples = ["0.77:10", "0.07:5,9", "4.0:7", "0.137:4,8"],
);
