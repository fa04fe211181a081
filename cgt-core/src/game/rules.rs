//! The trait that a game implements.

use std::fmt::Display;
use std::hash::Hash;
use std::sync::Arc;

use super::heaps::{HeapRules, Take};
use super::{
    Bound, Family, Measure, NoHints, Origin, Periodicity, Picture, RulesetId, SearchHints, Workload,
};
use crate::error::{Error, Result};
use crate::player::Player;
use crate::value::{Store, Value};

/// The rules of a game: a type whose values are its positions.
///
/// Three methods are required. All the others have defaults, and a game overrides them to be faster
/// or to do more; the conformance kit in [`check`](crate::check) tests each override against the
/// three. `Display` must write text that [`parse`](Self::parse) reads back, and `Hash` must take in
/// everything that `Eq` compares, as a derived one does.
///
/// ```
/// use std::fmt;
/// use cgt_core::{Error, Game, Outcome, Player, Result, Solver, Store};
///
/// /// A heap from which Left takes one or three tokens, and Right two.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Heap(u32);
///
/// impl Game for Heap {
///     type Move = u32;
///
///     fn parse(text: &str) -> Result<Self> {
///         text.parse().map(Heap).map_err(|_| Error::input("expected a heap size"))
///     }
///
///     fn moves(&self, player: Player) -> impl Iterator<Item = u32> {
///         let takes: &[u32] = if player == Player::Left { &[1, 3] } else { &[2] };
///         takes.iter().copied().filter(|&take| take <= self.0)
///     }
///
///     fn play(&self, _: Player, take: u32) -> Self {
///         Heap(self.0 - take)
///     }
/// }
///
/// impl fmt::Display for Heap {
///     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
///         self.0.fmt(f)
///     }
/// }
///
/// let store = Store::new();
/// assert_eq!(Solver::new(&store).value(&Heap(1))?.outcome()?, Outcome::Left);
/// # Ok::<(), Error>(())
/// ```
pub trait Game: Clone + Eq + Hash + Display + Send + Sync + 'static {
    /// A move. It has meaning only with the position and the player that it was listed for.
    type Move: Copy + Send + Sync + 'static;

    /// Whether both players always have the same options. Solvers then work on plain nimbers.
    const IMPARTIAL: bool = false;

    /// Whether in every position both players can move, or neither can.
    const ALL_SMALL: bool = false;

    /// Whether play may come back to a position. Without this, such a cycle is an error.
    ///
    /// Endless play is then a draw, and a position has a [`LoopyValue`](crate::loopy::LoopyValue). It
    /// must still have finitely many followers. Of the shortcuts, only
    /// [`split_keeping_tree`](Self::split_keeping_tree) and
    /// [`normalize_keeping_tree`](Self::normalize_keeping_tree) are used.
    const LOOPY: bool = false;

    /// Whether work on this game stays on the thread that asks for it, as suits rules that need an
    /// interpreter's lock.
    const SINGLE_THREADED: bool = false;

    /// Whether [`closed_form`](Self::closed_form) looks every part up in a table of the game's own,
    /// so that the solver need not keep the parts too.
    #[doc(hidden)]
    const KEEPS_OWN_VALUES: bool = false;

    /// Reads a position. Spans of errors index `text`.
    ///
    /// Call [`read`](super::read) for text that a user typed: it expands repeats and then calls this.
    fn parse(text: &str) -> Result<Self>;

    /// Reads a position in another program's format, such as graph6. `None` means that `text` is
    /// the game's own, for [`parse`](Self::parse).
    ///
    /// It is tried before repeats are expanded, so `^` and brackets mean nothing here. `text` has no
    /// byte-order mark and no white space round it. Spans of errors index `text`.
    fn parse_foreign(text: &str, origin: Origin<'_>) -> Option<Result<Self>> {
        let _ = (text, origin);
        None
    }

    /// One line on how `text`, which gave this position, was read, if it is often meant otherwise.
    ///
    /// It says how to write the other thing too. `text` is as the user gave it: with its repeats,
    /// or in a [foreign](Self::parse_foreign) format.
    fn reading_note(&self, text: &str) -> Option<String> {
        let _ = text;
        None
    }

    /// The moves of a player, always in the same order.
    ///
    /// Callers take only as many as they need, so a position may have very many.
    fn moves(&self, player: Player) -> impl Iterator<Item = Self::Move>;

    /// The position that a move leaves, in the same coordinates as this one.
    fn play(&self, player: Player, mv: Self::Move) -> Self;

    /// The name of a move, which no other move of the same player here has.
    ///
    /// By default it is the text of the position that the move leaves.
    fn move_name(&self, player: Player, mv: Self::Move) -> String {
        self.play(player, mv).to_string()
    }

    /// The move that has this name, in any letter case.
    ///
    /// By default it looks through the first million moves.
    fn find_move(&self, player: Player, name: &str) -> Option<Self::Move> {
        self.moves(player)
            .take(1 << 20)
            .find(|&mv| self.move_name(player, mv).eq_ignore_ascii_case(name))
    }

    /// Calls `part` with positions whose values add up to the value of this one.
    ///
    /// Parts worth zero may be left out. The solver does not split a part again.
    fn split(&self, mut part: impl FnMut(Self)) {
        part(self.clone());
    }

    /// One position that stands for all the images of a part under symmetry, and whether its value
    /// is that of the part or the negative.
    fn normalize(self) -> (Self, Sign) {
        (self, Sign::Same)
    }

    /// A normalised part packed into a word, for a table that is several times smaller and faster.
    ///
    /// Different parts must have different keys. One that does not fit has none.
    fn key(&self) -> Option<u64> {
        None
    }

    /// The value of a normalised part, if a theorem gives it without trying the moves.
    ///
    /// It may ask `solver` for the values of smaller positions.
    fn closed_form<'s>(&self, solver: &mut impl Evaluate<'s, Self>) -> Result<Option<Value<'s>>> {
        let _ = solver;
        Ok(None)
    }

    /// Enough of the moves to give the right value: those known to be dominated may be left out.
    fn useful_moves(&self, player: Player) -> impl Iterator<Item = Self::Move> {
        self.moves(player)
    }

    /// For an impartial game, the first `at_most` moves to `*nimber`, in the order of [`moves`](Self::moves).
    ///
    /// `None` means that they must be found by trying every move.
    fn moves_to_nimber<'s>(
        &self,
        nimber: u64,
        at_most: usize,
        solver: &mut impl Evaluate<'s, Self>,
    ) -> Result<Option<Vec<Self::Move>>> {
        let _ = (nimber, at_most, solver);
        Ok(None)
    }

    /// Calls `part` with positions whose sum has the same game tree as this one. Misère play uses
    /// this in place of [`split`](Self::split), which keeps only the value under normal play.
    ///
    /// Two trees are the same if each player has the same set of trees as options. So a part may be
    /// left out only if neither player can move in it. In a [loopy](Self::LOOPY) game, positions that
    /// lead back to each other must be split along the same lines.
    fn split_keeping_tree(&self, mut part: impl FnMut(Self)) {
        part(self.clone());
    }

    /// One position that stands for all the images of a part under symmetry, and whether it has the
    /// same game tree or that with the players exchanged. Misère play uses this in place of
    /// [`normalize`](Self::normalize).
    fn normalize_keeping_tree(self) -> (Self, Sign) {
        (self, Sign::Same)
    }

    /// The size of the Nim heap that has the same game tree as a normalised part, if a theorem gives
    /// one. Misère play then need not try its moves.
    fn as_nim_heap(&self) -> Option<u64> {
        None
    }

    /// What the [`winner`](crate::winner) search may assume. It asks once for each thread.
    fn search_hints() -> impl SearchHints<Self> {
        NoHints
    }

    /// The lower bound that `witness` stands for in a [proof](crate::proof): a sum that is no better for
    /// `player` than this position.
    ///
    /// The game's [hints](SearchHints::witness) find witnesses, and a checker trusts only this. So keep it
    /// short, and give a true bound or `None` for any numbers at all. By default it is always `None`.
    fn bound(&self, player: Player, witness: &[u32]) -> Option<Bound<Self>> {
        let _ = (player, witness);
        None
    }

    /// Lines of text that say which of the game's theorems give this position its value.
    fn explain<'s>(&self, solver: &mut impl Evaluate<'s, Self>) -> Result<Vec<String>> {
        let _ = solver;
        Ok(Vec::new())
    }

    /// How to draw this position. By default it is shown as its text.
    fn picture(&self) -> Picture {
        Picture::text(self.to_string())
    }

    /// All the positions of a size, such as `4x5`, for searches.
    fn family(size: &str) -> Result<Family<Self>> {
        let _ = size;
        Err(Error::domain("this game does not list its positions"))
    }

    /// Counts and tests of a position, which the expressions of tables and searches may name.
    fn measures() -> Vec<Measure<Self>> {
        Vec::new()
    }

    /// A theorem by which a period goes on for ever, if one applies.
    ///
    /// `run` is consecutive rows of a table, whose values repeat with `period` throughout.
    fn prove_period(run: &[Self], period: usize) -> Option<Periodicity> {
        let _ = (run, period);
        None
    }

    /// The sizes of the heaps, if this is a position of an impartial *heap game*: one in which a move
    /// replaces a heap by smaller ones, in ways that depend on its size alone.
    ///
    /// A game that has this and [`single_heap`](Self::single_heap) has a misère
    /// [`quotient`](crate::quotient).
    fn heap_sizes(&self) -> Option<Vec<u64>> {
        None
    }

    /// In a [heap game](Self::heap_sizes), the position with these rules that is one heap of `size`.
    fn single_heap(&self, size: u64) -> Result<Self> {
        let _ = size;
        Err(Error::domain("this game does not make single heaps"))
    }

    /// The rules of a [heap game](Self::heap_sizes) whose moves are just those that they list.
    #[doc(hidden)]
    fn heap_rules(&self) -> Option<&HeapRules> {
        None
    }

    /// A move of the [`heap_rules`](Self::heap_rules), as one of the game.
    #[doc(hidden)]
    fn move_of_take(take: Take) -> Option<Self::Move> {
        let _ = take;
        None
    }

    /// Positions of rising size for benchmarks. With none, the game's examples are used.
    fn workloads() -> Vec<Workload> {
        Vec::new()
    }

    /// Which rules this position is played by, if one type serves rules that arrive at run time.
    ///
    /// Each ruleset has its own tables and fingerprints, so `Eq`, `Hash` and [`key`](Self::key) need
    /// only tell apart the positions of one ruleset. Moves, parts and normal forms keep the ruleset.
    /// A solver keeps one position of a ruleset for as long as it keeps that ruleset's table, so what
    /// the positions share lives as long as their keys do.
    fn ruleset(&self) -> RulesetId {
        RulesetId::OF_THE_TYPE
    }

    /// [`IMPARTIAL`](Self::IMPARTIAL), for rules that arrive at run time. It is the same for all
    /// the positions of a [ruleset](Self::ruleset).
    fn has_impartial_rules(&self) -> bool {
        Self::IMPARTIAL
    }

    /// [`ALL_SMALL`](Self::ALL_SMALL), for rules that arrive at run time. It is the same for all
    /// the positions of a [ruleset](Self::ruleset).
    fn has_all_small_rules(&self) -> bool {
        Self::ALL_SMALL
    }

    /// [`LOOPY`](Self::LOOPY), for rules that arrive at run time or for one position.
    ///
    /// `false` promises that every line of play from here ends. The position is then solved as a short
    /// one, with all the game's shortcuts.
    fn may_loop(&self) -> bool {
        Self::LOOPY
    }

    /// The moves of a player, for rules that can fail, such as those of a script.
    ///
    /// A game that gives `Some` here has these moves used in place of both [`moves`](Self::moves)
    /// and [`useful_moves`](Self::useful_moves), and an error ends the computation with that error.
    /// Its `moves` should give the same moves, or none where this fails.
    fn try_moves(&self, player: Player) -> Result<Option<Vec<Self::Move>>> {
        let _ = player;
        Ok(None)
    }
}

