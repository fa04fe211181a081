//! Reading and printing numbers.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use num_traits::Zero;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Dyadic;
use crate::error::{Error, Result};

/// Reading decimal digits takes quadratic time, so their count has a limit.
const MAX_DIGITS: usize = 1_000_000;

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.exponent() {
            0 => self.numerator().to_string(),
            exponent => format!("{}/{}", self.numerator(), BigInt::from(1) << exponent),
        })
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads an integer, a fraction or a decimal: `3`, `-7/4`, `6/8`, `0.75`.
impl FromStr for Dyadic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let magnitude = text.strip_prefix('-').unwrap_or(text);
        let number = unsigned(magnitude).map_err(|error| error.at(0..text.len()))?;
        Ok(if magnitude.len() < text.len() {
            -number
        } else {
            number
        })
    }
}

fn unsigned(text: &str) -> Result<Dyadic> {
    if let Some((numerator, denominator)) = text.split_once('/') {
        let (numerator, denominator) = (digits(numerator)?, digits(denominator)?);
        return match denominator.trailing_zeros() {
            Some(zeros) if zeros + 1 == denominator.bits() => {
                Ok(Dyadic::new(numerator, zeros as u32))
            }
            _ => Err(Error::input("a denominator is a power of two")
                .with_hint("use 1, 2, 4, 8, 16 and so on")),
        };
    }
    let Some((whole, fraction)) = text.split_once('.') else {
        return digits(text).map(Dyadic::from);
    };
    let (whole, tenths) = (digits(whole)?, digits(fraction)?);
    let places = fraction.len() as u32;
    let fives = BigInt::from(5).pow(places);
    if !(&tenths % &fives).is_zero() {
        return Err(Error::input("this is not a dyadic number").with_hint(
            "as a fraction, its denominator must be a power of two, as in 0.5 or 0.375",
        ));
    }
    Ok(Dyadic::from(whole) + Dyadic::new(tenths / fives, places))
}

fn digits(text: &str) -> Result<BigInt> {
    if text.len() > MAX_DIGITS {
        return Err(Error::too_large(format!(
            "a number is written with at most {MAX_DIGITS} digits"
        )));
    }
    let plain = text.bytes().all(|byte| byte.is_ascii_digit());
    (plain.then(|| text.parse().ok()).flatten())
        .ok_or_else(|| Error::input("expected a number such as 3, -7/4 or 0.75"))
}

impl Serialize for Dyadic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Dyadic {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}
