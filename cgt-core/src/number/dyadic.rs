//! Dyadic rationals of any size.

use std::cmp::Ordering;
use std::ops::{Add, Bound, Mul, Neg, RangeBounds, Sub};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};

/// An exact number whose denominator is a power of two: the numbers that short games can equal.
///
/// ```
/// use cgt_core::Dyadic;
///
/// let x: Dyadic = "0.75".parse()?;
/// assert_eq!((&x + &x).to_string(), "3/2");
/// assert_eq!(x, Dyadic::new(6, 3));
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Dyadic {
    /// Odd unless `exponent` is zero, so that equal numbers have equal fields.
    numerator: Numerator,
    exponent: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Numerator {
    Word(i64),
    /// Only for what does not fit a word.
    Big(Arc<BigInt>),
}

impl Dyadic {
    /// The number 0.
    pub const ZERO: Self = Self {
        numerator: Numerator::Word(0),
        exponent: 0,
    };

    /// The number `numerator / 2^exponent`.
    pub fn new(numerator: impl Into<BigInt>, exponent: u32) -> Self {
        let numerator: BigInt = numerator.into();
        let Some(zeros) = numerator.trailing_zeros() else {
            return Self::ZERO;
        };
        let shift = u32::try_from(zeros).map_or(exponent, |zeros| zeros.min(exponent));
        let numerator = numerator >> shift;
        let numerator = numerator
            .to_i64()
            .map_or_else(|| Numerator::Big(Arc::new(numerator)), Numerator::Word);
        Self {
            numerator,
            exponent: exponent - shift,
        }
    }

    /// The memory that the digits of a large number take.
    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.numerator {
            Numerator::Word(_) => 0,
            Numerator::Big(numerator) => (numerator.bits() / 8) as usize,
        }
    }

    /// As [`new`](Self::new), without allocating when the result fits a word.
    #[inline]
    pub(crate) fn from_parts(numerator: i128, exponent: u32) -> Self {
        if numerator == 0 {
            return Self::ZERO;
        }
        let shift = numerator.trailing_zeros().min(exponent);
        match i64::try_from(numerator >> shift) {
            Ok(word) => Self {
                numerator: Numerator::Word(word),
                exponent: exponent - shift,
            },
            Err(_) => Self::new(numerator, exponent),
        }
    }

    /// The numerator in lowest terms.
    pub fn numerator(&self) -> BigInt {
        match &self.numerator {
            Numerator::Word(word) => BigInt::from(*word),
            Numerator::Big(big) => BigInt::clone(big),
        }
    }

    /// The `k` of the denominator `2^k`, in lowest terms.
    pub fn exponent(&self) -> u32 {
        self.exponent
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        matches!(self.numerator, Numerator::Word(0))
    }

    /// Whether the denominator is 1.
    pub fn is_integer(&self) -> bool {
        self.exponent == 0
    }

    /// -1, 0 or 1.
    pub fn signum(&self) -> i32 {
        match &self.numerator {
            Numerator::Word(word) => word.signum() as i32,
            Numerator::Big(big) if big.is_negative() => -1,
            Numerator::Big(_) => 1,
        }
    }

    /// The absolute value.
    #[must_use]
    pub fn abs(&self) -> Self {
        if self.signum() < 0 {
            -self
        } else {
            self.clone()
        }
    }

    /// Half of this number.
    #[must_use]
    pub fn half(&self) -> Self {
        self * Self::from_parts(1, 1)
    }

    /// The greatest integer that is not above this number.
    #[must_use]
    pub fn floor(&self) -> Self {
        self.round_down(0)
    }

    /// The least integer that is not below this number.
    #[must_use]
    pub fn ceil(&self) -> Self {
        -(-self).floor()
    }

    /// This number, if it is an integer that fits.
    pub fn to_i64(&self) -> Option<i64> {
        match self.numerator {
            Numerator::Word(word) if self.is_integer() => Some(word),
            _ => None,
        }
    }

    /// An approximation, for drawing.
    pub fn to_f64(&self) -> f64 {
        let numerator = self.numerator();
        let dropped = numerator.bits().saturating_sub(64);
        let leading = (numerator >> dropped).to_f64().unwrap_or(f64::NAN);
        leading * (dropped as f64 - f64::from(self.exponent)).exp2()
    }

    /// The day on which this number is born: the length of its sign expansion.
    pub fn birthday(&self) -> BigUint {
        self.abs().ceil().numerator().into_parts().1 + self.exponent
    }

    /// The number of least birthday in an interval, or `None` if the interval is empty.
    ///
    /// ```
    /// use std::ops::Bound::Excluded;
    /// use cgt_core::Dyadic;
    ///
    /// let simplest = Dyadic::simplest(Excluded(&Dyadic::new(1, 2)), Excluded(&Dyadic::from(1)));
    /// assert_eq!(simplest, Some(Dyadic::new(1, 1)));
    /// ```
    pub fn simplest(low: Bound<&Self>, high: Bound<&Self>) -> Option<Self> {
        use Bound::{Excluded, Included, Unbounded};
        let inside = |x: &Self| RangeBounds::<Self>::contains(&(low, high), x);
        if inside(&Self::ZERO) {
            return Some(Self::ZERO);
        }
        let finest = match (low, high) {
            (Included(a) | Excluded(a), Included(b) | Excluded(b)) if a >= b => {
                return inside(a).then(|| a.clone());
            }
            (Included(a) | Excluded(a), Included(b) | Excluded(b)) => {
                a.exponent.max(b.exponent) + 1
            }
            _ => 0,
        };
        // The interval lies to one side of zero. Work on the positive side, from the nearer end.
        let (end, positive) = match (low, high) {
            (Included(a) | Excluded(a), _) if a.signum() >= 0 => (a.clone(), true),
            (_, Included(b) | Excluded(b)) => (-b, false),
            (_, Unbounded) => return None,
        };
        let first_multiple = |exponent: u32| {
            let below = end.round_down(exponent);
            let above = &below + Self::from_parts(1, exponent);
            [below, above]
                .into_iter()
                .map(|x| if positive { x } else { -x })
                .find(inside)
        };
        // Bisect for the coarsest grid of multiples of 2^-k that meets the interval.
        let (mut coarse, mut fine) = (0, finest);
        while coarse < fine {
            let middle = coarse + (fine - coarse) / 2;
            match first_multiple(middle) {
                Some(_) => fine = middle,
                None => coarse = middle + 1,
            }
        }
        first_multiple(fine)
    }

    /// The greatest multiple of `2^-exponent` that is not above this number.
    pub(crate) fn round_down(&self, exponent: u32) -> Self {
        let Some(shift) = self.exponent.checked_sub(exponent) else {
            return self.clone();
        };
        match &self.numerator {
            Numerator::Word(word) => Self::from_parts(i128::from(word >> shift.min(63)), exponent),
            Numerator::Big(big) => Self::new(&**big >> shift, exponent),
        }
    }

    /// The numerator over `2^exponent`, if that is exact and within 2^126 in size.
    #[inline]
    pub(crate) fn scaled_word(&self, exponent: u32) -> Option<i128> {
        match (&self.numerator, exponent.checked_sub(self.exponent)?) {
            (Numerator::Word(word), shift @ ..63) => Some(i128::from(*word) << shift),
            _ => None,
        }
    }

    fn scaled_big(&self, exponent: u32) -> BigInt {
        self.numerator() << (exponent - self.exponent)
    }
}

