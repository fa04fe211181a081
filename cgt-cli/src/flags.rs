//! The flags that every command takes.

use std::time::Duration;

use cgt_core::notation::Notation;
use cgt_core::{Error, Limits, Method};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, value_parser};

use crate::interrupt;

/// More threads than this is a typing error, and could exhaust the machine.
const MAX_THREADS: i64 = 1024;

/// A century, which is as good as no limit and cannot overflow a clock.
const MAX_SECONDS: f64 = 3.2e9;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Flags {
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub(crate) json: bool,

    /// How to write values [default: unicode on a UTF-8 terminal, otherwise ascii]
    #[arg(long, global = true, ignore_case = true, value_parser = notations())]
    pub(crate) notation: Option<Notation>,

    /// Print a value however long it is
    #[arg(long, global = true)]
    pub(crate) full: bool,

    /// Work on this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub(crate) threads: Option<u16>,

    /// Give up after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,

    /// Give up above this much memory, such as 512M or 4G [default: a share of the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    pub(crate) max_memory: Option<u64>,

    /// Use the rules alone: no splitting, symmetry, closed form or bound
    #[arg(long, global = true)]
    pub(crate) no_shortcuts: bool,

    /// How to find values, for tests and benchmarks; no result depends on it [default: auto]
    #[arg(long, global = true, ignore_case = true, value_parser = methods())]
    pub(crate) method: Option<Method>,

    /// Trace the work on standard error; repeat it for more
    #[arg(long, global = true, action = ArgAction::Count)]
    pub(crate) verbose: u8,
}

impl Flags {
    /// Refuses flags that contradict each other. clap can tell that only by their names, and not by their values.
    pub(crate) fn check(&self) -> cgt_core::Result<()> {
        if self.no_shortcuts && self.method == Some(Method::Search) {
            let message =
                "--method search cannot be used with --no-shortcuts, which means the rules alone";
            return Err(Error::input(message).with_hint("leave out one of the two"));
        }
        Ok(())
    }

    /// These flags, with those of `outer` where they say nothing.
    pub(crate) fn over(self, outer: &Self) -> Self {
        Self {
            json: self.json || outer.json,
            notation: self.notation.or(outer.notation),
            full: self.full || outer.full,
            threads: self.threads.or(outer.threads),
            timeout: self.timeout.or(outer.timeout),
            max_memory: self.max_memory.or(outer.max_memory),
            no_shortcuts: self.no_shortcuts || outer.no_shortcuts,
            method: self.method.or(outer.method),
            verbose: self.verbose.max(outer.verbose),
        }
    }

    /// The limits that the flags ask for, with Ctrl-C.
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = interrupt::limits();
        if let Some(timeout) = self.timeout {
            limits = limits.timeout(timeout);
        }
        if let Some(bytes) = self.max_memory {
            limits = limits.max_memory(bytes);
        }
        limits
    }
}

fn notations() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.iter().map(|notation| notation.name()))
        .try_map(|name| name.parse::<Notation>())
}

fn methods() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.iter().map(|method| method.name()))
        .try_map(|name| name.parse::<Method>())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok(Duration::from_secs_f64(seconds.min(MAX_SECONDS))),
        _ => Err("expected a number of seconds above zero, such as 30 or 0.5"),
    }
}

/// Reads a size such as `512M`, in powers of 1024.
pub(crate) fn bytes(text: &str) -> Result<u64, &'static str> {
    // The parser wants a digit first, which `+1G` and `.5G` lack.
    let text = format!("0{}", text.trim().trim_start_matches('+'));
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes @ 1..) => Ok(bytes),
        Err(parse_size::Error::PosOverflow) => Ok(u64::MAX),
        _ => Err("expected a size above zero, such as 512M or 1.5G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_binary_and_may_be_fractions() {
        assert_eq!(bytes("512M"), Ok(512 << 20));
        assert_eq!(bytes("1.5 GiB"), Ok(3 << 29));
        assert_eq!(bytes("4096"), Ok(4096));
        for half in [".5g", "+0.5GB", "524288kb", "536870912B"] {
            assert_eq!(bytes(half), Ok(512 << 20), "{half}");
        }
        assert_eq!(bytes("99999999999T"), Ok(u64::MAX));
        for bad in ["", "M", "0", "-1G", "12Q", "nan", "1,5G"] {
            assert!(bytes(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_timeout_is_positive() {
        assert_eq!(seconds("0.5"), Ok(Duration::from_millis(500)));
        assert_eq!(seconds("1e300"), seconds("inf"));
        for bad in ["", "0", "-1", "nan", "5m"] {
            assert!(seconds(bad).is_err(), "{bad}");
        }
    }
}
