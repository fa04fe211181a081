//! Games that are registered while the program runs.

use std::any::TypeId;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;
use parking_lot::RwLock;

use super::info::{NAME_RULE, Positions, erase, is_game_name, linked};
use super::{GameInfo, Position};
use crate::erased::{AnyPosition, GameId};
use crate::game::{self, Family, Measure, Origin, Workload};
use crate::{Error, Game, Result};

type Reader<T> = Box<dyn Fn(&str) -> Result<T> + Send + Sync>;

static DEFINED: LazyLock<RwLock<Definitions>> = LazyLock::new(RwLock::default);

#[derive(Default)]
struct Definitions {
    by_name: HashMap<&'static str, &'static GameInfo>,
    /// Those that have lost their names still have their identities.
    names: HashMap<GameId, &'static str>,
}

/// The definition that has each name.
pub(super) fn registered() -> Vec<&'static GameInfo> {
    DEFINED.read().by_name.values().copied().collect()
}

/// A game whose rules arrive at run time, ready to be [registered](Self::register).
///
/// It is what [`register_game!`](crate::register_game) is for rules that are compiled. The positions
/// carry the rules, and [`Game::ruleset`] tells one ruleset from another.
///
/// ```
/// use cgt_core::game::RulesetId;
/// use cgt_core::registry::Definition;
/// use cgt_core::{Error, Game, Player, Result, Session};
///
/// /// A heap from which either player takes up to `most` tokens.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Heap {
///     ruleset: RulesetId,
///     most: u32,
///     tokens: u32,
/// }
///
/// impl Game for Heap {
///     type Move = u32;
///
///     fn parse(_: &str) -> Result<Self> {
///         Err(Error::domain("a heap is read by the game that it belongs to"))
///     }
///
///     fn moves(&self, _: Player) -> impl Iterator<Item = u32> {
///         1..=self.most.min(self.tokens)
///     }
///
///     fn play(&self, _: Player, take: u32) -> Self {
///         Heap { tokens: self.tokens - take, ..*self }
///     }
///
///     fn ruleset(&self) -> RulesetId {
///         self.ruleset
///     }
/// }
/// # impl std::fmt::Display for Heap {
/// #     fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
/// #         self.tokens.fmt(f)
/// #     }
/// # }
///
/// for most in [2, 3] {
///     let ruleset = RulesetId::unique();
///     let parse = move |text: &str| match text.parse() {
///         Ok(tokens) => Ok(Heap { ruleset, most, tokens }),
///         Err(_) => Err(Error::input("a heap is a whole number")),
///     };
///     Definition::new(format!("take-{most}"), parse).example("7").register()?;
/// }
/// let value = Session::new().parse(r#"take_2("7") + take_3("7")"#)?;
/// assert_eq!(value.to_string(), "*2");
/// # Ok::<(), Error>(())
/// ```
pub struct Definition<G> {
    name: String,
    summary: String,
    syntax: String,
    examples: Vec<String>,
    sample: Option<G>,
    defers: bool,
    parse: Reader<G>,
    family: Reader<Family<G>>,
    measures: Vec<Measure<G>>,
}

impl<G: Game> Definition<G> {
    /// A game that users call `name`, and whose positions `parse` reads in place of
    /// [`Game::parse`] and [`Game::parse_foreign`].
    pub fn new(
        name: impl Into<String>,
        parse: impl Fn(&str) -> Result<G> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            summary: String::new(),
            syntax: String::new(),
            examples: Vec::new(),
            sample: None,
            defers: false,
            parse: Box::new(parse),
            family: Box::new(G::family),
            measures: G::measures(),
        }
    }

    /// Gives the rules in a sentence or two.
    #[must_use]
    pub fn summary(mut self, summary: impl Into<String>) -> Self {
        self.summary = summary.into();
        self
    }

    /// Says how a position is written.
    #[must_use]
    pub fn syntax(mut self, syntax: impl Into<String>) -> Self {
        self.syntax = syntax.into();
        self
    }

    /// Adds a position that is small enough to solve by the rules alone. A game needs one, or a
    /// [sample](Self::sample).
    #[must_use]
    pub fn example(mut self, text: impl Into<String>) -> Self {
        self.examples.push(text.into());
        self
    }

    /// Gives any position, from which to learn what kind of rules these are if there is no example.
    #[must_use]
    pub fn sample(mut self, position: G) -> Self {
        self.sample = Some(position);
        self
    }

    /// Lists the positions of a size, in place of [`Game::family`].
    #[must_use]
    pub fn family(
        mut self,
        family: impl Fn(&str) -> Result<Family<G>> + Send + Sync + 'static,
    ) -> Self {
        self.family = Box::new(family);
        self
    }

    /// Adds a measure to those of [`Game::measures`].
    #[must_use]
    pub fn measure(mut self, measure: Measure<G>) -> Self {
        self.measures.push(measure);
        self
    }

    /// With `true`, an earlier definition keeps the name, and this game is reached by its entry alone.
    #[doc(hidden)]
    #[must_use]
    pub fn deferring(mut self, defers: bool) -> Self {
        self.defers = defers;
        self
    }

    /// Adds the game to the registry, so that expressions, tables and commands have it.
    ///
    /// It takes the name over from an earlier definition, whose positions keep their rules. A
    /// position is saved with its game's name alone, so it loads under the latest rules of that name.
    /// An entry is never freed. If a built-in function has the same name, a call means the game when
    /// its argument is a position in quotes.
    ///
    /// # Errors
    ///
    /// The name is malformed or that of a compiled game, there is neither an example nor a sample,
    /// an example cannot be read, or another definition has the same type and [ruleset](Game::ruleset).
    pub fn register(self) -> Result<&'static GameInfo> {
        let Self { parse, family, .. } = self;
        let positions = Defined {
            entry: OnceLock::new(),
            position_type: TypeId::of::<G>(),
            parse: AssertUnwindSafe(Box::new(move |text| parse(text).map(AnyPosition::new))),
            family: AssertUnwindSafe(Box::new(
                move |size| Ok(family(size)?.map(AnyPosition::new)),
            )),
            measures: AssertUnwindSafe(self.measures.into_iter().map(erase).collect()),
        };
        register(
            [self.name, self.summary, self.syntax],
            self.examples,
            self.sample.map(AnyPosition::new),
            positions,
            self.defers,
        )
    }
}

