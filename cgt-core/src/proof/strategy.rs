//! Playing by a proof.
//!
//! The proof's sums are not the real ones: small parts have become canonical forms, which lack many of
//! the real moves. So the winner keeps the real sum *covering* one of the proof's branches. That is,
//! it has the same large parts, and the rest of it is at least the branch's values. After any move
//! she has a reply that covers the same branch or a later one, by the definition of ≥. Comparing the
//! small rest is quick, and so is a search from where the proof ends in a theorem or a bound.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::Proof;
use super::index::{Index, Reached};
use crate::erased::{AnyPosition, Searchable};
use crate::game::Bound;
use crate::registry::{Move, Position, Sum};
use crate::winner::Search;
use crate::{Error, ErrorKind, Player, Result, Sign, Solver};

/// Where a game stands in the proof.
#[derive(Clone, Default)]
struct Place {
    /// The branch that is covered, until the proof is left behind.
    branch: Option<usize>,
    /// For a term in which the winner has given up some moves, the witness that says which.
    restrictions: HashMap<usize, Vec<u32>>,
}

impl Place {
    /// The place at a branch, with the restrictions that the proof has made there in terms of `sum`.
    fn at(&self, branch: usize, reached: &Reached, sum: &Sum) -> Self {
        let mut restrictions = self.restrictions.clone();
        for (part, witness) in reached.bounds.iter().filter(|_| reached.parts().len() > 0) {
            let term = sum.parts().iter().position(|term| term.any() == part);
            restrictions.extend(term.map(|term| (term, witness.clone())));
        }
        let branch = Some(branch);
        Self {
            branch,
            restrictions,
        }
    }
}

pub(crate) struct Strategy {
    index: Index,
    winner: Player,
    splitting: bool,
    /// The place at the start, and after each move that the winner has made.
    start: Place,
    places: HashMap<Sum, Place>,
}

impl Strategy {
    /// The strategy of `winner` in the game that `first` starts.
    pub(crate) fn new(
        proof: &Proof,
        first: Player,
        winner: Player,
        solver: &Solver<'_>,
    ) -> Result<Self> {
        let mut index = Index::of(proof, solver.store()).map_err(wrong)?;
        let mut start = Place::default();
        if let Some(branch) = index.start(first) {
            let reached = index.reach(branch, solver.store()).map_err(wrong)?;
            start = start.at(branch, &reached, proof.position());
        }
        Ok(Self {
            index,
            winner,
            splitting: proof.0.header.splitting,
            start,
            places: HashMap::default(),
        })
    }

    /// The winner's move in `now`. Her last move, if she has made one, left the sum `before`.
    pub(crate) fn reply(
        &mut self,
        before: Option<&Sum>,
        now: &Sum,
        solver: &Solver<'_>,
    ) -> Result<Move> {
        let place = before.map_or(Some(&self.start), |before| self.places.get(before));
        let (place, search) = (place.cloned().unwrap_or_default(), Search::new(solver));
        let (mv, place) = match self.by_proof(&place, now, &search).map_err(wrong)? {
            Some(found) => found,
            None => (
                self.by_search(&place, now, &search)?,
                Place {
                    branch: None,
                    ..place
                },
            ),
        };
        self.places.insert(now.play(&mv), place);
        Ok(mv)
    }

    fn by_proof(
        &mut self,
        place: &Place,
        now: &Sum,
        search: &Search<'_, '_>,
    ) -> Result<Option<(Move, Place)>> {
        let (store, present) = (search.solver().store(), self.view(now, place));
        let (mut waiting, mut seen) = (VecDeque::from_iter(place.branch), HashSet::default());
        while let Some(branch) = waiting.pop_front() {
            let reached = self.index.reach(branch, store)?;
            if reached.parts().len() == 0 {
                continue;
            }
            let sign = Sign::negated_if(reached.winner != self.winner);
            let negative = |value| Ok(Position::from_value(-sign.apply(value))?.any().clone());
            let values = self.index.values(&reached, store)?.into_iter();
            let negatives: Vec<_> = values.map(negative).collect::<Result<_>>()?;
            for mv in now.try_moves(self.winner)? {
                store.check()?;
                let after = now.play(&mv);
                let next = place.at(branch, &reached, &after);
                if let Some(rest) = without(self.view(&after, &next), reached.parts(), sign)
                    && !search.wins(
                        &searchable(rest.iter().chain(&negatives)),
                        self.winner.opponent(),
                    )?
                {
                    return Ok(Some((mv, next)));
                }
            }
            // Beyond the loser's own move, only moves in values can have come between.
            if seen.is_empty() || without(present.clone(), reached.parts(), sign).is_some() {
                waiting.extend(self.index.after(branch).filter(|&later| seen.insert(later)));
            }
        }
        Ok(None)
    }

    fn by_search(&self, place: &Place, now: &Sum, search: &Search<'_, '_>) -> Result<Move> {
        let mut lesser = self.view(now, place);
        if !place.restrictions.is_empty()
            && let Some(found) = search
                .first(&searchable(&lesser), self.winner)?
                .winning_move()
        {
            lesser.swap_remove(found.part());
            lesser.extend(self.parts_of(&found.after));
            let leaves_it = |mv: &Move| {
                let rest = without(self.view(&now.play(mv), place), &lesser, Sign::Same);
                rest.is_some_and(|rest| rest.is_empty())
            };
            if let Some(mv) = now.try_moves(self.winner)?.find(leaves_it) {
                return Ok(mv);
            }
        }
        let verdict = search.first(&now.searchable(), self.winner)?;
        let mv = verdict.winning_move().and_then(|found| now.move_of(found));
        mv.ok_or_else(|| {
            wrong(Error::domain(format!(
                "{} has no winning move",
                self.winner
            )))
        })
    }

    /// The real sum in parts, with the winner's restrictions applied.
    fn view(&self, sum: &Sum, place: &Place) -> Vec<AnyPosition> {
        let mut parts = Vec::new();
        for (index, term) in sum.parts().iter().enumerate() {
            let witness = place.restrictions.get(&index);
            match witness.and_then(|witness| term.any().bound(self.winner, witness)) {
                Some(Bound { pieces, moves: 0 }) => {
                    parts.extend(pieces.iter().flat_map(|piece| self.parts_of(piece)))
                }
                _ => parts.extend(self.parts_of(term.any())),
            }
        }
        parts
    }

    fn parts_of(&self, position: &AnyPosition) -> Vec<AnyPosition> {
        if self.splitting {
            position.split()
        } else {
            vec![position.clone()]
        }
    }
}

/// What is left of `real` without these parts or, by `sign`, their negatives, if it has them all.
fn without<'a>(
    mut real: Vec<AnyPosition>,
    parts: impl IntoIterator<Item = &'a AnyPosition>,
    sign: Sign,
) -> Option<Vec<AnyPosition>> {
    for part in parts {
        let (normal, own) = part.normalize();
        let is_same = |other: &AnyPosition| {
            let (other, its) = other.normalize();
            other == normal && (normal.is_impartial() || Sign::negated_if(its != own) == sign)
        };
        real.swap_remove(real.iter().position(is_same)?);
    }
    Some(real)
}

fn searchable<'a>(parts: impl IntoIterator<Item = &'a AnyPosition>) -> Vec<&'a dyn Searchable> {
    parts.into_iter().map(AnyPosition::searchable).collect()
}

/// A step that does not hold shows that the proof is wrong.
fn wrong(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Domain => Error::rules(format!("the proof is wrong: {}", error.message()))
            .with_hint("`verify` finds the first step that fails"),
        _ => error,
    }
}
