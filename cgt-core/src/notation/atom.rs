//! Atoms: a number, ups and a star side by side, such as `-1/2^*` or `3/4v[3]*`.

use std::fmt::Write;
use std::ops::Range;

use super::Notation;
use crate::{Dyadic, Error, NumberUpStar, Result};

/// The largest `n` in `^<n>` and `^[n]`, whose canonical forms are `n` levels deep.
pub(super) const MAX_UPTIMAL: i64 = 10_000;

pub(super) const STARS: [char; 3] = ['*', '∗', '⋆'];

const FRACTIONS: [(char, i32); 7] = [
    ('⅛', 1),
    ('¼', 2),
    ('⅜', 3),
    ('½', 4),
    ('⅝', 5),
    ('¾', 6),
    ('⅞', 7),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom {
    pub number: Dyadic,
    pub ups: Ups,
    pub nimber: u64,
}

/// The middle part of an atom. A negative count means downs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ups {
    /// `^n`: that many ups.
    Times(i64),
    /// `^<n>`: up-nth.
    Power(i64),
    /// `^[n]`: the sum of up, up-second, ... and up-nth.
    Series(i64),
    /// `on`, or with -1 `off`. The rest are loopy too, and have a sign in the same way.
    On(i64),
    /// `over`.
    Over(i64),
    /// `^<on>`.
    PowerOn(i64),
    /// `^[on]`, which is upon.
    SeriesOn(i64),
}

impl Ups {
    /// Whether it is no short value.
    pub(crate) fn is_loopy(self) -> bool {
        !matches!(self, Self::Times(_) | Self::Power(_) | Self::Series(_))
    }
}

impl From<&NumberUpStar> for Atom {
    fn from(value: &NumberUpStar) -> Self {
        Self {
            number: value.number().clone(),
            ups: Ups::Times(value.ups()),
            nimber: value.nimber(),
        }
    }
}

impl Atom {
    /// Whether it is a sum of two or three parts.
    pub(super) fn is_compound(&self) -> bool {
        let parts = [
            !self.number.is_zero(),
            self.ups != Ups::Times(0),
            self.nimber != 0,
        ];
        parts.into_iter().filter(|&present| present).count() > 1
    }

    /// The ups and the star of an atom that has just these two parts.
    pub(super) fn ups_and_star(&self) -> Option<[Self; 2]> {
        let part = |ups, nimber| Self {
            number: Dyadic::ZERO,
            ups,
            nimber,
        };
        (self.number.is_zero() && self.is_compound())
            .then(|| [part(self.ups, 0), part(Ups::Times(0), self.nimber)])
    }

    pub(super) fn is_number(&self) -> bool {
        self.ups == Ups::Times(0) && self.nimber == 0
    }

    pub(super) fn write(&self, notation: Notation) -> String {
        let symbols = notation.symbols();
        let mut text = String::new();
        if self.is_number() || !self.number.is_zero() {
            text = notation.number(&self.number);
        }
        let (count, [open, close]) = match self.ups {
            Ups::Times(count) | Ups::On(count) | Ups::Over(count) => (count, ["", ""]),
            Ups::Power(count) | Ups::PowerOn(count) => (count, symbols.power),
            Ups::Series(count) | Ups::SeriesOn(count) => (count, symbols.series),
        };
        let (side, size) = (usize::from(count < 0), count.unsigned_abs());
        let _ = match self.ups {
            Ups::Times(0) => Ok(()),
            Ups::Times(1 | -1) => text.write_str(symbols.arrow[side]),
            Ups::Times(2 | -2) => text.write_str(symbols.double_arrow[side]),
            Ups::On(_) => text.write_str(&notation.word(["on", "off"][side])),
            Ups::Over(_) => text.write_str(&notation.word(["over", "under"][side])),
            Ups::PowerOn(_) | Ups::SeriesOn(_) => {
                write!(
                    text,
                    "{}{open}{}{close}",
                    symbols.arrow[side],
                    notation.word("on")
                )
            }
            _ => write!(text, "{}{open}{size}{close}", symbols.arrow[side]),
        };
        let _ = match self.nimber {
            0 => Ok(()),
            1 => text.write_str(symbols.star),
            nimber => write!(text, "{}{nimber}", symbols.star),
        };
        text
    }

    /// Reads the atom that starts at `start`, if one does, and gives its end. It has no sign.
    pub(super) fn read(text: &str, start: usize) -> Result<Option<(Self, usize)>> {
        let mut reader = Reader { text, at: start };
        let number = reader.number()?;
        // Without a number, `over` is a name, which a variable may have taken.
        let ups = match (reader.at > start).then(|| reader.over()).flatten() {
            None => reader.ups()?,
            over => over,
        };
        let nimber = reader.star()?;
        let ups = if ups.is_none() { reader.ups()? } else { ups };
        let atom = Self {
            number,
            ups: ups.unwrap_or(Ups::Times(0)),
            nimber,
        };
        Ok((reader.at > start).then_some((atom, reader.at)))
    }
}

/// A note on an atom that was `written` like `3*^`, where the star looks like a sign for times.
pub(crate) fn product_note(written: &str) -> Option<String> {
    let (count, arrows) = written.split_once(STARS)?;
    let digits = count.trim_start_matches(['-', '−', '–']).trim_start();
    let is_product = !digits.is_empty()
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && arrows.starts_with(['^', '↑', '⇑', 'v', '↓', '⇓']);
    is_product.then(|| {
        format!(
            "`{written}` is read as the sum {count} + * + {arrows}; for {count} times {arrows}, write `{count}.{arrows}`"
        )
    })
}

