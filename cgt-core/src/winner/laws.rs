//! The laws of [`SearchHints`], for the conformance kit.

use super::ledger::Ledger;
use super::rules::{self, Rules};
use super::search::Search;
use super::technique::Techniques;
use crate::game::{Game, SearchHints};
use crate::{Player, Result, Solver};

/// Says which law of the game's search hints is broken at `position`, if one is. `bare` is a solver
/// without shortcuts, whose values are the truth.
pub(crate) fn check_hints<G: Game>(position: &G, bare: &Solver<'_>) -> Result<Option<String>> {
    let solver = Solver::new(bare.store()).threads(1);
    let mut parts = vec![position.clone()];
    position.split(|part| parts.push(part));
    for part in &parts {
        if let Some(fault) = check_claims(part, &solver, bare)? {
            return Ok(Some(fault));
        }
    }
    check_search(position, &solver, bare)
}

fn check_claims<'s, G: Game>(
    part: &G,
    solver: &Solver<'s>,
    bare: &Solver<'s>,
) -> Result<Option<String>> {
    let value = bare.value(part)?;
    if G::search_hints().is_own_negative(part) && value != -value {
        return Ok(Some(format!(
            "`is_own_negative` holds for {part}, whose value is {value}"
        )));
    }
    let mut ledger = Ledger::new(solver, Techniques::ALL);
    let mut rules = rules::of_game::<G, G>();
    for (player, own) in [(Player::Left, value), (Player::Right, -value)] {
        let mut pieces = Vec::new();
        if rules.lower_bound(part, player, &mut ledger, &mut pieces)? {
            let values = pieces
                .into_iter()
                .map(|piece| ledger.facts(piece.into()).value);
            let bound = solver.store().sum(values)?;
            if !bound.try_le(own)? {
                return Ok(Some(format!(
                    "`lower_bound` gives {bound} for {player} in {part}, which is worth {own} to {player}"
                )));
            }
        }
    }
    Ok(None)
}

fn check_search<'s, G: Game>(
    position: &G,
    solver: &Solver<'s>,
    bare: &Solver<'s>,
) -> Result<Option<String>> {
    let outcome = bare.value(position)?.outcome()?;
    // Positions that the bare rules can solve are small, and would never be searched.
    let mut search = Search::new(solver);
    search.techniques.reluctant = true;
    for player in Player::BOTH {
        let verdict = search.first(&[position], player)?;
        if verdict.wins() != outcome.wins_first(player) {
            let result = if verdict.wins() { "wins" } else { "loses" };
            return Ok(Some(format!(
                "the search says that {player} {result} by moving first, but the outcome is {outcome}"
            )));
        }
        if let Some(mv) = verdict.winning_move()
            && let Some(after) = mv.after::<G>()
        {
            let legal = position
                .moves(player)
                .any(|mv| position.play(player, mv) == *after);
            if !legal || bare.value(after)?.outcome()?.wins_first(player.opponent()) {
                let (name, fault) = (mv.name(), if legal { "loses" } else { "is not legal" });
                return Ok(Some(format!(
                    "the search names {name} for {player}, which {fault}"
                )));
            }
        }
    }
    Ok(None)
}
