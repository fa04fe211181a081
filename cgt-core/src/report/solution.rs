//! The value of a sum, who wins it, and how.

use serde::Serialize;

use super::Style;
use super::count::Count;
use super::moves::{WinningMoves, WrittenMove};
use crate::analysis::WrittenWalls;
use crate::loopy::{Goal, LoopyOutcome, LoopyValue};
use crate::registry::{Move, Sum, WinningMove};
use crate::{Dyadic, Error, ErrorKind, Player, Result, Solver, Store, Value};

/// The largest count that every JSON reader holds exactly.
const MAX_JSON_COUNT: u64 = 1 << 53;

/// The value of a sum, who wins it, and how. It serialises as `cgt-cli solve --json` prints it.
///
/// It is made in two steps, so that a limit in the second does not lose the value:
/// [`new`](Self::new) and [`finish`](Self::finish). The [module](super) has an example.
#[derive(Clone, Debug, Serialize)]
pub struct Solution {
    #[serde(skip)]
    total: LoopyValue,
    #[serde(skip)]
    parts: Vec<LoopyValue>,
    #[serde(skip)]
    style: Style,
    #[serde(skip)]
    all_moves: bool,

    value: Option<String>,
    outcome: Option<LoopyOutcome>,
    left_stop: Option<String>,
    right_stop: Option<String>,
    mean: Option<String>,
    temperature: Option<String>,
    thermograph: Option<WrittenWalls>,
    atomic_weight: Option<String>,
    birthday: Option<Count>,
    stop_count: Option<u64>,
    winning_moves: Option<WinningMoves>,
    #[serde(flatten)]
    loopy: Option<LoopyKeys>,
    #[serde(flatten)]
    hot: Option<HotKeys>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unfinished: Vec<&'static str>,
    position: Sum,
}

/// The keys that a report gains if its sum may loop.
#[derive(Clone, Debug, Serialize)]
struct LoopyKeys {
    onside: Option<String>,
    offside: Option<String>,
    has_stopper_sides: bool,
    drawing_moves: Option<WinningMoves>,
}

/// The keys that a report gains if its sum has several parts, and one of them is hot.
#[derive(Clone, Debug, Default, Serialize)]
struct HotKeys {
    part_temperatures: Option<Vec<String>>,
    orthodox_moves: Option<WinningMoves>,
}

const HOT_KEYS: [&str; 2] = ["part_temperatures", "orthodox_moves"];

const LOOPY_KEYS: [&str; 3] = ["onside", "offside", "drawing_moves"];

/// The keys that [`Solution::finish`] fills in, in that order.
const KEYS: [&str; 11] = [
    "value",
    "outcome",
    "left_stop",
    "right_stop",
    "mean",
    "temperature",
    "thermograph",
    "atomic_weight",
    "birthday",
    "stop_count",
    "winning_moves",
];

impl Solution {
    /// Finds the values of a sum and of its parts, and nothing else yet.
    pub fn new(sum: &Sum, solver: &Solver<'_>, style: Style) -> Result<Self> {
        let parts = sum.loopy_part_values(solver)?;
        let total = LoopyValue::sum(&parts, solver.store())?;
        let loopy = sum.may_loop().then(|| LoopyKeys {
            onside: None,
            offside: None,
            has_stopper_sides: total.has_stopper_sides(),
            drawing_moves: None,
        });
        let loopy_keys = LOOPY_KEYS.into_iter().filter(|_| sum.may_loop());
        let mut is_hot = false;
        for part in parts.iter().filter(|_| parts.len() > 1 && loopy.is_none()) {
            let part = part.short_for("a temperature", solver.store())?;
            is_hot = is_hot || part.left_stop()? != part.right_stop()?;
        }
        let hot_keys = HOT_KEYS.into_iter().filter(|_| is_hot);
        Ok(Self {
            total,
            parts,
            loopy,
            hot: is_hot.then(HotKeys::default),
            style,
            all_moves: false,
            value: None,
            outcome: None,
            left_stop: None,
            right_stop: None,
            mean: None,
            temperature: None,
            thermograph: None,
            atomic_weight: None,
            birthday: None,
            stop_count: None,
            winning_moves: None,
            unfinished: KEYS.into_iter().chain(loopy_keys).chain(hot_keys).collect(),
            position: sum.clone(),
        })
    }

