//! The laws that are about one position.
//!
//! A test gives `Ok(true)` when the law held, `Ok(false)` when the game made no use of the method,
//! and an error that says what is wrong when the law is broken.

use std::collections::{HashMap, HashSet};

use super::oracle::{Oracle, options};
use crate::erased::{AnyPosition, GameId};
use crate::fingerprint::Fingerprint;
use crate::game::Sign;
use crate::game::outlined::Listing;
use crate::registry::{self, GameInfo, Position, Sum, WinningMove};
use crate::{Error, Player, Result, Solver, Store, Value};

/// How many moves of a player have their names tested in a position.
const NAMES: usize = 32;

/// Breaks the law under test, with a message, unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err($crate::Error::rules(format!($($message)+)));
        }
    };
}

pub(super) use ensure;

/// What the tests of one game share.
pub(super) struct Laws<'s> {
    pub(super) game: &'static GameInfo,
    pub(super) oracle: Oracle<'s>,
    pub(super) solver: Solver<'s>,
    pub(super) bare_solver: Solver<'s>,
    hashes: HashMap<Fingerprint, AnyPosition>,
    keys: HashMap<(GameId, u64), AnyPosition>,
}

impl<'s> Laws<'s> {
    pub(super) fn new(game: &'static GameInfo, store: &'s Store) -> Self {
        Self {
            game,
            oracle: Oracle::new(store),
            solver: Solver::new(store).threads(1),
            bare_solver: Solver::new(store).threads(1).shortcuts(false),
            hashes: HashMap::new(),
            keys: HashMap::new(),
        }
    }

    /// The winner search tells positions apart by a fingerprint of what `Hash` is fed, and
    /// trusts that play never leaves a ruleset.
    pub(super) fn hash(&mut self, position: &AnyPosition) -> Result<bool> {
        for player in Player::BOTH {
            for option in options(position, player)? {
                ensure!(
                    option.game_id() == position.game_id(),
                    "the move to `{option}` changes the ruleset"
                );
            }
        }
        let hash = Fingerprint::of(&(position.game_id(), position.fingerprint()));
        let other = self.hashes.entry(hash).or_insert_with(|| position.clone());
        ensure!(
            other == position,
            "`{other}` has the same hash, so `Hash` leaves something out"
        );
        Ok(true)
    }

    pub(super) fn text(&mut self, position: &AnyPosition) -> Result<bool> {
        let text = position.to_string();
        ensure!(
            !text.trim().is_empty(),
            "the text is empty, so it cannot be typed"
        );
        let read = self
            .game
            .parse(&text)
            .map_err(|error| Error::rules(format!("the text is refused: {}", error.message())))?;
        self.reads_back(position, read.any())?;

        // JSON names the game, and so is read by the latest one of that name.
        if !std::ptr::eq(registry::find(self.game.name())?, self.game) {
            return Ok(true);
        }
        let refused = |error| Error::rules(format!("the JSON is refused: {error}"));
        let json = serde_json::to_string(&self.registered(position)).map_err(refused)?;
        let read: Position = serde_json::from_str(&json).map_err(refused)?;
        ensure!(
            read.game().name() == self.game.name(),
            "{json} reads back as `{read:?}`"
        );
        self.reads_back(position, read.any())
    }

    pub(super) fn registered(&self, position: &AnyPosition) -> Position {
        Position::of(self.game, position.clone())
    }

    /// A position may remember more than its text says, such as the edges that are gone.
    fn reads_back(&mut self, position: &AnyPosition, read: &AnyPosition) -> Result<bool> {
        if read != position {
            ensure!(
                read.to_string() == position.to_string(),
                "it reads back as `{read}`"
            );
            if position.may_loop() {
                let [own, other] = [position, read].map(|it| self.bare_solver.loopy_value_of(it));
                ensure!(own? == other?, "what is read back has another value");
                return Ok(true);
            }
            let value = self.oracle.value(read)?;
            self.gives_value(position, value, || "what is read back is worth".into())?;
        }
        Ok(true)
    }

