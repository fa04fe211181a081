//! The lines and the moves that the reports of `solve` and `winner` share.

use std::fmt::Display;

use cgt_core::Result;
use cgt_core::notation::Notation;
use cgt_core::registry::{Move, Sum};
use serde_json::{Value as Json, json};

use crate::context::Context;

/// A report is meant to fit a screen: without `--full`, longer text is cut here.
pub(crate) const MAX_TEXT: usize = 100;

/// The first column of a line.
pub(crate) fn label(name: &str) -> String {
    format!("{name:<15}")
}

/// Prints a line with its label.
pub(crate) fn line(context: &Context, name: &str, text: impl Display) -> Result<()> {
    context.print(format_args!("{}{text}", label(name)))
}

/// A position or a name, cut short if it is long.
pub(crate) fn short(context: &Context, text: impl Display) -> String {
    let text = text.to_string();
    match text.char_indices().nth(MAX_TEXT) {
        Some((end, _)) if !context.full() => format!("{} [...]", &text[..end]),
        _ => text,
    }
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

/// A move's name, the text that it leaves of its part, and the number of that part from 1.
pub(crate) fn move_json(context: &Context, mv: &Move) -> Result<Json> {
    let after = mv.after();
    let after = if after.game().is_value() {
        // Like any value it may be too long to print, and `solve` must be able to read it back.
        context.value_json_in(Notation::Ascii, after.value(context.solver())?)?
    } else {
        after.to_string().into()
    };
    Ok(json!({"move": mv.name(), "after": after, "part": mv.part() + 1}))
}
