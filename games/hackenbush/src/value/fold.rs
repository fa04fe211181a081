//! The colon principle, fusion, and the search of cycles of any colours.

use std::mem;

use cgt_core::{Player, Result, Store, Value};
use foldhash::HashMap;

use super::{Rule, Step, blue_red, make_room};
use crate::blocks::{Block, Blocks};
use crate::edge::{Colour, Edge, Numbered};
use crate::numeral;

/// What stands on a vertex: a stalk under a crown.
///
/// The stalk is read only when something else meets it, so that a long one is read once, as a whole.
struct Bough<'s> {
    /// The indices of the edges, from the top down.
    stalk: Vec<usize>,
    crown: Value<'s>,
}

impl<'s> From<Value<'s>> for Bough<'s> {
    fn from(crown: Value<'s>) -> Self {
        Self {
            stalk: Vec::new(),
            crown,
        }
    }
}

/// A block with cycles that hangs from its vertex 0, and the crown of each vertex.
#[derive(PartialEq, Eq, Hash)]
struct Cycles<'s> {
    edges: Vec<Edge>,
    crowns: Vec<Value<'s>>,
}

/// Finds the value of one picture.
pub(crate) struct Fold<'s> {
    store: &'s Store,
    searched: HashMap<Cycles<'s>, Value<'s>>,
    /// Whether the picture in hand came up in a search, and is not the one that was asked about.
    searching: bool,
    steps: Option<Vec<Step<'s>>>,
    positions: u64,
}

impl<'s> Fold<'s> {
    pub(crate) fn new(store: &'s Store) -> Self {
        Self {
            store,
            searched: HashMap::default(),
            searching: false,
            steps: None,
            positions: 0,
        }
    }

