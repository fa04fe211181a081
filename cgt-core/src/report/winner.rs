//! Who wins a sum, by search.

use serde::{Serialize, Serializer};

use super::Style;
use super::misere::MisereKeys;
use super::moves::WrittenMove;
use crate::loopy::{Goal, LoopyOutcome};
use crate::misere::Effort;
use crate::registry::{Move, Sum};
use crate::research::Shard;
use crate::winner::{Progress, Search, Share};
use crate::{Error, Player, Result, Solver};

/// Who wins a sum, found by search, or from values if it may loop. It serialises as
/// `cgt-cli winner --json` prints it.
///
/// ```
/// use cgt_core::registry::{Position, Sum};
/// use cgt_core::report::{Finding, Style, Winner};
/// use cgt_core::winner::Search;
/// use cgt_core::{Player, Solver, Store};
///
/// let store = Store::new();
/// let sum = Sum::from(Position::from_value(store.parse("^")?)?);
/// let mut winner = Winner::new(&sum, Style::new());
/// winner.decide(Player::Right, &Search::new(&Solver::new(&store)))?;
/// assert!(matches!(winner.finding(Player::Right), Some(Finding::Loses)));
/// assert_eq!(winner.outcome(), None);
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Winner {
    position: Sum,
    style: Style,
    only: Option<Player>,
    /// For Left and for Right.
    findings: [Option<Kept>; 2],
    nodes: u64,
    misere: Option<MisereKeys>,
}

/// What is known of one player's prospects when she moves first.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Finding<'a> {
    /// She wins by this move.
    Wins(&'a Move),
    /// She wins because she has no move, as only misère play allows.
    CannotMove,
    /// She holds a draw by this move, as only a loopy game allows.
    Draws(&'a Move),
    /// She loses.
    Loses,
    /// The search ended early, or tried only a share of her moves, and has come this far.
    Unsettled(&'a Progress),
}

#[derive(Clone, Debug)]
enum Kept {
    Wins(WrittenMove),
    CannotMove,
    Draws(WrittenMove),
    Loses,
    Unsettled(Progress),
}

impl Winner {
    /// A report with nothing decided yet.
    pub fn new(sum: &Sum, style: Style) -> Self {
        Self {
            position: sum.clone(),
            style,
            only: None,
            findings: [None, None],
            nodes: 0,
            misere: None,
        }
    }

    /// As [`new`](Self::new), for misère play. It has the genus of an impartial sum, if that is quick
    /// to find. Of a [`Search`] it uses only the solver.
    pub fn misere(sum: &Sum, solver: &Solver<'_>, style: Style) -> Result<Self> {
        Ok(Self {
            misere: Some(MisereKeys::new(sum, Effort::Slight, solver, style)?),
            ..Self::new(sum, style)
        })
    }

    /// Makes this a report on one player moving first, which serialises as `--first` prints it.
    #[must_use]
    pub fn first(self, player: Player) -> Self {
        let only = Some(player);
        Self { only, ..self }
    }

    /// Decides whether `player` wins by moving first, unless that is settled.
    ///
    /// # Errors
    ///
    /// Those of the search. The report then holds what was [settled](Finding::Unsettled).
    pub fn decide(&mut self, player: Player, search: &Search<'_, '_>) -> Result<()> {
        self.decide_shard(player, Shard::WHOLE, search)
    }

    /// Tries one share of the first moves of `player`. Unless one of them wins or the share is the
    /// whole, she is left [unsettled](Finding::Unsettled), and its moves are those proved to lose.
    ///
    /// With a [checkpoint](crate::checkpoint) for each share, the merged files settle the question.
    pub fn decide_shard(
        &mut self,
        player: Player,
        shard: Shard,
        search: &Search<'_, '_>,
    ) -> Result<()> {
        if self.side(player).wins.is_some() {
            return Ok(());
        }
        let nodes = || match self.misere {
            Some(_) => search.solver().store().stats().search_nodes(),
            None if self.position.may_loop() => search.solver().store().stats().positions(),
            None => search.progress().nodes(),
        };
        let before = nodes();
        let finding = match self.misere {
            Some(_) if shard != Shard::WHOLE => Err(Error::input("misère play has no shards")),
            Some(_) => self.search_misere(player, search.solver()),
            None if self.position.may_loop() => self.by_values(player, shard, search.solver()),
            None => self.search(player, shard, search),
        };
        self.nodes += nodes() - before;
        let (finding, ending) = match finding {
            Ok(finding) => (finding, Ok(())),
            Err(error) => (Kept::Unsettled(search.progress()), Err(error)),
        };
        self.findings[player as usize] = Some(finding);
        ending
    }

    fn search(&self, player: Player, shard: Shard, search: &Search<'_, '_>) -> Result<Kept> {
        let (sum, is_whole) = (self.position.searchable(), shard == Shard::WHOLE);
        let share = Share::new(shard.index() - 1, shard.count());
        let found = match is_whole {
            true => search.first(&sum, player)?.winning_move().cloned(),
            false => search.winning_move_in(share, &sum, player)?,
        };
        let mv = match found {
            Some(found) => self.position.move_of(&found),
            None if is_whole => return Ok(Kept::Loses),
            None => return Ok(Kept::Unsettled(search.progress())),
        };
        let mv = mv.expect("the search checks that a move keeps its game");
        WrittenMove::new(mv, self.style, search.solver().store()).map(Kept::Wins)
    }

    /// The search needs a short game.
    fn by_values(&self, player: Player, shard: Shard, solver: &Solver<'_>) -> Result<Kept> {
        if shard != Shard::WHOLE {
            self.position.check_is_short("a shard")?;
        }
        let write = |mv| WrittenMove::new(mv, self.style, solver.store());
        if let Some(mv) = self.position.loopy_move(solver, player, Goal::Win)? {
            return write(mv).map(Kept::Wins);
        }
        let found = self.position.loopy_move(solver, player, Goal::Survive)?;
        found.map_or(Ok(Kept::Loses), |mv| write(mv).map(Kept::Draws))
    }

    fn search_misere(&self, player: Player, solver: &Solver<'_>) -> Result<Kept> {
        match self.position.misere_winning_move(solver, player)? {
            Some(mv) => WrittenMove::new(mv, self.style, solver.store()).map(Kept::Wins),
            None if self.position.try_moves(player)?.next().is_none() => Ok(Kept::CannotMove),
            None => Ok(Kept::Loses),
        }
    }

    /// The sum that is searched.
    pub fn position(&self) -> &Sum {
        &self.position
    }

    /// How `player` fares by moving first, if that has been asked.
    pub fn finding(&self, player: Player) -> Option<Finding<'_>> {
        Some(match self.findings[player as usize].as_ref()? {
            Kept::Wins(written) => Finding::Wins(&written.mv),
            Kept::CannotMove => Finding::CannotMove,
            Kept::Draws(written) => Finding::Draws(&written.mv),
            Kept::Loses => Finding::Loses,
            Kept::Unsettled(progress) => Finding::Unsettled(progress),
        })
    }

    /// Who wins, once that is decided for both players.
    pub fn outcome(&self) -> Option<LoopyOutcome> {
        let [left, right] = Player::BOTH.map(|player| {
            let side = self.side(player);
            let winner = if side.wins? {
                player
            } else {
                player.opponent()
            };
            Some((side.draws != Some(true)).then_some(winner))
        });
        Some(LoopyOutcome::new(left?, right?))
    }

    /// The positions whose moves were listed.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn side(&self, player: Player) -> Side<'_> {
        let no_move = |unsettled| Detail::NoMove { mv: (), unsettled };
        let (wins, detail) = match &self.findings[player as usize] {
            None => (None, no_move(None)),
            Some(Kept::Wins(written)) => (Some(true), Detail::Move(written)),
            Some(Kept::CannotMove) => (Some(true), no_move(None)),
            Some(Kept::Draws(_) | Kept::Loses) => (Some(false), no_move(None)),
            Some(Kept::Unsettled(progress)) => {
                let losing = |(part, mv)| LosingMove { mv, part: part + 1 };
                let unsettled = Unsettled {
                    moves: progress.moves(),
                    losing_moves: progress.losing_moves().map(losing).collect(),
                };
                (None, no_move(Some(unsettled)))
            }
        };
        let drawing_move = match &self.findings[player as usize] {
            Some(Kept::Draws(written)) => Some(written),
            _ => None,
        };
        let is_known = wins.is_some() && self.misere.is_none() && self.position.may_loop();
        Side {
            wins,
            draws: is_known.then_some(drawing_move.is_some()),
            detail,
            drawing_move,
        }
    }
}

