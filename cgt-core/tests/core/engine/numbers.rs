//! Dyadic arithmetic, across the border between machine words and big integers.

use std::ops::Bound::{Excluded, Included, Unbounded};
use std::ops::RangeBounds;

use cgt_core::{BigInt, Dyadic};
use rand::RngExt;

use super::random;

#[test]
fn arithmetic_agrees_with_scaled_integers() {
    let mut random = random(1);
    for _ in 0..5000 {
        let [(a, x), (b, y)]: [(BigInt, Dyadic); 2] = [(); 2].map(|()| {
            let base = [0, 1, i64::MAX, i64::MIN, random.random()][random.random_range(0..5)];
            let numerator = BigInt::from(base) + random.random_range(-2..=2);
            let exponent = [0, 1, 62, 63, 64, 130][random.random_range(0..6)];
            (
                &numerator << (130 - exponent),
                Dyadic::new(numerator, exponent),
            )
        });
        assert_eq!(&x + &y, Dyadic::new(&a + &b, 130));
        assert_eq!(&x - &y, Dyadic::new(&a - &b, 130));
        assert_eq!(&x * &y, Dyadic::new(&a * &b, 260));
        assert_eq!(x.cmp(&y), a.cmp(&b));
        assert_eq!(x.floor(), Dyadic::from(&a >> 130));
        assert_eq!(x.to_string().parse(), Ok(x));
    }
}

#[test]
fn the_simplest_number_has_the_least_birthday() {
    let ends: Vec<Dyadic> = (-10..=10).map(|n| Dyadic::new(n, 2)).collect();
    let bounds: Vec<_> = ends
        .iter()
        .flat_map(|end| [Included(end), Excluded(end)])
        .chain([Unbounded])
        .collect();
    for &low in &bounds {
        for &high in &bounds {
            let inside = (-40..=40)
                .map(|n| Dyadic::new(n, 3))
                .filter(|x| RangeBounds::<Dyadic>::contains(&(low, high), x));
            assert_eq!(
                Dyadic::simplest(low, high),
                inside.min_by_key(Dyadic::birthday),
                "{low:?} {high:?}"
            );
        }
    }
}

#[test]
fn only_dyadic_text_is_read() {
    assert_eq!("-6/8".parse(), Ok(Dyadic::new(-3, 2)));
    assert_eq!("2.375".parse(), Ok(Dyadic::new(19, 3)));
    for bad in [
        "", "-", "1/3", "1/0", "0.1", "1.", "+1", "1_0", "--1", "1/-2",
    ] {
        assert!(bad.parse::<Dyadic>().is_err(), "{bad}");
    }
}
