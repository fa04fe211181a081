//! Blue-red stalks as binary numerals, in both directions.

use cgt_core::{BigInt, BigUint};
use cgt_core::{Dyadic, Error, Result};

use crate::edge::Colour;

/// The most edges that the stalk of a number may have.
const MAX_HEIGHT: u32 = 1 << 24;

/// How many edges come before the first change of colour.
pub(crate) fn first_run(stalk: &[Colour]) -> usize {
    stalk
        .iter()
        .take_while(|&&colour| colour == stalk[0])
        .count()
}

/// The value of a blue-red stalk, in linear time.
///
/// The first run of one colour counts 1 an edge, and the later edges count 1/2, 1/4, and so on.
pub(crate) fn read(stalk: &[Colour]) -> Dyadic {
    let (whole, fraction) = stalk.split_at(first_run(stalk));
    let count = |colour| {
        let mut total = BigUint::from(whole.iter().filter(|&&edge| edge == colour).count());
        total <<= fraction.len();
        for (place, &edge) in fraction.iter().rev().enumerate() {
            total.set_bit(place as u64, edge == colour);
        }
        BigInt::from(total)
    };
    Dyadic::new(
        count(Colour::Blue) - count(Colour::Red),
        fraction.len() as u32,
    )
}

/// The one blue-red stalk that is worth `x`: its sign expansion.
pub(crate) fn write(x: &Dyadic) -> Result<Vec<Colour>> {
    if x.birthday() > BigUint::from(MAX_HEIGHT) {
        let message = format!("a stalk may have at most {MAX_HEIGHT} edges");
        return Err(Error::too_large(message));
    }
    let size = x.abs();
    let run = size.ceil().to_i64().expect("the birthday is small");
    let colour = if *x < Dyadic::ZERO {
        Colour::Red
    } else {
        Colour::Blue
    };
    let mut stalk = vec![colour; run as usize];
    if !x.is_integer() {
        // The change of colour is the binary point, and the last digit, a 1, is left out.
        stalk.push(colour.swapped());
        let digits = size.numerator();
        let digit = |place| {
            if digits.bit(place) {
                colour
            } else {
                colour.swapped()
            }
        };
        stalk.extend((1..u64::from(size.exponent())).rev().map(digit));
    }
    Ok(stalk)
}
