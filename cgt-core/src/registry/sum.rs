//! Disjunctive sums of positions of any games.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Move, Position};
use crate::winner::{self, Search, Searchable};
use crate::{Error, Outcome, Player, Result, Solver, Value};

/// A disjunctive sum of positions, which may be of different games: a move is a move in one part.
///
/// It prints as the command line takes it, `clobber xxo + nim 3`, and serialises with a format
/// version: `{"version": 1, "parts": [{"game": "clobber", "position": "xxo"}]}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sum {
    version: Version,
    parts: Vec<Position>,
}

impl Sum {
    /// The sum of `parts`.
    pub fn new(parts: Vec<Position>) -> Self {
        Self {
            version: Version,
            parts,
        }
    }

    /// The parts, in the order that they were given.
    pub fn parts(&self) -> &[Position] {
        &self.parts
    }

    /// The exact value, where each part has a short one: see [`loopy_value`](Self::loopy_value).
    pub fn value<'s>(&self, solver: &Solver<'s>) -> Result<Value<'s>> {
        solver.store().sum(self.part_values(solver)?)
    }

    /// The exact value of each part.
    pub fn part_values<'s>(&self, solver: &Solver<'s>) -> Result<Vec<Value<'s>>> {
        self.parts.iter().map(|part| part.value(solver)).collect()
    }

    /// The parts as the [winner search](crate::winner) takes them.
    pub fn searchable(&self) -> Vec<&dyn Searchable> {
        self.parts.iter().map(Position::searchable).collect()
    }

    /// Who wins, found by search and without the value. No part [may loop](Self::may_loop).
    pub fn outcome(&self, search: &Search<'_, '_>) -> Result<Outcome> {
        search.outcome(&self.searchable())
    }

    /// The moves of `player`, part by part and one at a time: there may be too many to collect.
    pub fn moves(&self, player: Player) -> impl Iterator<Item = Move> {
        (0..self.parts.len()).flat_map(move |part| self.moves_in(part, player))
    }

    /// As [`moves`](Self::moves), but rules that [fail](crate::Game::try_moves) give their error.
    pub fn try_moves(&self, player: Player) -> Result<impl Iterator<Item = Move>> {
        let mut moves = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            moves.push(part.try_moves(player)?.map(move |mv| mv.in_part(index)));
        }
        Ok(moves.into_iter().flatten())
    }

    /// The moves of `player` in the part with this index, if there is such a part.
    pub fn moves_in(&self, part: usize, player: Player) -> impl Iterator<Item = Move> {
        let moves = self
            .parts
            .get(part)
            .into_iter()
            .flat_map(move |position| position.moves(player));
        moves.map(move |mv| mv.in_part(part))
    }

    /// The move of `player` that has this name, in the part with this index.
    pub fn find_move(&self, player: Player, part: usize, name: &str) -> Option<Move> {
        Some(self.parts.get(part)?.find_move(player, name)?.in_part(part))
    }

    /// The move that a search of this sum found. There is none if its part is not of that game here.
    pub fn move_of(&self, found: &winner::Move) -> Option<Move> {
        let part = self.parts.get(found.part())?;
        let after = Position::of(part.game(), found.after.clone());
        (after.any().game_id() == part.any().game_id())
            .then(|| Move::new(found.name().to_owned(), after).in_part(found.part()))
    }

    /// Fails unless each part reads back from its text, as it must if a file is to name it.
    pub(crate) fn check_texts(&self) -> Result<()> {
        for part in self.parts.iter().filter(|part| !part.game().is_value()) {
            let text = part.to_string();
            if !part.game().parse(&text).is_ok_and(|read| read == *part) {
                let message = format!("`{text:.200}` does not read back as the same position");
                return Err(Error::domain(message)
                    .with_hint("a file holds positions as text, so the game needs a `parse`"));
            }
        }
        Ok(())
    }

    /// The sum that `mv` leaves.
    ///
    /// # Panics
    ///
    /// The move is from another sum, and this one has no part with its index.
    #[must_use]
    pub fn play(&self, mv: &Move) -> Sum {
        let mut after = self.clone();
        after.parts[mv.part()] = mv.after().clone();
        after
    }
}

impl From<Position> for Sum {
    fn from(position: Position) -> Self {
        Self::new(vec![position])
    }
}

impl FromIterator<Position> for Sum {
    fn from_iter<I: IntoIterator<Item = Position>>(parts: I) -> Self {
        Self::new(parts.into_iter().collect())
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.parts.is_empty() {
            return f.write_str("value 0");
        }
        for (index, part) in self.parts.iter().enumerate() {
            let plus = if index == 0 { "" } else { " + " };
            write!(f, "{plus}{} {part}", part.game().name())?;
        }
        Ok(())
    }
}

/// The version of the stored form. Reading any other number fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "u64", try_from = "u64")]
struct Version;

impl Version {
    const NUMBER: u64 = 1;
}

impl From<Version> for u64 {
    fn from(Version: Version) -> u64 {
        Version::NUMBER
    }
}

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(number: u64) -> Result<Self, String> {
        if number == Self::NUMBER {
            return Ok(Self);
        }
        Err(format!(
            "the position is in format version {number}, and this program reads version {}",
            Self::NUMBER
        ))
    }
}
