//! A game and its hints, as the search sees them.

use std::any::TypeId;
use std::sync::Arc;

use foldhash::HashMap;

use super::key::Key;
use super::ledger::{Known, Ledger};
use super::node::{Node, Part};
use super::technique::Technique;
use crate::game::{Evaluate, Game, Piece, Scale, Sealed, SearchHints, Sign};
use crate::{Error, Player, Result, Solver, Store, Value};

/// The most moves that the search lists in one part.
const MAX_MOVES: usize = 1 << 20;
/// The most small parts whose values one thread keeps at hand.
const MAX_REMEMBERED: usize = 7 << 12;

/// What the search needs to know about parts of type `P`. Each thread has its own.
pub(super) trait Rules<P> {
    /// Appends the positions that `player` can move to.
    fn options(
        &mut self,
        part: &P,
        player: Player,
        ledger: &Ledger<'_, '_>,
        options: &mut Vec<P>,
    ) -> Result<()>;

    /// Adds `position` to the sum `node`, in its simplest form.
    fn insert(
        &mut self,
        position: &P,
        node: &mut Node<P>,
        ledger: &mut Ledger<'_, '_>,
    ) -> Result<()>;

    /// See [`SearchHints::promise`].
    fn promise(&mut self, part: &P, player: Player) -> f32;

    /// See [`SearchHints::lower_bound`].
    fn lower_bound(
        &mut self,
        part: &P,
        player: Player,
        ledger: &mut Ledger<'_, '_>,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool>;
}

/// A type of part that can hold positions of `G`.
pub(super) trait Holds<G> {
    fn hold(position: G) -> Self;
    fn held(&self) -> &G;
}

impl<G: Game> Holds<G> for G {
    fn hold(position: G) -> Self {
        position
    }

    fn held(&self) -> &G {
        self
    }
}

/// The rules of the game `G`.
pub(super) fn of_game<G: Game, P: Holds<G>>() -> impl Rules<P> {
    OneGame {
        hints: G::search_hints(),
        parts: Vec::new(),
        small: HashMap::default(),
        game: Key::of(&TypeId::of::<G>()),
    }
}

struct OneGame<G, H> {
    hints: H,
    /// Room for the parts of one position.
    parts: Vec<G>,
    /// Recent small parts. The solver knows them too, but behind a lock and a normal form.
    small: HashMap<G, Known>,
    /// Tells positions of this game from those of others that hash alike.
    game: Key,
}

impl<G: Game, H: SearchHints<G>> OneGame<G, H> {
    fn small_value(&mut self, part: G, ledger: &mut Ledger<'_, '_>) -> Result<Known> {
        if let Some(&value) = self.small.get(&part) {
            return Ok(value);
        }
        let value = ledger.know(ledger.solver.value_here(&part)?)?;
        if self.small.len() == MAX_REMEMBERED {
            self.small.clear();
        }
        self.small.insert(part, value);
        Ok(value)
    }