impl<G> fmt::Debug for Definition<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definition")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

fn register(
    [name, summary, syntax]: [String; 3],
    examples: Vec<String>,
    sample: Option<AnyPosition>,
    positions: Defined,
    defers: bool,
) -> Result<&'static GameInfo> {
    if !is_game_name(&name) {
        return Err(Error::input(format!("`{name}` cannot name a game")).with_hint(NAME_RULE));
    }
    if linked().any(|game| game.name == name) {
        return Err(Error::input(format!("there is a game `{name}` already")));
    }
    let read = |text: &String| {
        let position = positions.parse(text, Origin::Typed);
        position.map_err(|error| error.with_context(format_args!("the example `{text}`")))
    };
    let read: Vec<AnyPosition> = examples.iter().map(read).collect::<Result<_>>()?;
    let Some(first) = read.first().or(sample.as_ref()) else {
        return Err(Error::input(format!("`{name}` needs an example position")));
    };
    let (id, impartial) = (first.game_id(), first.is_impartial());
    let all_small = impartial || first.is_all_small();

    let mut registered = DEFINED.write();
    if let Some(other) = registered.names.get(&id) {
        let message = format!("`{name}` would share its tables with `{other}`");
        return Err(Error::rules(message)
            .with_hint("let `Game::ruleset` give each definition a `RulesetId::unique()`"));
    }
    let examples = examples.into_iter().map(|text| &*text.leak());
    let positions: &'static Defined = Box::leak(Box::new(positions));
    let game = Box::leak(Box::new(GameInfo {
        name: name.leak(),
        type_name: "a definition",
        summary: summary.leak(),
        syntax: syntax.leak(),
        examples: examples.collect::<Vec<_>>().leak(),
        impartial,
        all_small,
        single_threaded: first.is_single_threaded(),
        positions,
    }));
    let game = *positions.entry.get_or_init(|| game);
    registered.names.insert(id, game.name);
    if !defers || !registered.by_name.contains_key(game.name) {
        registered.by_name.insert(game.name, game);
    }
    Ok(game)
}

struct Defined {
    entry: OnceLock<&'static GameInfo>,
    position_type: TypeId,
    // A `GameInfo` is unwind safe, and has no state of its own for a panic to break.
    parse: AssertUnwindSafe<Reader<AnyPosition>>,
    family: AssertUnwindSafe<Reader<Family<AnyPosition>>>,
    measures: AssertUnwindSafe<Vec<Measure<Position>>>,
}

impl Positions for Defined {
    fn entry(&self) -> &'static GameInfo {
        self.entry.get().expect("only an entry leads here")
    }

    fn position_type(&self) -> TypeId {
        self.position_type
    }

    fn parse(&self, text: &str, _: Origin<'_>) -> Result<AnyPosition> {
        game::read_with(text, &|_| None, &*self.parse.0)
    }

    fn measures(&self) -> Vec<Measure<Position>> {
        self.measures.0.clone()
    }

    fn family(&self, size: &str) -> Result<Family<Position>> {
        let (game, family) = (self.entry(), (self.family.0)(size)?);
        Ok(family.map(move |position| Position::of(game, position)))
    }

    fn workloads(&self) -> Vec<Workload> {
        Vec::new()
    }
}
