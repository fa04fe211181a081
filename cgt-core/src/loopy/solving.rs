//! What a solver keeps for games that may loop.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use parking_lot::Mutex;

use super::LoopyValue;
use super::engine::{Arena, Engine, Sides};
use super::positions::Signed;
use super::table::Table;
use crate::erased::{AnyPosition, GameId};
use crate::{Game, Result, Solver};

/// A call takes what it works on out of here, so that no lock is held while a game's rules run. If
/// another call has it, this one starts afresh, and after an error it is not put back.
#[derive(Default)]
struct Pool(Mutex<Vec<(Arena, Tables)>>);

#[derive(Default)]
pub(super) struct Tables {
    pub(super) all: Vec<Table>,
    by_game: HashMap<GameId, usize>,
    /// Many positions of a search have the same value.
    exported: HashMap<Sides, LoopyValue>,
}

/// A part of a position, and the index of its game's table.
pub(super) type Term = (usize, Signed);

pub(super) struct Solving<'a, 's> {
    pub(super) solver: &'a Solver<'s>,
    pub(super) engine: Engine<'s>,
    pub(super) tables: Tables,
}

impl<'s> Solver<'s> {
    /// The value of a position of any game, which [may loop](Game::may_loop).
    pub fn loopy_value<G: Game>(&self, position: &G) -> Result<LoopyValue> {
        self.loopy_value_of(&AnyPosition::new(position.clone()))
    }

    pub(crate) fn loopy_value_of(&self, position: &AnyPosition) -> Result<LoopyValue> {
        if !position.may_loop() {
            return position.value(self).map(LoopyValue::from);
        }
        self.solving(|solving| {
            let mut total = [solving.engine.short(self.store().zero())?; 2];
            for term in solving.terms(position)? {
                let value = solving.value(term)?;
                total = solving.engine.add(total, value)?;
            }
            let Solving { engine, tables, .. } = solving;
            if tables.exported.len() == MAX_EXPORTED {
                tables.exported.clear();
            }
            Ok(match tables.exported.entry(total) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(place) => place.insert(engine.value(total)?).clone(),
            })
        })
    }

    pub(super) fn solving<T>(
        &self,
        work: impl FnOnce(&mut Solving<'_, 's>) -> Result<T>,
    ) -> Result<T> {
        let (pool, store) = (self.shared_by_games::<Pool>(), self.store());
        let kept = pool.0.lock().pop();
        let (arena, tables) = kept.unwrap_or_else(|| (Engine::new(store).arena, Tables::default()));
        let engine = Engine { store, arena };
        let mut solving = Solving {
            solver: self,
            engine,
            tables,
        };
        let result = work(&mut solving)?;
        pool.0.lock().push((solving.engine.arena, solving.tables));
        Ok(result)
    }
}

const MAX_EXPORTED: usize = 1 << 12;

impl Solving<'_, '_> {
    /// Solves a position, that may loop, and gives its parts.
    pub(super) fn terms(&mut self, position: &AnyPosition) -> Result<Vec<Term>> {
        let Tables { all, by_game, .. } = &mut self.tables;
        let index = *by_game.entry(position.game_id()).or_insert_with(|| {
            let positions = position.loopy_positions(self.solver);
            all.push(Table::new(
                positions.expect("the position may loop"),
                self.solver,
            ));
            all.len() - 1
        });
        let parts = all[index].solve(position, &mut self.engine, self.solver)?;
        Ok(parts.into_iter().map(|part| (index, part)).collect())
    }

    pub(super) fn value(&mut self, (table, part): Term) -> Result<Sides> {
        self.tables.all[table].value(part, &mut self.engine)
    }
}
