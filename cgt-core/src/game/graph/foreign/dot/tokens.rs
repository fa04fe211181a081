//! The tokens of the DOT language.

use std::borrow::Cow;
use std::ops::Range;

use crate::game::graph::list::character_at;
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'t> {
    /// A word, a number, or a string in quotes or in angle brackets.
    Name(Cow<'t, str>),
    /// A keyword in lower case, or punctuation.
    Sign(&'static str),
    End,
}

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const PUNCTUATION: [&str; 10] = ["--", "->", "{", "}", "[", "]", "=", ";", ",", ":"];
/// What word processors make of `--`. Graphviz would take one for the name of a vertex.
const DASHES: &str = "–—";

/// A place in a text, and the token there.
pub(super) struct Tokens<'t> {
    text: &'t str,
    pub(super) token: Token<'t>,
    pub(super) span: Range<usize>,
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t str) -> Result<Self> {
        let (token, span) = (Token::End, 0..0);
        let mut tokens = Self { text, token, span };
        tokens.advance()?;
        Ok(tokens)
    }

    /// Goes on to the next token.
    fn advance(&mut self) -> Result<()> {
        let start = self.after_comments(self.span.end)?;
        let rest = &self.text[start..];
        let is_letter = |next: char| {
            next.is_ascii_alphanumeric()
                || next == '_'
                || !(next.is_ascii() || next.is_whitespace() || DASHES.contains(next))
        };
        let length_of = |rest: &str, test: &dyn Fn(char) -> bool| {
            rest.len() - rest.trim_start_matches(test).len()
        };
        let (token, length) = if rest.is_empty() {
            (Token::End, 0)
        } else if let Some(sign) = PUNCTUATION.into_iter().find(|sign| rest.starts_with(sign)) {
            (Token::Sign(sign), sign.len())
        } else if rest.starts_with('"') {
            self.strings(start)?
        } else if rest.starts_with('<') {
            let mut depth = 0;
            let last = rest.bytes().position(|byte| {
                depth += i32::from(byte == b'<') - i32::from(byte == b'>');
                depth == 0
            });
            let last = last.ok_or_else(|| unclosed("bracket", start))?;
            (Token::Name(rest[1..last].into()), last + 1)
        } else {
            let sign = usize::from(rest.starts_with('-'));
            let digits = length_of(&rest[sign..], &|next| next.is_ascii_digit() || next == '.');
            let length = sign + digits + length_of(&rest[sign + digits..], &is_letter);
            if digits == 0 && (sign == 1 || length == 0) {
                return Err(Error::input("this character cannot stand here in DOT")
                    .at(character_at(self.text, start))
                    .with_hint("an edge is written `a -- b`, and a name with signs in it needs double quotes"));
            }
            let word = &rest[..length];
            let keyword = KEYWORDS
                .into_iter()
                .find(|keyword| keyword.eq_ignore_ascii_case(word));
            (
                keyword.map_or(Token::Name(word.into()), Token::Sign),
                length,
            )
        };
        self.span = start..start + length;
        self.token = token;
        Ok(())
    }

    fn after_comments(&self, at: usize) -> Result<usize> {
        let mut rest = self.text[at..].trim_start();
        loop {
            let at = self.text.len() - rest.len();
            let length = if rest.starts_with("//") || rest.starts_with('#') {
                rest.find(['\n', '\r']).unwrap_or(rest.len())
            } else if let Some(comment) = rest.strip_prefix("/*") {
                comment.find("*/").ok_or_else(|| unclosed("comment", at))? + 4
            } else {
                return Ok(at);
            };
            rest = rest[length..].trim_start();
        }
    }

    /// The quoted string at `start`, with any that `+` joins to it, and their length.
    fn strings(&self, start: usize) -> Result<(Token<'t>, usize)> {
        let (mut name, mut open) = (String::new(), start);
        loop {
            let mut characters = self.text[open + 1..].chars();
            loop {
                match characters.next().ok_or_else(|| unclosed("string", open))? {
                    '"' => break,
                    '\\' => match characters.next() {
                        Some('"') => name.push('"'),
                        // A long string is continued on the next line.
                        Some('\n') => {}
                        Some('\r') if characters.as_str().starts_with('\n') => {
                            characters.next();
                        }
                        other => name.extend(['\\'].into_iter().chain(other)),
                    },
                    other => name.push(other),
                }
            }
            let end = self.text.len() - characters.as_str().len();
            let next = self.after_comments(end)?;
            if self.text[next..].starts_with('+') {
                open = self.after_comments(next + 1)?;
                if self.text[open..].starts_with('"') {
                    continue;
                }
            }
            return Ok((Token::Name(name.into()), end - start));
        }
    }

    /// Takes the token if it is one of `signs`.
    pub(super) fn take(&mut self, signs: &[&str]) -> Result<bool> {
        let is_next = self.is_at(signs);
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    pub(super) fn is_at(&self, signs: &[&str]) -> bool {
        matches!(self.token, Token::Sign(sign) if signs.contains(&sign))
    }

    /// Takes the token if it is a name.
    pub(super) fn take_name(&mut self) -> Result<Option<Cow<'t, str>>> {
        let Token::Name(name) = &mut self.token else {
            return Ok(None);
        };
        let name = std::mem::take(name);
        self.advance()?;
        Ok(Some(name))
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        Error::input(format!("expected {what} in this DOT text")).at(self.span.clone())
    }
}

fn unclosed(what: &str, at: usize) -> Error {
    Error::input(format!("this {what} is never closed")).at(at..at + 1)
}
