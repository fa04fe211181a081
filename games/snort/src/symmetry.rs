//! A normal form that most isomorphic positions share, by colour refinement.
//!
//! Vertices are told apart by their owners, then by their neighbours, and so on. Where that leaves a
//! tie, the first of the tied vertices is singled out and the refinement goes on. The result is
//! always a renumbering of the same graph, so the value is right whatever happens. It is canonical
//! whenever tied vertices are really alike, as they are in trees and in nearly all other graphs.

use cgt_core::{Player, Sign};

use crate::board::Snort;

/// Refinement takes up to cubic time, and larger graphs are seldom met twice.
const MAX_VERTICES: usize = 64;

pub(crate) fn normal_form(position: &Snort) -> (Snort, Sign) {
    let count = |player| {
        position
            .vertices
            .iter()
            .filter(|vertex| vertex.owner == Some(player))
            .count()
    };
    let (left, right) = (count(Player::Left), count(Player::Right));
    if left < right {
        return (renumber(position, Sign::Negated), Sign::Negated);
    }
    let same = renumber(position, Sign::Same);
    if left == right && left > 0 {
        let negated = renumber(position, Sign::Negated);
        let owners = |position: &Snort| {
            position
                .vertices
                .iter()
                .map(|vertex| vertex.owner)
                .collect::<Vec<_>>()
        };
        if (&negated.edges, owners(&negated)) < (&same.edges, owners(&same)) {
            return (negated, Sign::Negated);
        }
    }
    (same, Sign::Same)
}

fn renumber(position: &Snort, sign: Sign) -> Snort {
    let owner = |vertex: usize| {
        let owner = position.vertices[vertex].owner;
        if sign == Sign::Same {
            owner
        } else {
            owner.map(Player::opponent)
        }
    };
    let count = position.vertices.len();
    if count > MAX_VERTICES {
        return Snort::numbered((0..count).map(owner), position.edges.iter().copied());
    }
    let mut ranks = [0; MAX_VERTICES];
    let mut order: Vec<Ranked> = (0..count)
        .map(|vertex| (0, owner_code(owner(vertex)), vertex))
        .collect();
    rank(&mut order, &mut ranks);
    refine(&position.edges, &mut order, &mut ranks);
    for place in 1..count {
        if order[place].0 == order[place - 1].0 {
            let tied = order[place].0;
            for (rank, _, vertex) in order[place..]
                .iter_mut()
                .take_while(|ranked| ranked.0 == tied)
            {
                *rank += 1;
                ranks[*vertex] = *rank;
            }
            refine(&position.edges, &mut order, &mut ranks);
        }
    }
    let edges = position
        .edges
        .iter()
        .map(|ends| ends.map(|end| ranks[end as usize]));
    Snort::numbered(order.iter().map(|&(_, _, vertex)| owner(vertex)), edges)
}

/// A rank, what breaks a tie in that rank, and the vertex. A rank is the number of vertices that
/// come strictly before, so splitting one class leaves the ranks of the others alone.
type Ranked = (u32, u64, usize);

/// Splits classes of vertices by the ranks of their neighbours, until none splits.
fn refine(edges: &[[u32; 2]], order: &mut [Ranked], ranks: &mut [u32; MAX_VERTICES]) {
    while order.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        let mut neighbours = [0u64; MAX_VERTICES];
        for &[a, b] in edges {
            neighbours[a as usize] += scramble(ranks[b as usize]);
            neighbours[b as usize] += scramble(ranks[a as usize]);
        }
        for (_, signature, vertex) in order.iter_mut() {
            *signature = neighbours[*vertex];
        }
        if !rank(order, ranks) {
            return;
        }
    }
}

/// Sorts the vertices and ranks them anew. Says whether any rank has changed.
fn rank(order: &mut [Ranked], ranks: &mut [u32; MAX_VERTICES]) -> bool {
    order.sort_unstable();
    let mut changed = false;
    let mut next = 0;
    for class in order.chunk_by_mut(|a, b| (a.0, a.1) == (b.0, b.1)) {
        changed |= class[0].0 != next;
        for (rank, _, vertex) in class.iter_mut() {
            (*rank, ranks[*vertex]) = (next, next);
        }
        next += class.len() as u32;
    }
    changed
}

/// Numbers whose sums seldom agree, and of which `MAX_VERTICES` add up without overflow.
fn scramble(rank: u32) -> u64 {
    let spread = u64::from(rank + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 8
}

fn owner_code(owner: Option<Player>) -> u64 {
    match owner {
        None => 0,
        Some(Player::Left) => 1,
        Some(Player::Right) => 2,
    }
}

/// Packs a normal form of up to 10 vertices: a leading 1, the owners in base 3, and a bit for each
/// pair of vertices. Each size has a range of keys of its own, above those of the smaller sizes.
pub(crate) fn key(position: &Snort) -> Option<u64> {
    let count = position.vertices.len() as u32;
    if count > 10 {
        return None;
    }
    let owners = position
        .vertices
        .iter()
        .fold(1, |key, vertex| 3 * key + owner_code(vertex.owner));
    let pairs = |vertices: u32| vertices * vertices.saturating_sub(1) / 2;
    let edges = position
        .edges
        .iter()
        .map(|&[low, high]| 1 << (pairs(high) + low));
    Some(edges.fold(owners << pairs(count), |key, edge: u64| key | edge))
}
