//! The search of blue-red cycles, on bit masks and machine words.
//!
//! Every blue-red picture G is a number, so it is enough to compare G with numbers, and G > x just
//! when Left wins G - x moving first. That question stops at the first winning move, where the
//! value by the definition needs every option. The value is found by walking down the tree of
//! numbers, and a table keeps the bounds that each comparison has proved.

use std::iter;

use cgt_core::BigUint;
use cgt_core::{Dyadic, Result, Store, Value};
use foldhash::HashMap;

use super::make_room;
use crate::edge::{Colour, Edge, stalk_on};
use crate::numeral;

/// A set of edges.
type Mask = u128;

/// A number, as a multiple of 2^-MAX_EDGES. A picture of n edges is born by day n, so it is exact.
type Fixed = i128;

/// Leaves 16 bits: for the whole part of a `Fixed`, and for a vertex beside a `Mask`.
const MAX_EDGES: usize = 112;
const ONE: Fixed = 1 << MAX_EDGES;

/// Index of a player: 0 is Left. A number "for" a player is negated if the player is Right.
type Side = usize;

/// The value of a graph with a crown on each vertex, if the edges are blue and red, the crowns are
/// numbers, and all fits in a mask when each crown is replaced by its stalk. With it comes the number
/// of positions searched.
pub(super) fn value(
    store: &Store,
    edges: &[Edge],
    crowns: &[Value<'_>],
) -> Result<Option<(Dyadic, u64)>> {
    if edges.len() > MAX_EDGES || edges.iter().any(|edge| edge.colour == Colour::Green) {
        return Ok(None);
    }
    let mut edges = edges.to_vec();
    let mut vertices = crowns.len();
    for (foot, crown) in (0..).zip(crowns) {
        let room = BigUint::from(MAX_EDGES - edges.len());
        let Some(number) = crown.as_number().filter(|number| number.birthday() <= room) else {
            return Ok(None);
        };
        let stalk = numeral::write(&number)?;
        edges.extend(stalk_on(foot, vertices as u32, &stalk));
        vertices += stalk.len();
    }
    let mut search = Search::new(store, vertices, &edges);
    let value = search.sum((1 << edges.len()) - 1, 0)?;
    Ok(Some((
        Dyadic::new(value, MAX_EDGES as u32),
        search.bounds.len() as u64,
    )))
}

/// Edges that are connected without passing through `root`, the vertex that they stand on.
#[derive(Clone, Copy)]
struct Part {
    edges: Mask,
    root: u32,
}

impl Part {
    fn key(self) -> Mask {
        self.edges | Mask::from(self.root) << MAX_EDGES
    }
}

struct Search<'a> {
    store: &'a Store,
    edges: &'a [Edge],
    /// The edges at each vertex.
    at: Vec<Mask>,
    /// The edges of each side.
    own: [Mask; 2],
    /// For each part, a lower bound on its value for each side.
    bounds: HashMap<Mask, [Fixed; 2]>,
    /// For each edge, how often and how early cutting it has won.
    history: Vec<u64>,
}

impl<'a> Search<'a> {
    fn new(store: &'a Store, vertices: usize, edges: &'a [Edge]) -> Self {
        let (mut at, mut own) = (vec![0; vertices], [0; 2]);
        for (index, edge) in edges.iter().enumerate() {
            own[usize::from(edge.colour == Colour::Red)] |= 1 << index;
            for end in edge.ends {
                at[end as usize] |= 1 << index;
            }
        }
        Self {
            store,
            edges,
            at,
            own,
            bounds: HashMap::default(),
            history: vec![0; edges.len()],
        }
    }

    /// Takes one part that stands on `root` out of `edges`, by flood fill.
    fn take_part(&self, edges: &mut Mask, root: u32) -> Option<Part> {
        let mut front: Mask = 1 << indices(*edges & self.at[root as usize]).next()?;
        let before = *edges;
        while front != 0 {
            *edges &= !front;
            let ends = indices(front).flat_map(|edge| self.edges[edge].ends);
            let near = ends
                .filter(|&end| end != root)
                .map(|end| self.at[end as usize]);
            front = near.fold(0, |all, more| all | more) & *edges;
        }
        let edges = before ^ *edges;
        Some(Part { edges, root })
    }

    /// The value of those of `edges` that reach `root`.
    fn sum(&mut self, mut edges: Mask, root: u32) -> Result<Fixed> {
        let mut sum = 0;
        while let Some(part) = self.take_part(&mut edges, root) {
            sum += self.exact(part)?;
        }
        Ok(sum)
    }

