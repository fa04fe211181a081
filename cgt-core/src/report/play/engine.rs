//! The engine's choice of move.

use super::Advice;
use crate::loopy::Goal;
use crate::registry::{Move, Position, Sum, WinningMove};
use crate::{Error, Player, Result, Sign, Solver, Value};

/// In a lost position, how many moves of each part are weighed.
const CANDIDATES: usize = 200;
/// How many of the best of those are tried as traps, and against how many replies.
const TRAPS: usize = 24;
const REPLIES: usize = 100;

/// A move for a player who has one, and whether it wins.
pub(super) fn choose(sum: &Sum, player: Player, solver: &Solver<'_>) -> Result<(Move, bool)> {
    let chosen = match sum.winning_move(solver, player)? {
        WinningMove::Named(mv) => Some((mv, true)),
        WinningMove::None => most_stubborn(sum, player, solver)?.map(|mv| (mv, false)),
        WinningMove::LeftOut => sum
            .winning_moves(solver, player)?
            .into_iter()
            .next()
            .map(|mv| (mv, true)),
    };
    chosen.ok_or_else(|| Error::rules(format!("{player} has no move that agrees with the value")))
}

/// As [`choose`], under misère play.
pub(super) fn choose_misere(
    sum: &Sum,
    player: Player,
    solver: &Solver<'_>,
) -> Result<(Move, bool)> {
    if let Some(mv) = sum.misere_winning_move(solver, player)? {
        return Ok((mv, true));
    }
    Ok((leaving_most_replies(sum, player)?, false))
}

/// A move that makes progress towards a win, or else one that holds a draw, or else any.
pub(super) fn choose_loopy(sum: &Sum, mover: Player, solver: &Solver<'_>) -> Result<Advice> {
    let (best_move, winner) = if let Some(mv) = sum.loopy_move(solver, mover, Goal::Win)? {
        (mv, Some(mover))
    } else if let Some(mv) = sum.loopy_move(solver, mover, Goal::Survive)? {
        (mv, None)
    } else {
        (leaving_most_replies(sum, mover)?, Some(mover.opponent()))
    };
    Ok(Advice {
        best_move,
        winner,
        mover,
    })
}

/// For a lost position with no stops to go by: the opponent has the most replies to go wrong with.
fn leaving_most_replies(sum: &Sum, player: Player) -> Result<Move> {
    let count = |position: &Position| position.count_moves(player.opponent(), REPLIES) as isize;
    let loss = |mv: &Move| count(&sum.parts()[mv.part()]) - count(mv.after());
    let mv = sum.try_moves(player)?.take(CANDIDATES).min_by_key(loss);
    mv.ok_or_else(|| Error::input("the game is over"))
}

/// The move that loses by least: it has the best stop, and no other move is better as a game. Of
/// such moves, it leaves the opponent the smallest share of replies that keep the win.
fn most_stubborn(sum: &Sum, player: Player, solver: &Solver<'_>) -> Result<Option<Move>> {
    let mut candidates = Vec::new();
    for (index, part) in sum.parts().iter().enumerate() {
        for mv in part.try_moves(player)?.take(CANDIDATES) {
            let mv = mv.in_part(index);
            let value = worth(&sum.play(&mv), player, solver)?;
            candidates.push((value.right_stop()?, value, mv));
        }
    }
    let best_stop = candidates.iter().map(|(stop, ..)| stop.clone()).max();
    candidates.retain(|(stop, ..)| Some(stop) == best_stop.as_ref());

    let (mut best, mut tried): (Option<(f64, &Move)>, _) = (None, 0);
    'candidates: for (_, value, mv) in &candidates {
        for (_, other, _) in &candidates {
            if value != other && value.try_le(*other)? {
                continue 'candidates;
            }
        }
        let share = share_that_wins(&sum.play(mv), player.opponent(), solver)?;
        if best.is_none_or(|(least, _)| share < least) {
            best = Some((share, mv));
        }
        tried += 1;
        if tried == TRAPS {
            break;
        }
    }
    Ok(best.map(|(_, mv)| mv.clone()))
}

fn share_that_wins(sum: &Sum, player: Player, solver: &Solver<'_>) -> Result<f64> {
    let (mut winning, mut all) = (0.0, 0.0_f64);
    for reply in sum.try_moves(player)?.take(REPLIES) {
        all += 1.0;
        if wins_by(sum, &reply, player, solver)? {
            winning += 1.0;
        }
    }
    Ok(winning / all.max(1.0))
}

fn wins_by(sum: &Sum, mv: &Move, player: Player, solver: &Solver<'_>) -> Result<bool> {
    let store = solver.store();
    if mv.after().value_unless_searched(solver)?.is_some() {
        return store.zero().try_le(worth(&sum.play(mv), player, solver)?);
    }
    let mut others = sum.part_values(solver)?;
    others.swap_remove(mv.part());
    solver.wins_second(mv.after().any(), store.sum(others)?, player)
}

/// The value as `player` sees it: the greater, the better.
fn worth<'s>(sum: &Sum, player: Player, solver: &Solver<'s>) -> Result<Value<'s>> {
    solver.store().check()?;
    Ok(Sign::of(player).apply(sum.value(solver)?))
}