    pub(super) fn move_names(&mut self, position: &AnyPosition) -> Result<bool> {
        for player in Player::BOTH {
            for (name, after) in position.moves(player, Listing::All)?.played().take(NAMES) {
                ensure!(
                    !name.is_empty() && name.trim() == name,
                    "{player}'s move {name:?} cannot be typed"
                );
                let found = position.find_move(player, &name).options().next();
                ensure!(
                    found.as_ref() == Some(&after),
                    "{player}'s move to `{after}` is called `{name}`, and that name finds {}",
                    found.map_or("no move".into(), |found| format!("the move to `{found}`"))
                );
            }
        }
        Ok(true)
    }

    pub(super) fn impartial(&mut self, position: &AnyPosition) -> Result<bool> {
        if position.is_impartial() {
            for player in Player::BOTH {
                let others: HashSet<AnyPosition> =
                    options(position, player.opponent())?.into_iter().collect();
                for option in options(position, player)? {
                    ensure!(
                        others.contains(&option),
                        "only {player} can move to `{option}`"
                    );
                }
            }
        }
        Ok(position.is_impartial())
    }

    pub(super) fn all_small(&mut self, position: &AnyPosition) -> Result<bool> {
        if position.is_all_small() {
            for player in Player::BOTH {
                let can_move = |player| Ok(position.moves(player, Listing::All)?.count(1) > 0);
                ensure!(
                    !can_move(player)? || can_move(player.opponent())?,
                    "only {player} can move"
                );
            }
        }
        Ok(position.is_all_small())
    }

    pub(super) fn split(&mut self, position: &AnyPosition) -> Result<bool> {
        let parts = position.split();
        let values: Result<Vec<_>> = parts.iter().map(|part| self.oracle.value(part)).collect();
        let sum = self.oracle.store().sum(values?)?;
        self.gives_value(position, sum, || {
            format!("its parts {} add up to", listed(&parts))
        })?;
        Ok(parts != [position.clone()])
    }

    pub(super) fn normalize(&mut self, position: &AnyPosition) -> Result<bool> {
        let mut used = false;
        for part in position.split().into_iter().chain([position.clone()]) {
            let (normal, sign) = part.normalize();
            let value = sign.apply(self.oracle.value(&normal)?);
            let times = if sign == Sign::Negated { "minus " } else { "" };
            let claim = || format!("`{part}` is said to equal {times}`{normal}`, which is");
            self.gives_value(&part, value, claim)?;
            used |= normal != part;
        }
        Ok(used)
    }

    pub(super) fn key(&mut self, position: &AnyPosition) -> Result<bool> {
        let mut used = false;
        for part in normal_parts(position) {
            if let Some(key) = part.key() {
                let other = self
                    .keys
                    .entry((part.game_id(), key))
                    .or_insert_with(|| part.clone());
                ensure!(
                    *other == part,
                    "the parts `{part}` and `{other}` share the key {key:#x}"
                );
                used = true;
            }
        }
        Ok(used)
    }

    pub(super) fn useful_moves(&mut self, position: &AnyPosition) -> Result<bool> {
        let mut used = false;
        // The solver asks normalised parts, and winning moves are looked for in whole positions.
        for position in [position.clone()].into_iter().chain(normal_parts(position)) {
            let mut values = [Vec::new(), Vec::new()];
            for (player, values) in Player::BOTH.into_iter().zip(&mut values) {
                let legal = options(&position, player)?;
                for after in position.moves(player, Listing::Useful)?.options() {
                    ensure!(
                        legal.contains(&after),
                        "{player} cannot move `{position}` to `{after}`"
                    );
                    values.push(self.oracle.value(&after)?);
                }
                used |= values.len() < legal.len();
            }
            let value = self.oracle.store().form(&values[0], &values[1])?;
            self.gives_value(&position, value, || {
                format!("the useful moves of `{position}` give")
            })?;
        }
        Ok(used)
    }

    pub(super) fn closed_form(&mut self, position: &AnyPosition) -> Result<bool> {
        let mut used = false;
        for part in normal_parts(position) {
            let tables = self.fresh_tables();
            if let Some(value) =
                part.closed_form(&tables, &mut |asked: &AnyPosition| self.oracle.value(asked))?
            {
                self.gives_value(&part, value, || format!("the closed form of `{part}` is"))?;
                used = true;
            }
        }
        Ok(used)
    }

