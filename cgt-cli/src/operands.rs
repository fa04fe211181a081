//! `GAME POSITION... [+ GAME POSITION...]`: the operands that name a sum of positions.

use std::path::Path;

use cgt_core::expression::Expression;
use cgt_core::registry::{self, GameInfo, Position, Sum};
use cgt_core::{Error, Result};

use crate::context::Context;
use crate::input;

/// Reads a sum. Each position is one operand, and a lone `+` changes the game.
pub(crate) fn read_sum(operands: &[String], context: &Context) -> Result<Sum> {
    let mut parts = Vec::new();
    for (index, group) in operands.split(|operand| operand == "+").enumerate() {
        let Some((name, texts)) = group.split_first() else {
            let message = if index == 0 {
                "a game must come first"
            } else {
                "a game must follow the `+`"
            };
            return Err(
                Error::input(message).with_hint("a sum reads `GAME POSITION + GAME POSITION`")
            );
        };
        let game = registry::find(name).map_err(|error| match error.hint() {
            Some(hint) if index > 0 => {
                let hint =
                    format!("{hint}\na `+` changes the game: positions of one game need none");
                error.with_hint(hint)
            }
            _ => error,
        })?;
        if texts.is_empty() {
            return Err(missing_position(game));
        }
        for text in texts {
            parts.push(
                read(game, text, context).map_err(|error| match registry::find(text) {
                    Ok(next) => {
                        error.with_hint(format!("to change the game, write `+ {}`", next.name()))
                    }
                    Err(_) => error,
                })?,
            );
        }
    }
    Ok(Sum::new(parts))
}

/// Reads one position of the game with this name.
pub(crate) fn read_position(game: &str, text: &str, context: &Context) -> Result<Position> {
    read(registry::find(game)?, text, context)
}

fn read(game: &'static GameInfo, operand: &str, context: &Context) -> Result<Position> {
    let Some(path) = operand.strip_prefix('@').map(Path::new) else {
        return parse(game, operand, context);
    };
    let text = input::read_position_file(path)?;
    parse(game, &text, context).map_err(|error| error.with_context(input::name(path)))
}

fn parse(game: &'static GameInfo, text: &str, context: &Context) -> Result<Position> {
    if !game.is_value() {
        let position = game.parse(text)?;
        if let Some(note) = position.reading_note(text) {
            context.note(format_args!("note: {note}"));
        }
        return Ok(position);
    }
    let expression = Expression::parse(text)?;
    Position::from_value(context.working(|| context.scope().value(&expression))?)
}

fn missing_position(game: &GameInfo) -> Error {
    let mut hint = game.syntax().to_string();
    if let Some(example) = game.examples().first() {
        hint += &format!("\nfor example: {} {}", game.name(), quoted(example));
    }
    Error::input(format!("a position must follow `{}`", game.name())).with_hint(hint)
}

/// An operand as it is typed in a shell.
pub(crate) fn quoted(operand: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || "+-.,:/_@".contains(c);
    if !operand.is_empty() && operand.chars().all(is_bare) {
        operand.into()
    } else {
        format!("'{}'", operand.replace('\'', r"'\''"))
    }
}
