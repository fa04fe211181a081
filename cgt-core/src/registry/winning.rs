//! Winning moves in a sum, from the values of its parts.
//!
//! A move in the part G wins for Left when the value that it leaves, plus the rest of the sum, is at
//! least 0. Moves are tried in an order that the game fixes, so the move that is named depends on
//! nothing but the sum. Where the value that a move leaves is dear, a search makes the comparison
//! without it.

use super::value_game::star_of;
use super::{Move, Position, Sum};
use crate::erased::Moves;
use crate::game::outlined::Listing;
use crate::loopy::Goal;
use crate::{Error, ErrorKind, Method, Player, Result, Sign, Solver, Value, sort};

/// Trying a move costs about as much as reading the position, and a theorem may give the value for
/// no more than that. So the moves tried in a part, times the length of its text, stay within this.
const NAMING_BUDGET: usize = 1 << 20;

/// The most moves of one part that are tried when all winning moves are asked for.
const MAX_TRIED: usize = 1 << 22;

/// No search could finish with more moves than this, so a theorem must have given the value.
const MAX_SORTED: usize = 256;

/// How a player fares by moving first in a [`Sum`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WinningMove {
    /// The player loses.
    None,
    /// The player wins with this move.
    Named(Move),
    /// The player wins, but naming a move would cost far more than the value did.
    LeftOut,
}

impl Sum {
    /// A winning move for `player`, moving first. It is the same for any number of threads.
    ///
    /// In a part whose text has *n* bytes, at most 2<sup>20</sup>/*n* moves are tried. If that finds
    /// none, the answer is [`WinningMove::LeftOut`], and [`winning_moves`](Self::winning_moves) will
    /// still find them all.
    pub fn winning_move(&self, solver: &Solver<'_>, player: Player) -> Result<WinningMove> {
        if self.may_loop() {
            let found = self.loopy_move(solver, player, Goal::Win)?;
            return Ok(found.map_or(WinningMove::None, WinningMove::Named));
        }
        let Some(win) = Win::of(self, solver, player)? else {
            return Ok(WinningMove::None);
        };
        let mut left_out = false;
        for index in 0..self.parts().len() {
            match win.part(index).first_move() {
                Ok(Some(mv)) => return Ok(WinningMove::Named(mv.in_part(index))),
                Ok(None) => {}
                Err(error) if error.kind() == ErrorKind::SizeLimit => left_out = true,
                Err(error) => return Err(error),
            }
        }
        if left_out {
            return Ok(WinningMove::LeftOut);
        }
        Err(Error::rules(format!(
            "the value says that {player} wins, but no move wins"
        ))
        .with_hint("a shortcut of the game is wrong: its conformance check will say which"))
    }

    /// Every winning move for `player`, moving first, in the order of [`moves`](Self::moves).
    ///
    /// Where play may loop, a move that only keeps the win is left out. Any choice among these ends the
    /// game in finitely many moves.
    ///
    /// # Errors
    ///
    /// It is a size limit if a part has more than 2<sup>22</sup> moves to try. A game that goes
    /// [straight to the winning ones](crate::Game::moves_to_nimber) has only those tried.
    pub fn winning_moves(&self, solver: &Solver<'_>, player: Player) -> Result<Vec<Move>> {
        if self.may_loop() {
            return self.loopy_moves(solver, player, Goal::Win, usize::MAX);
        }
        let mut moves = Vec::new();
        if let Some(win) = Win::of(self, solver, player)? {
            for index in 0..self.parts().len() {
                let found = win.part(index).all_moves()?;
                moves.extend(found.into_iter().map(|mv| mv.in_part(index)));
            }
        }
        Ok(moves)
    }
}

/// A sum that `player` wins by moving first. Values are negated for Right, so that the code below
/// can speak of Left alone.
struct Win<'a, 's> {
    sum: &'a Sum,
    solver: &'a Solver<'s>,
    player: Player,
    values: Vec<Value<'s>>,
    total: Value<'s>,
}

impl<'a, 's> Win<'a, 's> {
    fn of(sum: &'a Sum, solver: &'a Solver<'s>, player: Player) -> Result<Option<Self>> {
        let values = sum.part_values(solver)?;
        let total = solver.store().sum(values.iter().copied())?;
        Ok(total.outcome()?.wins_first(player).then(|| Self {
            sum,
            solver,
            player,
            values: values
                .into_iter()
                .map(|value| Sign::of(player).apply(value))
                .collect(),
            total: Sign::of(player).apply(total),
        }))
    }

    fn part(&self, index: usize) -> Part<'_, 's> {
        Part {
            win: self,
            index,
            value: self.values[index],
            rest: None,
        }
    }
}

/// If the game has nimbers like this position's searched for, takes its first `moves` and sorts them
/// much as that search does. It has then already shown which of the early ones win.
fn easiest_first(position: &Position, moves: &mut dyn Iterator<Item = Move>) -> Vec<Move> {
    let parts = |position: &Position| position.any().split().into_iter().map(|p| p.normalize().0);
    if !position.any().is_impartial() || parts(position).all(|part| part.method() != Method::Search)
    {
        return Vec::new();
    }
    let weigh = |mv: Move| (parts(mv.after()).map(|part| part.difficulty()).sum(), mv);
    let mut weighed: Vec<(f32, Move)> = moves.take(MAX_SORTED).map(weigh).collect();
    sort::by(&mut weighed, |a, b| a.0.total_cmp(&b.0));
    weighed.into_iter().map(|(_, mv)| mv).collect()
}

/// One part of a won sum.
struct Part<'a, 's> {
    win: &'a Win<'a, 's>,
    index: usize,
    value: Value<'s>,
    /// The sum of the other parts, once it has been needed.
    rest: Option<Value<'s>>,
}