/// The length of the word at the start of `text`.
pub(super) fn word_length(text: &str) -> usize {
    text.bytes()
        .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        .count()
}

/// Whether `text` starts with a word such as `v`, `vv` or `v2`, which is a value and not a name.
fn starts_with_downs(text: &str) -> bool {
    text.starts_with('v')
        && text[..word_length(text)]
            .trim_start_matches('v')
            .bytes()
            .all(|b| b.is_ascii_digit())
}

struct Reader<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Reader<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn eat(&mut self, any_of: &[char]) -> bool {
        let rest = self.rest().strip_prefix(any_of);
        rest.inspect(|rest| self.at = self.text.len() - rest.len())
            .is_some()
    }

    fn digits(&mut self) -> Range<usize> {
        let start = self.at;
        self.at += self.rest().bytes().take_while(u8::is_ascii_digit).count();
        start..self.at
    }

    fn number(&mut self) -> Result<Dyadic> {
        let start = self.at;
        let mut number = Dyadic::ZERO;
        if !self.digits().is_empty() {
            // The dot of `3.^` is no decimal point.
            let is_product = (self.rest().strip_prefix('.'))
                .is_some_and(|rest| rest.starts_with(|c: char| !c.is_ascii_digit()));
            let is_fraction = !is_product && self.eat(&['/', '.']);
            if is_fraction && self.digits().is_empty() {
                let sign = &self.text[self.at - 1..self.at];
                return Err(Error::input(format!("digits must follow the `{sign}`"))
                    .at(self.at - 1..self.at)
                    .with_hint("numbers look like `3`, `-7/4` or `0.75`, with no spaces inside"));
            }
            let written = &self.text[start..self.at];
            number = written
                .parse()
                .map_err(|error: Error| error.at(start..self.at))?;
            if is_fraction {
                return Ok(number);
            }
        }
        if let Some(&(_, eighths)) = FRACTIONS.iter().find(|&&(sign, _)| self.eat(&[sign])) {
            number = number + Dyadic::new(eighths, 3);
        }
        Ok(number)
    }

    fn over(&mut self) -> Option<Ups> {
        let word = &self.rest()[..word_length(self.rest())];
        let sign = match word {
            "over" => 1,
            "under" => -1,
            _ => return None,
        };
        self.at += word.len();
        Some(Ups::Over(sign))
    }

    fn eat_text(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    fn ups(&mut self) -> Result<Option<Ups>> {
        let start = self.at;
        let (single, double, sign) = match self.rest().chars().next() {
            Some('^' | '↑' | '⇑') => (['^', '↑'], '⇑', 1),
            Some('↓' | '⇓') => (['↓', '↓'], '⇓', -1),
            Some('v') if starts_with_downs(self.rest()) => (['v', '↓'], '⇓', -1),
            _ => return Ok(None),
        };
        let mut arrows = 0;
        loop {
            arrows += match () {
                () if self.eat(&single) => 1,
                () if self.eat(&[double]) => 2,
                () => break,
            };
        }
        let ups = if self.eat_text("<on>") {
            Ups::PowerOn(sign)
        } else if self.eat_text("[on]") {
            Ups::SeriesOn(sign)
        } else if let Some(n) = self.index('<', '>')? {
            if n == 0 {
                return Err(Error::input("the powers of up start at `^<1>`").at(start..self.at));
            }
            Ups::Power(sign * n)
        } else if let Some(n) = self.index('[', ']')? {
            Ups::Series(sign * n)
        } else if let Some(n) = self.count("multiple of up", i64::MAX.unsigned_abs())? {
            Ups::Times(sign * n.cast_signed())
        } else {
            return Ok(Some(Ups::Times(sign * arrows)));
        };
        if arrows > 1 {
            return Err(Error::input("a count follows a single arrow")
                .at(start..self.at)
                .with_hint("three ups are `^^^` or `^3`"));
        }
        Ok(Some(ups))
    }

    /// Reads `<n>` or `[n]`. Without its closing bracket, `^<2` is a comparison.
    fn index(&mut self, open: char, close: char) -> Result<Option<i64>> {
        let start = self.at;
        if self.eat(&[open]) && !self.digits().is_empty() && self.rest().starts_with(close) {
            self.at = start + 1;
            let index = self.count("index of an uptimal", MAX_UPTIMAL.unsigned_abs())?;
            self.at += 1;
            return Ok(index.map(u64::cast_signed));
        }
        self.at = start;
        Ok(None)
    }

    fn star(&mut self) -> Result<u64> {
        if !self.eat(&STARS) {
            return Ok(0);
        }
        Ok(self.count("nimber", u64::MAX)?.unwrap_or(1))
    }

    fn count(&mut self, what: &str, largest: u64) -> Result<Option<u64>> {
        let digits = self.digits();
        if digits.is_empty() {
            return Ok(None);
        }
        match self.text[digits.clone()].parse() {
            Ok(count) if count <= largest => Ok(Some(count)),
            _ => Err(Error::too_large(format!("the largest {what} is {largest}")).at(digits)),
        }
    }
}
