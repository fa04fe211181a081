//! Hackenbush: coloured edges stand on the ground. Left cuts a blue or green edge, Right cuts a red
//! or green one, and whatever no longer reaches the ground falls away.
//!
//! Stalks, trees and green graphs are evaluated by theorem. Only cycles that are not all green need
//! search.
//!
//! ```
//! use cgt_core::{Solver, Store};
//! use cgt_hackenbush::Hackenbush;
//!
//! let store = Store::new();
//! let solver = Solver::new(&store);
//! let value = |text: &str| solver.value(&text.parse::<Hackenbush>()?);
//! assert_eq!(value("LLRL")?.to_string(), "7/4");
//! assert_eq!(value("L(L;RL)")?.to_string(), "3/2");
//! assert_eq!(value("0-1:E,1-2:E,2-0:E")?.to_string(), "*");
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod blocks;
mod edge;
mod explain;
mod measures;
mod numeral;
mod position;
mod rules;
mod sizes;
mod text;
mod value;

use cgt_core::{Error, Result, Value};

pub use position::Hackenbush;

cgt_core::register_game!(
    Hackenbush,
    name = "hackenbush",
    summary =
        "Cut an edge of your colour, or a green one; what loses the ground falls. Left is blue.",
    syntax = "A stalk of L (blue), R (red) and E (green) from the ground up, with branches in \
              brackets; or a list of edges, with vertex 0 as the ground.",
    examples = [
        "LRRL",
        "0-1:L,1-2:R,2-0:E",
        "L(L;RL)",
        "ee:Aeeee:A",
        "e(l:Ar;rl:Ae;r)"
    ],
);

cgt_core::register_function!(
    stalk,
    name = "stalk",
    parameters = ["x"],
    summary = "the blue-red Hackenbush stalk that is worth the number x",
);

fn stalk(arguments: &[Value<'_>]) -> Result<String> {
    let value = arguments[0];
    let Some(number) = value.as_number() else {
        let value = explain::brief(value)?;
        return Err(Error::domain(format!(
            "stalk needs a number, and {value} is not one"
        )));
    };
    if number.is_zero() {
        return Ok(Hackenbush::stalk(&number)?.to_string());
    }
    // A picture takes many times the memory of its letters.
    Ok(numeral::write(&number)?
        .into_iter()
        .map(edge::Colour::letter)
        .collect())
}
