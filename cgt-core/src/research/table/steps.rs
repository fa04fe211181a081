//! The numbers that a parameter runs through.

use std::ops::Range;
use std::str::FromStr;

use crate::{Error, Result};

/// The most rows of a table. Each leaves a trace in memory, for finding periods.
pub(super) const MAX_ROWS: usize = 1_000_000;

/// The numbers that a parameter of a table runs through.
///
/// They are read from `5`, from `1..20` with both ends, from `2..40:2` in steps of two, or from a
/// list of these, such as `1..4,8,16`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Steps(pub(super) Vec<i64>);

impl Steps {
    /// These numbers, in their order. No more are asked for than a table may have.
    #[doc(hidden)]
    pub fn of(numbers: impl IntoIterator<Item = i64>) -> Result<Self> {
        let numbers = Vec::from_iter(numbers.into_iter().take(MAX_ROWS + 1));
        if numbers.is_empty() {
            return Err(Error::input("a range needs at least one number"));
        }
        check_rows(numbers.len()).map(|()| Self(numbers))
    }
}

impl FromStr for Steps {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut numbers = Vec::new();
        let mut start = 0;
        for item in text.split(',') {
            let span = start..start + item.len();
            start = span.end + 1;
            append(item, &mut numbers).map_err(|error| point(error, span, text))?;
        }
        Ok(Self(numbers))
    }
}

fn point(error: Error, span: Range<usize>, text: &str) -> Error {
    error
        .at(span)
        .in_text(text)
        .with_hint("write a range like `1..20`, `2..40:2` or `1,2,4,8`")
}

fn append(item: &str, numbers: &mut Vec<i64>) -> Result<()> {
    let number = |text: &str| {
        let number = text.trim().parse::<i64>();
        number.map_err(|_| Error::input("a range is made of whole numbers below 2^63"))
    };
    let (first, last, step) = match item.split_once("..") {
        None => (number(item)?, number(item)?, 1),
        Some((first, rest)) => {
            let rest = rest.strip_prefix('=').unwrap_or(rest);
            let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
            (number(first)?, number(last)?, number(step)?)
        }
    };
    if first > last {
        return Err(Error::input("a range goes upwards"));
    }
    let Ok(step @ 1..) = usize::try_from(step) else {
        return Err(Error::input("a step is at least 1"));
    };
    numbers.extend(
        (first..=last)
            .step_by(step)
            .take(MAX_ROWS + 1 - numbers.len()),
    );
    check_rows(numbers.len())
}

pub(super) fn check_rows(rows: usize) -> Result<()> {
    if rows > MAX_ROWS {
        return Err(Error::too_large(format!(
            "a table may have at most {MAX_ROWS} rows"
        )));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_hold_both_ends() {
        let steps: Steps = "-1..1, 5,10..=16:3".parse().unwrap();
        assert_eq!(steps.0, [-1, 0, 1, 5, 10, 13, 16]);
    }

    #[test]
    fn bad_ranges_are_refused() {
        for text in [
            "",
            "1..",
            "1-5",
            "3..1",
            "1..5:0",
            "1,,2",
            "1.5",
            "0..9223372036854775807",
        ] {
            assert!(text.parse::<Steps>().is_err(), "{text}");
        }
    }
}
