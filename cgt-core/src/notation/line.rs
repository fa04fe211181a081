//! From a user's text to its syntax: the limit on its length, and quotes round all of it.

use std::ops::Range;

use super::lexer::{self, Token};
use super::parser::{self, Line};
use super::source::Source;
use super::syntax::{Kind, Syntax};
use crate::{Error, Result};

/// The longest expression, in MiB. Every index into one fits in 32 bits.
const MAX_MIB: usize = 32;

impl Syntax {
    /// Parses one expression.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        read(text, 0..text.len(), false).map(|(_, syntax)| syntax)
    }

    /// Parses a line that may be blank, which gives nothing, or start with `name =`, whose name it gives.
    pub(crate) fn parse_line(text: &str) -> Result<Option<Line>> {
        (!lexer::is_blank(text))
            .then(|| read(text, 0..text.len(), true))
            .transpose()
    }
}

/// `cmd.exe` passes single quotes on, and a spreadsheet puts double ones round a cell that has a
/// comma, so quotes round everything are dropped. Double quotes may also hold a script's heading.
fn read(text: &str, part: Range<usize>, is_line: bool) -> Result<Line> {
    if text.len() > MAX_MIB << 20 {
        return Err(Error::too_large(format!(
            "an expression is at most {MAX_MIB} MiB long"
        )));
    }
    if let Some((quote, inside)) = in_quotes(&text[..part.end], part.start)
        && !lexer::is_blank(&text[inside.clone()])
    {
        let is_double = matches!(quote, '"' | '“');
        match read(text, inside, is_line) {
            Err(_) if is_double => {}
            Ok((None, word)) if is_double && word[word.root()].kind == Kind::Name => {}
            line => return line,
        }
    }
    parser::parse(Source::new(text, part)?, is_line)
}

/// The opening quote and what it encloses, if `text[start..]` is one quoted text.
fn in_quotes(text: &str, start: usize) -> Option<(char, Range<usize>)> {
    let (Token::Text, span) = lexer::token(text, start).ok()? else {
        return None;
    };
    let mut characters = text[span.clone()].chars();
    let (open, close) = (characters.next()?, characters.next_back()?);
    (lexer::token(text, span.end).ok()?.0 == Token::End).then(|| {
        (
            open,
            span.start + open.len_utf8()..span.end - close.len_utf8(),
        )
    })
}
