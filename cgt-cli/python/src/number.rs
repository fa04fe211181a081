//! Python's numbers, and the core's.

use cgt_core::{BigInt, Dyadic};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyInt};

/// A real number of Python's.
pub(crate) enum Real {
    Dyadic(Dyadic),
    /// One that no short game equals, such as 1/3 or infinity.
    Other,
}

impl Real {
    /// The exact number that `object` is, if it is an integer, a fraction or a float.
    pub(crate) fn of(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        static RATIONAL: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = object.py();
        if let Ok(int) = object.cast::<PyInt>() {
            let small = int.extract::<i64>().map(Dyadic::from);
            return Ok(Some(Self::Dyadic(
                small.or_else(|_| big(int).map(Dyadic::from))?,
            )));
        }
        let (numerator, denominator) = if let Ok(float) = object.cast::<PyFloat>() {
            if !float.value().is_finite() {
                return Ok(Some(Self::Other));
            }
            float.call_method0("as_integer_ratio")?.extract()?
        } else if object.is_instance(RATIONAL.import(py, "numbers", "Rational")?)? {
            (term(object, "numerator")?, term(object, "denominator")?)
        } else {
            return Ok(None);
        };
        let denominator = big(&denominator)?;
        let exponent = denominator
            .trailing_zeros()
            .filter(|&zeros| denominator == BigInt::from(1) << zeros);
        Ok(Some(
            match exponent.and_then(|exponent| exponent.try_into().ok()) {
                Some(exponent) => Self::Dyadic(Dyadic::new(big(&numerator)?, exponent)),
                None => Self::Other,
            },
        ))
    }
}

/// The number that `object` is as a game, if it is a number at all.
pub(crate) fn dyadic(object: &Bound<'_, PyAny>) -> PyResult<Option<Dyadic>> {
    let not_dyadic = || {
        PyValueError::new_err(format!(
            "{object} is not the value of a short game: its denominator is no power of 2"
        ))
    };
    match Real::of(object)? {
        None => Ok(None),
        Some(Real::Other) => Err(not_dyadic()),
        Some(Real::Dyadic(number)) => {
            // The float 0.1 is dyadic, but it is not what was typed.
            if let Ok(float) = object.cast::<PyFloat>()
                && float.value().to_string().parse::<Dyadic>().ok().as_ref() != Some(&number)
            {
                return Err(PyValueError::new_err(format!(
                    "the float {object} is not exact: write an int or a Fraction whose denominator is a power of 2"
                )));
            }
            Ok(Some(number))
        }
    }
}

/// Sage's rationals have methods where Python's have attributes.
fn term<'py>(rational: &Bound<'py, PyAny>, name: &str) -> PyResult<Bound<'py, PyInt>> {
    let term = rational.getattr(name)?;
    let term = if term.is_callable() {
        term.call0()?
    } else {
        term
    };
    Ok(term
        .call_method0(intern!(term.py(), "__index__"))?
        .cast_into()?)
}

// Digits go through bytes, since Python limits conversions to and from decimal.
fn big(int: &Bound<'_, PyInt>) -> PyResult<BigInt> {
    if let Ok(small) = int.extract::<i64>() {
        return Ok(small.into());
    }
    let length = int.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    let bytes = int.abs()?.call_method1("to_bytes", (length, "little"))?;
    let magnitude = BigInt::from_signed_bytes_le(bytes.cast::<PyBytes>()?.as_bytes());
    Ok(if int.lt(0)? { -magnitude } else { magnitude })
}

pub(crate) fn int(py: Python<'_>, number: BigInt) -> PyResult<Bound<'_, PyAny>> {
    if let Ok(small) = i64::try_from(&number) {
        return Ok(PyInt::new(py, small).into_any());
    }
    let bytes = PyBytes::new(py, &number.magnitude().to_bytes_le());
    let magnitude = py
        .get_type::<PyInt>()
        .call_method1("from_bytes", (bytes, "little"))?;
    if number < BigInt::ZERO {
        magnitude.neg()
    } else {
        Ok(magnitude)
    }
}

pub(crate) fn fraction<'py>(py: Python<'py>, number: &Dyadic) -> PyResult<Bound<'py, PyAny>> {
    static FRACTION: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let denominator = BigInt::from(1) << number.exponent();
    let terms = (int(py, number.numerator())?, int(py, denominator)?);
    FRACTION.import(py, "fractions", "Fraction")?.call1(terms)
}

/// An `int` if the number is one, and otherwise a `Fraction`.
pub(crate) fn simplest<'py>(py: Python<'py>, number: &Dyadic) -> PyResult<Bound<'py, PyAny>> {
    match number.is_integer() {
        true => int(py, number.numerator()),
        false => fraction(py, number),
    }
}
