//! A game and its hints, as the search sees them.
//!
//! This is the only part of the search that is compiled for each game. The rest knows a part by its
//! index on a stack that is kept here, so one search serves every game and every mixed sum.

use std::hash::Hash;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::node::{Node, Part};
use super::technique::{Technique, Techniques};
use super::values::{ValueIndex, ValueTable};
use crate::erased::{AnyPosition, GameId};
use crate::fingerprint::Fingerprint;
use crate::game::{Game, Method, Piece, Scale, Sealed, SearchHints, Sign, outlined};
use crate::solver::Evaluator;
use crate::solver::comparison::{self, Normal};
use crate::{Error, Player, Result, Solver, Store, Value};

/// The most moves that the search lists in one part.
const MAX_MOVES: usize = 1 << 20;
/// One thread keeps the values of small parts at hand until they take both this many bytes and this
/// share of the memory limit.
const REMEMBERED_BYTES: usize = 1 << 19;
const REMEMBERED_SHARE: u64 = 512;

/// Which parts are replaced by their values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evaluated {
    /// See [`SearchHints::is_small`].
    Small,
    /// Those, and see [`SearchHints::is_affordable`].
    Affordable,
}

/// One thread's stack of the parts of one game, with the game's hints.
pub(crate) trait Rules {
    fn push(&mut self, position: &AnyPosition) -> u32;
    fn position(&self, part: u32) -> AnyPosition;
    fn len(&self) -> usize;
    fn truncate(&mut self, len: usize);

    /// Replaces the list of options by the positions that `player` can move to, and counts them.
    fn list_options(&mut self, part: u32, player: Player, table: &ValueTable) -> Result<usize>;

    /// Replaces the list of options by this one position.
    fn list_position(&mut self, position: &AnyPosition);

    /// Adds an option from the list to the sum `node`, in its simplest form.
    fn add_option(
        &mut self,
        option: usize,
        node: &mut Node,
        table: &mut ValueTable,
        evaluated: Evaluated,
    ) -> Result<()>;

    /// Splits all the options of the list, and puts their normalised parts on the stack.
    fn list_parts(&mut self, listed: &mut Vec<Normal>, store: &Store) -> Result<()>;

