//! Texts with holes for the parameters of a table: `(xxo)^n`, `{m}x{2*n+1}`.

mod formula;
mod place;

use std::fmt;
use std::ops::Range;

use self::formula::Formula;
use self::place::Place;
use crate::Result;

/// The longest formula in a hole, which also bounds the depth of its parser.
const MAX_FORMULA: usize = 200;

/// The parameters of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Parameters {
    pub(super) m: Option<i64>,
    pub(super) n: i64,
}

impl fmt::Display for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.m.map_or(Ok(()), |m| write!(f, "m = {m}, "))?;
        write!(f, "n = {}", self.n)
    }
}

/// A text in which `{formula}`, `^(formula)`, `^n` and `^m` stand for numbers.
///
/// Braces round anything but arithmetic in `n` and `m` stay as they are, since games and values
/// have their own uses for them.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    text: String,
    holes: Vec<Hole>,
}

#[derive(Clone, Debug)]
struct Hole {
    span: Range<usize>,
    formula: Formula,
    place: Place,
}

impl Pattern {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut spans = Vec::new();
        let mut at = 0;
        while at < text.len() {
            at += graph6_at(text.as_bytes(), at);
            let Some((span, inner)) = hole_at(text.as_bytes(), at) else {
                at += 1;
                continue;
            };
            let formula = Formula::parse(text, inner.clone())?;
            at = span.end;
            let keeps_braces = is_part_of_fraction(&text[..span.start]);
            spans.push((if keeps_braces { inner } else { span }, formula));
        }
        let outline = outline(text, spans.iter().map(|(span, _)| span));
        let hole = |(span, formula): (Range<usize>, _)| {
            let place = Place::new(&outline[..span.start], &outline[span.end..])
                .map_err(|error| error.at(span.clone()).in_text(text))?;
            Ok(Hole {
                span,
                formula,
                place,
            })
        };
        let holes = spans.into_iter().map(hole).collect::<Result<_>>()?;
        Ok(Self {
            text: text.to_owned(),
            holes,
        })
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The text with digits in the place of its holes.
    pub(super) fn outline(&self) -> String {
        outline(&self.text, self.holes.iter().map(|hole| &hole.span))
    }

    /// Whether a hole mentions the parameter `n` or `m`.
    pub(super) fn uses(&self, parameter: char) -> bool {
        self.holes
            .iter()
            .any(|hole| self.text[hole.span.clone()].contains(parameter))
    }

    /// Whether every hole is plainly `a*n + b`, so that the rows go on as they begin.
    pub(super) fn is_affine_in_n(&self) -> bool {
        self.holes.iter().all(|hole| hole.formula.degree() <= 1)
    }

    pub(super) fn fill(&self, parameters: Parameters) -> Result<String> {
        let mut filled = String::new();
        let mut copied = 0;
        for hole in &self.holes {
            filled += &self.text[copied..hole.span.start];
            let number = hole.formula.evaluate(parameters);
            number
                .and_then(|number| hole.place.write(number, &mut filled))
                .map_err(|error| error.at(hole.span.clone()).in_text(&self.text))?;
            copied = hole.span.end;
        }
        Ok(filled + &self.text[copied..])
    }

    /// For a pattern that is an expression: a note on a hole that was likely meant as a fraction.
    pub(super) fn fraction_note(&self, parameters: Parameters) -> Option<String> {
        let (mut is_quoted, mut scanned) = (false, 0);
        self.holes.iter().find_map(|Hole { span, formula, place }| {
            let quotes = self.text[scanned..span.start].matches(['"', '\'', '“', '”', '‘', '’']);
            is_quoted ^= quotes.count() % 2 == 1;
            scanned = span.end;
            let (before, hole) = (&self.text[..span.start], &self.text[span.clone()]);
            let wants_integer = before.trim_end().ends_with("times(");
            if is_quoted || wants_integer {
                None
            } else if before.ends_with("/2^") {
                Some(format!(
                    "`^{hole}` after a fraction adds that many ups; for a power, write `1/{{2^n}}`"
                ))
            } else {
                (place.starts_operand() && formula.rounds(parameters)).then(|| {
                    format!(
                        "`{hole}` is rounded down to a whole number; for a fraction, divide outside \
                         the braces, as in `1/{{2^n}}` or `{{n+1}}/2`"
                    )
                })
            }
        })
    }
}

/// The text with as many digits in the place of each hole, so that what stands round it stays put.
fn outline<'a>(text: &str, holes: impl Iterator<Item = &'a Range<usize>>) -> String {
    let mut outline = text.to_owned();
    for span in holes {
        outline.replace_range(span.clone(), &"1".repeat(span.len()));
    }
    outline
}

