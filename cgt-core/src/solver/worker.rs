//! One thread's depth-first walk through the positions of a game.

use std::sync::Arc;

use foldhash::HashSet;

use super::Solver;
use super::table::{Access, Address, Table};
use super::team::Claims;
use crate::error::{Error, Result};
use crate::game::{Evaluate, Game, Sealed, Sign};
use crate::limits::with_stack;
use crate::player::Player;
use crate::value::{Engine, Id, Leash, Store, Value};

/// Moves are expanded this many at a time: enough for their table look-ups to overlap, and few
/// enough that a position with very many moves does not fill the memory.
pub(super) const BATCH: usize = 32;
/// From this depth on, positions are watched for repeats. A loop soon gets this deep.
const WATCH_FROM: usize = 256;

/// A normalised part of the position that a move leaves.
pub(super) struct Part<G> {
    position: G,
    address: Address,
    negated: bool,
    /// Where among the options the sum of the move's parts is gathered.
    pub(super) option: usize,
    value: Option<Id>,
}

impl<G> Part<G> {
    #[inline(always)]
    pub(super) fn value(&self) -> Id {
        self.value.expect("values are found before they are used")
    }
}

pub(super) struct Worker<'w, 's, G> {
    solver: &'w Solver<'s>,
    engine: Engine<'w>,
    table: Access<'w, G>,
    /// The claims of the team, and this thread's number in it.
    seat: Option<(&'w Claims, usize)>,
    /// The parts that wait for their values, at all depths, innermost last.
    pub(super) parts: Vec<Part<G>>,
    /// Values that are yet to be added to options.
    addends: Vec<(usize, Id)>,
    depth: usize,
    deep_path: HashSet<G>,
}

impl<'w, 's, G: Game> Worker<'w, 's, G> {
    pub(super) fn new(
        solver: &'w Solver<'s>,
        table: &'w Table<G>,
        leash: Leash<'w>,
        seat: Option<(&'w Claims, usize)>,
    ) -> Self {
        Self {
            solver,
            engine: Engine::with_leash(solver.store, leash),
            table: Access::new(table),
            seat,
            parts: Vec::new(),
            addends: Vec::new(),
            depth: 0,
            deep_path: HashSet::default(),
        }
    }

    pub(super) fn was_called_off(&self) -> bool {
        self.engine.was_called_off()
    }

    /// The value of any position.
    pub(super) fn sum_of_parts(&mut self, position: &G) -> Result<Id> {
        let first = self.parts.len();
        self.push_option(position, 0)?;
        self.find_values(first)?;
        if self.parts.len() <= first + 1 {
            return Ok(self
                .parts
                .drain(first..)
                .next()
                .and_then(|part| part.value)
                .unwrap_or(Id::ZERO));
        }
        let mut values: smallvec::SmallVec<[Id; 8]> = self
            .parts
            .drain(first..)
            .filter_map(|part| part.value)
            .collect();
        self.engine.sum_all(&mut values)
    }

    /// Queues the parts of a position, for the sum that is gathered at `option`.
    #[inline(always)]
    pub(super) fn push_option(&mut self, position: &G, option: usize) -> Result<()> {
        let mut unkeyed = !self.solver.shortcuts;
        if self.solver.shortcuts {
            position.split(
                #[inline(always)]
                |part| {
                    let (part, sign) = part.normalize();
                    let address = Address::of(&part, true);
                    unkeyed |= !address.is_key;
                    self.push_part(part, address, sign, option);
                },
            );
        } else {
            self.push_part(
                position.clone(),
                Address::of(position, false),
                Sign::Same,
                option,
            );
        }
        // A position without a key may be large, and then one move is a long step.
        if unkeyed {
            self.solver.store.check()
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn push_part(&mut self, position: G, address: Address, sign: Sign, option: usize) {
        self.table.prefetch(address);
        self.parts.push(Part {
            position,
            address,
            negated: sign == Sign::Negated,
            option,
            value: None,
        });
    }

    /// Gives a value to each part from `first` on.
    #[inline(always)]
    pub(super) fn find_values(&mut self, first: usize) -> Result<()> {
        self.engine.step()?;
        let end = self.parts.len();
        let mut missing = 0;
        for part in &mut self.parts[first..] {
            part.value = self
                .table
                .get(&part.position, part.address)
                .map(|id| id.negate_if(part.negated));
            match part.value {
                Some(id) => self.engine.prefetch_value(id),
                None => missing += 1,
            }
        }
        self.engine.work.table_lookups += (end - first) as u64;
        self.engine.work.table_hits += (end - first - missing) as u64;
        if missing == 0 {
            Ok(())
        } else {
            self.evaluate_missing(first, end)
        }
    }

    fn evaluate_missing(&mut self, first: usize, end: usize) -> Result<()> {
        let backwards = self
            .seat
            .is_some_and(|(_, seat)| seat >> (self.depth % 4) & 1 == 1);
        for defer in [true, false] {
            let mut deferred = false;
            for step in 0..end - first {
                let index = if backwards {
                    end - 1 - step
                } else {
                    first + step
                };
                let part = &self.parts[index];
                if part.value.is_some() {
                    continue;
                }
                // It may have come up again in the meantime, below an earlier part or in another thread.
                let id = if let Some(id) = self.table.get(&part.position, part.address) {
                    self.engine.work.table_hits += 1;
                    id
                } else {
                    if let Some((claims, _)) = self.seat {
                        if defer && claims.is_claimed(part.address.bits) {
                            deferred = true;
                            continue;
                        }
                        claims.claim(part.address.bits);
                    }
                    let (position, address) = (part.position.clone(), part.address);
                    let id = self.descend(&position)?;
                    self.table
                        .insert(&position, address, id, self.solver.store)?;
                    id
                };
                let part = &mut self.parts[index];
                part.value = Some(id.negate_if(part.negated));
            }
            if !deferred {
                break;
            }
        }
        Ok(())
    }

    /// Evaluates a part one level further down, watching for loops.
    #[inline(always)]
    fn descend(&mut self, part: &G) -> Result<Id> {
        self.engine.work.positions += 1;
        self.engine.step()?;
        let watched = self.depth >= WATCH_FROM;
        if watched && !self.deep_path.insert(part.clone()) {
            return Err(endless(part));
        }
        self.depth += 1;
        let result = with_stack(|| self.evaluate(part));
        self.depth -= 1;
        if watched {
            self.deep_path.remove(part);
        }
        result
    }

    fn evaluate(&mut self, part: &G) -> Result<Id> {
        let shortcuts = self.solver.shortcuts;
        if shortcuts && let Some(value) = part.closed_form(self)? {
            return Ok(value.id_in(self.solver.store));
        }
        if shortcuts && G::IMPARTIAL {
            return self.grundy_value(part);
        }
        let (base, first) = (self.engine.stack.len(), self.parts.len());
        let mut middle = base;
        for player in Player::BOTH {
            middle = self.engine.stack.len();
            if shortcuts {
                self.expand(part, player, part.useful_moves(player), (base, first))?;
            } else {
                self.expand(part, player, part.moves(player), (base, first))?;
            }
        }
        self.settle(first)?;
        self.engine.stack[middle..]
            .iter_mut()
            .for_each(|option| *option = -*option);
        self.engine.canonical(base, middle)
    }

    /// Puts an option on the engine's stack for each move. The options and the parts of this
    /// position start at `base` and `first`.
    #[inline(never)]
    fn expand(
        &mut self,
        part: &G,
        player: Player,
        moves: impl Iterator<Item = G::Move>,
        (base, first): (usize, usize),
    ) -> Result<()> {
        for mv in moves {
            self.push_option(&part.play(player, mv), self.engine.stack.len())?;
            self.engine.stack.push(Id::ZERO);
            if (self.engine.stack.len() - base).is_multiple_of(BATCH) {
                self.settle(first)?;
            }
        }
        Ok(())
    }

    /// Adds each part from `first` on to the option that it belongs to.
    fn settle(&mut self, first: usize) -> Result<()> {
        self.find_values(first)?;
        // The first part of an option is its sum so far. Only the others need adding.
        for part in self.parts.drain(first..) {
            let sum = &mut self.engine.stack[part.option];
            if *sum == Id::ZERO {
                *sum = part.value();
            } else {
                let sum = *sum;
                self.engine.prefetch_sum(sum, part.value());
                self.addends.push((part.option, part.value()));
            }
        }
        // Threads that meet in one position share its sums by starting from opposite ends.
        if self.seat.is_some_and(|(_, seat)| seat & 1 == 1) {
            self.addends.reverse();
        }
        for (option, addend) in self.addends.drain(..) {
            let sum = self.engine.add(self.engine.stack[option], addend)?;
            self.engine.prefetch_value(sum);
            self.engine.stack[option] = sum;
        }
        Ok(())
    }
}

#[cold]
fn endless(position: &impl Game) -> Error {
    let text: String = position.to_string().chars().take(200).collect();
    Error::rules(format!(
        "play never ends: the position `{text}` leads back to itself"
    ))
    .with_hint("only games in which every line of play ends have a value here")
}

impl<G> Sealed for Worker<'_, '_, G> {}

impl<'s, G: Game> Evaluate<'s, G> for Worker<'_, 's, G> {
    fn store(&self) -> &'s Store {
        self.solver.store
    }

    fn value(&mut self, position: &G) -> Result<Value<'s>> {
        // After an error the stacks are left as they were, in case the game goes on.
        let (parts, options) = (self.parts.len(), self.engine.stack.len());
        let result = self.sum_of_parts(position);
        self.parts.truncate(parts);
        self.engine.stack.truncate(options);
        result.map(|id| self.solver.store.value(id))
    }

    fn shared<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        self.solver.shared()
    }
}
