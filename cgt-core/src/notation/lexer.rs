//! Splits an expression into tokens.

use std::ops::Range;

use super::atom::{Atom, STARS, word_length};
use super::syntax::Relation;
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Atom(Atom),
    Name,
    Text,
    OpenParenthesis,
    CloseParenthesis,
    OpenBrace,
    CloseBrace,
    OpenBracket,
    CloseBracket,
    /// The `*[` of a misère form.
    OpenMisere,
    /// A row of this many slashes.
    Bars(usize),
    Comma,
    Plus,
    Minus,
    PlusMinus,
    Colon,
    /// The `&` between an onside and an offside.
    Ampersand,
    /// The full stop of `3.^` and of `G.Mean`.
    Dot,
    /// The raised dot of `3·↑`.
    Times,
    Relation(Relation),
    Assign,
    Not,
    And,
    Or,
    End,
}

/// Reads the first token at or after `from`, and gives its place.
pub(super) fn token(text: &str, from: usize) -> Result<(Token, Range<usize>)> {
    let start = skip_blanks(text, from);
    let rest = &text[start..];
    let mut characters = rest.chars();
    // CGSuite ends a statement with a semicolon.
    let is_last = |&first: &char| first == ';' && is_blank(&rest[1..]);
    let Some(first) = characters.next().filter(|first| !is_last(first)) else {
        // The end is just after the last token, not after the comments.
        return Ok((Token::End, from..from));
    };
    if STARS.contains(&first) && characters.as_str().starts_with('[') {
        return Ok((Token::OpenMisere, start..start + first.len_utf8() + 1));
    }
    if let Some((atom, end)) = Atom::read(text, start)? {
        return Ok((Token::Atom(atom), start..end));
    }
    let second = characters.next();
    let pair = match (first, second) {
        ('+', Some('-' | '−')) => Some(Token::PlusMinus),
        ('=', Some('=')) => Some(Token::Relation(Relation::Equal)),
        ('!', Some('=')) => Some(Token::Relation(Relation::NotEqual)),
        ('<', Some('=')) => Some(Token::Relation(Relation::LessOrEqual)),
        ('>', Some('=')) => Some(Token::Relation(Relation::GreaterOrEqual)),
        ('<', Some('>')) => Some(Token::Relation(Relation::Confused)),
        ('<', Some('|')) => Some(Token::Relation(Relation::LessOrConfused)),
        ('|', Some('>')) => Some(Token::Relation(Relation::GreaterOrConfused)),
        (':', Some('=')) => Some(Token::Assign),
        _ => None,
    };
    let (token, length) = match (pair, first) {
        (Some(token), _) => (token, 1 + second.map_or(0, char::len_utf8)),
        (_, '.') if !matches!(second, Some('0'..='9' | '.')) => (Token::Dot, 1),
        (_, '\\') => {
            let letters = rest[1..].bytes().take_while(u8::is_ascii_alphabetic);
            let command = &rest[..1 + letters.count()];
            return Err(Error::input(format!("the LaTeX `{command}` is not read"))
                .at(start..start + command.len())
                .with_hint(r"a value in LaTeX looks like `\{\frac{1}{2} \mid \uparrow\ast\}`"));
        }
        (_, '&') if second != Some('&') => (Token::Ampersand, 1),
        (_, '|') => {
            let count = rest.bytes().take_while(|&byte| byte == b'|').count();
            (Token::Bars(count), count)
        }
        (_, '"' | '\'' | '“' | '‘') => (
            Token::Text,
            text_length(rest, first).ok_or_else(|| {
                Error::input("this quote is never closed").at(start..start + first.len_utf8())
            })?,
        ),
        (_, 'a'..='z' | 'A'..='Z' | '_') => {
            let length = word_length(rest);
            let token = match &rest[..length] {
                "not" => Token::Not,
                "and" => Token::And,
                "or" => Token::Or,
                _ => Token::Name,
            };
            (token, length)
        }
        _ => match sign(first) {
            Some(token) => (token, first.len_utf8()),
            None => return Err(stray(first, second).at(start..start + first.len_utf8())),
        },
    };
    Ok((token, start..start + length))
}

/// Whether there is nothing but spaces and comments.
pub(super) fn is_blank(text: &str) -> bool {
    skip_blanks(text, 0) == text.len()
}

/// Skips spaces, byte-order marks and comments.
fn skip_blanks(text: &str, from: usize) -> usize {
    let mut rest = &text[from..];
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if !rest.starts_with('#') {
            return text.len() - rest.len();
        }
        rest = &rest[rest.find(['\n', '\r']).unwrap_or(rest.len())..];
    }
}

/// The length of the text in quotes at the start of `rest`. Word processors curl their quotes.
pub(super) fn text_length(rest: &str, open: char) -> Option<usize> {
    let close = match open {
        '“' => '”',
        '‘' => '’',
        straight => straight,
    };
    let inside = rest[open.len_utf8()..].find(close)?;
    Some(open.len_utf8() + inside + close.len_utf8())
}

fn sign(character: char) -> Option<Token> {
    Some(match character {
        '(' => Token::OpenParenthesis,
        ')' => Token::CloseParenthesis,
        '{' => Token::OpenBrace,
        '}' => Token::CloseBrace,
        '[' => Token::OpenBracket,
        ']' => Token::CloseBracket,
        '·' | '⋅' | '×' => Token::Times,
        '∣' => Token::Bars(1),
        '‖' | '∥' => Token::Bars(2),
        ',' => Token::Comma,
        '+' => Token::Plus,
        '-' | '−' | '–' => Token::Minus,
        '±' => Token::PlusMinus,
        ':' => Token::Colon,
        '=' => Token::Assign,
        '<' => Token::Relation(Relation::Less),
        '>' => Token::Relation(Relation::Greater),
        '≤' => Token::Relation(Relation::LessOrEqual),
        '≥' => Token::Relation(Relation::GreaterOrEqual),
        '⧏' | '◁' => Token::Relation(Relation::LessOrConfused),
        '⧐' | '▷' => Token::Relation(Relation::GreaterOrConfused),
        '≠' => Token::Relation(Relation::NotEqual),
        _ => return None,
    })
}

fn stray(character: char, next: Option<char>) -> Error {
    let hint = match (character, next) {
        ('.', Some('0'..='9')) => {
            "a decimal starts with a digit, as in `0.5`; `.101` is an uptimal, which is not read"
        }
        ('.', Some('.')) | ('…', _) => {
            "a value that was cut short cannot be read back: print it with --full"
        }
        ('/', _) => {
            "`/` stands only inside a fraction such as `3/4`, with no spaces; the slash of a form is `|`"
        }
        ('&' | '!', _) => "conditions are joined by `and`, `or` and `not`",
        (';', _) => "each expression has a line of its own, and options have commas between them",
        _ => "values look like `-7/4`, `*2`, `^`, `+-1` or `{0,*|-1}`",
    };
    let message = if character.is_control() || !character.is_ascii() {
        format!(
            "unexpected character `{}` (U+{:04X})",
            character.escape_debug(),
            u32::from(character)
        )
    } else {
        format!("unexpected character `{character}`")
    };
    Error::input(message).with_hint(hint)
}
