//! The graph of a game's positions, and their values.

use super::components::Components;
use super::engine::{Edge, Edges, Engine, Ref, Sides};
use super::numbering::check_count;
use super::positions::{Positions, Signed};
use crate::erased::AnyPosition;
use crate::limits::Charge;
use crate::{Error, Player, Result, Sign, Solver, Stats};

/// An option that has this bit is an index into the sums. Any other is its one part.
const SUM: u32 = 1 << 31;

pub(super) fn sign_of(part: Signed) -> Sign {
    Sign::negated_if(part & 1 == 1)
}

pub(super) struct Table {
    positions: Box<dyn Positions>,
    /// The options of player `p` in position `n` start at `starts[2n + p]`. A short position has none here.
    starts: Vec<u32>,
    options: Vec<u32>,
    sums: Vec<Vec<Signed>>,
    values: Vec<Sides>,
    /// For each position, the number of one that lies on a cycle with it.
    components: Vec<u32>,
    charge: Charge,
}

impl Table {
    pub(super) fn new(positions: Box<dyn Positions>, solver: &Solver<'_>) -> Self {
        Self {
            positions,
            starts: vec![0],
            options: Vec::new(),
            sums: Vec::new(),
            values: Vec::new(),
            components: Vec::new(),
            charge: solver.store().meter().charge(),
        }
    }

    /// Solves a position, and gives those of its parts that have moves.
    pub(super) fn solve(
        &mut self,
        position: &AnyPosition,
        engine: &mut Engine<'_>,
        solver: &Solver<'_>,
    ) -> Result<Vec<Signed>> {
        let mut parts = self.positions.parts(position, solver)?.to_vec();
        if self.positions.count() > self.values.len() {
            self.explore(solver)?;
            self.evaluate(engine, solver)?;
        }
        parts.retain(|&part| self.has_moves(part));
        Ok(parts)
    }

    pub(super) fn value(&self, part: Signed, engine: &mut Engine<'_>) -> Result<Sides> {
        engine.signed(self.values[part as usize / 2], sign_of(part))
    }

    pub(super) fn component(&self, part: Signed) -> u32 {
        self.components[part as usize / 2]
    }

    pub(super) fn may_loop(&self, part: Signed) -> bool {
        self.positions.may_loop(part as usize / 2)
    }

    /// The parts of each option of a position, whose own sign they do not have.
    pub(super) fn options(&self, part: Signed, player: Player) -> impl Iterator<Item = &[Signed]> {
        self.rows(part as usize ^ player as usize, 1)
    }

    fn rows(&self, first: usize, count: usize) -> impl Iterator<Item = &[Signed]> {
        let options =
            &self.options[self.starts[first] as usize..self.starts[first + count] as usize];
        options.iter().map(|option| match option & SUM {
            0 => std::slice::from_ref(option),
            _ => &self.sums[(option ^ SUM) as usize][..],
        })
    }

    fn has_moves(&self, part: Signed) -> bool {
        let number = part as usize / 2;
        match self.may_loop(part) {
            true => self.starts[2 * number] < self.starts[2 * number + 2],
            false => self.positions.position(number).size() > 0,
        }
    }

    /// Lists the options of the new positions and of all their followers.
    fn explore(&mut self, solver: &Solver<'_>) -> Result<()> {
        let (store, old_sums, mut positions) = (solver.store(), self.sums.len(), 0);
        while let number = self.starts.len() / 2
            && number < self.positions.count()
        {
            for player in Player::BOTH {
                let Self { options, sums, .. } = self;
                let mut add = |parts: &[Signed]| match *parts {
                    [only] => options.push(only),
                    _ => {
                        options.push(SUM | sums.len() as u32);
                        sums.push(parts.into());
                    }
                };
                if self.positions.may_loop(number) {
                    self.positions.options(number, player, solver, &mut add)?;
                }
                check_count(self.options.len())?;
                self.starts.push(self.options.len() as u32);
            }
            positions += 1;
            if positions == 16 || number + 1 == self.positions.count() {
                self.charge
                    .set(4 * self.options.len() + 48 * self.sums.len());
                let positions = std::mem::take(&mut positions);
                store.count(Stats {
                    positions,
                    ..Stats::default()
                });
                store.check()?;
            }
        }
        for index in old_sums..self.sums.len() {
            let mut parts = std::mem::take(&mut self.sums[index]);
            parts.retain(|&part| self.has_moves(part));
            self.sums[index] = parts;
        }
        Ok(())
    }

    /// Finds the values of the new positions, component by component.
    fn evaluate(&mut self, engine: &mut Engine<'_>, solver: &Solver<'_>) -> Result<()> {
        let (first, count) = (self.values.len() as u32, self.positions.count());
        let successors = |vertex: u32| {
            let parts = self.rows(2 * (first + vertex) as usize, 2).flatten();
            parts.filter_map(move |part| (part / 2).checked_sub(first))
        };
        let components = Components::new(count - first as usize, successors, solver.store())?;
        let (places, mut graph) = (components.places(), Vec::new());
        self.values.resize(count, [Ref::ON; 2]);
        self.components.resize(count, u32::MAX);
        for members in components.iter() {
            let name = first + members[0];
            for &member in members {
                self.components[(first + member) as usize] = name;
            }
            if !self.may_loop(2 * name) {
                let value = self.positions.position(name as usize).value(solver)?;
                self.values[name as usize] = [engine.short(value)?; 2];
                continue;
            }
            graph.clear();
            for &member in members {
                let mut edges = Edges::default();
                for player in Player::BOTH {
                    for parts in self.options(2 * (first + member), player) {
                        edges[player as usize].push(match *parts {
                            [only] if self.component(only) == name => {
                                Edge::To(places[(only / 2 - first) as usize], sign_of(only))
                            }
                            _ => Edge::Known(self.sum(parts, name, engine)?),
                        });
                    }
                }
                graph.push(edges);
            }
            for (&member, sides) in members.iter().zip(engine.sides(&graph)?) {
                self.values[(first + member) as usize] = sides;
            }
        }
        Ok(())
    }

    /// The value of an option of a position in the component `open`.
    #[inline]
    fn sum(&self, parts: &[Signed], open: u32, engine: &mut Engine<'_>) -> Result<Sides> {
        let mut total = None;
        for &part in parts {
            if self.component(part) == open {
                return Err(self.grows(part));
            }
            let value = self.value(part, engine)?;
            total = Some(match total {
                Some(total) => engine.add(total, value)?,
                None => value,
            });
        }
        total.map_or_else(|| Ok([engine.short(engine.store.zero())?; 2]), Ok)
    }

    #[cold]
    fn grows(&self, part: Signed) -> Error {
        let text = self.positions.position(part as usize / 2).to_string();
        Error::too_large(format!(
            "the game is not finite: the position `{text:.200}` leads back to itself beside other parts"
        ))
    }
}
