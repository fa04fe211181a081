//! What the text of every game has in common: repeats, size limits and errors that point.

use std::borrow::Cow;
use std::ops::Range;

use super::Game;
use super::grid::is_sheet;
use crate::error::{Error, Result};

/// The longest text of a position, after its repeats are written out.
const MAX_BYTES: usize = 64 << 20;
/// The most text that repeats may add.
const MAX_REPEATED: usize = 16 << 20;

const REPEATS: &str = "write a repeat like `(xo)^12` or `x^5`; there are no powers of numbers";

/// Where the text of a position came from, which may say what format it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin<'a> {
    /// An argument, a string in an expression or a saved position.
    Typed,
    /// One line of a list of positions.
    Line,
    /// The whole of the file with this name, which is `-` for standard input.
    File(&'a str),
}

/// Reads a position as a user types it.
///
/// A byte-order mark and surrounding white space are dropped, but for the tabs that mark the blank
/// cells of a board from a spreadsheet. `(text)^n` is written out `n` times, and so is the `t` of
/// `t^n`, unless the text is in a [foreign format](Game::parse_foreign). Errors point into `text` as
/// it was given.
pub fn read<G: Game>(text: &str) -> Result<G> {
    read_from(text, Origin::Typed)
}

/// [`read`], for text that may have come from a file or a list.
pub fn read_from<G: Game>(text: &str, origin: Origin<'_>) -> Result<G> {
    read_with(text, &|text| G::parse_foreign(text, origin), &G::parse)
}

/// [`read`], for a game that is not known by its type.
pub(crate) fn read_with<G>(
    text: &str,
    parse_foreign: &dyn Fn(&str) -> Option<Result<G>>,
    parse: &dyn Fn(&str) -> Result<G>,
) -> Result<G> {
    if text.len() > MAX_BYTES {
        return Err(Error::too_large(format!(
            "the text of a position is limited to {} MiB",
            MAX_BYTES >> 20
        )));
    }
    let whole = text.trim_start_matches('\u{feff}');
    let body = whole.trim();
    let locate = |error, rest: &str| {
        let start = text.len() - rest.len();
        move_span(error, |span| span.start + start..span.end + start).in_text(text)
    };
    if let Some(result) = parse_foreign(body) {
        return result.map_err(|error| locate(error, whole.trim_start()));
    }
    if is_sheet(whole) {
        match parse(whole) {
            // One character beside a tab may be for a game that has no board, and expects no tab.
            Err(_) if !body.contains('\t') => {}
            result => return result.map_err(|error| locate(error, whole)),
        }
    }
    let result = if body.contains(['(', '^']) {
        Expansion::of(body).and_then(|expansion| {
            parse(&expansion.text)
                .map_err(|error| move_span(error, |span| expansion.source_of(span)))
        })
    } else {
        parse(body)
    };
    result.map_err(|error| locate(error, whole.trim_start()))
}

/// Text that has been read without an error, with its repeats written out.
pub(super) fn expanded(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    let expansion = text.contains('^').then(|| Expansion::of(text).ok());
    (expansion.flatten()).map_or(text.into(), |expansion| expansion.text.into())
}

/// The start of some text, for a note, which is one short line.
pub(super) fn excerpt(text: &str) -> String {
    const WIDTH: usize = 40;
    match text.char_indices().nth(WIDTH) {
        Some((end, _)) => format!("{} [...]", &text[..end]),
        None => text.into(),
    }
}

fn move_span(error: Error, to: impl FnOnce(Range<usize>) -> Range<usize>) -> Error {
    match error.span() {
        Some(span) => error.at(to(span)),
        None => error,
    }
}

/// Text with its repeats written out.
struct Expansion {
    text: String,
    /// For each byte of `text`, where it stands in the source.
    sources: Vec<u32>,
    source_len: usize,
}