    fn exact(&mut self, part: Part) -> Result<Fixed> {
        let [left, right] = self.bounds(part)?;
        if left == -right {
            return Ok(left);
        }
        // Each comparison gives the next edge of the value's stalk.
        let (mut x, mut step): (Fixed, Fixed) = (0, ONE);
        loop {
            let sign = if self.exceeds(0, part, x)? {
                1
            } else if self.exceeds(1, part, -x)? {
                -1
            } else {
                return Ok(x);
            };
            if step < ONE || sign * x < 0 {
                step /= 2;
            }
            x += sign * step;
        }
    }

    /// What is known of a part without searching it.
    fn bounds(&mut self, part: Part) -> Result<[Fixed; 2]> {
        let [blue, red] = self
            .own
            .map(|own| Fixed::from((part.edges & own).count_ones()) * ONE);
        if blue == 0 || red == 0 {
            return Ok([blue - red, red - blue]);
        }
        if let Some(&bounds) = self.bounds.get(&part.key()) {
            return Ok(bounds);
        }
        let feet = part.edges & self.at[part.root as usize];
        if feet.is_power_of_two() {
            // The colon principle, for a part that stands on one edge.
            let foot = self.edges[feet.trailing_zeros() as usize];
            let crown = self.sum(part.edges ^ feet, foot.across(part.root))?;
            let sign = if foot.colour == Colour::Blue { 1 } else { -1 };
            let value = sign * under_blue(sign * crown);
            self.remember(part, [value, -value])?;
            return Ok([value, -value]);
        }
        // A player who owns every foot wins: the last cut at the root is theirs.
        let bound = |side: Side, others: Fixed| {
            if feet & !self.own[side] == 0 {
                1
            } else {
                -others
            }
        };
        Ok([bound(0, red), bound(1, blue)])
    }

    /// Keeps whichever is tighter of `bounds` and what the table holds.
    fn remember(&mut self, part: Part, bounds: [Fixed; 2]) -> Result<()> {
        make_room(self.store, &self.bounds)?;
        let known = self.bounds.entry(part.key()).or_insert(bounds);
        *known = [known[0].max(bounds[0]), known[1].max(bounds[1])];
        Ok(())
    }

    /// Whether the part is worth more than `x` for `side`, who then wins `part - x` moving first.
    fn exceeds(&mut self, side: Side, part: Part, x: Fixed) -> Result<bool> {
        let mut bounds = self.bounds(part)?;
        if bounds[side] > x || -bounds[1 - side] <= x {
            return Ok(bounds[side] > x);
        }
        // A move in a fraction costs less than 1 and leaves a simpler question, so it goes first.
        let wins = self.store.deeper(|| {
            let is_fraction = x % ONE != 0;
            Ok(is_fraction && self.wins_in_number(side, part, x)?
                || self.wins_by_cut(side, part, x)?
                || !is_fraction && self.wins_in_number(side, part, x)?)
        })?;
        if wins {
            bounds[side] = x + 1;
        } else {
            bounds[1 - side] = -x;
        }
        self.remember(part, bounds)?;
        Ok(wins)
    }

    fn wins_in_number(&mut self, side: Side, part: Part, x: Fixed) -> Result<bool> {
        let lowest_bit = x & -x;
        let option = match x % ONE {
            0 if x >= 0 => return Ok(false),
            0 => x + ONE,
            _ => x + lowest_bit,
        };
        Ok(!self.exceeds(1 - side, part, -option)?)
    }

    fn wins_by_cut(&mut self, side: Side, part: Part, x: Fixed) -> Result<bool> {
        let mut untried = part.edges & self.own[side];
        while let Some(edge) = indices(untried).min_by_key(|&edge| !self.history[edge]) {
            untried ^= 1 << edge;
            let mut fallen = part.edges ^ 1 << edge;
            let mut largest = Part { edges: 0, ..part };
            while let Some(next) = self.take_part(&mut fallen, part.root) {
                if next.edges.count_ones() > largest.edges.count_ones() {
                    largest = next;
                }
            }
            // Cutting one of the player's own edges that would fall is better.
            if fallen & self.own[side] != 0 {
                continue;
            }
            let others = self.sum(part.edges ^ 1 << edge ^ largest.edges ^ fallen, part.root)?;
            let others = if side == 0 { others } else { -others };
            if !self.exceeds(1 - side, largest, others - x)? {
                let weight = 1 << (part.edges.count_ones() / 2);
                self.history[edge] = self.history[edge].saturating_add(weight);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The ordinal sum `1 : x`. The red edges that start the stalk of x now come after a change of
/// colour, so each of them halves what follows.
fn under_blue(x: Fixed) -> Fixed {
    if x >= 0 {
        return x + ONE;
    }
    let reds = -x / ONE;
    (x + (reds + 2) * ONE) >> (reds + 1)
}

fn indices(mut mask: Mask) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(index)
    })
}
