//! Writing a proof to a file.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::file::{START, VERSION};
use super::followers::must_be_played;
use crate::checker::sum::Algebra;
use crate::checkpoint::Checkpoint;
use crate::limits::Clock;
use crate::machine::file::{Replacement, cannot};
use crate::registry::Sum;
use crate::winner::{Goal, Search, Technique};
use crate::{Error, Player, Result, Solver};

/// Writes the proof of who wins a sum. The [module's page](super) has an example.
#[derive(Debug)]
pub struct ProofWriter {
    path: PathBuf,
    sum: Sum,
    plays_impartial_parts: bool,
}

#[derive(Serialize)]
struct Header<'a> {
    position: &'a Sum,
    claims: &'a [Claim],
    splitting: bool,
    symmetry: bool,
}

#[derive(Serialize)]
struct Claim {
    first: Player,
    wins: bool,
}

impl ProofWriter {
    /// Makes sure that a proof about `sum` can be written to `path`, which is best known before a long
    /// search. The file is not touched yet.
    ///
    /// # Errors
    ///
    /// The file cannot be written, a position does not read back from its text, or a part is within
    /// reach only of its game's own theorems, which a checker does not trust.
    pub fn new(path: impl AsRef<Path>, sum: &Sum, solver: &Solver<'_>) -> Result<Self> {
        let path = path.as_ref();
        check_path(path)?;
        sum.check_is_short("a proof")?;
        sum.check_texts()?;
        // A checker has limits of its own on the values that it reads.
        let header = serde_json::from_str(&first_line(sum, &[], [true; 2])?).map_err(unwritten)?;
        Algebra::new(&header, Clock::new(solver.store().limits())).start(&header)?;
        let mut plays_impartial_parts = false;
        let terms = sum.parts().iter().filter(|term| !term.game().is_value());
        for part in terms.flat_map(|term| term.any().split()) {
            plays_impartial_parts |= solver.uses_shortcuts() && must_be_played(&part, solver)?;
        }
        Ok(Self {
            path: path.to_owned(),
            sum: sum.clone(),
            plays_impartial_parts,
        })
    }

    /// Proves whether `first` wins by moving first or, with `None`, the outcome. Gives the size of the
    /// file. It is quickest if `search` has just decided the same.
    ///
    /// # Errors
    ///
    /// Those of the search and of the disk. An old file then stays as it was.
    pub fn write(&self, first: Option<Player>, search: &Search<'_, '_>) -> Result<u64> {
        let _span = tracing::info_span!("proof").entered();
        let mut claims = Vec::new();
        for first in first.map_or(Player::BOTH.to_vec(), |first| vec![first]) {
            let wins = search.wins(&self.sum.searchable(), first)?;
            claims.push(Claim { first, wins });
        }
        let trusted = [Technique::Splitting, Technique::Symmetry].map(|it| search.has(it));
        let line = first_line(&self.sum, &claims, trusted)?.into_bytes();

        let unwritable = |error| cannot("write", &self.path, &error);
        let replacement = Replacement::of(&self.path).map_err(unwritable)?;
        let file = match &replacement {
            Some(replacement) => replacement.file().try_clone(),
            None => File::create(&self.path),
        };
        let (mut file, mut size) = (file.map_err(unwritable)?, 0);
        let mut drain = |bytes: &mut Vec<u8>| {
            size += bytes.len() as u64;
            file.write_all(&std::mem::take(bytes))
        };
        let mut body = GzEncoder::new(line, Compression::new(4));
        search.prove(&self.goal(&claims, search.solver())?, &mut |steps| {
            (body.write_all(steps).and_then(|()| drain(body.get_mut()))).map_err(unwritable)
        })?;
        body.finish()
            .and_then(|mut rest| drain(&mut rest))
            .map_err(unwritable)?;
        replacement
            .map(Replacement::commit)
            .transpose()
            .map_err(unwritable)?;
        Ok(size)
    }

    fn goal(&self, claims: &[Claim], solver: &Solver<'_>) -> Result<Goal> {
        let (mut terms, mut values) = (Vec::new(), Vec::new());
        for term in self.sum.parts() {
            match term.game().is_value() {
                true => values.push(term.value(solver)?.id()),
                // As a checker will read it, since equal positions might list their moves differently.
                false => terms.push(term.game().parse(&term.to_string())?.any().clone()),
            }
        }
        let players = |&Claim { first, wins }| [first, if wins { first } else { first.opponent() }];
        Ok(Goal {
            terms,
            values,
            claims: claims.iter().map(players).collect(),
            plays_impartial_parts: self.plays_impartial_parts,
        })
    }
}

fn check_path(path: &Path) -> Result<()> {
    let name = path.display();
    let folder = std::path::absolute(path).map(|path| path.parent().is_some_and(Path::is_dir));
    if path.is_dir() || !folder.unwrap_or(false) {
        return Err(Error::io(format!(
            "cannot write {name}: it is no file in a folder that exists"
        )));
    } else if Checkpoint::is_at(path) {
        let error = Error::input(format!("{name} is a checkpoint"));
        return Err(error.with_hint("give the proof a file of its own"));
    }
    Replacement::of(path)
        .map(drop)
        .map_err(|error| cannot("write", path, &error))
}

fn first_line(
    position: &Sum,
    claims: &[Claim],
    [splitting, symmetry]: [bool; 2],
) -> Result<String> {
    let keys = serde_json::to_string(&Header {
        position,
        claims,
        splitting,
        symmetry,
    });
    Ok(format!(
        "{START}{VERSION}{}\n",
        &keys.map_err(unwritten)?[1..]
    ))
}

fn unwritten(error: serde_json::Error) -> Error {
    Error::io(error.to_string())
}