impl Expansion {
    fn of(source: &str) -> Result<Self> {
        let repeated = repeat_brackets(source)?;
        let mut out = Self {
            text: String::new(),
            sources: Vec::new(),
            source_len: source.len(),
        };
        // Where in the output each open bracket's content starts, if it is a repeat.
        let mut open: Vec<Option<usize>> = Vec::new();
        let (mut at, mut added) = (0, 0_usize);
        while let Some(character) = source[at..].chars().next() {
            let mut next = at + character.len_utf8();
            let closed = match character {
                ')' => open.pop().flatten(),
                _ if source[next..].starts_with('^') && is_cell(character) => {
                    out.push(character, at);
                    Some(out.text.len() - character.len_utf8())
                }
                _ => None,
            };
            if let Some(from) = closed {
                let (count, end) = count_at(source, next + 1)?;
                added = added.saturating_add(
                    (out.text.len() - from).saturating_mul(count.saturating_sub(1)),
                );
                if added > MAX_REPEATED {
                    let message =
                        format!("repeats are limited to {MAX_REPEATED} characters in all");
                    return Err(Error::too_large(message).at(next..end));
                }
                out.repeat(from, count);
                next = end;
            } else if character == '(' && repeated[at] {
                open.push(Some(out.text.len()));
            } else if character == '^' {
                return Err(Error::input("`^` must follow a bracket or a cell")
                    .at(at..next)
                    .with_hint(REPEATS));
            } else {
                if character == '(' {
                    open.push(None);
                }
                out.push(character, at);
            }
            at = next;
        }
        Ok(out)
    }

    fn push(&mut self, character: char, at: usize) {
        self.text.push(character);
        self.sources
            .extend(at as u32..(at + character.len_utf8()) as u32);
    }

    fn repeat(&mut self, from: usize, count: usize) {
        let end = self.text.len();
        if count == 0 || from == end {
            self.text.truncate(from);
            self.sources.truncate(from);
            return;
        }
        for _ in 1..count {
            self.text.extend_from_within(from..end);
            self.sources.extend_from_within(from..end);
        }
    }

    fn source_of(&self, span: Range<usize>) -> Range<usize> {
        let sources = self
            .sources
            .get(span.start..span.end.max(span.start + 1).min(self.sources.len()));
        let sources = sources.unwrap_or_default().iter().map(|&at| at as usize);
        match (sources.clone().min(), sources.max()) {
            (Some(first), _) if span.is_empty() => first..first,
            (Some(first), Some(last)) => first..last + 1,
            _ => self.source_len..self.source_len,
        }
    }
}

/// Whether a character may be repeated without brackets. A digit may not: `2^10` looks like 1024.
fn is_cell(character: char) -> bool {
    !(character.is_numeric() || character.is_whitespace() || "(){}^|/,;:".contains(character))
}

/// Marks each open bracket whose partner is followed by `^`. The others are the game's own.
fn repeat_brackets(source: &str) -> Result<Vec<bool>> {
    let mut repeated = vec![false; source.len()];
    let mut open = Vec::new();
    for (at, byte) in source.bytes().enumerate() {
        if byte == b'(' {
            open.push(at);
        } else if byte == b')'
            && let Some(start) = open.pop()
        {
            repeated[start] = source[at + 1..].starts_with('^');
        }
    }
    match open.pop() {
        Some(at) => Err(Error::input("this bracket is never closed").at(at..at + 1)),
        None => Ok(repeated),
    }
}

/// The count that starts at `start`, and where it ends. It may have LaTeX's braces: `^{12}`.
fn count_at(source: &str, start: usize) -> Result<(usize, usize)> {
    let braces = usize::from(source[start..].starts_with('{'));
    let rest = &source[start + braces..];
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    if digits.is_empty() || braces == 1 && !rest.starts_with('}') {
        return Err(Error::input("a count must follow `^`")
            .at(start - 1..start)
            .with_hint(REPEATS));
    }
    let end = start + digits.len() + 2 * braces;
    Ok((digits.parse().unwrap_or(usize::MAX), end))
}
