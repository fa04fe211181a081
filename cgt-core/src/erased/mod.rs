//! A position whose game is known only at run time.
//!
//! This is the one place where types are erased. The registry, the winner search and the
//! conformance kit all work on an [`AnyPosition`], so they are compiled once and not for each game.

mod moves;

use std::any::{Any, TypeId};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

pub(crate) use moves::Moves;

use crate::fingerprint::Fingerprint;
use crate::game::heaps::{HeapRules, Take};
use crate::game::outlined::{self, Listing};
use crate::game::{Bound, Game, Method, Periodicity, Picture, RulesetId, SearchHints, Sign};
use crate::loopy::{Positions, positions_of};
use crate::solver::{Evaluator, Schedule, couples};
use crate::value::Id;
use crate::winner::{Rules, rules_of};
use crate::{Player, Result, Solver, Value};

/// A position that can be a term of a sum that is [searched](crate::winner::Search). Every
/// [`Game`] is.
pub trait Searchable: Any + Send + Sync {
    #[doc(hidden)]
    fn to_term(&self) -> Term;
}

impl<G: Game> Searchable for G {
    fn to_term(&self) -> Term {
        Term(AnyPosition::new(self.clone()))
    }
}

/// Positions are of one game when they have one type and one ruleset.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GameId(pub(crate) TypeId, pub(crate) RulesetId);

impl GameId {
    pub(crate) fn of<G: Game>(position: &G) -> Self {
        Self(TypeId::of::<G>(), position.ruleset())
    }
}

/// Other crates cannot name or make this, which seals [`Searchable`].
pub struct Term(pub(crate) AnyPosition);

/// A position of any game. Cloning it is cheap.
#[derive(Clone)]
pub(crate) struct AnyPosition(Arc<dyn Erased>);

/// Gives the values of positions, as a game's theorems ask for them.
pub(crate) type Values<'a, 's> = &'a mut dyn FnMut(&AnyPosition) -> Result<Value<'s>>;

/// The methods of [`Game`], in a form that needs no type parameter.
pub(crate) trait Erased: Searchable + fmt::Display {
    fn game_id(&self) -> GameId;
    fn is_impartial(&self) -> bool;
    fn is_all_small(&self) -> bool;
    fn may_loop(&self) -> bool;
    fn is_single_threaded(&self) -> bool;
    fn equals(&self, other: &AnyPosition) -> bool;
    fn fingerprint(&self) -> Fingerprint;

    fn moves(&self, player: Player, listing: Listing) -> Result<Moves<'_>>;
    fn find_move(&self, player: Player, name: &str) -> Moves<'_>;
    fn split(&self) -> Vec<AnyPosition>;
    fn normalize(&self) -> (AnyPosition, Sign);
    fn split_keeping_tree(&self) -> Vec<AnyPosition>;
    fn normalize_keeping_tree(&self) -> (AnyPosition, Sign);
    fn as_nim_heap(&self) -> Option<u64>;
    fn key(&self) -> Option<u64>;
    fn bound(&self, player: Player, witness: &[u32]) -> Option<Bound<AnyPosition>>;
    /// See [`SearchHints::is_own_negative`].
    fn is_own_negative(&self) -> bool;
    fn picture(&self) -> Picture;
    fn reading_note(&self, text: &str) -> Option<String>;
    fn prove_period(&self, run: &[&AnyPosition], period: usize) -> Option<Periodicity>;
    fn heap_sizes(&self) -> Option<Vec<u64>>;
    fn single_heap(&self, size: u64) -> Result<AnyPosition>;
    fn heap_rules(&self) -> Option<&HeapRules>;
    /// These moves of the [`heap_rules`](Self::heap_rules).
    fn takes(&self, takes: Vec<Take>) -> Moves<'_>;

