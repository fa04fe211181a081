//! Cutting a huge graph on the ground down to the part that any figure can show.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::Edge;
use crate::sort;

const NONE: usize = usize::MAX;

/// The first `count` edges that a breadth-first search from the ground meets, in their given order,
/// and the number of other edges that have a path to the ground.
///
/// An end of these edges also keeps one of its other edges, so that a figure can mark it as cut.
pub(super) fn lowest(edges: impl Iterator<Item = Edge>, count: usize) -> (Vec<Edge>, usize) {
    // An `Edge` with its label takes several times the memory of these.
    let (mut ends, mut looks, mut labels) = (Vec::new(), Vec::new(), String::new());
    for edge in edges {
        let label = edge.label.as_deref().map(|label| {
            let label = &label[..label.floor_char_boundary(u8::MAX.into())];
            labels += label;
            label.len() as u8
        });
        ends.push(edge.ends);
        looks.push((edge.owner, label));
    }
    let (mut kept, standing) = search(&mut ends, count);
    let mut open: HashSet<usize> = kept.iter().flat_map(|&index| ends[index]).collect();
    sort::by(&mut kept, Ord::cmp);

    let (mut edges, mut kept, mut labels) = (Vec::new(), kept.into_iter().peekable(), &*labels);
    for (index, (ends, (owner, length))) in ends.into_iter().zip(looks).enumerate() {
        let label;
        (label, labels) = labels.split_at(length.unwrap_or(0).into());
        if kept.next_if_eq(&index).is_some() || (open.remove(&ends[0]) | open.remove(&ends[1])) {
            let label = length.map(|_| label.to_owned());
            edges.push(Edge { ends, owner, label });
        }
    }
    let omitted = standing - edges.len();
    (edges, omitted)
}

/// The indices of the first `count` edges that are met, and the number of all that are. Vertices may
/// be renumbered, but the ground stays 0.
fn search(ends: &mut [[usize; 2]], count: usize) -> (Vec<usize>, usize) {
    let halves = ends.as_flattened_mut();
    if halves.iter().any(|&vertex| vertex > halves.len()) {
        let mut numbers = HashMap::from_iter([(0, 0)]);
        for vertex in halves.iter_mut() {
            let next = numbers.len();
            *vertex = *numbers.entry(*vertex).or_insert(next);
        }
    }
    // The halves of edges at each vertex, as a linked list. Half `h ^ 1` is the other end of `h`.
    let mut first = vec![NONE; halves.iter().max().map_or(1, |last| last + 1)];
    let mut next = vec![NONE; halves.len()];
    for (half, &vertex) in halves.iter().enumerate().rev() {
        next[half] = std::mem::replace(&mut first[vertex], half);
    }
    let mut is_met = vec![false; halves.len() / 2];
    let (mut kept, mut met, mut queue) = (Vec::new(), 0, VecDeque::from([0]));
    while let Some(vertex) = queue.pop_front() {
        let mut half = std::mem::replace(&mut first[vertex], NONE);
        while half != NONE {
            if !std::mem::replace(&mut is_met[half / 2], true) {
                met += 1;
                kept.extend((met <= count).then_some(half / 2));
                queue.push_back(halves[half ^ 1]);
            }
            half = next[half];
        }
    }
    (kept, met)
}
