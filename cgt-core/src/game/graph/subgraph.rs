//! Deleting vertices, and splitting a graph into its components.

use super::position::{Graph, List, Node, OWNERS, SMALL, kind, members};
use crate::Player;

/// The new index of a vertex that is left out.
const GONE: u32 = u32::MAX;

impl Graph {
    /// The graph that is left when these vertices are deleted.
    #[must_use]
    #[inline]
    pub fn without(&self, vertices: impl IntoIterator<Item = u32>) -> Self {
        let mut gone = List::new();
        for vertex in vertices {
            gone.push(vertex);
        }
        self.deleting(&gone)
    }

    /// Deletes a vertex, and reserves its neighbours for `player`. Those that were reserved for the
    /// opponent are now of no use to either, and are deleted too.
    #[must_use]
    #[doc(hidden)]
    pub fn reserving_round(&self, vertex: u32, player: Player) -> Self {
        let mut gone = List::new();
        gone.push(vertex);
        for neighbour in self.neighbours(vertex) {
            if !self.is_open_to(player, neighbour) {
                gone.push(neighbour);
            }
        }
        let mut rest = self.deleting(&gone);
        let mut gone_before = 0;
        for neighbour in self.neighbours(vertex) {
            if self.is_open_to(player, neighbour) {
                let index = neighbour - gone_before - u32::from(vertex < neighbour);
                rest.nodes[index as usize].owner = Some(player);
            } else {
                gone_before += 1;
            }
        }
        rest
    }

    pub(super) fn deleting(&self, gone: &[u32]) -> Self {
        let count = self.nodes.len();
        if self.is_small() {
            let mut kept = first(count);
            for &vertex in gone {
                assert!((vertex as usize) < count, "there is no vertex {vertex}");
                kept &= !(1 << vertex);
            }
            return induced(&self.nodes, kept);
        }
        let mut places = vec![0; count];
        for &vertex in gone {
            places[vertex as usize] = GONE;
        }
        let mut kept = Vec::with_capacity(count);
        for (vertex, place) in (0..).zip(&mut places) {
            if *place != GONE {
                *place = kept.len() as u32;
                kept.push(vertex);
            }
        }
        self.gathered(&kept, &places, &Binding::ALL)
    }

    /// The graph on the vertices `order`, in that order, with the edges that bind. `places` has the
    /// new index of each of their neighbours.
    pub(super) fn gathered(&self, order: &[u32], places: &[u32], binding: &Binding) -> Self {
        let is_small = order.len() <= SMALL;
        let (mut nodes, mut lists) = (Vec::with_capacity(order.len()), Vec::new());
        for &vertex in order {
            let (node, start, mut row) = (self.nodes[vertex as usize], lists.len(), 0);
            for neighbour in self.neighbours(vertex) {
                match places[neighbour as usize] {
                    GONE => {}
                    _ if !binding.binds(node.owner, self.owner(neighbour)) => {}
                    place if is_small => row |= 1 << place,
                    place => lists.push(place),
                }
            }
            nodes.push(if is_small {
                Node { row, ..node }
            } else {
                lists[start..].sort_unstable();
                node.with_list(start, lists.len())
            });
        }
        let (nodes, lists) = (nodes.into(), lists.into());
        Self { nodes, lists }
    }

    /// Calls `part` with each connected component, in the order of their first vertices.
    #[inline]
    pub fn split(&self, mut part: impl FnMut(Self)) {
        self.components(&Binding::ALL, &mut part);
    }

    /// As [`split`](Self::split), but an edge between two reserved vertices is dropped first if it
    /// is `idle`, given their owners in either order.
    #[inline]
    #[doc(hidden)]
    pub fn split_dropping(
        &self,
        idle: impl Fn(Player, Player) -> bool,
        mut part: impl FnMut(Self),
    ) {
        let mut binding = Binding::ALL;
        for one in Player::BOTH {
            for other in Player::BOTH {
                let binds = !idle(one, other) && !idle(other, one);
                binding.0[kind(Some(one))][kind(Some(other))] = binds;
            }
        }
        self.components(&binding, &mut part);
    }