    fn value<'s>(&self, solver: &Solver<'s>) -> Result<Value<'s>>;
    fn value_here<'s>(&self, solver: &Solver<'s>) -> Result<Value<'s>>;
    /// See [`Solver::walk`].
    fn walk(&self, solver: &Solver<'_>, threads: Schedule) -> Option<Result<Id>>;
    fn look_up(&self, solver: &Solver<'_>) -> Option<Id>;
    fn remember(&self, solver: &Solver<'_>, id: Id) -> Result<()>;
    /// See [`SearchHints::method`].
    fn method(&self) -> Method;
    /// See [`SearchHints::difficulty`].
    fn difficulty(&self) -> f32;
    /// See [`couples::value`].
    fn nimber_by_search(&self, solver: &Solver<'_>) -> Result<Id>;
    /// See [`couples::is_nimber`].
    fn is_nimber_by_search(&self, solver: &Solver<'_>, nimber: u64) -> Result<bool>;
    /// See [`couples::recall`].
    fn recall_nimber(&self, solver: &Solver<'_>, nimber: u64, is: bool) -> Result<()>;
    /// See [`Solver::for_many`]. A position of another game is evaluated too, but more slowly.
    fn for_many<'s>(
        &self,
        solver: &Solver<'s>,
        work: &mut dyn FnMut(Values<'_, 's>) -> Result<()>,
    ) -> Result<()>;
    fn explain(&self, solver: &Solver<'_>) -> Result<Vec<String>>;
    fn closed_form<'s>(
        &self,
        solver: &Solver<'s>,
        values: Values<'_, 's>,
    ) -> Result<Option<Value<'s>>>;
    fn moves_to_nimber_given<'s>(
        &self,
        player: Player,
        nimber: u64,
        at_most: usize,
        solver: &Solver<'s>,
        values: Values<'_, 's>,
    ) -> Result<Option<Moves<'_>>>;

    /// See [`rules_of`].
    fn rules(&self, number: u32) -> Box<dyn Rules>;
    /// An empty list for positions of this game, if this one may loop.
    fn loopy_positions(&self, solver: &Solver<'_>) -> Option<Box<dyn Positions>>;
}

impl AnyPosition {
    #[inline(never)]
    pub(crate) fn new<G: Game>(position: G) -> Self {
        Self(Arc::new(position))
    }

    pub(crate) fn downcast_ref<G: Game>(&self) -> Option<&G> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// The position in its own type, which must be `G`.
    pub(crate) fn typed<G: Game>(&self) -> &G {
        self.downcast_ref()
            .expect("a position goes to the rules of its own game")
    }

    pub(crate) fn searchable(&self) -> &dyn Searchable {
        &*self.0
    }

    /// A guess at how dear the value is: the number of moves, up to a point.
    pub(crate) fn size(&self) -> usize {
        let count = |player| {
            self.moves(player, Listing::All)
                .map_or(0, |moves| moves.count(1024))
        };
        count(Player::Left) + count(Player::Right)
    }

    /// [`Game::moves_to_nimber`], with the values of `solver`.
    pub(crate) fn moves_to_nimber(
        &self,
        player: Player,
        nimber: u64,
        at_most: usize,
        solver: &Solver<'_>,
    ) -> Result<Option<Moves<'_>>> {
        let values = &mut |position: &Self| position.value_here(solver);
        self.moves_to_nimber_given(player, nimber, at_most, solver, values)
    }
}

impl Deref for AnyPosition {
    type Target = dyn Erased;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for AnyPosition {
    fn eq(&self, other: &Self) -> bool {
        self.game_id() == other.game_id() && self.equals(other)
    }
}

impl Eq for AnyPosition {}

impl Hash for AnyPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint().hash(state);
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<G: Game> Erased for G {
    fn game_id(&self) -> GameId {
        GameId::of(self)
    }

    fn is_impartial(&self) -> bool {
        self.has_impartial_rules()
    }

    fn is_all_small(&self) -> bool {
        self.has_all_small_rules()
    }

    fn may_loop(&self) -> bool {
        G::may_loop(self)
    }

    fn is_single_threaded(&self) -> bool {
        G::SINGLE_THREADED
    }

    fn equals(&self, other: &AnyPosition) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(self)
    }

    fn moves(&self, player: Player, listing: Listing) -> Result<Moves<'_>> {
        let next = outlined::moves(self, player, listing)?;
        Ok(Moves::new(self, player, next, None))
    }

    fn find_move(&self, player: Player, name: &str) -> Moves<'_> {
        Moves::listed(
            self,
            player,
            Vec::from_iter(G::find_move(self, player, name)),
        )
    }

    fn split(&self) -> Vec<AnyPosition> {
        let (mut parts, mut erased) = (Vec::new(), Vec::new());
        outlined::split(self, &mut parts);
        for part in parts.drain(..) {
            erased.push(AnyPosition::new(part));
        }
        erased
    }

    fn normalize(&self) -> (AnyPosition, Sign) {
        let (normal, sign) = outlined::normalize(self.clone());
        (AnyPosition::new(normal), sign)
    }

    fn split_keeping_tree(&self) -> Vec<AnyPosition> {
        let mut parts = Vec::new();
        G::split_keeping_tree(self, |part| parts.push(AnyPosition::new(part)));
        parts
    }

    fn normalize_keeping_tree(&self) -> (AnyPosition, Sign) {
        let (normal, sign) = G::normalize_keeping_tree(self.clone());
        (AnyPosition::new(normal), sign)
    }

    fn as_nim_heap(&self) -> Option<u64> {
        G::as_nim_heap(self)
    }

    fn key(&self) -> Option<u64> {
        G::key(self)
    }

    fn bound(&self, player: Player, witness: &[u32]) -> Option<Bound<AnyPosition>> {
        let Bound { pieces, moves } = G::bound(self, player, witness)?;
        Some(Bound::new(
            pieces.into_iter().map(AnyPosition::new).collect(),
            moves,
        ))
    }

    fn is_own_negative(&self) -> bool {
        G::search_hints().is_own_negative(self)
    }

    fn picture(&self) -> Picture {
        G::picture(self)
    }

    fn reading_note(&self, text: &str) -> Option<String> {
        G::reading_note(self, text)
    }

    fn prove_period(&self, run: &[&AnyPosition], period: usize) -> Option<Periodicity> {
        let mut typed = Vec::new();
        for row in run {
            typed.push(row.downcast_ref::<G>()?.clone());
        }
        G::prove_period(&typed, period)
    }

    fn heap_sizes(&self) -> Option<Vec<u64>> {
        G::heap_sizes(self)
    }

    fn single_heap(&self, size: u64) -> Result<AnyPosition> {
        G::single_heap(self, size).map(AnyPosition::new)
    }

    fn heap_rules(&self) -> Option<&HeapRules> {
        G::heap_rules(self)
    }

    fn takes(&self, takes: Vec<Take>) -> Moves<'_> {
        let mut moves = Vec::new();
        for take in takes {
            moves.extend(G::move_of_take(take));
        }
        Moves::listed(self, Player::Left, moves)
    }

    fn value<'s>(&self, solver: &Solver<'s>) -> Result<Value<'s>> {
        solver.value(self)
    }

    fn value_here<'s>(&self, solver: &Solver<'s>) -> Result<Value<'s>> {
        solver.value_here(self)
    }

    fn walk(&self, solver: &Solver<'_>, threads: Schedule) -> Option<Result<Id>> {
        solver.walk(self, threads)
    }

    fn look_up(&self, solver: &Solver<'_>) -> Option<Id> {
        solver.look_up(self)
    }

    fn remember(&self, solver: &Solver<'_>, id: Id) -> Result<()> {
        solver.remember(self, id)
    }

    fn method(&self) -> Method {
        G::search_hints().method(self)
    }

    fn difficulty(&self) -> f32 {
        G::search_hints().difficulty(self)
    }

    fn nimber_by_search(&self, solver: &Solver<'_>) -> Result<Id> {
        couples::value(solver, self)
    }

    fn is_nimber_by_search(&self, solver: &Solver<'_>, nimber: u64) -> Result<bool> {
        couples::is_nimber(solver, self, nimber)
    }

    fn recall_nimber(&self, solver: &Solver<'_>, nimber: u64, is: bool) -> Result<()> {
        couples::recall(solver, self, nimber, is)
    }

    fn for_many<'s>(
        &self,
        solver: &Solver<'s>,
        work: &mut dyn FnMut(Values<'_, 's>) -> Result<()>,
    ) -> Result<()> {
        solver.for_many(self, |value| {
            work(&mut |position| match position.downcast_ref::<G>() {
                Some(typed) if typed.ruleset() == self.ruleset() => value(typed),
                _ => position.value_here(solver),
            })
        })
    }

    fn explain(&self, solver: &Solver<'_>) -> Result<Vec<String>> {
        solver.explain(self)
    }

    fn closed_form<'s>(
        &self,
        solver: &Solver<'s>,
        values: Values<'_, 's>,
    ) -> Result<Option<Value<'s>>> {
        let value = &mut |position: &G| values(&AnyPosition::new(position.clone()));
        G::closed_form(self, &mut Evaluator::new(solver, self, value))
    }

    fn moves_to_nimber_given<'s>(
        &self,
        player: Player,
        nimber: u64,
        at_most: usize,
        solver: &Solver<'s>,
        values: Values<'_, 's>,
    ) -> Result<Option<Moves<'_>>> {
        let value = &mut |position: &G| values(&AnyPosition::new(position.clone()));
        let evaluator = &mut Evaluator::new(solver, self, value);
        let moves = G::moves_to_nimber(self, nimber, at_most, evaluator)?;
        Ok(moves.map(|moves| Moves::listed(self, player, moves)))
    }

    fn rules(&self, number: u32) -> Box<dyn Rules> {
        rules_of(self, number)
    }

    fn loopy_positions(&self, solver: &Solver<'_>) -> Option<Box<dyn Positions>> {
        // For a short game the compiler sees that it needs none of this.
        match G::may_loop(self) {
            true => Some(positions_of::<G>(solver)),
            false => None,
        }
    }
}
