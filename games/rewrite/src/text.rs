//! Reading `RULES: BOARD`.

use std::ops::Range;

use cgt_core::{Error, Result};

use crate::rule::{DIRECTIONS, EMPTY, PLAYERS, Rule, SYMBOLS, Side};

const MAX_RULES: usize = 256;
/// The most cells that one side of a rule may be written with.
const MAX_LENGTH: usize = 64;

const FORM: &str = "a rule is `[PLAYER] BEFORE>AFTER [DIRECTION...]`, and `;` starts another";

/// Reads the rules before the colon, and has `read` read what follows it.
pub(crate) fn with_rules<T>(
    text: &str,
    read: impl FnOnce(&str) -> Result<T>,
) -> Result<(Vec<Rule>, T)> {
    let Some((rules, rest)) = text.split_once(':') else {
        return Err(Error::input("expected rules, a colon and a board")
            .at(0..text.len())
            .with_hint(
                "write it like 'xo>.x: xoxo' or 'either ..>##: 3x4'; a shell needs the quotes",
            ));
    };
    let rules = parse(rules)?;
    let start = text.len() - rest.len();
    let rest = read(rest).map_err(|error| {
        let span = error.span().unwrap_or(0..rest.len());
        error.at(span.start + start..span.end + start)
    })?;
    Ok((rules, rest))
}

fn parse(text: &str) -> Result<Vec<Rule>> {
    let (mut rules, mut start) = (Vec::new(), 0);
    for written in text.split([';', '\n', '\r']) {
        let mut reader = Reader {
            text: &text[..start + written.len()],
            at: start,
        };
        start += written.len() + 1;
        if reader.rest().is_empty() {
            continue;
        } else if rules.len() == MAX_RULES {
            let message = format!("there may be at most {MAX_RULES} rules");
            return Err(Error::too_large(message).at(reader.at..reader.text.len()));
        }
        rules.push(reader.rule()?);
    }
    if rules.is_empty() {
        let error = Error::input("there is no rule before the colon");
        return Err(error.at(0..text.len() + 1).with_hint(FORM));
    }
    Ok(rules)
}

/// A place in one rule, which ends where `text` does.
struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    /// What is left, from the next character that is not a space.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    /// Takes the text up to a space, a comma or an arrow.
    fn word(&mut self) -> (&'a str, Range<usize>) {
        let rest = self.rest();
        let ends = |&(at, c): &(usize, char)| {
            c.is_whitespace() || c == ',' || arrow(&rest[at..]).is_some()
        };
        let length = rest
            .char_indices()
            .find(ends)
            .map_or(rest.len(), |end| end.0);
        self.at += length;
        (&rest[..length], self.at - length..self.at)
    }

    fn rule(&mut self) -> Result<Rule> {
        let whole = self.at..self.text.trim_end().len();
        if !self.rest().contains(['>', '→']) {
            return Err(Error::input("this rule has no `>`")
                .at(whole)
                .with_hint(FORM));
        }
        let (mut player, mut before) = (None, self.word());
        let players = PLAYERS.map(|named| named.0);
        let is_player = players
            .iter()
            .any(|name| name.eq_ignore_ascii_case(before.0));
        if is_player || arrow(self.rest()).is_none() && !is_cells(before.0) {
            player = Some(choose(&before, "a player", &players)?);
            before = self.word();
        }
        let Some(arrow) = arrow(self.rest()) else {
            return Err(Error::input("expected `>`")
                .at(self.next_character())
                .with_hint("write the cells of a side with nothing between them, as in `xo>.x`"));
        };
        self.at += arrow.len();
        let after = self.word();
        let sides = [side(&before, "before")?, side(&after, "after")?];
        same_shape(&sides).map_err(|error| error.at(before.1.start..after.1.end))?;
        Ok(Rule {
            player,
            sides,
            directions: self.directions()?,
        })
    }

    fn directions(&mut self) -> Result<Vec<usize>> {
        let mut directions = Vec::new();
        while !self.rest().is_empty() {
            let word = self.word();
            if arrow(self.rest()).is_some() {
                let error = Error::input("this rule has a second `>`");
                return Err(error.at(self.next_character()).with_hint(FORM));
            } else if word.0.is_empty() {
                self.at += ",".len();
                continue;
            }
            let direction = choose(&word, "a direction", &DIRECTIONS.map(|named| named.0))?;
            if !directions.contains(&direction) {
                directions.push(direction);
            }
        }
        Ok(directions)
    }

    fn next_character(&mut self) -> Range<usize> {
        let length = self.rest().chars().next().map_or(0, char::len_utf8);
        self.at..self.at + length
    }
}