impl<'a, 's> Part<'a, 's> {
    /// The first winning move that the budget reaches. `None` means that another part has one.
    fn first_move(&mut self) -> Result<Option<Move>> {
        let Win { solver, player, .. } = *self.win;
        let position = &self.win.sum.parts()[self.index];
        let moves = if solver.uses_shortcuts() {
            // Some canonical option of some part wins, and each canonical option is matched or
            // bettered by a real move. So the values alone say which part to look in.
            let Some(option) = self.winning_option()? else {
                return Ok(None);
            };
            if let Some(mv) = self
                .moves_to(option.as_nimber(), 1)?
                .and_then(|all| position.named(all).next())
                && self.wins_by(&mv)?
            {
                return Ok(Some(mv));
            }
            position.any().moves(player, Listing::Useful)?
        } else {
            position.any().moves(player, Listing::All)?
        };
        let affordable = NAMING_BUDGET / position.to_string().len().max(1);
        let mut moves = position.named(moves);
        let easiest = easiest_first(position, &mut moves.by_ref().take(affordable));
        for (tried, mv) in easiest.into_iter().chain(moves).enumerate() {
            if tried == affordable {
                return Err(self.too_many_moves());
            }
            if self.wins_by(&mv)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn all_moves(&mut self) -> Result<Vec<Move>> {
        let Win { player, total, .. } = *self.win;
        let position = &self.win.sum.parts()[self.index];
        // Among nimbers, only a move that makes the total 0 wins.
        let target = self
            .value
            .as_nimber()
            .zip(total.as_nimber())
            .map(|(own, total)| own ^ total);
        let moves = match self.moves_to(target, MAX_TRIED + 1)? {
            Some(moves) if moves.listed > Some(MAX_TRIED) => return Err(self.too_many_moves()),
            Some(moves) => moves,
            None if position.count_moves(player, MAX_TRIED + 1) > MAX_TRIED => {
                return Err(self.too_many_moves());
            }
            None => position.any().moves(player, Listing::All)?,
        };
        let mut winning = Vec::new();
        for mv in position.named(moves) {
            if self.wins_by(&mv)? {
                winning.push(mv);
            }
        }
        Ok(winning)
    }

    /// The moves to `nimber`, if this part is a nimber too and the game can list them directly.
    fn moves_to(&self, nimber: Option<u64>, at_most: usize) -> Result<Option<Moves<'a>>> {
        let Win {
            sum,
            solver,
            player,
            ..
        } = *self.win;
        match nimber {
            Some(nimber) if self.value.is_nimber() && solver.uses_shortcuts() => sum.parts()
                [self.index]
                .any()
                .moves_to_nimber(player, nimber, at_most, solver),
            _ => Ok(None),
        }
    }

    /// A canonical option of this part that wins the sum. `None` means that another part has one.
    fn winning_option(&mut self) -> Result<Option<Value<'s>>> {
        let store = self.win.solver.store();
        let options = match star_of(self.value) {
            Some(own) => {
                let targets = self.star_targets(own)?.into_iter().filter(|&k| k < own);
                targets
                    .map(|k| self.value.try_add(store.nimber(own ^ k)))
                    .collect()
            }
            None => self.value.sorted_options(Player::Left),
        };
        for option in options? {
            if self.wins_with(option)? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    /// The nimbers that are worth turning this part's \*`own` into, since they may be too many to
    /// try. If the sum is won by changing a nimber, one of these wins in one of the parts.
    fn star_targets(&self, own: u64) -> Result<Vec<u64>> {
        if let Some(total) = self.win.total.as_number_up_star() {
            // Of the values x + n↑ + *m with x and n fixed, Left wants either just the one with
            // m = 0, or all but at most one, or none.
            return Ok(vec![own ^ total.nimber(), 0, 1]);
        }
        // The stars of all parts act as one heap. The total has that heap among its followers, so it
        // is small even when `own` is not.
        let heap = self
            .win
            .values
            .iter()
            .copied()
            .filter_map(star_of)
            .fold(0, |a, b| a ^ b);
        if heap > NAMING_BUDGET as u64 {
            return Err(self.too_many_moves());
        }
        Ok((0..heap).map(|smaller| own ^ heap ^ smaller).collect())
    }

    fn wins_by(&mut self, mv: &Move) -> Result<bool> {
        self.win.solver.store().check()?;
        let Win { solver, player, .. } = *self.win;
        let after = mv.after();
        match after.value_unless_searched(solver)? {
            Some(value) => self.wins_with(Sign::of(player).apply(value)),
            None => solver.wins_second(after.any(), Sign::of(player).apply(self.rest()?), player),
        }
    }

    /// Whether Left, moving second, wins the sum with `option` in place of this part.
    fn wins_with(&mut self, option: Value<'s>) -> Result<bool> {
        if self.value.as_number_up_star().is_some() && option.as_number_up_star().is_some() {
            // Huge nimbers may cancel in the total and not in the rest, which is then out of reach.
            return self.value.try_sub(option)?.try_le(self.win.total);
        }
        (-self.rest()?).try_le(option)
    }

    fn rest(&mut self) -> Result<Value<'s>> {
        if let Some(rest) = self.rest {
            return Ok(rest);
        }
        let (before, after) = self.win.values.split_at(self.index);
        let others = before.iter().chain(&after[1..]).copied();
        Ok(*self.rest.insert(self.win.solver.store().sum(others)?))
    }

    fn too_many_moves(&self) -> Error {
        let game = self.win.sum.parts()[self.index].game().name();
        Error::too_large(format!(
            "a position of {game} has too many moves to try them all"
        ))
        .with_hint("ask for one winning move instead")
    }
}
