//! What the registry knows about a game, and finding a game by name.

use std::any::TypeId;
use std::fmt;
use std::marker::PhantomData;
use std::panic::RefUnwindSafe;

use super::definition;
use super::value_game::ValueGame;
use super::{Position, Registered};
use crate::erased::AnyPosition;
use crate::game::{self, Family, Measure, Origin, Periodicity, Workload};
use crate::{Error, Game, Result, nearest, sort};

/// A game's entry in the registry: its description, and everything that needs no position.
pub struct GameInfo {
    pub(super) name: &'static str,
    pub(super) type_name: &'static str,
    pub(super) summary: &'static str,
    pub(super) syntax: &'static str,
    pub(super) examples: &'static [&'static str],
    pub(super) impartial: bool,
    pub(super) all_small: bool,
    pub(super) single_threaded: bool,
    pub(super) positions: &'static dyn Positions,
}

/// What a game does without a position to start from.
pub(super) trait Positions: Send + Sync + RefUnwindSafe {
    /// The entry that this belongs to.
    fn entry(&self) -> &'static GameInfo;
    fn position_type(&self) -> TypeId;
    fn parse(&self, text: &str, origin: Origin<'_>) -> Result<AnyPosition>;
    fn measures(&self) -> Vec<Measure<Position>>;
    fn family(&self, size: &str) -> Result<Family<Position>>;
    fn workloads(&self) -> Vec<Workload>;
}

/// The game whose rules are the type `G`.
struct OfType<G>(PhantomData<fn() -> G>);

impl<G: Registered> Positions for OfType<G> {
    fn entry(&self) -> &'static GameInfo {
        G::info()
    }

    fn position_type(&self) -> TypeId {
        TypeId::of::<G>()
    }

    fn parse(&self, text: &str, origin: Origin<'_>) -> Result<AnyPosition> {
        game::read_with(
            text,
            &|text| Some(G::parse_foreign(text, origin)?.map(AnyPosition::new)),
            &|text| G::parse(text).map(AnyPosition::new),
        )
    }

    fn measures(&self) -> Vec<Measure<Position>> {
        let mut measures = Vec::new();
        for measure in G::measures() {
            measures.push(erase(measure));
        }
        measures
    }

    fn family(&self, size: &str) -> Result<Family<Position>> {
        Ok(G::family(size)?.map(Position::new))
    }

    fn workloads(&self) -> Vec<Workload> {
        G::workloads()
    }
}

pub(super) fn erase<G: Game>(measure: Measure<G>) -> Measure<Position> {
    measure.through(|position: &Position| position.any().typed())
}

/// An entry as `inventory` collects it.
pub struct Entry(pub &'static GameInfo);

inventory::collect!(Entry);

/// The entry of `G`, for `register_game!`.
pub const fn game_info<G: Registered>(
    name: &'static str,
    type_name: &'static str,
    summary: &'static str,
    syntax: &'static str,
    examples: &'static [&'static str],
) -> GameInfo {
    assert!(is_game_name(name), "{}", NAME_RULE);
    assert!(!examples.is_empty(), "a game needs an example position");
    GameInfo {
        name,
        type_name,
        summary,
        syntax,
        examples,
        impartial: G::IMPARTIAL,
        all_small: G::IMPARTIAL || G::ALL_SMALL,
        single_threaded: G::SINGLE_THREADED,
        positions: &OfType::<G>(PhantomData),
    }
}

pub(super) const NAME_RULE: &str =
    "a game's name is a lower-case letter, then lower-case letters, digits and hyphens";

/// Whether `name` can be both an argument of a command and, with `_` for `-`, a function's name.
pub(super) const fn is_game_name(name: &str) -> bool {
    let [b'a'..=b'z', ..] = name.as_bytes() else {
        return false;
    };
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9' | b'-', tail @ ..] = rest {
        rest = tail;
    }
    rest.is_empty()
}