/// The length of the word of graph6 that starts here, if one does. It may have `^n` or `{n}` in it,
/// and cannot have a digit, so it has no holes.
fn graph6_at(text: &[u8], at: usize) -> usize {
    let starts_word = text[..at]
        .last()
        .is_none_or(|byte| b" \t\n\"'".contains(byte));
    let rest = text[at..].strip_prefix(b"g6:").filter(|_| starts_word);
    rest.map_or(0, |rest| {
        3 + rest
            .iter()
            .take_while(|byte| (b'?'..=b'~').contains(byte))
            .count()
    })
}

/// Whether an argument of LaTeX's `\frac` follows this text. Without braces it would be one digit.
fn is_part_of_fraction(before: &str) -> bool {
    let before = before.trim_end();
    // The numerator may be a hole in braces of its own.
    let before_numerator = match before.strip_suffix('}') {
        Some(inside) => inside
            .rfind('{')
            .map(|at| inside[..at].trim_end_matches('{')),
        None => before.strip_suffix(|c: char| c.is_ascii_digit()),
    };
    let mut ends = before_numerator
        .map(str::trim_end)
        .into_iter()
        .chain([before]);
    ends.any(|end| {
        [r"\frac", r"\tfrac", r"\dfrac"]
            .iter()
            .any(|name| end.ends_with(name))
    })
}

/// The span of the hole that starts here, if one does, and the span of its formula.
fn hole_at(text: &[u8], at: usize) -> Option<(Range<usize>, Range<usize>)> {
    let (open, close) = match (text[..at].last(), *text.get(at)?) {
        (Some(b'^'), b'n' | b'm') => return Some((at..at + 1, at..at + 1)),
        (Some(b'^'), b'(') => (b'(', b')'),
        (_, b'{') => (b'{', b'}'),
        _ => return None,
    };
    let mut depth = 0;
    let length = text[at..].iter().take(MAX_FORMULA).position(|&byte| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    })?;
    let inner = &text[at + 1..at + length];
    let is_formula = inner
        .iter()
        .all(|byte| b"0123456789nm+-*/%^() ".contains(byte))
        && inner.iter().any(u8::is_ascii_alphabetic)
        && !inner
            .windows(2)
            .any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    is_formula.then_some((at..at + length + 1, at + 1..at + length))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(text: &str) -> Result<String> {
        Pattern::parse(text)?.fill(Parameters { m: Some(3), n: 7 })
    }

    #[test]
    fn holes_are_filled() {
        for (pattern, filled) in [
            ("(xxo)^n", "(xxo)^7"),
            ("(x)^mo(xo)^nx", "(x)^3o(xo)^7x"),
            ("(xo)^(2n+1)", "(xo)^15"),
            ("{m}x{ 2*n + 1 }", "3x15"),
            ("{(n+1)/2} {n%m} {n-m-1}, {-n/2}", "4 1 3, -4"),
            ("{2^m^2}, {-m^2} {2(n-m)}", "512, -9 8"),
            ("↑{{n}|-{m}}", "↑{7|-3}"),
            (r"\frac{1}{2n}+\frac{n}{m}", r"\frac{1}{14}+\frac{7}{3}"),
            (r"\tfrac1{n} \frac{{n}}{{m}}", r"\tfrac1{7} \frac{7}{3}"),
            ("g6:E^nw L:{n} 'g6:E{m}'", "g6:E^nw L:7 'g6:E{m}'"),
            ("e:{top}e:{mn}{12}{n|0}{", "e:{top}e:{mn}{12}{n|0}{"),
        ] {
            assert_eq!(fill(pattern).unwrap(), filled);
        }
    }

    #[test]
    fn digits_join_a_formula_only_as_zeros_or_after_a_point() {
        assert_eq!(fill("{n}00,0.{m}{n},0.0{n}7").unwrap(), "700,0.37,0.077");
        for pattern in ["1{n}", "{n}{m}", "{n}5", "(1,)^n0", "(x)^n{m}", "t.{n}{m}"] {
            assert!(Pattern::parse(pattern).is_err(), "{pattern}");
        }
    }

    #[test]
    fn errors_point_at_the_fault() {
        for (pattern, span) in [
            ("2x{n+}", 5..6),
            ("{(n}", 3..4),
            ("{n 2}", 3..4),
            ("{n/2m}", 4..5),
            ("x{1/(n-7)}", 1..10),
            ("{n^99}", 0..6),
            ("{2^-n}", 0..6),
            ("{n+99999999999999999999}", 3..23),
        ] {
            assert_eq!(fill(pattern).unwrap_err().span(), Some(span), "{pattern}");
        }
    }
}
