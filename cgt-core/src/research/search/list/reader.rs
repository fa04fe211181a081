//! Numbering the lines of a list, keeping their checksum, and picking out those of one shard.

use std::sync::Arc;

use crate::research::item::Item;
use crate::research::progress::Prefix;
use crate::research::query::Shard;
use crate::research::search::schedule::draw_of;
use crate::{Error, ErrorKind, Limits, Result};

/// The longest line of a list, in bytes.
pub(in crate::research::search) const MAX_LINE: usize = 1 << 20;

pub(in crate::research::search) type Lines = Box<dyn Iterator<Item = Result<Listed>> + Send>;

/// What a list has in one place.
pub enum Listed {
    /// A line, which is blank or the text of a position.
    Text(String),
    /// A position whose text need not read back.
    Item(Arc<dyn Item>),
}

pub(super) struct Line {
    pub(super) text: String,
    /// What the list gave in place of the text, if anything.
    pub(super) item: Option<Arc<dyn Item>>,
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
    may_be_empty: bool,
    shard: Shard,
    limits: Limits,
    number: u64,
    prefix: Prefix,
}

impl Reader {
    pub(super) fn new(
        name: &str,
        lines: Lines,
        may_be_empty: bool,
        shard: Shard,
        limits: Limits,
    ) -> Self {
        Self {
            name: name.into(),
            lines: Some(lines),
            may_be_empty,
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
                Ok(Some(line)) if self.is_own() => return Next::Line(line),
                Ok(Some(_)) => {}
                Ok(None) if self.prefix == Prefix::EMPTY && !self.may_be_empty => {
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
    fn read(&mut self) -> Result<Option<Line>> {
        loop {
            let line = self.lines.as_mut().and_then(Iterator::next);
            // Ctrl-C also kills the program that writes a pipe, which is not the end of its list.
            self.limits.check_interrupt()?;
            let Some(line) = line else {
                return Ok(None);
            };
            self.number += 1;
            let line = line.and_then(|line| match line {
                Listed::Text(text) => Ok((within_limit(text)?, None)),
                Listed::Item(item) => Ok((item.position()?.to_string(), Some(item))),
            });
            let (text, item) = line.map_err(|error| match error.kind() {
                ErrorKind::Io => error,
                _ => error.with_context(place(&self.name, self.number)),
            })?;
            let body = text.trim_start_matches('\u{feff}');
            if item.is_some() || !body.trim().is_empty() {
                // An editor may strip the spaces when a line is corrected. A tab may be a blank cell.
                let body = body.trim_end_matches(['\r', '\n', ' ']);
                self.prefix.add(self.number, body);
                let prefix = self.prefix;
                return Ok(Some(Line { text, item, prefix }));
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
