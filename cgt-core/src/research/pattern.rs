//! Texts with holes for the parameters of a table: `(xxo)^n`, `{m}x{2*n+1}`.

use std::ops::Range;

use crate::{Error, Result};

/// The longest formula in a hole, which also bounds the depth of its parser.
const MAX_FORMULA: usize = 200;

/// The parameters of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Parameters {
    pub(super) m: Option<i64>,
    pub(super) n: i64,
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
}

#[derive(Clone, Debug)]
enum Formula {
    Number(i64),
    Parameter(u8),
    Operation(u8, Box<[Formula; 2]>),
}

impl Pattern {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut holes = Vec::new();
        let mut at = 0;
        while at < text.len() {
            let Some((span, inner)) = hole_at(text.as_bytes(), at) else {
                at += 1;
                continue;
            };
            let mut parser = Parser {
                text: &text.as_bytes()[..inner.end],
                at: inner.start,
            };
            let formula = parser.whole().map_err(|error| error.in_text(text))?;
            at = span.end;
            holes.push(Hole { span, formula });
        }
        Ok(Self {
            text: text.to_owned(),
            holes,
        })
    }

    pub(super) fn text(&self) -> &str {
        &self.text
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
        for Hole { span, formula } in &self.holes {
            let number = formula.evaluate(parameters);
            let number = number.map_err(|error| error.at(span.clone()).in_text(&self.text))?;
            filled += &self.text[copied..span.start];
            filled += &number.to_string();
            copied = span.end;
        }
        Ok(filled + &self.text[copied..])
    }
}

/// The span of the hole that starts here, if one does, and the span of its formula.
fn hole_at(text: &[u8], at: usize) -> Option<(Range<usize>, Range<usize>)> {
    let (open, close) = match (text[..at].last(), text[at]) {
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

impl Formula {
    fn operation(operator: u8, left: Self, right: Self) -> Self {
        Self::Operation(operator, Box::new([left, right]))
    }

    /// A bound on the degree in `n`, which is 2 or more for what is no polynomial.
    fn degree(&self) -> usize {
        let Self::Operation(operator, operands) = self else {
            return matches!(self, Self::Parameter(b'n')).into();
        };
        let [left, right] = operands.each_ref().map(Self::degree);
        match operator {
            b'+' | b'-' => left.max(right),
            b'*' => left + right,
            _ => 2 * (left + right).min(1),
        }
    }

    fn evaluate(&self, parameters: Parameters) -> Result<i64> {
        let (operator, [left, right]) = match self {
            Self::Number(number) => return Ok(*number),
            Self::Parameter(b'n') => return Ok(parameters.n),
            Self::Parameter(_) => {
                return parameters.m.ok_or_else(|| Error::input("m has no range"));
            }
            Self::Operation(operator, operands) => (operator, &**operands),
        };
        let (left, right) = (left.evaluate(parameters)?, right.evaluate(parameters)?);
        match operator {
            b'+' => left.checked_add(right),
            b'-' => left.checked_sub(right),
            b'*' => left.checked_mul(right),
            b'/' | b'%' if right <= 0 => return Err(Error::input("a divisor must be positive")),
            b'/' => left.checked_div_euclid(right),
            b'%' => left.checked_rem_euclid(right),
            _ if right < 0 => return Err(Error::input("an exponent cannot be negative")),
            _ => u32::try_from(right)
                .ok()
                .and_then(|exponent| left.checked_pow(exponent)),
        }
        .ok_or_else(too_large)
    }
}

fn too_large() -> Error {
    Error::too_large("a number in a pattern must be below 2^63")
}

struct Parser<'t> {
    text: &'t [u8],
    at: usize,
}

impl Parser<'_> {
    fn peek(&mut self) -> Option<u8> {
        while self.text.get(self.at) == Some(&b' ') {
            self.at += 1;
        }
        self.text.get(self.at).copied()
    }

    fn take(&mut self, any_of: &[u8]) -> Option<u8> {
        let byte = self.peek().filter(|byte| any_of.contains(byte))?;
        self.at += 1;
        Some(byte)
    }

    fn expected(&self, what: &str) -> Error {
        Error::input(format!("expected {what}"))
            .at(self.at..self.at + 1)
            .with_hint("a formula looks like `{2*n+1}`, with + - * / % ^ and brackets")
    }

    fn whole(&mut self) -> Result<Formula> {
        let formula = self.sum()?;
        match self.peek() {
            None => Ok(formula),
            Some(_) => Err(self.expected("an operator")),
        }
    }

    fn sum(&mut self) -> Result<Formula> {
        let mut sum = self.product()?;
        while let Some(operator) = self.take(b"+-") {
            sum = Formula::operation(operator, sum, self.product()?);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Formula> {
        let mut product = self.power()?;
        loop {
            let operator = match self.take(b"*/%") {
                Some(operator) => operator,
                // `2n` and `2(n+1)` are products, but `n/2m` could be read in two ways.
                None if matches!(self.peek(), Some(b'n' | b'm' | b'('))
                    && !matches!(product, Formula::Operation(b'/' | b'%', _)) =>
                {
                    b'*'
                }
                None => return Ok(product),
            };
            product = Formula::operation(operator, product, self.power()?);
        }
    }

    fn power(&mut self) -> Result<Formula> {
        if self.take(b"-").is_some() {
            return Ok(Formula::operation(b'-', Formula::Number(0), self.power()?));
        }
        let base = self.atom()?;
        Ok(match self.take(b"^") {
            Some(operator) => Formula::operation(operator, base, self.power()?),
            None => base,
        })
    }

    fn atom(&mut self) -> Result<Formula> {
        if let Some(parameter) = self.take(b"nm") {
            return Ok(Formula::Parameter(parameter));
        }
        if self.take(b"(").is_some() {
            let inner = self.sum()?;
            return self
                .take(b")")
                .map(|_| inner)
                .ok_or_else(|| self.expected("`)`"));
        }
        let start = self.at;
        self.at += self.text[start..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        if self.at == start {
            return Err(self.expected("a number, `n` or `m`"));
        }
        let number = String::from_utf8_lossy(&self.text[start..self.at]).parse();
        number
            .map(Formula::Number)
            .map_err(|_| too_large().at(start..self.at))
    }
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
            ("{(n+1)/2} {n%m} {n-m-1} {-n/2}", "4 1 3 -4"),
            ("{2^m^2} {-m^2} {2(n-m)}", "512 -9 8"),
            ("↑{{n}|-{m}}", "↑{7|-3}"),
            ("e:{top}e:{mn}{12}{n|0}{", "e:{top}e:{mn}{12}{n|0}{"),
        ] {
            assert_eq!(fill(pattern).unwrap(), filled);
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
