//! Numbering the lines of a list, keeping their checksum, and picking out those of one shard.

use crate::research::progress::Prefix;
use crate::research::query::Shard;
use crate::research::search::schedule::draw_of;
use crate::{Error, ErrorKind, Limits, Result};

/// The longest line of a list, in bytes.
pub(in crate::research::search) const MAX_LINE: usize = 1 << 20;

pub(in crate::research::search) type Lines = Box<dyn Iterator<Item = Result<String>> + Send>;

pub(super) struct Line {
    pub(super) text: String,
    /// The list up to and including this line.
    pub(super) prefix: Prefix,
}

impl Line {
    /// About how much memory it takes in the window.
    pub(super) fn footprint(&self) -> usize {
        100 + self.text.capacity()
    }
}

pub(super) enum Next {
    Line(Line),
    /// The whole list, or why no more of it can be read.
    End(Result<Prefix>),
}

pub(super) struct Reader {
    name: String,
    lines: Option<Lines>,
    shard: Shard,
    limits: Limits,
    number: u64,
    prefix: Prefix,
}

impl Reader {
    pub(super) fn new(name: &str, lines: Lines, shard: Shard, limits: Limits) -> Self {
        Self {
            name: name.into(),
            lines: Some(lines),
            shard,
            limits,
            number: 0,
            prefix: Prefix::EMPTY,
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.lines.is_none()
    }

    /// The next line of the shard.
    pub(super) fn next(&mut self) -> Next {
        let end = loop {
            match self.read() {
                Ok(Some(text)) if self.is_own() => {
                    let prefix = self.prefix;
                    return Next::Line(Line { text, prefix });
                }
                Ok(Some(_)) => {}
                Ok(None) if self.prefix == Prefix::EMPTY => {
                    break Err(Error::input(format!("{} holds no position", self.name)));
                }
                Ok(None) => break Ok(self.prefix),
                Err(error) => break Err(error),
            }
        };
        self.lines = None;
        Next::End(end)
    }

    /// Lines are dealt out by their numbers, as the draws of a family are.
    fn is_own(&self) -> bool {
        let draw = self.number - 1;
        draw_of(draw / u64::from(self.shard.count()), self.shard) == Some(draw)
    }

    /// The next line that is not blank.
    fn read(&mut self) -> Result<Option<String>> {
        loop {
            let line = self.lines.as_mut().and_then(Iterator::next);
            // Ctrl-C also kills the program that writes a pipe, which is not the end of its list.
            self.limits.check_interrupt()?;
            let Some(line) = line else {
                return Ok(None);
            };
            self.number += 1;
            let text = line.and_then(within_limit);
            let text = text.map_err(|error| match error.kind() {
                ErrorKind::Io => error,
                _ => error.with_context(place(&self.name, self.number)),
            })?;
            let body = text.trim_start_matches('\u{feff}');
            if !body.trim().is_empty() {
                self.prefix
                    .add(self.number, body.trim_end_matches(['\r', '\n']));
                return Ok(Some(text));
            }
        }
    }
}

fn within_limit(text: String) -> Result<String> {
    if text.len() > MAX_LINE {
        let message = format!(
            "the line is longer than the limit of {} MiB",
            MAX_LINE >> 20
        );
        return Err(Error::too_large(message));
    }
    Ok(text)
}

pub(super) fn place(name: &str, line: u64) -> String {
    format!("{name}, line {line}")
}
