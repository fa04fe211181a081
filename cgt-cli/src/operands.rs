//! The operands that name a sum of positions.

use cgt_core::Result;
use cgt_core::registry::{Position, Sum};
use cgt_core::report;
pub(crate) use cgt_core::report::quoted;

use crate::context::Context;

/// Reads a sum, and shows the notes on how it was read.
pub(crate) fn read_sum(operands: &[String], context: &Context) -> Result<Sum> {
    let note = |note: &str| context.note(format_args!("note: {note}"));
    let read = || report::read_sum(operands, &context.scope(), note);
    // A line of progress would be in the way of someone who is typing a position.
    match operands.iter().any(|operand| operand == "@-") {
        true => read(),
        false => context.in_time(|| context.working(read)),
    }
}

/// Reads one position of the game with this name.
pub(crate) fn read_position(game: &str, text: &str, context: &Context) -> Result<Position> {
    let sum = read_sum(&[game.into(), text.into()], context)?;
    Ok(sum.parts()[0].clone())
}
