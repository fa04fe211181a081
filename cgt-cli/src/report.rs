//! The lines and the moves that the reports of `solve` and `winner` share.

use std::fmt::Display;

use cgt_core::Result;
use cgt_core::loopy::LoopyOutcome;
use cgt_core::registry::{Move, Sum};

use crate::context::Context;

/// The first column of a line.
pub(crate) fn label(name: &str) -> String {
    format!("{name:<15}")
}

/// Prints a line with its label.
pub(crate) fn line(context: &Context, name: &str, text: impl Display) -> Result<()> {
    context.print(format_args!("{}{text}", label(name)))
}

/// Prints the line that says who wins.
pub(crate) fn outcome(context: &Context, outcome: LoopyOutcome) -> Result<()> {
    let words = outcome.describe();
    line(context, "Outcome", format_args!("{outcome}: {words}"))
}

/// Prints the line that says that play is misère.
pub(crate) fn misere(context: &Context) -> Result<()> {
    line(context, "Play", "misère: whoever cannot move wins")
}

/// What follows "wins by" for a player who has no move under misère play.
pub(crate) const NO_MOVE: &str = "having no move";

/// A position or a name, cut short if it is long.
pub(crate) fn short(context: &Context, text: impl Display) -> String {
    context.style().short(text)
}

/// A move in words, to follow "wins by".
pub(crate) fn move_text(context: &Context, sum: &Sum, mv: &Move) -> String {
    let part = match sum.parts() {
        [_] => String::new(),
        _ => format!(" in part {}", mv.part() + 1),
    };
    let (name, after) = (short(context, mv.name()), short(context, mv.after()));
    // A game that has no names for its moves gives the position that they leave.
    if name == after {
        format!("moving to {after}{part}")
    } else {
        format!("{name}{part}, leaving {after}")
    }
}