impl Default for Dyadic {
    fn default() -> Self {
        Self::ZERO
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Dyadic {
            fn from(integer: $integer) -> Self {
                Self::from_parts(i128::from(integer), 0)
            }
        }
    )*};
}
from_integers!(i32, u32, i64, u64);

impl From<BigInt> for Dyadic {
    fn from(integer: BigInt) -> Self {
        Self::new(integer, 0)
    }
}

impl From<&Dyadic> for Dyadic {
    fn from(number: &Dyadic) -> Self {
        number.clone()
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.max(other.exponent);
        match (self.scaled_word(exponent), other.scaled_word(exponent)) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.scaled_big(exponent).cmp(&other.scaled_big(exponent)),
        }
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;
    fn neg(self) -> Dyadic {
        match &self.numerator {
            Numerator::Word(word) => Dyadic::from_parts(-i128::from(*word), self.exponent),
            Numerator::Big(big) => Dyadic::new(-&**big, self.exponent),
        }
    }
}

impl Neg for Dyadic {
    type Output = Dyadic;
    fn neg(self) -> Dyadic {
        -&self
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;
    fn add(self, other: &Dyadic) -> Dyadic {
        let exponent = self.exponent.max(other.exponent);
        match (self.scaled_word(exponent), other.scaled_word(exponent)) {
            (Some(a), Some(b)) => Dyadic::from_parts(a + b, exponent),
            _ => Dyadic::new(
                self.scaled_big(exponent) + other.scaled_big(exponent),
                exponent,
            ),
        }
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;
    fn sub(self, other: &Dyadic) -> Dyadic {
        self + -other
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;
    /// # Panics
    /// If the denominator would have more than 2^32 bits.
    fn mul(self, other: &Dyadic) -> Dyadic {
        let exponent = self
            .exponent
            .checked_add(other.exponent)
            .expect("a denominator of under 2^32 bits");
        match (&self.numerator, &other.numerator) {
            (Numerator::Word(a), Numerator::Word(b)) => {
                Dyadic::from_parts(i128::from(*a) * i128::from(*b), exponent)
            }
            _ => Dyadic::new(self.numerator() * other.numerator(), exponent),
        }
    }
}

macro_rules! by_value_too {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator<Dyadic> for Dyadic {
            type Output = Dyadic;
            fn $method(self, other: Dyadic) -> Dyadic {
                $operator::$method(&self, &other)
            }
        }
        impl $operator<&Dyadic> for Dyadic {
            type Output = Dyadic;
            fn $method(self, other: &Dyadic) -> Dyadic {
                $operator::$method(&self, other)
            }
        }
        impl $operator<Dyadic> for &Dyadic {
            type Output = Dyadic;
            fn $method(self, other: Dyadic) -> Dyadic {
                $operator::$method(self, &other)
            }
        }
    )*};
}
by_value_too!(Add add, Sub sub, Mul mul);
