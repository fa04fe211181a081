//! The [`Rules`] of one game. This is the only part of the search that is compiled for each game.

use std::hash::Hash;

use foldhash::HashMap;

use super::node::{Node, Part};
use super::prover::steps::Change;
use super::rules::{Evaluated, Rules};
use super::technique::Technique;
use super::values::{ValueIndex, ValueTable};
use crate::erased::{AnyPosition, GameId};
use crate::fingerprint::Fingerprint;
use crate::game::outlined::Listing;
use crate::game::{Game, Method, Piece, Scale, Sealed, SearchHints, Sign, outlined};
use crate::solver::Evaluator;
use crate::solver::comparison::{self, Normal};
use crate::{Error, Player, Result, Solver, Store, Value};

/// The most moves that the search lists in one part.
const MAX_MOVES: usize = 1 << 20;
/// In a proof, an impartial part with at most this many moves is always evaluated.
const UNPLAYED_MOVES: usize = 20;
/// One thread keeps the values of small parts at hand until they take both this many bytes and this
/// share of the memory limit.
const REMEMBERED_BYTES: usize = 1 << 19;
const REMEMBERED_SHARE: u64 = 512;

/// The rules of the game of `position`, which has this number among a thread's [`Games`](super::rules::Games).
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
    fn list(
        &mut self,
        part: u32,
        player: Player,
        listing: Listing,
        store: &Store,
    ) -> Result<usize> {
        self.options.clear();
        self.moves.clear();
        let part = &self.stack[part as usize];
        let mut next = outlined::moves(part, player, listing)?;
        while let Some(mv) = next() {
            if self.options.len() % 64 == 63 {
                store.check()?;
            }
            if self.options.len() == MAX_MOVES {
                return Err(too_many_moves());
            }
            self.options.push(part.play(player, mv));
            self.moves.push(mv);
        }
        Ok(self.options.len())
    }

    #[inline(never)]
    fn add_value(&mut self, part: G, node: &mut Node, table: &mut ValueTable) -> Result<()> {
        let techniques = table.techniques;
        table.note(Change::Evaluated(node.parts.len()));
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

    /// Whether a proof plays out this part, which the search has evaluated as a nimber.
    #[cold]
    fn is_played_out(&mut self, part: &G) -> bool {
        part.has_impartial_rules()
            && self.hints.method(part) != Method::Exhaustive
            && part.moves(Player::Left).nth(UNPLAYED_MOVES).is_some()
    }

    fn add_part(
        &mut self,
        part: G,
        node: &mut Node,
        table: &mut ValueTable,
        evaluated: Evaluated,
    ) -> Result<()> {
        let (solver, techniques) = (table.solver, table.techniques);
        let evaluates = techniques.has(Technique::Values)
            && !(table.plays_impartial_parts && self.is_played_out(&part));
        if evaluated == Evaluated::All || evaluates && self.hints.is_small(&part) {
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
            table.note(Change::Evaluated(node.parts.len()));
            return table.add(&mut node.values, value);
        }
        if evaluates
            && evaluated >= Evaluated::Affordable
            && (self.small.contains_key(&part)
                || symmetry
                    && normal
                        .key()
                        .is_some_and(|key| self.keyed.contains_key(&key))
                || evaluated == Evaluated::Known
                    && self.hints.method(&part) != Method::Search
                    && solver.look_up(&normal).is_some()
                || self.hints.is_affordable(&part))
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
                || symmetry && other.keys[0] == keys[0] && self.hints.is_own_negative(&part)
        };
        if techniques.has(Technique::Cancelling)
            && let Some(index) = node.parts.iter().position(&mut cancels)
        {
            table.note(Change::Cancelled(index, node.parts.len()));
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
        self.list(
            part,
            player,
            table.techniques.listing(),
            table.solver.store(),
        )
    }

    fn list_all_options(&mut self, part: u32, player: Player, table: &ValueTable) -> Result<usize> {
        let count = self.list(part, player, Listing::All, table.solver.store())?;
        if G::SINGLE_THREADED {
            self.moves.clear();
            self.options.sort_by_cached_key(G::to_string);
        }
        Ok(count)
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

    fn witness(
        &mut self,
        part: u32,
        player: Player,
        table: &mut ValueTable,
    ) -> Result<Option<Vec<u32>>> {
        self.hints
            .witness(&self.stack[part as usize], player, table)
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

    fn restrictions(&mut self, part: u32, player: Player) -> Vec<Vec<u32>> {
        self.hints.restrictions(&self.stack[part as usize], player)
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
