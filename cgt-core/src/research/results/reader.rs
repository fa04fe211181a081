//! Reading a result file, as far as its last progress mark vouches for it.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::record::{Checksum, FORMAT, Header, Record, VERSIONS};
use crate::machine::file::cannot;
use crate::research::clock::Clock;
use crate::research::hit::Hit;
use crate::research::progress::Progress;
use crate::{Error, Result};

/// How much of a file is read before deciding that its first line is no header.
const MAX_HEADER: u64 = 1 << 25;

/// A result file that has been checked from end to end.
pub(in crate::research) struct Saved {
    pub(in crate::research) path: PathBuf,
    pub(super) header: Header,
    pub(in crate::research) progress: Progress,
    /// Where the header ends, and where the last mark does, without their line ends.
    start: u64,
    pub(super) end: u64,
    pub(super) checksum: Checksum,
}

impl Saved {
    /// Checks a file.
    ///
    /// What follows the last mark is ignored, because a crash can leave anything there. A fault
    /// before a mark is an error.
    pub(super) fn read(path: &Path, clock: &Clock) -> Result<Self> {
        let mut lines = Lines::open(path, 0)?;
        let header = read_header(path, lines.next(MAX_HEADER)?.unwrap_or_default())?;
        let mut checksum = Checksum::EMPTY;
        checksum.add(&header)?;
        let (start, progress) = (lines.end, Progress::default());
        let mut saved = Self {
            path: path.to_owned(),
            header,
            progress,
            start,
            end: start,
            checksum,
        };

        let mut unreadable = None;
        let mut marked_line = lines.number;
        while let Some(line) = lines.next(u64::MAX)? {
            clock.check()?;
            let record = serde_json::from_slice::<Record>(line);
            let number = lines.number;
            match record {
                Err(_) => unreadable = unreadable.or(Some(number)),
                Ok(_) if saved.progress.finished => {
                    return Err(damaged(
                        path,
                        &format!("line {number} follows the final mark"),
                    ));
                }
                Ok(Record::Mark {
                    progress,
                    checksum: claimed,
                }) => {
                    if let Some(number) = unreadable {
                        return Err(damaged(path, &format!("line {number} cannot be read")));
                    }
                    checksum.add(&progress)?;
                    // The length of a list is known only at its end.
                    let overshoots = progress.input.is_none() && progress.done > progress.steps;
                    if claimed != checksum.text() || overshoots {
                        let fault = format!("lines {marked_line} to {number} fail their checksum");
                        return Err(damaged(path, &fault));
                    }
                    (saved.progress, saved.end, saved.checksum) = (progress, lines.end, checksum);
                    marked_line = number;
                }
                Ok(record) => drop(checksum.add(&record)?),
            }
        }
        Ok(saved)
    }

    pub(in crate::research) fn hits(&self) -> Hits<'_> {
        Hits {
            saved: self,
            candidates: false,
            offset: self.start,
            ahead: VecDeque::new(),
        }
    }

    pub(in crate::research) fn candidates(&self) -> Hits<'_> {
        Hits {
            candidates: true,
            ..self.hits()
        }
    }
}

fn damaged(path: &Path, fault: &str) -> Error {
    Error::input(format!("{} is damaged: {fault}", path.display()))
        .with_hint("delete those lines and all below them, and finish the search with --resume")
}

fn read_header(path: &Path, line: &[u8]) -> Result<Header> {
    let name = path.display();
    let json: Json = serde_json::from_slice(line).unwrap_or_default();
    if json["format"] != FORMAT {
        let fault = if line.is_empty() {
            "is empty"
        } else if line.starts_with(b"{") && line.contains(&b'\r') {
            "has been saved again with other line ends"
        } else if line.iter().take(4).any(|&byte| byte == 0) && line.contains(&b'{') {
            "has been saved again as UTF-16"
        } else {
            "does not begin with a whole header"
        };
        return Err(Error::input(format!("{name} {fault}"))
            .with_hint("a result file is what `search --out FILE` writes"));
    }
    if !VERSIONS.iter().any(|&version| json["version"] == version) {
        return Err(Error::input(format!(
            "{name} has format version {}, and this program reads versions up to {}",
            json["version"],
            VERSIONS[VERSIONS.len() - 1]
        )));
    }
    serde_json::from_value(json)
        .map_err(|error| Error::input(format!("the header of {name} is damaged: {error}")))
}