/// The arrow that `text` starts with.
fn arrow(text: &str) -> Option<&'static str> {
    [">", "->", "=>", "→"]
        .into_iter()
        .find(|&arrow| text.starts_with(arrow))
}

fn is_cells(word: &str) -> bool {
    !word.contains(|c: char| c.is_alphabetic() && !"xoXO".contains(c))
}

type Word<'a> = (&'a str, Range<usize>);

/// The place of a word among the `names` of its `kind`.
fn choose((word, span): &Word<'_>, kind: &str, names: &[&str]) -> Result<usize> {
    let found = names
        .iter()
        .position(|name| name.eq_ignore_ascii_case(word));
    found.ok_or_else(|| {
        Error::input(format!("this is not {kind}"))
            .at(span.clone())
            .with_hint(format!("{kind} is one of `{}`", names.join("`, `")))
    })
}

fn side((word, span): &Word<'_>, which: &str) -> Result<Side> {
    const REPEAT: &str = "a repeat is written like `(o.)*`, and a side may have one";
    // The head, the body and the tail.
    let (mut parts, mut part) = ([Vec::new(), Vec::new(), Vec::new()], 0);
    let mut characters = word.char_indices().peekable();
    while let Some((at, character)) = characters.next() {
        let here = span.start + at..span.start + at + character.len_utf8();
        let fail = |message: &str, hint| Err(Error::input(message).at(here).with_hint(hint));
        match (character, part) {
            ('(', 0) => part = 1,
            ('(', _) => return fail("this is a second repeat", REPEAT),
            (')', 1) if parts[1].is_empty() => return fail("this repeat is empty", REPEAT),
            (')', 1) if characters.next_if(|next| next.1 == '*').is_some() => part = 2,
            (')', 1) => return fail("`*` must follow this bracket", REPEAT),
            (')', _) => return fail("this bracket was never opened", REPEAT),
            ('*', _) => return fail("`*` must follow a bracket", REPEAT),
            // Word processors join three dots into one character.
            ('…', _) => parts[part].extend([EMPTY; 3]),
            _ => match SYMBOLS
                .iter()
                .position(|c| c.eq_ignore_ascii_case(&character))
            {
                Some(symbol) => parts[part].push(symbol as u8),
                None => {
                    let message = format!("`{}` is not a cell", character.escape_debug());
                    return fail(&message, "a cell of a rule is `x`, `o`, `.`, `#` or `?`");
                }
            },
        }
        if parts.iter().map(Vec::len).sum::<usize>() > MAX_LENGTH {
            let message = format!("a side of a rule may have at most {MAX_LENGTH} cells");
            return Err(Error::too_large(message).at(span.clone()));
        }
    }
    let fail = |message: &str, hint| Err(Error::input(message).at(span.clone()).with_hint(hint));
    let [head, body, tail] = parts;
    if part == 1 {
        fail("this repeat is never closed", REPEAT)
    } else if word.is_empty() {
        fail(&format!("there are no cells {which} `>`"), FORM)
    } else if head.is_empty() && tail.is_empty() {
        let hint = "a repeat may be taken no times, so write `x(x)*` for one `x` or more";
        fail("this side may have no cell at all", hint)
    } else {
        Ok(Side { head, body, tail })
    }
}

/// A move writes as many cells as it reads, for each number of repeats.
fn same_shape([before, after]: &[Side; 2]) -> Result<()> {
    let bodies = [before.body.len(), after.body.len()];
    let rests = [before.cells(0).len(), after.cells(0).len()];
    let (what, [before, after]) = match bodies {
        [0, 0] => ("sides", rests),
        [0, _] | [_, 0] => return Err(Error::input("only one side of this rule has a repeat")),
        [before, after] if before != after => ("repeats", bodies),
        _ => ("sides, without their repeats,", rests),
    };
    match before == after {
        true => Ok(()),
        false => Err(Error::input(format!(
            "the two {what} must have one length, but have {before} and {after} cells"
        ))),
    }
}
