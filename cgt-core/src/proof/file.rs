//! A proof file: one line of JSON with the claims, and then the steps, compressed by gzip.

use std::io::{BufRead, Read};

use flate2::bufread::GzDecoder;

use crate::checker::format::{Header, Steps};
use crate::limits::Clock;
use crate::registry::Sum;
use crate::{Error, Player, Result};

/// How every proof starts.
pub(super) const START: &str = r#"{"format":"cgt-proof","version":"#;
pub(super) const VERSION: &str = "1,";
const MAX_FIRST_LINE: u64 = 256 << 20;
/// How much is unpacked between two looks at the limits.
const CHUNK: u64 = 1 << 20;

pub(super) struct File {
    pub(super) header: Header,
    /// The header's sum, to show and to play. The checker reads it for itself.
    pub(super) position: Sum,
    steps: Vec<u8>,
}

impl File {
    pub(super) fn read(mut input: impl BufRead, mut clock: Clock) -> Result<Self> {
        let (header, position) = first_line(&mut input)?;
        let (mut body, mut steps) = (GzDecoder::new(input), Vec::new());
        let damaged = |error| {
            Error::input(format!("it is cut short or damaged ({error})"))
                .with_hint("a proof is a binary file: copy it whole, and not as text")
        };
        let mut unpack = || body.by_ref().take(CHUNK).read_to_end(&mut steps);
        while let length @ 1.. = unpack().map_err(damaged)? {
            clock.spend(length)?;
        }
        if !body.get_mut().fill_buf().map_err(damaged)?.is_empty() {
            return Err(Error::input("other bytes follow the end of the proof"));
        }
        Ok(Self {
            header,
            position,
            steps,
        })
    }

    /// The last `length` bytes of the steps, or all of them.
    pub(super) fn steps(&self, length: Option<usize>) -> Steps<'_> {
        let start = length.map_or(0, |length| self.steps.len() - length);
        Steps(self.steps[start..].iter(), 0)
    }
}

fn first_line(input: &mut impl BufRead) -> Result<(Header, Sum)> {
    #[derive(serde::Deserialize)]
    struct Shown {
        position: Sum,
    }
    let (mut line, unreadable) = (Vec::new(), |error| Error::io(format!("{error}")));
    (input.take(START.len() as u64).read_to_end(&mut line)).map_err(unreadable)?;
    if line != START.as_bytes() {
        return Err(Error::input("it is not a proof").with_hint("`winner --proof` writes one"));
    }
    (input.take(MAX_FIRST_LINE).read_until(b'\n', &mut line)).map_err(unreadable)?;
    if !line.ends_with(b"\n") {
        return Err(Error::input(
            "its first line is cut short, or longer than 256 MiB",
        ));
    } else if !line[START.len()..].starts_with(VERSION.as_bytes()) {
        return Err(Error::input(
            "it is not in format version 1, which this program reads",
        ));
    }
    let unread = |error| Error::input(format!("its first line cannot be read: {error}"));
    let Shown { position } = serde_json::from_slice(&line).map_err(unread)?;
    position.check_is_short("a proof")?;
    let header: Header = serde_json::from_slice(&line).map_err(unread)?;
    let firsts = Vec::from_iter(header.claims.iter().map(|claim| claim.first));
    if firsts.len() != 1 && firsts != Player::BOTH {
        return Err(Error::input(
            "it must make one claim, or one for Left and then one for Right",
        ));
    }
    Ok((header, position))
}