    fn insert_part<P: Holds<G>>(
        &mut self,
        part: G,
        node: &mut Node<P>,
        ledger: &mut Ledger<'_, '_>,
    ) -> Result<()> {
        let (solver, techniques) = (ledger.solver, ledger.techniques);
        let evaluates = techniques.has(Technique::Values)
            && !(techniques.reluctant && Key::of(&part).halves()[0] & 1 == 0);
        if evaluates && self.hints.is_small(&part) {
            let value = self.small_value(part, ledger)?;
            return ledger.add(&mut node.values, value);
        }
        let (normal, sign) = match techniques.has(Technique::Symmetry) {
            true => part.clone().normalize(),
            false => (part.clone(), Sign::Same),
        };
        let negated = sign == Sign::Negated;
        if evaluates
            && techniques.has(Technique::Splitting)
            && techniques.has(Technique::Symmetry)
            && let Some(value) = normal.closed_form(&mut OnDemand(solver))?
        {
            let value = ledger.know(if negated { -value } else { value })?;
            return ledger.add(&mut node.values, value);
        }
        if evaluates
            && ledger.generous
            && (self.small.contains_key(&part) || self.hints.is_affordable(&part))
        {
            let value = self.small_value(part, ledger)?;
            return ledger.add(&mut node.values, value);
        }
        let key = self.game.tagged(&normal);
        let keys = match negated {
            _ if G::IMPARTIAL && techniques.has(Technique::Symmetry) => [key, key],
            false => [key, key.tagged(())],
            true => [key.tagged(()), key],
        };
        let mut cancels = |other: &Part<P>| {
            other.keys[1] == keys[0]
                || other.keys[0] == keys[0] && self.hints.is_own_negative(&part)
        };
        if techniques.has(Technique::Cancelling)
            && let Some(index) = node.parts.iter().position(&mut cancels)
        {
            node.parts.remove(index);
        } else {
            let all_small = G::ALL_SMALL || G::IMPARTIAL;
            node.parts.push(Part {
                position: P::hold(part),
                keys,
                all_small,
            });
        }
        Ok(())
    }
}

impl<G: Game, H: SearchHints<G>, P: Holds<G>> Rules<P> for OneGame<G, H> {
    fn options(
        &mut self,
        part: &P,
        player: Player,
        ledger: &Ledger<'_, '_>,
        options: &mut Vec<P>,
    ) -> Result<()> {
        let part = part.held();
        for mv in moves(part, player, ledger.techniques.has(Technique::Dominance)) {
            if options.len() % 64 == 63 {
                ledger.solver.store().check()?;
            }
            if options.len() == MAX_MOVES {
                let message = format!("a part has more than {MAX_MOVES} moves, too many to search");
                return Err(Error::too_large(message));
            }
            options.push(P::hold(part.play(player, mv)));
        }
        Ok(())
    }

    fn insert(
        &mut self,
        position: &P,
        node: &mut Node<P>,
        ledger: &mut Ledger<'_, '_>,
    ) -> Result<()> {
        let mut parts = std::mem::take(&mut self.parts);
        if ledger.techniques.has(Technique::Splitting) {
            position.held().split(|part| parts.push(part));
        } else {
            parts.push(position.held().clone());
        }
        for part in parts.drain(..) {
            // Each new term is compared with all the others.
            if node.values.len() + node.parts.len() > 64 {
                ledger.solver.store().check()?;
            }
            self.insert_part(part, node, ledger)?;
        }
        self.parts = parts;
        Ok(())
    }

    fn promise(&mut self, part: &P, player: Player) -> f32 {
        self.hints.promise(part.held(), player)
    }

    fn lower_bound(
        &mut self,
        part: &P,
        player: Player,
        ledger: &mut Ledger<'_, '_>,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool> {
        self.hints
            .lower_bound(part.held(), player, &mut Engine(ledger), pieces)
    }
}

/// The moves of `player`, or only the useful ones.
pub(super) fn moves<G: Game>(
    position: &G,
    player: Player,
    only_useful: bool,
) -> impl Iterator<Item = G::Move> {
    match only_useful {
        true => either::Left(position.useful_moves(player)),
        false => either::Right(position.moves(player)),
    }
}

/// The solver, for closed forms. A game that has none pays nothing for being asked.
struct OnDemand<'a, 's>(&'a Solver<'s>);

impl Sealed for OnDemand<'_, '_> {}

impl<'s, G: Game> Evaluate<'s, G> for OnDemand<'_, 's> {
    fn store(&self) -> &'s Store {
        self.0.store()
    }

    fn value(&mut self, position: &G) -> Result<Value<'s>> {
        self.0.value_here(position)
    }

    fn shared<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        self.0.shared()
    }
}

struct Engine<'l, 'a, 's>(&'l mut Ledger<'a, 's>);

impl Sealed for Engine<'_, '_, '_> {}

impl<G: Game> Scale<G> for Engine<'_, '_, '_> {
    fn weigh(&mut self, position: &G) -> Result<Piece> {
        let known = self.0.know(self.0.solver.value_here(position)?)?;
        Ok(Piece {
            index: known.0,
            mean: self.0.facts(known).mean as f32,
        })
    }
}

impl From<Piece> for Known {
    fn from(piece: Piece) -> Self {
        Self(piece.index)
    }
}
