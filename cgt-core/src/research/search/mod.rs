//! Searching a family or a list for the positions whose values answer a query.

mod criteria;
mod list;
mod run;
mod schedule;
mod source;
mod steps;
mod sweep;

use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;

use self::criteria::Criteria;
use self::list::Lines;
pub use self::list::Listed;
use self::run::Run;
pub use self::steps::SearchRun;
use super::clock::Clock;
use super::hit::Hit;
use super::progress::Progress;
use super::query::{Query, Shard};
use super::results::Destination;
use super::settings::Settings;
use crate::game::Family;
use crate::registry::{self, GameInfo, Position};
use crate::{Error, Result};

/// A search of all the positions of one size, of a sample of them, or of a [list](Self::of_list).
///
/// Its hits and their order depend on the query alone: not on threads, memory, shards or breaks.
///
/// ```
/// use std::fmt;
///
/// use cgt_core::game::{Family, read_size};
/// use cgt_core::research::{Query, Search, Settings};
/// use cgt_core::{Error, Game, Player, Result};
///
/// /// A heap, from which a move takes one or two tokens.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Heap(u64);
///
/// impl Game for Heap {
///     type Move = u64;
/// #   fn parse(text: &str) -> Result<Self> {
/// #       text.parse().map(Heap).map_err(|_| Error::input("a heap is a number"))
/// #   }
/// #   fn moves(&self, _: Player) -> impl Iterator<Item = u64> { 1..=self.0.min(2) }
/// #   fn play(&self, _: Player, taken: u64) -> Self { Heap(self.0 - taken) }
///     // ...
///     fn family(size: &str) -> Result<Family<Self>> {
///         let (_, largest) = read_size(size)?;
///         Ok(Family::new(vec![largest as u64 + 1], |filling| Heap(filling[0])))
///     }
/// }
/// # impl fmt::Display for Heap {
/// #     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { self.0.fmt(f) }
/// # }
/// cgt_core::register_game!(Heap, name = "heap", summary = "", syntax = "", examples = ["4"]);
///
/// # fn main() -> Result<()> {
/// let mut losing = Vec::new();
/// Search::new(Query::new("heap", "10").filter("g == 0"))?.run(&Settings::new(), |hits| {
///     losing.extend(hits.iter().map(|hit| hit.position().to_owned()));
///     Ok(())
/// })?;
/// assert_eq!(losing, ["0", "3", "6", "9"]);
/// # Ok(())
/// # }
/// ```
#[derive(Debug)]
pub struct Search {
    query: Query,
    criteria: Criteria,
    positions: Positions,
    shard: Shard,
    destination: Option<Destination>,
    progress: Mutex<Progress>,
    expected_positions: Mutex<Option<f64>>,
    line_note: Mutex<Option<String>>,
}

enum Positions {
    Family(Arc<Family<Position>>),
    List {
        game: &'static GameInfo,
        name: String,
        is_local: bool,
        /// A run takes them.
        lines: Mutex<Option<Lines>>,
    },
}

impl fmt::Debug for Positions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Family(family) => family.fmt(f),
            Self::List { name, .. } => f.debug_tuple("List").field(name).finish(),
        }
    }
}

impl Search {
    /// The longest line of a list, in bytes.
    #[doc(hidden)]
    pub const MAX_LINE: usize = list::MAX_LINE;

    /// Prepares a search of a family.
    ///
    /// # Errors
    ///
    /// The game is unknown, or has no family of that size, or an expression cannot be read.
    pub fn new(query: Query) -> Result<Self> {
        Self::of_game(registry::find(&query.game)?, query)
    }

    /// As [`new`](Self::new), for a game that may have lost its name.
    #[doc(hidden)]
    pub fn of_game(game: &'static GameInfo, query: Query) -> Result<Self> {
        let Some(size) = query.size.as_ref().filter(|_| !query.is_of_list()) else {
            return Err(Error::input("this query needs a list of positions"));
        };
        let family = game.family(size)?;
        Self::of(game, query, Positions::Family(family.into()))
    }