    /// See [`Game::closed_form`].
    fn closed_form<'s>(&self, part: u32, solver: &Solver<'s>) -> Result<Option<Value<'s>>>;

    /// Whether the exhaustive method is quicker for this part than even one comparison.
    fn is_trivial(&mut self, part: u32) -> bool;

    /// See [`SearchHints::start`].
    fn start(&mut self, position: &AnyPosition);

    /// See [`SearchHints::is_hard`].
    fn is_hard(&mut self, part: u32) -> bool;

    /// See [`SearchHints::move_key`]. The move is that to an option from the list.
    fn move_key(&mut self, part: u32, option: usize) -> Option<u32>;

    /// See [`SearchHints::promise`].
    fn promise(&mut self, part: u32, player: Player) -> f32;

    /// See [`SearchHints::is_own_negative`].
    fn is_own_negative(&mut self, part: u32) -> bool;

    /// See [`SearchHints::bound_after`]. The option is one from the list.
    fn bound_after(
        &mut self,
        part: u32,
        option: usize,
        player: Player,
        table: &mut ValueTable,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool>;

    /// See [`SearchHints::restrictions`].
    fn restrictions(&mut self, part: u32, player: Player) -> Vec<Vec<AnyPosition>>;

    /// See [`SearchHints::lower_bound`].
    fn lower_bound(
        &mut self,
        part: u32,
        player: Player,
        table: &mut ValueTable,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool>;
}

/// One thread's rules for each game of a sum.
pub(super) struct Games(Vec<(GameId, Box<dyn Rules>)>);

impl Games {
    /// The games are numbered alike in every thread.
    pub(super) fn of(terms: &[AnyPosition]) -> Self {
        let mut games: Vec<(GameId, Box<dyn Rules>)> = Vec::new();
        for term in terms {
            let known = games.iter().position(|(game, _)| *game == term.game_id());
            let number = known.unwrap_or(games.len());
            if known.is_none() {
                games.push((term.game_id(), term.rules(number as u32)));
            }
            games[number].1.start(term);
        }
        Self(games)
    }

    /// Adds a term, or what a move has left of one, to the sum `node`.
    pub(super) fn add(
        &mut self,
        position: &AnyPosition,
        node: &mut Node,
        table: &mut ValueTable,
        evaluated: Evaluated,
    ) -> Result<()> {
        let mut games = self.0.iter_mut();
        let (_, rules) = games
            .find(|(game, _)| *game == position.game_id())
            .ok_or_else(|| Error::rules(format!("the move to `{position}` changes the ruleset")))?;
        rules.list_position(position);
        rules.add_option(0, node, table, evaluated)
    }

    /// The heights of the stacks.
    pub(super) fn mark(&self) -> SmallVec<[usize; 4]> {
        self.0.iter().map(|(_, rules)| rules.len()).collect()
    }

    /// Drops the parts that have been added since `mark`.
    pub(super) fn truncate(&mut self, mark: &[usize]) {
        for ((_, rules), &len) in self.0.iter_mut().zip(mark) {
            rules.truncate(len);
        }
    }
}

impl Index<u32> for Games {
    type Output = dyn Rules;

    fn index(&self, game: u32) -> &Self::Output {
        &*self.0[game as usize].1
    }
}

impl IndexMut<u32> for Games {
    fn index_mut(&mut self, game: u32) -> &mut Self::Output {
        &mut *self.0[game as usize].1
    }
}

/// The rules of the game of `position`, which has this number among a thread's [`Games`].
pub(crate) fn rules_of<G: Game>(position: &G, number: u32) -> Box<dyn Rules> {
    Box::new(OneGame {
        hints: G::search_hints(),
        stack: Vec::new(),
        options: Vec::new(),
        moves: Vec::new(),
        parts: Vec::new(),
        small: HashMap::default(),
        keyed: HashMap::default(),
        number,
        id: Fingerprint::of(&GameId::of(position)),
    })
}

/// The sum of the pieces of a game's [lower bound](SearchHints::lower_bound) on `position`, or of its
/// [cheap one](SearchHints::bound_after) on an `option` of it, if it gives one.
pub(crate) fn lower_bound<'s>(
    position: &AnyPosition,
    option: Option<&AnyPosition>,
    player: Player,
    solver: &Solver<'s>,
) -> Result<Option<Value<'s>>> {
    let (mut rules, mut pieces) = (position.rules(0), Vec::new());
    let (part, mut table) = (
        rules.push(position),
        ValueTable::new(solver, Techniques::ALL),
    );
    let claims = match option {
        None => rules.lower_bound(part, player, &mut table, &mut pieces)?,
        Some(option) => {
            rules.list_position(option);
            rules.bound_after(part, 0, player, &mut table, &mut pieces)?
        }
    };
    let values = pieces.iter().map(|&piece| table.value_of(piece));
    claims.then(|| solver.store().sum(values)).transpose()
}

struct OneGame<G: Game, H> {
    hints: H,
    stack: Vec<G>,
    options: Vec<G>,
    /// The moves to the options that were listed last.
    moves: Vec<G::Move>,
    /// Room for the parts of one option.
    parts: Vec<G>,
    /// Recent small parts, which the solver knows too, but behind a lock. Those that have a
    /// [key](Game::key) are filed under it.
    small: HashMap<G, ValueIndex>,
    keyed: HashMap<u64, ValueIndex>,
    number: u32,
    /// Tells positions of this game from those of others that hash alike.
    id: Fingerprint,
}

impl<G: Game, H: SearchHints<G>> OneGame<G, H> {
    #[inline(never)]
    fn add_value(&mut self, part: G, node: &mut Node, table: &mut ValueTable) -> Result<()> {
        let techniques = table.techniques;
        if techniques.has(Technique::Symmetry) && techniques.has(Technique::Splitting) {
            let (normal, sign) = outlined::normalize(part.clone());
            if let Some(key) = normal.key() {
                let value = match self.keyed.get(&key) {
                    Some(&value) => value,
                    None => remember(&mut self.keyed, key, table.solver.value(&normal)?, table)?,
                };
                let value = if sign == Sign::Same { value } else { -value };
                return table.add(&mut node.values, value);
            }
        }
        let value = match self.small.get(&part) {
            Some(&value) => value,
            None => {
                let value = table.solver.value(&part)?;
                remember(&mut self.small, part, value, table)?
            }
        };
        table.add(&mut node.values, value)
    }

