//! Exact piecewise-linear functions of temperature: the sides of a thermograph.

use smallvec::{SmallVec, smallvec};

use crate::Dyadic;
use crate::sort;

/// A player's score as the tax `t` on moves rises from zero.
///
/// Scores are in the player's own favour, so Right's wall is the mirror image of the one that is drawn.
/// Between corners a wall is level or falls with slope -1, and after the last corner it is level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Wall {
    /// `(t, score)` with `t` rising from zero. No three are in line, and the last piece falls.
    corners: SmallVec<[(Dyadic, Dyadic); 2]>,
}

impl Wall {
    pub(super) fn level(score: Dyadic) -> Self {
        Self {
            corners: smallvec![(Dyadic::ZERO, score)],
        }
    }

    /// The wall through points that include all of its corners.
    fn through(points: impl IntoIterator<Item = (Dyadic, Dyadic)>) -> Self {
        let mut corners: SmallVec<[(Dyadic, Dyadic); 2]> = SmallVec::new();
        for point in points {
            if let [.., (_, before), (_, last)] = &corners[..]
                && (before == last) == (*last == point.1)
            {
                corners.pop();
            }
            corners.push(point);
        }
        if matches!(&corners[..], [.., (_, before), (_, last)] if before == last) {
            corners.pop();
        }
        Self { corners }
    }

    pub(super) fn corners(&self) -> &[(Dyadic, Dyadic)] {
        &self.corners
    }

    /// The score at `t`, which is at least zero.
    pub(super) fn at(&self, t: &Dyadic) -> Dyadic {
        let next = self.corners.partition_point(|(start, _)| start <= t);
        let (start, score) = &self.corners[next - 1];
        match self.corners.get(next) {
            Some((_, later)) if later != score => score - &(t - start),
            _ => score.clone(),
        }
    }

    /// Every temperature at which either wall has a corner, in rising order.
    fn turns<'a>(&'a self, other: &'a Self) -> SmallVec<[&'a Dyadic; 8]> {
        let corners = self.corners.iter().chain(&other.corners);
        let mut turns: SmallVec<[_; 8]> = corners.map(|(t, _)| t).collect();
        sort::by(&mut turns, Ord::cmp);
        turns.dedup();
        turns
    }

    /// The lower of the two scores at each temperature.
    pub(super) fn lower(&self, other: &Self) -> Self {
        let mut points: SmallVec<[_; 8]> = SmallVec::new();
        let mut previous: Option<(&Dyadic, Dyadic)> = None;
        for t in self.turns(other) {
            let (mine, theirs) = (self.at(t), other.at(t));
            let gap = &mine - &theirs;
            if let Some((start, old_gap)) = &previous
                && old_gap.signum() * gap.signum() < 0
            {
                // One wall is level and the other falls, so the gap closes at rate 1.
                let crossing = *start + &old_gap.abs();
                let score = self.at(&crossing);
                points.push((crossing, score));
            }
            points.push((t.clone(), mine.min(theirs)));
            previous = Some((t, gap));
        }
        Self::through(points)
    }

    /// The opponent's score for moving to a position with this wall, and paying the tax: his scaffold.
    fn scaffold_at(&self, t: &Dyadic) -> Dyadic {
        -(&self.at(t) + t)
    }

    /// The least temperature at which the scaffolds over these two walls meet.
    pub(super) fn meeting(&self, other: &Self) -> Dyadic {
        let gap_at = |t| &self.scaffold_at(t) + &other.scaffold_at(t);
        let (mut start, mut gap) = (&Dyadic::ZERO, gap_at(&Dyadic::ZERO));
        for t in self.turns(other).into_iter().skip(1) {
            let next_gap = gap_at(t);
            if next_gap <= Dyadic::ZERO {
                // The gap closes at rate 1 if one scaffold leans here, and at rate 2 if both do.
                if &gap - &next_gap == t - start {
                    return start + &gap;
                }
                break;
            }
            (start, gap) = (t, next_gap);
        }
        start + &gap.half()
    }

    /// The opponent's wall: his scaffold over this one up to a positive `temperature`, then the mast.
    pub(super) fn scaffold_up_to(&self, temperature: &Dyadic) -> Self {
        let turns = self.corners.iter().map(|(t, _)| t);
        let turns = turns.take_while(|&t| t < temperature).chain([temperature]);
        Self::through(turns.map(|t| (t.clone(), self.scaffold_at(t))))
    }
}