    /// Prepares a search of `lines`, each of which is blank or a position, for a query made by
    /// [`Query::of_list`]. Messages call them `name`.
    ///
    /// There may be any number of lines. Another thread asks for them a little ahead of the search,
    /// and may still be waiting for one when the search has been stopped. Every shard and every
    /// resumed run needs the same lines, from the first on.
    ///
    /// # Errors
    ///
    /// The game is unknown or is `value`, the query has a size or a sample, or an expression cannot be read.
    pub fn of_list(
        query: Query,
        name: &str,
        lines: impl IntoIterator<Item = Result<String>, IntoIter: Send + 'static>,
    ) -> Result<Self> {
        let lines = lines.into_iter().map(|line| line.map(Listed::Text));
        Self::of_lines(
            registry::find(&query.game)?,
            query,
            name,
            Box::new(lines),
            false,
        )
    }

    /// As [`of_list`](Self::of_list), but only the thread that runs the search asks for the items,
    /// which need not be texts, and there need be none.
    #[doc(hidden)]
    pub fn of_local_list(
        game: &'static GameInfo,
        query: Query,
        name: &str,
        items: impl Iterator<Item = Result<Listed>> + Send + 'static,
    ) -> Result<Self> {
        Self::of_lines(game, query, name, Box::new(items), true)
    }

    fn of_lines(
        game: &'static GameInfo,
        query: Query,
        name: &str,
        lines: Lines,
        is_local: bool,
    ) -> Result<Self> {
        if !query.is_of_list() || query.sample.is_some() {
            return Err(Error::input("a search of a list has no size and no sample"));
        }
        if game.is_value() {
            return Err(Error::input("a list holds positions of a game, not values")
                .with_hint("`eval --file` works through a list of expressions"));
        }
        let (name, lines) = (name.into(), Mutex::new(Some(lines)));
        Self::of(
            game,
            query,
            Positions::List {
                game,
                name,
                is_local,
                lines,
            },
        )
    }

    fn of(game: &'static GameInfo, mut query: Query, positions: Positions) -> Result<Self> {
        game.name().clone_into(&mut query.game);
        Ok(Self {
            criteria: Criteria::new(game, &query)?,
            query,
            positions,
            shard: Shard::WHOLE,
            destination: None,
            progress: Mutex::default(),
            expected_positions: Mutex::default(),
            line_note: Mutex::default(),
        })
    }

    /// Does one share of the work. A [`Merge`](super::Merge) joins the files of all the shares.
    #[must_use]
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = shard;
        self
    }

    /// Writes a result file, from which the search can be resumed after a crash.
    #[must_use]
    pub fn save_to(mut self, destination: Destination) -> Self {
        self.destination = Some(destination);
        self
    }

    /// The [notes](crate::expression::Expression::notes) on how the query's expressions were read,
    /// and after a run the first [note](crate::Game::reading_note) on a line of its list.
    pub fn notes(&self) -> Vec<String> {
        self.criteria
            .notes()
            .chain(self.line_note.lock().clone())
            .collect()
    }

    /// How far the search has come. Another thread may ask while it runs.
    pub fn progress(&self) -> Progress {
        *self.progress.lock()
    }

    /// An estimate of the share of the work that is done, from 0 to 1. For a list there is none, and
    /// this is 0 until the end.
    pub fn fraction_done(&self) -> f64 {
        let progress = self.progress();
        let of_steps = progress.done.min(progress.steps) as f64 / progress.steps.max(1) as f64;
        // Time goes into positions, and symmetry leaves most of them in the early steps.
        let of_positions = |expected: f64| (progress.examined as f64 / expected).min(0.99);
        of_steps.max(self.expected_positions.lock().map_or(0.0, of_positions))
    }

    /// Passes on all the hits in batches, those of a resumed run too.
    ///
    /// They come as they are found, in the order of the family or the list. Top hits come at the end, best first,
    /// and so do distinct ones, smallest first.
    ///
    /// # Errors
    ///
    /// An expression is wrong or undefined for some value, the file is refused or cannot be
    /// written, a limit is reached, or `on_hits` fails. A full store is replaced, and top or
    /// distinct hits move to temporary files when they are many, so memory runs
    /// out only if one position needs more than the limit.
    ///
    /// A list may also be empty, have a bad line, or have been taken by an earlier call. The hits
    /// above a bad line are in the result file or, if there is none, have been passed on.
    pub fn run(
        &self,
        settings: &Settings,
        mut on_hits: impl FnMut(&[Hit]) -> Result<()>,
    ) -> Result<Progress> {
        let _span = tracing::info_span!("search", shard = %self.shard).entered();
        let clock = Clock::start(&settings.limits);
        let mut run = Run::open(self, settings, &clock, &mut on_hits)?;
        run.advance(self, settings, &clock, None, &mut on_hits)?;
        Ok(self.progress())
    }
}
