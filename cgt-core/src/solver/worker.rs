//! One thread's depth-first walk through the positions of a game.
//!
//! [`Worker`] is compiled for each game, so whatever needs no position is in [`Options`].

use std::fmt::Display;

use foldhash::HashMap;

use super::options::{FIRST_PARTS, Options, Slot};
use super::parallel::Thread;
use super::table::{Access, Address, Table};
use super::{Evaluator, Solver};
use crate::error::{Error, Result};
use crate::game::outlined::{self, Listing};
use crate::game::{Game, Sign};
use crate::machine::with_stack;
use crate::player::Player;
use crate::value::{Engine, Id, StopAt};

/// Moves are expanded this many at a time: enough for their table look-ups to overlap, and few
/// enough that a position with very many moves does not fill the memory.
const BATCH: usize = 32;
/// From this depth on, positions are watched for repeats. A loop soon gets this deep.
pub(super) const WATCH_FROM: usize = 256;

pub(super) struct Worker<'w, 's, G> {
    solver: &'w Solver<'s>,
    table: Access<'w, G>,
    thread: Option<Thread<'w>>,
    options: Options<'w>,
    /// The normalised parts that wait for their values, one for each of `options.slots`.
    parts: Vec<G>,
    depth: usize,
    /// The current line of play from [`WATCH_FROM`] on, and how often each address is on it.
    deep_path: Vec<G>,
    deep_addresses: HashMap<u64, u32>,
}

impl<'w, 's, G: Game> Worker<'w, 's, G> {
    #[inline(always)]
    pub(super) fn new(
        solver: &'w Solver<'s>,
        table: &'w Table<G>,
        stop_at: StopAt<'w>,
        thread: Option<Thread<'w>>,
    ) -> Self {
        // Threads that meet in one position share its sums by starting from opposite ends.
        let backwards = thread.is_some_and(|thread| thread.number & 1 == 1);
        Self {
            solver,
            table: Access::new(table),
            thread,
            options: Options::new(Engine::stopping_at(solver.store, stop_at), backwards),
            parts: Vec::with_capacity(FIRST_PARTS),
            depth: 0,
            deep_path: Vec::new(),
            deep_addresses: HashMap::default(),
        }
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.options.engine.has_stopped()
    }

    /// The value of any position.
    #[inline(never)]
    pub(super) fn sum_of_parts(&mut self, position: &G) -> Result<Id> {
        let first = self.parts.len();
        self.push_option_outlined(position, 0)?;
        self.find_values(first)?;
        self.parts.truncate(first);
        self.options.sum_of_slots(first)
    }

    /// Queues the parts of a position, for the sum that is gathered at `option`.
    #[inline(always)]
    fn push_option(&mut self, position: &G, option: usize) -> Result<()> {
        let mut unkeyed = false;
        position.split(
            #[inline(always)]
            |part| {
                let (part, sign) = part.normalize();
                let address = Address::of(&part, true);
                unkeyed |= !address.is_key;
                self.table.prefetch(address);
                self.options.slots.push(Slot::new(address, sign, option));
                self.parts.push(part);
            },
        );
        // A position without a key may be large, and then one move is a long step.
        if unkeyed {
            self.solver.store.check()
        } else {
            Ok(())
        }
    }

    /// The same away from the innermost loop, and for the rules alone.
    #[inline(never)]
    fn push_option_outlined(&mut self, position: &G, option: usize) -> Result<()> {
        let (first, shortcuts) = (self.parts.len(), self.solver.uses_shortcuts());
        match shortcuts {
            true => outlined::split(position, &mut self.parts),
            false => self.parts.push(position.clone()),
        }
        let mut unkeyed = false;
        for part in &mut self.parts[first..] {
            let mut sign = Sign::Same;
            if shortcuts {
                (*part, sign) = outlined::normalize(part.clone());
            }
            let address = Address::of(part, shortcuts);
            unkeyed |= !address.is_key;
            self.table.prefetch(address);
            self.options.slots.push(Slot::new(address, sign, option));
        }
        if unkeyed {
            self.solver.store.check()
        } else {
            Ok(())
        }
    }

    /// Gives a value to each part from `first` on.
    #[inline(never)]
    fn find_values(&mut self, first: usize) -> Result<()> {
        let Options { engine, slots, .. } = &mut self.options;
        engine.step()?;
        let end = self.parts.len();
        let mut missing = 0;
        for (part, slot) in self.parts[first..].iter().zip(&mut slots[first..]) {
            match self.table.get(part, slot.address) {
                Some(id) => {
                    engine.prefetch_value(id);
                    slot.fill(id);
                }
                None => missing += 1,
            }
        }
        engine.work.table_lookups += (end - first) as u64;
        engine.work.table_hits += (end - first - missing) as u64;
        if missing == 0 {
            Ok(())
        } else {
            self.evaluate_missing(first, end)
        }
    }