/// Whether a symmetry keeps a value or negates it.
///
/// There is no third case, so a `match` needs no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    /// The value is the same.
    Same,
    /// The value is negated: the players have changed places.
    Negated,
}

impl Sign {
    /// [`Negated`](Self::Negated) if `negated`, and [`Same`](Self::Same) if not.
    pub const fn negated_if(negated: bool) -> Self {
        if negated { Self::Negated } else { Self::Same }
    }

    /// What makes `player` Left.
    pub(crate) fn of(player: Player) -> Self {
        Self::negated_if(player == Player::Right)
    }

    /// The value, or its negative.
    pub fn apply(self, value: Value<'_>) -> Value<'_> {
        if self == Self::Negated { -value } else { value }
    }
}

pub(crate) mod sealed {
    /// Keeps the right to add methods to the traits that games only call.
    pub trait Sealed {}

    /// The part of [`Evaluate`](super::Evaluate) that only the core's own theorems use.
    pub trait LendsThreads {
        /// Calls `work` with the number of threads that it may keep busy, counting its own.
        fn lend(&self, work: &mut dyn FnMut(usize));
    }
}

/// What a game's theorems may ask of the solver that is applying them.
///
/// Only this library implements it.
pub trait Evaluate<'s, G: Game>: sealed::LendsThreads {
    /// The store in which to make values.
    fn store(&self) -> &'s Store;

    /// The value of another position. It must be smaller, so that the questions come to an end.
    fn value(&mut self, position: &G) -> Result<Value<'s>>;

    /// A table of the game's own, which all threads share and which the solver keeps until memory runs
    /// out. Each [ruleset](Game::ruleset) has its own.
    fn shared<T: Default + Send + Sync + 'static>(&self) -> Arc<T>;

    /// Adds positions that the game has searched by itself to the [`Stats`](crate::Stats).
    fn count_positions(&mut self, positions: u64) {
        self.store().count(crate::value::Stats {
            positions,
            ..Default::default()
        });
    }
}
