//! Arithmetic on whole numbers, in `n` and `m`.

use std::ops::Range;

use super::Parameters;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(super) enum Formula {
    Number(i64),
    Parameter(u8),
    Operation(u8, Box<[Formula; 2]>),
}

impl Formula {
    /// Reads the formula that fills `span`.
    pub(super) fn parse(text: &str, span: Range<usize>) -> Result<Self> {
        let mut parser = Parser {
            text: &text.as_bytes()[..span.end],
            at: span.start,
        };
        parser.whole().map_err(|error| error.in_text(text))
    }

    fn operation(operator: u8, left: Self, right: Self) -> Self {
        Self::Operation(operator, Box::new([left, right]))
    }

    /// A bound on the degree in `n`, which is 2 or more for what is no polynomial.
    pub(super) fn degree(&self) -> usize {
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

    /// Whether a division rounds down what could be a number of the theory: a dyadic fraction.
    pub(super) fn rounds(&self, parameters: Parameters) -> bool {
        let Self::Operation(operator, operands) = self else {
            return false;
        };
        let is_fraction = || match operands.each_ref().map(|side| side.evaluate(parameters)) {
            [Ok(left), Ok(right @ 1..)] => {
                left % right != 0 && left % (right >> right.trailing_zeros()) == 0
            }
            _ => false,
        };
        (*operator == b'/' && is_fraction()) || operands.iter().any(|side| side.rounds(parameters))
    }

    pub(super) fn evaluate(&self, parameters: Parameters) -> Result<i64> {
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
