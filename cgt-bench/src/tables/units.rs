//! Figures for people to read.

/// `amount` to three digits, in the largest of `units` that it reaches.
fn scaled(mut amount: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while amount >= 999.5 && unit + 1 < units.len() {
        (amount, unit) = (amount / step, unit + 1);
    }
    let decimals = usize::from(amount < 99.95) + usize::from(amount < 9.995);
    format!("{amount:.decimals$}{}", units[unit])
}

pub(crate) fn time(seconds: f64) -> String {
    scaled(seconds * 1e6, 1e3, &[" µs", " ms", " s"])
}

pub(crate) fn bytes(bytes: u64) -> String {
    scaled(bytes as f64 / f64::from(1 << 20), 1024.0, &[" MiB", " GiB"])
}

/// A count, which is exact up to 999.
pub(crate) fn count(count: f64) -> String {
    if count < 999.5 {
        format!("{count:.0}")
    } else {
        scaled(count, 1e3, &["", "k", "M", "G"])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_have_three_digits() {
        assert_eq!(time(0.000_012_34), "12.3 µs");
        assert_eq!(time(0.999_9), "1.00 s");
        assert_eq!(bytes(3 << 29), "1.50 GiB");
        assert_eq!(
            [count(7.0), count(999.6), count(123_456.0)],
            ["7", "1.00k", "123k"]
        );
    }
}
