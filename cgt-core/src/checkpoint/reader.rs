//! Reading a checkpoint, which a kill may have cut anywhere.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use itertools::Itertools;

use super::Checkpoint;
use super::format::{Batch, Entry, Header, START, VERSION};
use crate::machine::file::cannot;
use crate::registry::Sum;
use crate::solver::journal::Record;
use crate::{Error, Result, Store};

const MAX_LINE: u64 = 256 << 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) struct Reader<'p> {
    path: &'p Path,
    input: BufReader<File>,
    pub(super) header: Header,
    pub(super) summary: Checkpoint,
    /// The bytes that have been read, and those up to the end of the last sound line.
    read: u64,
    pub(super) end: u64,
}

/// Opens a file that starts as a checkpoint does, and says how many bytes come before that.
pub(super) fn start(path: &Path) -> Result<(BufReader<File>, u64)> {
    let unreadable = |error| cannot("read", path, &error);
    let mut input = BufReader::new(File::open(path).map_err(unreadable)?);
    let bytes = input.fill_buf().map_err(unreadable)?;
    let text = (bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes())).unwrap_or(bytes);
    if !text.starts_with(START.as_bytes()) {
        let error = Error::input(format!("{} is not a checkpoint", path.display()));
        return Err(error.with_hint("`winner --checkpoint` makes one, under a name that is new"));
    }
    let skipped = bytes.len() - text.len();
    input.consume(skipped);
    Ok((input, skipped as u64))
}

fn read_line(input: &mut BufReader<File>, path: &Path) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    let read = input.take(MAX_LINE).read_until(b'\n', &mut line);
    if read.map_err(|error| cannot("read", path, &error))? as u64 == MAX_LINE {
        let message = format!("{} has a line of more than 256 MiB", path.display());
        return Err(Error::too_large(message));
    }
    Ok(line)
}

impl<'p> Reader<'p> {
    pub(super) fn open(path: &'p Path) -> Result<Self> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            version: u64,
        }
        let (mut input, skipped) = start(path)?;
        let (line, name) = (read_line(&mut input, path)?, path.display());
        let damaged = |error| Error::input(format!("the first line of {name} is damaged: {error}"));
        let Versioned { version } = serde_json::from_slice(&line).map_err(damaged)?;
        if version != VERSION {
            return Err(Error::input(format!(
                "{name} is in format version {version}, and this program reads version {VERSION}"
            )));
        }
        let end = skipped + line.len() as u64;
        Ok(Self {
            path,
            input,
            header: serde_json::from_slice(&line).map_err(damaged)?,
            summary: Checkpoint::EMPTY,
            read: end,
            end,
        })
    }

    /// Fails unless the file is for the sum and the rules of `header`.
    pub(super) fn expect(&self, header: &Header) -> Result<()> {
        let name = self.path.display();
        if self.header.position != header.position {
            let sum = serde_json::from_value::<Sum>(self.header.position.clone());
            let sum = sum.map_or(String::new(), |sum| format!(": {:.200}", sum.to_string()));
            let error = Error::input(format!("{name} is for another position{sum}"));
            return Err(error.with_hint("each position needs a checkpoint of its own"));
        }
        if self.header.rules != header.rules {
            let error = Error::input(format!("{name} was made with other rules"));
            return Err(error.with_hint("the game's moves have changed, so start a new file"));
        }
        Ok(())
    }

    /// The next sound batch. A line that is cut short at the end is what a kill leaves, and no damage.
    pub(super) fn next_batch(&mut self, store: &Store) -> Result<Option<Batch>> {
        loop {
            store.check()?;
            let line = read_line(&mut self.input, self.path)?;
            self.read += line.len() as u64;
            if let Some(batch) = Batch::read(&line, &self.header) {
                self.summary.results += batch.results();
                self.end = self.read;
                return Ok(Some(batch));
            }
            if !line.ends_with(b"\n") {
                return Ok(None);
            }
            self.summary.damaged_lines += u64::from(!line.trim_ascii().is_empty());
        }
    }

    /// All the records, with the games of `sum`.
    pub(super) fn records(
        &mut self,
        sum: &Sum,
        store: &Store,
    ) -> impl Iterator<Item = Result<Record>> {
        let path = self.path;
        let batches = std::iter::from_fn(move || self.next_batch(store).transpose());
        let records = move |batch: Result<Batch>| {
            records_of(batch?, sum, store).map_err(|error| error.with_context(path.display()))
        };
        batches.map(records).flatten_ok()
    }
}

fn records_of(batch: Batch, sum: &Sum, store: &Store) -> Result<Vec<Record>> {
    let values = (batch.values.map(|dag| store.import_all(&dag))).transpose()?;
    let values = values.unwrap_or_default();
    let missing = || Error::input("a record names a game or a value that the file does not have");
    let part = |(term, text): &(usize, String)| {
        let position = sum
            .parts()
            .get(*term)
            .ok_or_else(missing)?
            .game()
            .parse(text)?;
        Ok(position.any().clone())
    };
    let value = |&index: &usize| Ok(values.get(index).ok_or_else(missing)?.id());
    let record = |entry: Entry| {
        Ok(Record {
            parts: entry.parts.iter().map(part).collect::<Result<_>>()?,
            values: entry.values.iter().map(value).collect::<Result<_>>()?,
            mover: entry.first,
            wins: entry.wins,
            is_solvers: entry.solver,
        })
    };
    batch.records.into_iter().map(record).collect()
}