    /// With `true`, every winning or orthodox move will be looked for, and not just one.
    #[must_use]
    pub fn all_moves(self, all_moves: bool) -> Self {
        Self { all_moves, ..self }
    }

    /// Finds all that is still unfinished.
    ///
    /// # Errors
    ///
    /// The first that was met. Each key that could not be finished serialises as null and is named
    /// under `unfinished`, and another call tries it again.
    pub fn finish(&mut self, solver: &Solver<'_>) -> Result<()> {
        let mut ending = Ok(());
        for key in std::mem::take(&mut self.unfinished) {
            if let Err(error) = self.find(key, solver) {
                self.unfinished.push(key);
                ending = ending.and(Err(error));
            }
        }
        ending
    }

    fn find(&mut self, key: &str, solver: &Solver<'_>) -> Result<()> {
        let (total, style, store) = (&self.total, self.style, solver.store());
        let text = |value: &LoopyValue| style.whole_loopy(value, store);
        let short = total.as_short().map(|value| value.in_store(store));
        let number = |number| Some(style.notation.number(&number));
        match (key, short.transpose()?) {
            ("value", _) => self.value = text(total)?,
            ("outcome", _) => self.outcome = Some(total.outcome(store)?),
            ("left_stop", Some(value)) => self.left_stop = number(value.left_stop()?),
            ("right_stop", Some(value)) => self.right_stop = number(value.right_stop()?),
            ("left_stop", None) if total.is_stopper() => {
                self.left_stop = text(&total.stop(Player::Left, store)?)?;
            }
            ("right_stop", None) if total.is_stopper() => {
                self.right_stop = text(&total.stop(Player::Right, store)?)?;
            }
            ("mean", Some(value)) => self.mean = number(value.mean()?),
            ("temperature", Some(value)) => self.temperature = number(value.temperature()?),
            ("thermograph", Some(value)) => {
                self.thermograph = Some(WrittenWalls::new(value, style.notation)?);
            }
            ("atomic_weight", Some(value)) if value.is_all_small() => {
                self.atomic_weight = style.whole_text(value.atomic_weight()?)?;
            }
            ("birthday", Some(value)) => self.birthday = Some(Count(value.birthday()?)),
            ("stop_count", Some(value)) => self.stop_count = stop_count(value)?,
            ("winning_moves", _) => {
                let moves = self.written_moves(|it| self.find_winning_moves(it, solver), store);
                self.winning_moves = Some(moves?);
            }
            ("part_temperatures", _) => {
                let temperatures = self.part_temperatures(store)?;
                let texts = temperatures.iter().map(|it| style.notation.number(it));
                self.hot.get_or_insert_default().part_temperatures = Some(texts.collect());
            }
            ("orthodox_moves", _) => {
                let moves = self.written_moves(|it| self.find_orthodox_moves(it, solver), store);
                self.hot.get_or_insert_default().orthodox_moves = Some(moves?);
            }
            ("onside", _) => self.loopy_keys().onside = text(&total.onside(store)?)?,
            ("offside", _) => self.loopy_keys().offside = text(&total.offside(store)?)?,
            ("drawing_moves", _) => {
                let find = |player| self.find_drawing_moves(player, solver).map(Some);
                self.loopy_keys().drawing_moves = Some(self.written_moves(find, store)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn loopy_keys(&mut self) -> &mut LoopyKeys {
        self.loopy
            .as_mut()
            .expect("only a sum that may loop has these keys")
    }

    /// Finds a move by which `player` holds a draw, or [all](Self::all_moves) of them. There is none if
    /// she wins or loses, moving first.
    #[doc(hidden)]
    pub fn find_drawing_moves(&self, player: Player, solver: &Solver<'_>) -> Result<Vec<Move>> {
        let at_most = if self.all_moves { usize::MAX } else { 1 };
        match self.total.outcome(solver.store())?.winner(player) {
            None => (self.position).loopy_moves(solver, player, Goal::Survive, at_most),
            Some(_) => Ok(Vec::new()),
        }
    }

    /// Finds the [`winning_moves`](Self::winning_moves) of one player, without finishing the rest.
    #[doc(hidden)]
    pub fn find_winning_moves(
        &self,
        player: Player,
        solver: &Solver<'_>,
    ) -> Result<Option<Vec<Move>>> {
        if self.all_moves {
            return self.position.winning_moves(solver, player).map(Some);
        }
        Ok(match self.position.winning_move(solver, player)? {
            WinningMove::None => Some(Vec::new()),
            WinningMove::Named(best) => Some(vec![best]),
            WinningMove::LeftOut => None,
        })
    }

    /// The temperature of each part, if there are several, none may loop, and one is hot. For any other
    /// sum this is empty.
    pub fn part_temperatures(&self, store: &Store) -> Result<Vec<Dyadic>> {
        let parts = self.parts.iter().filter(|_| self.hot.is_some());
        (parts.map(|part| part.short_for("a temperature", store)?.temperature())).collect()
    }

    /// Finds an orthodox move in each of the hottest parts, or [all](Self::all_moves) of them, for a sum
    /// that has [`part_temperatures`](Self::part_temperatures). `None` means that they are
    /// [left out](WinningMove::LeftOut).
    ///
    /// A move in such a part is orthodox if, under a tax of the part's temperature, it keeps the part's mean.
    pub fn find_orthodox_moves(
        &self,
        player: Player,
        solver: &Solver<'_>,
    ) -> Result<Option<Vec<Move>>> {
        match self.hot {
            Some(_) => self.position.orthodox_moves(solver, player, self.all_moves),
            None => Ok(Some(Vec::new())),
        }
    }

    fn written_moves(
        &self,
        find: impl Fn(Player) -> Result<Option<Vec<Move>>>,
        store: &Store,
    ) -> Result<WinningMoves> {
        let write = |mv| WrittenMove::new(mv, self.style, store);
        let written =
            |player| (find(player)?.map(|all| all.into_iter().map(write).collect())).transpose();
        Ok(WinningMoves {
            left: written(Player::Left)?,
            right: written(Player::Right)?,
        })
    }

    /// The report as one line of JSON. It holds its position, which may be megabytes long, and this
    /// is quick however the caller is compiled.
    #[doc(hidden)]
    pub fn to_json(&self) -> Result<String> {
        serde_json::to_string(self).map_err(|error| Error::too_large(error.to_string()))
    }

    /// The sum that was solved.
    pub fn position(&self) -> &Sum {
        &self.position
    }

    /// The value. Unless the sum may loop it is [a short one](LoopyValue::as_short), from which its
    /// stops, temperature and the like can be had as numbers.
    pub fn value(&self) -> &LoopyValue {
        &self.total
    }

    /// The value of each part.
    pub fn part_values(&self) -> &[LoopyValue] {
        &self.parts
    }

    /// Who wins, unless that is unfinished.
    pub fn outcome(&self) -> Option<LoopyOutcome> {
        self.outcome
    }

    /// The moves by which `player` wins, moving first: none if she loses. `None` means that they
    /// are unfinished, or [left out](WinningMove::LeftOut).
    pub fn winning_moves(&self, player: Player) -> Option<impl Iterator<Item = &Move>> {
        self.winning_moves.as_ref()?.of(player)
    }

    /// The JSON keys of what has not been found yet.
    pub fn unfinished(&self) -> &[&'static str] {
        &self.unfinished
    }
}

fn stop_count(value: Value<'_>) -> Result<Option<u64>> {
    match value.stop_count() {
        Ok(count) => Ok(u64::try_from(count)
            .ok()
            .filter(|&count| count <= MAX_JSON_COUNT)),
        Err(error) if error.kind() == ErrorKind::SizeLimit => Ok(None),
        Err(error) => Err(error),
    }
}