    pub(super) fn moves_to_nimber(&mut self, position: &AnyPosition) -> Result<bool> {
        let Some(own) = self.oracle.value(position)?.as_nimber() else {
            return Ok(false);
        };
        let mut used = false;
        // A Nim position *n has options up to the next power of two, and beyond.
        for nimber in 0..2 * own + 8 {
            for player in Player::BOTH {
                let tables = self.fresh_tables();
                let values = &mut |asked: &AnyPosition| self.oracle.value(asked);
                let Some(moves) =
                    position.moves_to_nimber_given(player, nimber, usize::MAX, &tables, values)?
                else {
                    continue;
                };
                used = true;
                let mut expected = Vec::new();
                for option in options(position, player)? {
                    if self.oracle.value(&option)?.as_nimber() == Some(nimber) {
                        expected.push(option);
                    }
                }
                let given: Vec<AnyPosition> = moves.options().collect();
                ensure!(
                    given == expected,
                    "the options worth *{nimber} are {}, not {}",
                    listed(&expected),
                    listed(&given)
                );
            }
        }
        Ok(used)
    }

    /// So that a theorem is tested without the help of its earlier answers.
    fn fresh_tables(&self) -> Solver<'s> {
        Solver::new(self.oracle.store())
    }

    pub(super) fn solver(&mut self, position: &AnyPosition) -> Result<bool> {
        let value = position.value(&self.solver)?;
        self.gives_value(position, value, || "the solver finds".into())?;
        Ok(true)
    }

    /// Tests the position alone and beside a star, which asks for moves to other values than 0.
    pub(super) fn winning_moves(&mut self, position: &AnyPosition) -> Result<bool> {
        let store = self.oracle.store();
        for beside in [store.zero(), store.nimber(1)] {
            let sum = Sum::new(vec![
                self.registered(position),
                Position::from_value(beside)?,
            ]);
            for player in Player::BOTH {
                let mut winning = Vec::new();
                for option in options(position, player)? {
                    let total = self.oracle.value(&option)?.try_add(beside)?;
                    if !total.outcome()?.wins_first(player.opponent()) {
                        winning.push(self.registered(&option));
                    }
                }
                let all = sum.winning_moves(&self.solver, player)?;
                let listed = all.iter().filter(|mv| mv.part() == 0).map(|mv| mv.after());
                ensure!(
                    listed.eq(&winning),
                    "{player}'s winning moves in `{sum}` are misjudged"
                );
                match sum.winning_move(&self.solver, player)? {
                    WinningMove::Named(mv) => ensure!(
                        all.contains(&mv),
                        "{player}'s move `{}` in `{sum}` is no winning move",
                        mv.name()
                    ),
                    _ => ensure!(
                        all.is_empty(),
                        "no winning move is named for {player} in `{sum}`"
                    ),
                }
            }
        }
        Ok(true)
    }

    /// The rules cannot say what a picture or an explanation should hold, only that there is one.
    pub(super) fn explain(&mut self, position: &AnyPosition) -> Result<bool> {
        position.picture();
        position.explain(&self.solver)?;
        Ok(true)
    }

    fn gives_value(
        &mut self,
        position: &AnyPosition,
        claimed: Value<'s>,
        claim: impl FnOnce() -> String,
    ) -> Result<()> {
        let value = self.oracle.value(position)?;
        ensure!(
            claimed == value,
            "{} {claimed}, but the rules give {value}",
            claim()
        );
        Ok(())
    }
}

fn normal_parts(position: &AnyPosition) -> impl Iterator<Item = AnyPosition> + use<> {
    position.split().into_iter().map(|part| part.normalize().0)
}

pub(super) fn listed(positions: &[AnyPosition]) -> String {
    let texts: Vec<String> = positions
        .iter()
        .map(|position| format!("`{position}`"))
        .collect();
    format!("[{}]", texts.join(", "))
}