    fn add_part(
        &mut self,
        part: G,
        node: &mut Node,
        table: &mut ValueTable,
        evaluated: Evaluated,
    ) -> Result<()> {
        let (solver, techniques) = (table.solver, table.techniques);
        let evaluates = techniques.has(Technique::Values);
        if evaluates && self.hints.is_small(&part) {
            return self.add_value(part, node, table);
        }
        let symmetry = techniques.has(Technique::Symmetry);
        let (normal, sign) = match symmetry {
            true => outlined::normalize(part.clone()),
            false => (part.clone(), Sign::Same),
        };
        if evaluates
            && symmetry
            && techniques.has(Technique::Splitting)
            && let Some(value) = closed_form(&normal, solver)?
        {
            let value = table.index_of(sign.apply(value))?;
            return table.add(&mut node.values, value);
        }
        if evaluates
            && evaluated == Evaluated::Affordable
            && (self.small.contains_key(&part) || self.hints.is_affordable(&part))
        {
            return self.add_value(part, node, table);
        }
        let (key, impartial) = (key_of(self.id, &normal), part.has_impartial_rules());
        let keys = match sign {
            _ if impartial && symmetry => [key, key],
            Sign::Same => [key, key.negative()],
            Sign::Negated => [key.negative(), key],
        };
        let mut cancels = |other: &Part| {
            other.keys[1] == keys[0]
                || other.keys[0] == keys[0] && self.hints.is_own_negative(&part)
        };
        if techniques.has(Technique::Cancelling)
            && let Some(index) = node.parts.iter().position(&mut cancels)
        {
            node.parts.remove(index);
            return Ok(());
        }
        node.parts.push(Part {
            game: self.number,
            index: u32::try_from(self.stack.len()).map_err(|_| too_many_parts())?,
            keys,
            all_small: impartial || part.has_all_small_rules(),
        });
        self.stack.push(part);
        Ok(())
    }
}

impl<G: Game, H: SearchHints<G>> Rules for OneGame<G, H> {
    fn push(&mut self, position: &AnyPosition) -> u32 {
        self.stack.push(position.typed::<G>().clone());
        self.stack.len() as u32 - 1
    }

    fn position(&self, part: u32) -> AnyPosition {
        AnyPosition::new(self.stack[part as usize].clone())
    }

    fn len(&self) -> usize {
        self.stack.len()
    }

    fn truncate(&mut self, len: usize) {
        self.stack.truncate(len);
    }

    fn list_options(&mut self, part: u32, player: Player, table: &ValueTable) -> Result<usize> {
        self.options.clear();
        self.moves.clear();
        let part = &self.stack[part as usize];
        let mut next = outlined::moves(part, player, table.techniques.listing())?;
        while let Some(mv) = next() {
            if self.options.len() % 64 == 63 {
                table.solver.store().check()?;
            }
            if self.options.len() == MAX_MOVES {
                return Err(too_many_moves());
            }
            self.options.push(part.play(player, mv));
            self.moves.push(mv);
        }
        Ok(self.options.len())
    }

    fn list_position(&mut self, position: &AnyPosition) {
        self.options.clear();
        self.moves.clear();
        self.options.push(position.typed::<G>().clone());
    }

    fn add_option(
        &mut self,
        option: usize,
        node: &mut Node,
        table: &mut ValueTable,
        evaluated: Evaluated,
    ) -> Result<()> {
        let mut parts = std::mem::take(&mut self.parts);
        if table.techniques.has(Technique::Splitting) {
            outlined::split(&self.options[option], &mut parts);
        } else {
            parts.push(self.options[option].clone());
        }
        for part in parts.drain(..) {
            // Each new term is compared with all the others.
            if node.values.len() + node.parts.len() > 64 {
                table.solver.store().check()?;
            }
            self.add_part(part, node, table, evaluated)?;
        }
        self.parts = parts;
        Ok(())
    }