    fn components(&self, binding: &Binding, part: &mut dyn FnMut(Self)) {
        if !self.is_small() {
            return self.large_components(binding, part);
        }
        let mut copy = None;
        let mut nodes = &*self.nodes;
        if *binding != Binding::ALL {
            let mut kinds = [0; 3];
            for (vertex, node) in nodes.iter().enumerate() {
                kinds[kind(node.owner)] |= 1_u64 << vertex;
            }
            for vertex in members(kinds[1] | kinds[2]) {
                let node = &nodes[vertex as usize];
                let mut idle = 0;
                for other in 1..3 {
                    if !binding.binds(node.owner, OWNERS[other]) {
                        idle |= node.row & kinds[other];
                    }
                }
                if idle != 0 {
                    copy.get_or_insert_with(|| nodes.to_vec())[vertex as usize].row ^= idle;
                }
            }
            nodes = copy.as_deref().unwrap_or(nodes);
        }
        let mut rest = first(nodes.len());
        while rest != 0 {
            let (mut reached, mut visited) = (rest & rest.wrapping_neg(), 0);
            while reached != visited && reached != rest {
                let next = (reached ^ visited).trailing_zeros();
                visited |= 1 << next;
                reached |= nodes[next as usize].row;
            }
            part(induced(nodes, reached));
            rest ^= reached;
        }
    }

    fn large_components(&self, binding: &Binding, part: &mut dyn FnMut(Self)) {
        let mut places = vec![GONE; self.nodes.len()];
        let mut reached = Vec::new();
        for start in self.vertices() {
            if places[start as usize] != GONE {
                continue;
            }
            reached.clear();
            reached.push(start);
            places[start as usize] = 0;
            let mut visited = 0;
            while let Some(&vertex) = reached.get(visited) {
                visited += 1;
                for next in self.neighbours(vertex) {
                    let place = &mut places[next as usize];
                    if *place == GONE && binding.binds(self.owner(vertex), self.owner(next)) {
                        *place = 0;
                        reached.push(next);
                    }
                }
            }
            if reached.len() == self.nodes.len() && *binding == Binding::ALL {
                return part(self.clone());
            }
            reached.sort_unstable();
            for (place, &vertex) in (0..).zip(&reached) {
                places[vertex as usize] = place;
            }
            part(self.gathered(&reached, &places, binding));
        }
    }
}

/// For the kinds of its ends, whether an edge is kept.
#[derive(PartialEq)]
pub(super) struct Binding([[bool; 3]; 3]);

impl Binding {
    pub(super) const ALL: Self = Self([[true; 3]; 3]);

    #[inline]
    fn binds(&self, one: Option<Player>, other: Option<Player>) -> bool {
        self.0[kind(one)][kind(other)]
    }
}

/// The set of the first `count` vertices.
#[inline]
fn first(count: usize) -> u64 {
    ((1_u128 << count) - 1) as u64
}

/// The small graph on the set `kept`.
fn induced(nodes: &[Node], kept: u64) -> Graph {
    let count = kept.count_ones() as usize;
    if count == nodes.len() {
        return Graph::small(nodes.into());
    }
    let mut part = Vec::with_capacity(count);
    for vertex in members(kept) {
        let node = nodes[vertex as usize];
        let row = node.row & kept;
        part.push(Node { row, ..node });
    }
    // Each gap among the kept vertices is closed in all the rows at once, from the highest down.
    let mut gaps = !kept & first(SMALL - kept.leading_zeros() as usize);
    while gaps != 0 && count > 1 {
        let above = gaps.leading_zeros();
        let width = (gaps << above).leading_ones();
        let below = first(SMALL - (above + width) as usize);
        for node in &mut part {
            node.row = node.row & below | (node.row & !below) >> width;
        }
        gaps &= below;
    }
    Graph::small(part.into())
}
