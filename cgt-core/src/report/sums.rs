//! `GAME POSITION... [+ GAME POSITION...]`: the words that name a sum of positions.

use crate::expression::{Expression, Scope};
use crate::game::Origin;
use crate::registry::{self, GameInfo, Position, Sum};
use crate::{Error, Result};

/// Reads a sum from words such as `clobber`, `xxo`, `xo`, `+`, `nim`, `3,5`.
///
/// Each position is one word, and a lone `+` changes the game. The game `value` takes any
/// expression, which `scope` evaluates. A word `@PATH` stands for a file, if the scope
/// [has files](Scope::with_files). `note` is told of text that is often meant otherwise than it was
/// read.
pub fn read_sum(
    words: impl IntoIterator<Item: AsRef<str>>,
    scope: &Scope<'_>,
    mut note: impl FnMut(&str),
) -> Result<Sum> {
    let words: Vec<_> = words.into_iter().collect();
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    read_words(&words, scope, &mut note)
}

fn read_words(words: &[&str], scope: &Scope<'_>, note: &mut dyn FnMut(&str)) -> Result<Sum> {
    let mut parts = Vec::new();
    for (index, group) in words.split(|&word| word == "+").enumerate() {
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
        let game = find_game(name).map_err(|error| match error.hint() {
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
            let part = read(game, text, scope, note).map_err(|error| match registry::find(text) {
                Ok(next) => {
                    error.with_hint(format!("to change the game, write `+ {}`", next.name()))
                }
                Err(_) => error,
            });
            parts.push(part?);
        }
    }
    Ok(Sum::new(parts))
}

fn find_game(name: &str) -> Result<&'static GameInfo> {
    registry::find(name).map_err(|error| {
        // A misspelt name reads as an expression too, since it could be a variable.
        let is_name = name.starts_with(char::is_alphabetic) && !name.contains('(');
        if is_name || Expression::parse(name).is_err() {
            return error;
        }
        error.with_hint(format!("for an expression, write `value {}`", quoted(name)))
    })
}

fn read(
    game: &GameInfo,
    word: &str,
    scope: &Scope<'_>,
    note: &mut dyn FnMut(&str),
) -> Result<Position> {
    let Some((path, read_file)) = word.strip_prefix('@').zip(scope.files()) else {
        return parse(game, word, Origin::Typed, scope, note);
    };
    let place = if path == "-" { "standard input" } else { path };
    parse(game, &read_file(path)?, Origin::File(path), scope, note)
        .map_err(|error| error.with_context(place))
}

fn parse(
    game: &GameInfo,
    text: &str,
    origin: Origin<'_>,
    scope: &Scope<'_>,
    note: &mut dyn FnMut(&str),
) -> Result<Position> {
    if game.is_value() {
        let expression = Expression::parse(text)?;
        expression.notes().for_each(|line| note(&line));
        return Ok(Position::from_loopy_value(&scope.loopy_value(&expression)?));
    }
    let position = game.parse_from(text, origin)?;
    position.reading_note(text).inspect(|line| note(line));
    Ok(position)
}

fn missing_position(game: &GameInfo) -> Error {
    let example = (game.examples().first())
        .map(|example| format!("for example: {} {}", game.name(), quoted(example)));
    let syntax = Some(game.syntax().to_owned()).filter(|syntax| !syntax.is_empty());
    let error = Error::input(format!("a position must follow `{}`", game.name()));
    match Vec::from_iter(syntax.into_iter().chain(example)) {
        lines if lines.is_empty() => error,
        lines => error.with_hint(lines.join("\n")),
    }
}

/// A word as it is typed in a shell.
pub fn quoted(word: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || "+-.,:/_@".contains(c);
    if !word.is_empty() && word.chars().all(is_bare) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
