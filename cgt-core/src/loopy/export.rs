//! Taking a value out of an engine, in an order that does not depend on the engine's history.

use std::sync::Arc;

use foldhash::HashMap;

use super::components::Components;
use super::engine::{Engine, Ref};
use super::form::{Form, Graph, Vertex, hash_of};
use super::numbering::Numbering;
use crate::fingerprint::Fingerprint;
use crate::{OwnedValue, Player, Result, Store, sort};

type Options = [Vec<u32>; 2];

impl Engine<'_> {
    pub(super) fn export(&mut self, root: Ref) -> Result<Form> {
        let store = self.store;
        if let Some(value) = self.as_short(root) {
            return Ok(Form::Short(value.into()));
        }
        let (mut nodes, mut graph) = (Numbering::new(store), Vec::new());
        let mut leaves = HashMap::default();
        nodes.number(root, store)?;
        while let Some(&node) = nodes.keys().get(graph.len()) {
            let mut options = Options::default();
            let leaf = self.as_short(node);
            leaves.extend(leaf.map(|value| (value, graph.len())));
            for player in Player::BOTH.into_iter().filter(|_| leaf.is_none()) {
                for option in self.options(node, player)? {
                    options[player as usize].push(nodes.number(option, store)?);
                }
            }
            graph.push(options);
        }

        let successors = |vertex: u32| graph[vertex as usize].iter().flatten().copied();
        let components = Components::new(graph.len(), successors, store)?;
        let mut ranks = vec![0; graph.len()];
        for (rank, leaf) in (0..).zip(store.sorted_values(leaves.keys().copied())?) {
            ranks[leaves[&leaf]] = rank;
        }
        let mut count = leaves.len() as u32;
        for level in levels(&graph, &components) {
            count = rank(&level, count, &graph, &mut ranks, store)?;
        }

        let mut originals = vec![0; count as usize];
        for (vertex, &rank) in ranks.iter().enumerate() {
            originals[rank as usize] = vertex;
        }
        let options = Vec::from_iter(originals.iter().map(|&it| ranked(&graph[it], &ranks)));
        let successors = |vertex: u32| options[vertex as usize].iter().flatten().copied();
        let components = Components::new(options.len(), successors, store)?;
        let mut vertices = Vec::<Vertex>::new();
        for ((rank, options), original) in (0..).zip(options).zip(originals) {
            let (node, component) = (nodes.keys()[original], components.of(rank));
            let short = self.as_short(node).map(OwnedValue::from);
            let hash = |&option: &u32| {
                let earlier = vertices.get(option as usize);
                Some(earlier.filter(|it| it.component != component)?.hash)
            };
            let hash = match &short {
                Some(value) => Fingerprint::of(value).halves()[0],
                None => hash_of(&options.each_ref().map(|own| own.iter().map(hash).collect())),
            };
            vertices.push(Vertex {
                is_own_negative: short.is_none() && self.is_own_negative(node)?,
                short,
                options,
                component,
                hash,
            });
        }
        let home = store.zero().into();
        Ok(Form::Vertex(Arc::new(Graph { home, vertices }), ranks[0]))
    }
}

/// The loopy vertices, by the longest chain of components below them.
fn levels(graph: &[Options], components: &Components) -> Vec<Vec<u32>> {
    let (mut heights, mut levels) = (vec![0; components.iter().len()], Vec::new());
    for (index, members) in components.iter().enumerate() {
        let options = members
            .iter()
            .flat_map(|&it| graph[it as usize].iter().flatten());
        let below = options.map(|&option| heights[components.of(option) as usize]);
        if let Some(level) = below.max() {
            heights[index] = level + 1;
            levels.resize(levels.len().max(level + 1), Vec::new());
            levels[level].extend(members);
        }
    }
    levels
}

/// Gives the vertices of one level the ranks from `first` on, and returns the next one.
///
/// This is colour refinement: they are told apart by their options' ranks, until no more can be. Any
/// that keep one rank have the same game tree.
fn rank(
    level: &[u32],
    first: u32,
    graph: &[Options],
    ranks: &mut [u32],
    store: &Store,
) -> Result<u32> {
    level.iter().for_each(|&it| ranks[it as usize] = first);
    let mut end = first + 1;
    loop {
        store.check()?;
        let key = |&it: &u32| ((ranks[it as usize], ranked(&graph[it as usize], ranks)), it);
        let mut keys = Vec::from_iter(level.iter().map(key));
        sort::by(&mut keys, Ord::cmp);
        let mut next = first;
        for class in keys.chunk_by(|a, b| a.0 == b.0) {
            class.iter().for_each(|&(_, it)| ranks[it as usize] = next);
            next += 1;
        }
        if std::mem::replace(&mut end, next) == next {
            return Ok(end);
        }
    }
}

fn ranked(options: &Options, ranks: &[u32]) -> Options {
    options.each_ref().map(|own| {
        let mut own = Vec::from_iter(own.iter().map(|&option| ranks[option as usize]));
        own.sort_unstable();
        own.dedup();
        own
    })
}