impl GameInfo {
    /// The name in commands and in JSON, such as `toads-and-frogs`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The rules in a sentence or two.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// How a position is written.
    pub fn syntax(&self) -> &'static str {
        self.syntax
    }

    /// Small positions, as text. A compiled game has at least one.
    pub fn examples(&self) -> &'static [&'static str] {
        self.examples
    }

    /// Whether both players always have the same moves.
    pub fn is_impartial(&self) -> bool {
        self.impartial
    }

    /// Whether in every position either both players can move or neither can.
    pub fn is_all_small(&self) -> bool {
        self.all_small
    }

    /// See [`Game::SINGLE_THREADED`].
    pub fn is_single_threaded(&self) -> bool {
        self.single_threaded
    }

    /// Whether this is the built-in game `value`, whose positions come from
    /// [`Position::from_value`].
    pub fn is_value(&self) -> bool {
        std::ptr::eq(self, ValueGame::info())
    }

    /// Reads a position as users type it: see [`game::read`].
    pub fn parse(&self, text: &str) -> Result<Position> {
        self.parse_from(text, Origin::Typed)
    }

    /// Reads a position that may have come from a file or a list: see [`game::read_from`].
    pub fn parse_from(&self, text: &str, origin: Origin<'_>) -> Result<Position> {
        Ok(Position::of(
            self.lasting(),
            self.positions.parse(text, origin)?,
        ))
    }

    /// A position of this game that was made without text, if `G` is the type of its positions.
    pub fn position<G: Game>(&self, position: G) -> Option<Position> {
        (self.positions.position_type() == TypeId::of::<G>())
            .then(|| Position::of(self.lasting(), AnyPosition::new(position)))
    }

    /// The game's [measures](Game::measures). They panic on a position of another game.
    pub fn measures(&self) -> Vec<Measure<Position>> {
        self.positions.measures()
    }

    /// The positions of a size: see [`Game::family`].
    pub fn family(&self, size: &str) -> Result<Family<Position>> {
        self.positions.family(size)
    }

    /// A theorem that makes a period go on for ever: see
    /// [`Game::prove_period`]. There is none for a run that holds a
    /// position of another game.
    pub fn prove_period(&self, run: &[Position], period: usize) -> Option<Periodicity> {
        let run = run
            .iter()
            .map(|row| std::ptr::eq(row.game(), self).then(|| row.any()));
        let run: Vec<_> = run.collect::<Option<_>>()?;
        run.first()?.prove_period(&run, period)
    }

    /// The positions to benchmark, in rising size: the game's own ladder, or else its examples.
    pub fn workloads(&self) -> Vec<Workload> {
        let declared = self.declared_workloads();
        if declared.is_empty() {
            self.examples.iter().copied().map(Workload::new).collect()
        } else {
            declared
        }
    }

    pub(crate) fn declared_workloads(&self) -> Vec<Workload> {
        self.positions.workloads()
    }

    /// This entry, which like all of them lives as long as the program.
    pub(crate) fn lasting(&self) -> &'static Self {
        self.positions.entry()
    }
}

impl fmt::Debug for GameInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameInfo")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// The games that are linked into this program or [registered](super::Definition) since, sorted by
/// name. The built-in `value` is not among them.
///
/// # Errors
///
/// Two games have one name.
pub fn games() -> Result<Vec<&'static GameInfo>> {
    let mut games = all_entries()?;
    games.retain(|game| !game.is_value());
    Ok(games)
}

/// The game called `name`, in any letter case and with `_` for `-`. This finds `value` too,
/// whose positions come from [`Position::from_value`] and not from [`GameInfo::parse`].
///
/// The linker drops a game's crate unless the program names it:
///
/// ```standalone_crate
/// let error = cgt_core::registry::find("clobber").unwrap_err();
/// assert!(error.hint().unwrap().contains("use cgt_games as _;"));
/// ```
///
/// # Errors
///
/// No game has that name, in which case the error suggests a near one, or two games share a name.
pub fn find(name: &str) -> Result<&'static GameInfo> {
    let games = all_entries()?;
    let wanted = name.to_ascii_lowercase().replace('_', "-");
    if let Some(game) = games.iter().find(|game| game.name == wanted) {
        return Ok(game);
    }
    let names: Vec<&str> = games.iter().map(|game| game.name).collect();
    let hint = match nearest(&wanted, names.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if games.iter().all(|game| game.is_value()) => {
            "no game is linked into this program: name its crate, as in `use cgt_games as _;`"
                .into()
        }
        None => format!("the games are {}", names.join(", ")),
    };
    Err(Error::input(format!("there is no game `{name}`")).with_hint(hint))
}

pub(super) fn linked() -> impl Iterator<Item = &'static GameInfo> {
    inventory::iter::<Entry>().map(|entry| entry.0)
}

fn all_entries() -> Result<Vec<&'static GameInfo>> {
    let entries = linked().chain(definition::registered());
    sorted_by_name("games", entries, |game| (game.name, game.type_name))
}

/// Sorts entries whose order the linker chose. `label` gives an entry's name and its Rust path.
pub(super) fn sorted_by_name<T: Copy>(
    kind: &str,
    entries: impl Iterator<Item = T>,
    label: impl Fn(T) -> (&'static str, &'static str),
) -> Result<Vec<T>> {
    let mut entries: Vec<T> = entries.collect();
    sort::by_key(&mut entries, |&entry| label(entry));
    for pair in entries.windows(2) {
        let ((name, first), (other_name, second)) = (label(pair[0]), label(pair[1]));
        if name == other_name {
            let message = format!("two {kind} are called `{name}`: `{first}` and `{second}`");
            return Err(Error::rules(message).with_hint("register one of them under another name"));
        }
    }
    Ok(entries)
}