    pub(crate) fn value(&mut self, picture: &Numbered) -> Result<Value<'s>> {
        self.fold(
            &picture.edges,
            &vec![self.store.zero(); picture.names.len()],
        )
    }

    /// How many positions have been searched.
    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// The theorems that give the value, in the order in which they are used.
    pub(crate) fn steps(mut self, picture: &Numbered) -> Result<Vec<Step<'s>>> {
        self.steps = Some(Vec::new());
        self.value(picture)?;
        Ok(self.steps.unwrap_or_default())
    }

    fn record(&mut self, step: impl FnOnce() -> Step<'s>) {
        if let (Some(steps), false) = (&mut self.steps, self.searching) {
            steps.push(step());
        }
    }

    /// The value of the edges that reach vertex 0, with a crown on each vertex.
    fn fold(&mut self, edges: &[Edge], crowns: &[Value<'s>]) -> Result<Value<'s>> {
        let mut boughs: Vec<Bough<'s>> = crowns.iter().map(|&crown| crown.into()).collect();
        for block in Blocks::new(crowns.len(), edges).iter() {
            self.store.check()?;
            let mut bough = Bough::from(self.store.zero());
            if let [edge] = *block.edges {
                // A loop has nothing on top: it is a stalk of one edge.
                let top = edges[edge].across(block.root);
                if top != block.root {
                    mem::swap(&mut bough, &mut boughs[top as usize]);
                }
                bough.stalk.push(edge);
            } else {
                bough.crown = self.cycles(edges, &block, &boughs)?;
            }
            let vertex = block.root;
            let earlier = &mut boughs[vertex as usize];
            if !earlier.stalk.is_empty() || !earlier.crown.is_zero() {
                let parts = [self.bough(edges, earlier)?, self.bough(edges, &bough)?];
                let value = parts[0].try_add(parts[1])?;
                self.record(|| Step::Join {
                    vertex,
                    parts,
                    value,
                });
                bough = value.into();
            }
            *earlier = bough;
        }
        self.bough(edges, &boughs[0])
    }

    /// A stalk is the ordinal sum of its edges. That depends on the form of the lower part and only
    /// on the value of the upper, so it is taken from the top down, a run at a time.
    fn bough(&mut self, edges: &[Edge], bough: &Bough<'s>) -> Result<Value<'s>> {
        let is_green = |edge: &usize| edges[*edge].colour == Colour::Green;
        let mut crown = bough.crown;
        for run in bough.stalk.chunk_by(|a, b| is_green(a) == is_green(b)) {
            let upwards = run.iter().rev().copied();
            let (rule, value) = if is_green(&run[0]) {
                self.green_under(run.len() as u64, crown)?
            } else {
                let colours: Vec<_> = upwards.clone().map(|edge| edges[edge].colour).collect();
                self.numeral_under(&colours, crown)?
            };
            self.record(|| Step::Run {
                edges: upwards.collect(),
                crown,
                rule,
                value,
            });
            crown = value;
        }
        Ok(crown)
    }

    fn green_under(&self, height: u64, crown: Value<'s>) -> Result<(Rule, Value<'s>)> {
        Ok(match crown.as_nimber() {
            Some(nimber) => (Rule::Heap, self.store.nimber(height + nimber)),
            None => (
                Rule::OrdinalSum,
                self.store.nimber(height).ordinal_sum(crown)?,
            ),
        })
    }

    /// If the crown is `y + H` with H all-small, that is `y : H`, and `x : (y : H) = (x : y) + H`.
    fn numeral_under(&self, stalk: &[Colour], crown: Value<'s>) -> Result<(Rule, Value<'s>)> {
        let base = self.store.number(numeral::read(stalk));
        let number = self.store.number(crown.left_stop()?);
        let rest = crown.try_sub(number)?;
        if !rest.is_all_small() {
            return Ok((Rule::OrdinalSum, base.ordinal_sum(crown)?));
        }
        let rule = if rest.is_zero() {
            Rule::Numeral
        } else {
            Rule::AllSmallTop
        };
        Ok((rule, base.ordinal_sum(number)?.try_add(rest)?))
    }

    fn cycles(
        &mut self,
        edges: &[Edge],
        block: &Block<'_>,
        boughs: &[Bough<'s>],
    ) -> Result<Value<'s>> {
        let own = Numbered::new(block.root, block.edges.iter().map(|&edge| edges[edge]));
        let mut crowns = Vec::with_capacity(own.names.len());
        crowns.push(self.store.zero());
        for &vertex in &own.names[1..] {
            crowns.push(self.bough(edges, &boughs[vertex as usize])?);
        }
        let cycles = Cycles {
            edges: own.edges,
            crowns,
        };
        let fused = cycles.fuse();
        let mut carried = Vec::new();
        if self.steps.is_some() && !self.searching {
            carried.extend(own.names.into_iter().zip(cycles.crowns.iter().copied()));
            carried.retain(|(_, crown)| !crown.is_zero());
        }
        let value = match fused {
            Some(nimber) => self.store.nimber(nimber),
            None => self.search(cycles)?,
        };
        self.record(|| Step::Cycles {
            edges: block.edges.to_vec(),
            crowns: carried,
            fused: fused.is_some(),
            value,
        });
        Ok(value)
    }

    fn search(&mut self, cycles: Cycles<'s>) -> Result<Value<'s>> {
        let store = self.store;
        if let Some(&value) = self.searched.get(&cycles) {
            return Ok(value);
        }
        // The blue-red search starts with an empty table, so it does not pay inside this one.
        if !self.searching
            && let Some((number, positions)) =
                blue_red::value(store, &cycles.edges, &cycles.crowns)?
        {
            self.positions += positions;
            return Ok(store.number(number));
        }
        self.positions += 1;
        let was_searching = mem::replace(&mut self.searching, true);
        let value = store.deeper(|| self.by_options(&cycles));
        self.searching = was_searching;
        let value = value?;
        make_room(store, &self.searched)?;
        self.searched.insert(cycles, value);
        Ok(value)
    }

    /// A player cuts an edge of the block, or moves in the canonical form of a crown.
    fn by_options(&mut self, cycles: &Cycles<'s>) -> Result<Value<'s>> {
        let mut options = [Vec::new(), Vec::new()];
        let mut rest = cycles.edges.clone();
        for index in 0..cycles.edges.len() {
            let edge = rest.remove(index);
            let after = self.fold(&rest, &cycles.crowns)?;
            rest.insert(index, edge);
            for (player, options) in Player::BOTH.into_iter().zip(&mut options) {
                options.extend(edge.colour.is_cut_by(player).then_some(after));
            }
        }
        let mut crowns = cycles.crowns.clone();
        for (vertex, &crown) in cycles.crowns.iter().enumerate() {
            for (player, options) in Player::BOTH.into_iter().zip(&mut options) {
                for option in crown.options(player)? {
                    crowns[vertex] = option;
                    options.push(self.fold(&rest, &crowns)?);
                }
            }
            crowns[vertex] = crown;
        }
        self.store.form(&options[0], &options[1])
    }
}

impl Cycles<'_> {
    /// The fusion principle, if all is green: the vertices become one, so that each edge is a loop,
    /// worth `*`, and the crowns stand side by side.
    fn fuse(&self) -> Option<u64> {
        if self.edges.iter().any(|edge| edge.colour != Colour::Green) {
            return None;
        }
        let loops = self.edges.len() as u64 % 2;
        (self.crowns.iter()).try_fold(loops, |sum, crown| Some(sum ^ crown.as_nimber()?))
    }
}