/// Whether a run was stopped before the end of its header, so that the file holds nothing.
pub(super) fn is_unstarted(path: &Path) -> bool {
    let opening = format!(r#"{{"format":"{FORMAT}","#);
    let unstarted = || -> Result<bool> {
        let mut lines = Lines::open(path, 0)?;
        let Some(line) = lines.next(MAX_HEADER)? else {
            return Ok(true);
        };
        Ok(line
            .iter()
            .zip(opening.as_bytes())
            .all(|(ours, theirs)| ours == theirs)
            && serde_json::from_slice::<Json>(line).is_err_and(|error| error.is_eof())
            && lines.next(MAX_HEADER)?.is_none())
    };
    unstarted().unwrap_or(false)
}

/// The hits of a checked file. It holds no file open, so a merge can read thousands side by side.
pub(in crate::research) struct Hits<'f> {
    saved: &'f Saved,
    candidates: bool,
    offset: u64,
    ahead: VecDeque<Hit>,
}

impl Hits<'_> {
    fn read_ahead(&mut self) -> Result<()> {
        let path = &self.saved.path;
        let mut lines = Lines::open(path, self.offset)?;
        while self.ahead.len() < 32 && self.offset < self.saved.end {
            let record = lines
                .next(u64::MAX)?
                .and_then(|line| serde_json::from_slice(line).ok());
            match record {
                Some(Record::Hit(hit)) if !self.candidates => self.ahead.push_back(hit),
                Some(Record::Candidate { candidate }) if self.candidates => {
                    self.ahead.push_back(candidate);
                }
                Some(_) => {}
                None => return Err(Error::io(format!("{} changed meanwhile", path.display()))),
            }
            self.offset = lines.end;
        }
        Ok(())
    }
}

impl Iterator for Hits<'_> {
    type Item = Result<Hit>;

    fn next(&mut self) -> Option<Result<Hit>> {
        if self.ahead.is_empty()
            && let Err(error) = self.read_ahead()
        {
            return Some(Err(error));
        }
        self.ahead.pop_front().map(Ok)
    }
}

/// The lines that are not blank, without a byte-order mark or white space at their ends.
struct Lines<'p> {
    path: &'p Path,
    input: BufReader<File>,
    line: Vec<u8>,
    number: u64,
    offset: u64,
    /// The offset at which the text of the latest line ends.
    end: u64,
}

impl<'p> Lines<'p> {
    fn open(path: &'p Path, offset: u64) -> Result<Self> {
        let unreadable = |error| cannot("read", path, &error);
        // A pipe could not be read twice, and opening one may wait for ever.
        if !fs::metadata(path).map_err(unreadable)?.is_file() {
            return Err(Error::io(format!(
                "{} is not a regular file",
                path.display()
            )));
        }
        let mut input = BufReader::new(File::open(path).map_err(unreadable)?);
        input.seek(SeekFrom::Start(offset)).map_err(unreadable)?;
        Ok(Self {
            path,
            input,
            line: Vec::new(),
            number: 0,
            offset,
            end: offset,
        })
    }

    fn next(&mut self, longest: u64) -> Result<Option<&[u8]>> {
        loop {
            self.line.clear();
            let read = self
                .input
                .by_ref()
                .take(longest)
                .read_until(b'\n', &mut self.line);
            if read.map_err(|error| cannot("read", self.path, &error))? == 0 {
                return Ok(None);
            }
            self.number += 1;
            self.end = self.offset + self.line.trim_ascii_end().len() as u64;
            self.offset += self.line.len() as u64;
            if !self.text().is_empty() {
                return Ok(Some(self.text()));
            }
        }
    }

    fn text(&self) -> &[u8] {
        self.line
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&self.line)
            .trim_ascii()
    }
}
