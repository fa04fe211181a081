//! Edge lists: `0-1:L,1-2:R,2-0:E`.

use std::fmt;

use cgt_core::game::graph::{self, Item};
use cgt_core::{Error, Result};
use foldhash::HashMap;

use super::COLOURS;
use crate::edge::{Colour, Edge, GROUND, first_floating};

pub(crate) fn parse(text: &str) -> Result<Vec<Edge>> {
    let mut items = graph::parse(text)?;
    items.retain(|item| item.vertex() != GROUND || item.edge().is_some() || item.label().is_some());
    let edges = items.iter().map(read_edge).collect::<Result<Vec<_>>>()?;
    if let Some(index) = first_floating(&edges) {
        let [from, to] = edges[index].ends;
        return Err(
            Error::input(format!("the edge {from}-{to} does not reach the ground"))
                .at(items[index].span())
                .with_hint("the ground is vertex 0"),
        );
    }
    Ok(edges)
}

fn read_edge(item: &Item<'_>) -> Result<Edge> {
    let Some(ends) = item.edge() else {
        return Err(Error::input("expected an edge, not a single vertex")
            .at(item.span())
            .with_hint("write an edge with its colour, like `0-1:L`"));
    };
    let Some(label) = item.label() else {
        return Err(Error::input("this edge has no colour")
            .at(item.span())
            .with_hint(format!(
                "write it like `{}-{}:L`; {COLOURS}",
                ends[0], ends[1]
            )));
    };
    match label.parse().ok().and_then(Colour::from_letter) {
        Some(colour) => Ok(Edge { ends, colour }),
        None => Err(Error::input(format!("`{label}` is not a colour"))
            .at(item.label_span())
            .with_hint(COLOURS)),
    }
}

pub(crate) fn write(edges: &[Edge], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (
        index,
        &Edge {
            ends: [from, to],
            colour,
        },
    ) in edges.iter().enumerate()
    {
        let comma = if index == 0 { "" } else { "," };
        write!(f, "{comma}{from}-{to}:{}", colour.letter())?;
    }
    Ok(())
}

/// The name of an edge is its ends. The second edge between the same ends is `0-1#2`, and so on.
pub(crate) fn name(edges: &[Edge], index: usize) -> String {
    let parallel = |edge: &&Edge| unordered(edge) == unordered(&edges[index]);
    numbered_name(
        &edges[index],
        edges[..=index].iter().filter(parallel).count(),
    )
}

/// The names of all the edges, in linear time.
pub(crate) fn names(edges: &[Edge]) -> impl Iterator<Item = String> {
    let mut counts = HashMap::default();
    edges.iter().map(move |edge| {
        let count = counts.entry(unordered(edge)).or_insert(0);
        *count += 1;
        numbered_name(edge, *count)
    })
}

/// The name of an edge with its ends the other way round: `2-1#3` for `1-2#3`.
pub(crate) fn reversed(name: &str) -> Option<String> {
    let (ends, number) = name.split_at(name.find('#').unwrap_or(name.len()));
    let (from, to) = ends.split_once('-')?;
    Some(format!("{to}-{from}{number}"))
}

fn unordered(
    &Edge {
        ends: [from, to], ..
    }: &Edge,
) -> [u32; 2] {
    [from.min(to), from.max(to)]
}

fn numbered_name(
    &Edge {
        ends: [from, to], ..
    }: &Edge,
    number: usize,
) -> String {
    match number {
        1 => format!("{from}-{to}"),
        _ => format!("{from}-{to}#{number}"),
    }
}