    fn list_parts(&mut self, listed: &mut Vec<Normal>, store: &Store) -> Result<()> {
        for (option, position) in self.options.iter().enumerate() {
            if option % 16 == 15 {
                store.check()?;
            }
            outlined::split(position, &mut self.parts);
            for part in self.parts.drain(..) {
                let (normal, sign) = outlined::normalize(part);
                let part = comparison::Part {
                    key: key_of(self.id, &normal),
                    index: u32::try_from(self.stack.len()).map_err(|_| too_many_parts())?,
                    negated: sign == Sign::Negated,
                };
                listed.push(Normal { option, part });
                self.stack.push(normal);
            }
        }
        Ok(())
    }

    fn closed_form<'s>(&self, part: u32, solver: &Solver<'s>) -> Result<Option<Value<'s>>> {
        closed_form(&self.stack[part as usize], solver)
    }

    fn is_trivial(&mut self, part: u32) -> bool {
        let part = &self.stack[part as usize];
        self.hints.method(part) == Method::Exhaustive && self.hints.is_small(part)
    }

    fn start(&mut self, position: &AnyPosition) {
        self.hints.start(position.typed::<G>());
    }

    fn is_hard(&mut self, part: u32) -> bool {
        self.hints.is_hard(&self.stack[part as usize])
    }

    fn move_key(&mut self, part: u32, option: usize) -> Option<u32> {
        let part = &self.stack[part as usize];
        self.hints.move_key(part, *self.moves.get(option)?)
    }

    fn promise(&mut self, part: u32, player: Player) -> f32 {
        self.hints.promise(&self.stack[part as usize], player)
    }

    fn is_own_negative(&mut self, part: u32) -> bool {
        self.hints.is_own_negative(&self.stack[part as usize])
    }

    fn bound_after(
        &mut self,
        part: u32,
        option: usize,
        player: Player,
        table: &mut ValueTable,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool> {
        let (part, option) = (&self.stack[part as usize], &self.options[option]);
        self.hints.bound_after(part, option, player, table, pieces)
    }

    fn restrictions(&mut self, part: u32, player: Player) -> Vec<Vec<AnyPosition>> {
        let mut sums = Vec::new();
        for sum in self.hints.restrictions(&self.stack[part as usize], player) {
            sums.push(sum.into_iter().map(AnyPosition::new).collect());
        }
        sums
    }

    fn lower_bound(
        &mut self,
        part: u32,
        player: Player,
        table: &mut ValueTable,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool> {
        let part = &self.stack[part as usize];
        self.hints.lower_bound(part, player, table, pieces)
    }
}

#[inline(never)]
fn remember<'s, K: Eq + Hash>(
    recent: &mut HashMap<K, ValueIndex>,
    key: K,
    value: Value<'s>,
    table: &mut ValueTable<'_, 's>,
) -> Result<ValueIndex> {
    let bytes = recent.len() * size_of::<(K, ValueIndex)>();
    if recent.len() == recent.capacity()
        && bytes > REMEMBERED_BYTES
        && bytes as u64 > table.solver.store().max_memory() / REMEMBERED_SHARE
    {
        recent.clear();
    }
    let value = table.index_of(value)?;
    recent.insert(key, value);
    Ok(value)
}

#[inline(never)]
fn key_of<G: Game>(game: Fingerprint, normal: &G) -> Fingerprint {
    Fingerprint::of(&(game, normal))
}

fn closed_form<'s, G: Game>(normal: &G, solver: &Solver<'s>) -> Result<Option<Value<'s>>> {
    let value = &mut |position: &G| solver.value_here(position);
    normal.closed_form(&mut Evaluator::new(solver, normal, value))
}

#[cold]
fn too_many_moves() -> Error {
    Error::too_large(format!(
        "a part has more than {MAX_MOVES} moves, too many to search"
    ))
}

#[cold]
fn too_many_parts() -> Error {
    Error::too_large("a line of play has too many options to search")
}

impl Sealed for ValueTable<'_, '_> {}

impl<G: Game> Scale<G> for ValueTable<'_, '_> {
    fn weigh(&mut self, position: &G) -> Result<Piece> {
        self.piece(self.solver.value_here(position)?)
    }

    fn integer(&mut self, moves: i32) -> Result<Piece> {
        self.piece_of_integer(moves)
    }
}

impl From<Piece> for ValueIndex {
    fn from(piece: Piece) -> Self {
        Self(piece.index)
    }
}
