//! The value of a sum, who wins it, and how.

use std::time::Duration;

use cgt_core::diagram::Diagram;
use cgt_core::expression::Answer;
use cgt_core::loopy::{LoopyOutcome, LoopyValue};
use cgt_core::registry::{Move, Sum};
use cgt_core::report::{Match, MisereSolution, Solution};
use cgt_core::{ErrorKind, Player, Result, Solver};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::fault::Reply;
use crate::message::found;
use crate::part::{self, Part};
use crate::play::listed;
use crate::watch::Watch;
use crate::written::{Written, style};

/// How long the other winning moves are looked for, unless they are asked for.
const A_MOMENT: Duration = Duration::from_millis(300);

#[derive(Deserialize)]
pub(crate) struct Question {
    parts: Vec<Part>,
    misere: bool,
    all_moves: bool,
}

impl Question {
    pub(crate) fn answer(&self, watch: &Watch) -> Reply {
        let session = watch.session(None);
        let sum = part::sum(&self.parts, &session)?;
        let solve = if self.misere { misere } else { normal };
        session.call(|solver| solve(&sum, solver))?;
        let hurried = watch.session((!self.all_moves).then_some(A_MOMENT));
        match hurried.call(|solver| self.post_all_moves(&sum, solver)) {
            Ok(()) => found!("has_all_moves": true),
            Err(error) if error.kind() == ErrorKind::TimeLimit => found!("has_all_moves": false),
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn post_all_moves(&self, sum: &Sum, solver: &Solver<'_>) -> Result<()> {
        if self.misere {
            let moves = |player| sum.misere_winning_moves(solver, player).map(Some);
            return post_starts(sum, sum.misere_outcome(solver)?.into(), moves);
        }
        let solution = Solution::new(sum, solver, style())?.all_moves(true);
        let outcome = solution.value().outcome(solver.store())?;
        post_starts(sum, outcome, |player| match outcome.winner(player) {
            Some(_) => solution.find_winning_moves(player, solver),
            None => solution.find_drawing_moves(player, solver).map(Some),
        })
    }
}

fn normal(sum: &Sum, solver: &Solver<'_>) -> Result<()> {
    let store = solver.store();
    let mut solution = Solution::new(sum, solver, style())?;
    let (value, outcome) = (solution.value(), solution.value().outcome(store)?);
    let text = |part: &LoopyValue| style().answer(&Answer::of_loopy(part.clone(), store)?, store);
    let parts = match solution.part_values() {
        [_] => &[],
        several => several,
    };
    found!(
        "value": Written::of_value(value, store)?,
        "is_short": value.as_short().is_some(),
        "note": value.note(),
        "part_values": parts.iter().map(text).collect::<Result<Vec<_>>>()?,
        "outcome": in_words(outcome),
    );
    let ending = solution.finish(solver);
    found!("report": solution);
    ending?;
    post_starts(sum, outcome, |player| match outcome.winner(player) {
        Some(_) => Ok(solution.winning_moves(player).map(owned)),
        None => solution.find_drawing_moves(player, solver).map(Some),
    })
}

fn misere(sum: &Sum, solver: &Solver<'_>) -> Result<()> {
    let mut solution = MisereSolution::new(sum, style())?;
    let ending = solution.finish(solver);
    let Some(outcome) = solution.outcome() else {
        return ending;
    };
    let form = solution.value().cloned().map(Answer::Misere);
    found!(
        "value": form.map(|form| Written::new(&form, solver.store())).transpose()?,
        "outcome": in_words(outcome.into()),
        "report": solution,
    );
    ending?;
    post_starts(sum, outcome.into(), |player| {
        Ok(solution.winning_moves(player).map(owned))
    })
}

fn owned<'a>(moves: impl Iterator<Item = &'a Move>) -> Vec<Move> {
    moves.cloned().collect()
}

fn in_words(outcome: LoopyOutcome) -> Json {
    json!({ "class": outcome, "words": outcome.describe() })
}

/// Who wins when each player starts, and the first moves that get her a win or else a draw.
fn post_starts(
    sum: &Sum,
    outcome: LoopyOutcome,
    best_moves: impl Fn(Player) -> Result<Option<Vec<Move>>>,
) -> Result<()> {
    let diagrams = sum
        .parts()
        .iter()
        .map(|part| Diagram::new(part, part.picture()));
    let diagrams = diagrams.collect::<Result<Vec<_>>>()?;
    let start = |player| {
        let moves = best_moves(player)?;
        let listed = moves.as_ref().map(|moves| listed(moves, player, &diagrams));
        let unlisted = moves.map_or(0, |all| all.len().saturating_sub(Match::NUMBERED_MOVES));
        let winner = outcome.winner(player);
        Ok(json!({ "first": player, "winner": winner, "moves": listed, "unlisted": unlisted }))
    };
    found!("starts": Player::BOTH.into_iter().map(start).collect::<Result<Vec<_>>>()?);
    Ok(())
}