impl Serialize for Winner {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let answer = match self.only {
            Some(player) => Answer::One(self.side(player)),
            None => Answer::Both {
                outcome: self.outcome(),
                left: self.side(Player::Left),
                right: self.side(Player::Right),
            },
        };
        let whole = Whole {
            answer,
            nodes: self.nodes,
            misere: self.misere.as_ref(),
            position: &self.position,
        };
        whole.serialize(serializer)
    }
}

#[derive(Serialize)]
struct Whole<'a> {
    #[serde(flatten)]
    answer: Answer<'a>,
    nodes: u64,
    #[serde(flatten)]
    misere: Option<&'a MisereKeys>,
    position: &'a Sum,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer<'a> {
    One(Side<'a>),
    Both {
        outcome: Option<LoopyOutcome>,
        left: Side<'a>,
        right: Side<'a>,
    },
}

#[derive(Serialize)]
struct Side<'a> {
    wins: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<bool>,
    #[serde(flatten)]
    detail: Detail<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing_move: Option<&'a WrittenMove>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    Move(&'a WrittenMove),
    NoMove {
        #[serde(rename = "move")]
        mv: (),
        #[serde(flatten)]
        unsettled: Option<Unsettled<'a>>,
    },
}

#[derive(Serialize)]
struct Unsettled<'a> {
    moves: usize,
    losing_moves: Vec<LosingMove<'a>>,
}

#[derive(Serialize)]
struct LosingMove<'a> {
    #[serde(rename = "move")]
    mv: &'a str,
    part: usize,
}