    fn evaluate_missing(&mut self, first: usize, end: usize) -> Result<()> {
        let backwards = self
            .thread
            .is_some_and(|thread| thread.number >> (self.depth % 4) & 1 == 1);
        let mut may_defer = true;
        loop {
            let mut deferred = false;
            for step in 0..end - first {
                let index = if backwards {
                    end - 1 - step
                } else {
                    first + step
                };
                let Slot { address, value, .. } = self.options.slots[index];
                if value.is_some() {
                    continue;
                }
                // It may have come up again in the meantime, below an earlier part or in another thread.
                let id = if let Some(id) = self.table.get(&self.parts[index], address) {
                    self.options.engine.work.table_hits += 1;
                    id
                } else {
                    if let Some(thread) = self.thread {
                        if may_defer && thread.is_in_progress(address.bits) {
                            deferred = true;
                            continue;
                        }
                        thread.begin(address.bits);
                    }
                    let part = self.parts[index].clone();
                    let id = self.descend(&part, address)?;
                    if !(G::KEEPS_OWN_VALUES && self.solver.uses_shortcuts()) {
                        self.table.insert(part, address, id, self.solver.store)?;
                    }
                    id
                };
                self.options.slots[index].fill(id);
            }
            if !deferred {
                return Ok(());
            }
            may_defer = false;
        }
    }

    /// Evaluates a part one level further down, watching for loops.
    #[inline(always)]
    fn descend(&mut self, part: &G, address: Address) -> Result<Id> {
        self.options.engine.work.positions += 1;
        self.options.engine.step()?;
        self.depth += 1;
        let result = match self.depth < WATCH_FROM {
            true => with_stack(|| self.evaluate(part)),
            false => self.evaluate_watching(part, address.bits),
        };
        self.depth -= 1;
        result
    }

    #[cold]
    fn evaluate_watching(&mut self, part: &G, address: u64) -> Result<Id> {
        let others = self.deep_addresses.get(&address).copied();
        if others.is_some() && self.deep_path.contains(part) {
            return Err(endless(part));
        }
        self.deep_addresses.insert(address, others.unwrap_or(0) + 1);
        self.deep_path.push(part.clone());
        let result = with_stack(|| self.evaluate(part));
        self.deep_path.pop();
        match others {
            Some(others) => self.deep_addresses.insert(address, others),
            None => self.deep_addresses.remove(&address),
        };
        result
    }

    #[inline(never)]
    fn evaluate(&mut self, part: &G) -> Result<Id> {
        let solver = self.solver;
        let shortcuts = solver.uses_shortcuts();
        if shortcuts {
            let value = &mut |position: &G| Ok(solver.store.value(self.value(position)?));
            if let Some(value) = part.closed_form(&mut Evaluator::new(solver, part, value))? {
                return Ok(value.id_in(solver.store));
            }
        }
        let impartial = shortcuts && part.has_impartial_rules();
        let (base, first) = (self.options.count(impartial), self.parts.len());
        let mut middle = base;
        for &player in &Player::BOTH[..if impartial { 1 } else { 2 }] {
            middle = self.options.count(impartial);
            self.expand(part, player, (base, first))?;
        }
        self.settle(first, impartial)?;
        self.options.value(base, middle, impartial)
    }

    /// As [`sum_of_parts`](Self::sum_of_parts), for a caller who may go on after an error.
    pub(super) fn value(&mut self, position: &G) -> Result<Id> {
        let (parts, options) = (self.parts.len(), self.options.mark());
        let result = self.sum_of_parts(position);
        self.parts.truncate(parts);
        self.options.truncate(options);
        result
    }

    /// Adds an option for each move. The options and the parts of this position start at `base`
    /// and `first`.
    #[inline(never)]
    fn expand(&mut self, part: &G, player: Player, (base, first): (usize, usize)) -> Result<()> {
        if !self.solver.uses_shortcuts() {
            let next = outlined::moves(part, player, Listing::All)?;
            return self.expand_outlined(part, player, next, false, (base, first));
        }
        if let Some(moves) = part.try_moves(player)? {
            // One position of a script may take as long as thousands of compiled ones.
            if player == Player::Left {
                self.solver.store.check()?;
            }
            return self.expand_inlined(part, player, moves.into_iter(), (base, first));
        }
        self.expand_inlined(part, player, part.useful_moves(player), (base, first))
    }

    #[inline(always)]
    fn expand_inlined(
        &mut self,
        part: &G,
        player: Player,
        moves: impl Iterator<Item = G::Move>,
        (base, first): (usize, usize),
    ) -> Result<()> {
        let impartial = part.has_impartial_rules();
        for mv in moves {
            let option = self.options.push(impartial);
            self.push_option(&part.play(player, mv), option)?;
            if (option + 1 - base).is_multiple_of(BATCH) {
                self.settle(first, impartial)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn expand_outlined(
        &mut self,
        part: &G,
        player: Player,
        mut next: outlined::NextMove<'_, G>,
        impartial: bool,
        (base, first): (usize, usize),
    ) -> Result<()> {
        while let Some(mv) = next() {
            let option = self.options.push(impartial);
            self.push_option_outlined(&part.play(player, mv), option)?;
            if (option + 1 - base).is_multiple_of(BATCH) {
                self.settle(first, impartial)?;
            }
        }
        Ok(())
    }

    /// Adds each part from `first` on to the option that it belongs to.
    #[inline(never)]
    fn settle(&mut self, first: usize, impartial: bool) -> Result<()> {
        self.find_values(first)?;
        self.parts.truncate(first);
        self.options.gather(first, impartial)
    }
}

pub(crate) const DECLARE_LOOPS: &str = "a game that is meant to loop declares it: `const LOOPY: bool = true` in Rust, or `loopy=True` in Python";

#[cold]
pub(crate) fn endless(position: &dyn Display) -> Error {
    let text: String = position.to_string().chars().take(200).collect();
    Error::rules(format!(
        "play never ends: the position `{text}` leads back to itself"
    ))
    .with_hint(format!(
        "{DECLARE_LOOPS}\nthis may be a part of a later position, turned round or with the players exchanged"
    ))
}
