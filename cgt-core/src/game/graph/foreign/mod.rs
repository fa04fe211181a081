//! Graphs as other programs write them: which format a text is in, and notes on how it was read.

mod dot;
mod edge_list;
mod graph6;
mod labelled;

use std::ops::Range;

use super::list::is_separator;
use super::position::Graph;
use super::text::{Marks, draft};
use crate::game::Origin;
use crate::game::text::expanded;
use crate::{Error, Result};

#[derive(Clone, Copy)]
enum Format {
    Graph6,
    Dot,
    EdgeList,
}

/// The format of a text, unless it is the graph's own or may be.
fn format(text: &str, origin: Origin<'_>) -> Option<Format> {
    let is_typed = origin == Origin::Typed;
    // `Graph{` is a graph on 8 vertices.
    if dot::starts_graph(text) && !graph6::is_valid(text) {
        return Some(Format::Dot);
    }
    if graph6::has_prefix(text) || !is_typed && graph6::is_bare(text) {
        return Some(Format::Graph6);
    }
    let Origin::File(name) = origin else {
        return None;
    };
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let format = match extension.to_ascii_lowercase().as_str() {
        "g6" | "graph6" | "s6" | "sparse6" | "d6" => Format::Graph6,
        "dot" | "gv" => Format::Dot,
        "edgelist" | "edges" => Format::EdgeList,
        _ if edge_list::is_unmistakable(text) => Format::EdgeList,
        _ => return None,
    };
    (!is_plainly_own(text)).then_some(format)
}

/// Whether a file has a graph's own text, whatever its name. Rows of numbers are not enough, even
/// with the minus of a weight.
fn is_plainly_own(text: &str) -> bool {
    let text = expanded(text);
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    !words.all(is_number) && draft(&text, Marks::Allowed).is_ok()
}

fn several_graphs(second: Range<usize>) -> Error {
    Error::input("a second graph starts here, and a position is one graph")
        .at(second)
        .with_hint(
            "`search GAME --from FILE` goes through a list of graphs, one to a line, as in graph6",
        )
}

impl Graph {
    /// For [`Game::parse_foreign`](crate::Game::parse_foreign): reads graph6, sparse6, DOT and edge
    /// lists. They are known by how they start, as `g6:Ch` does, or else by the name of their file.
    /// Bare graph6 is read from a file or a line of a list.
    pub fn parse_foreign(text: &str, origin: Origin<'_>, marks: Marks) -> Option<Result<Self>> {
        // A mistyped word may happen to be graph6.
        if origin == Origin::Typed && graph6::is_valid(text) {
            let error = Error::input("expected a graph").at(0..text.len());
            return Some(Err(
                error.with_hint("if this is graph6, write `g6:` before it")
            ));
        }
        let draft = match format(text, origin)? {
            Format::Graph6 => graph6::read(text, marks),
            Format::Dot => dot::read(text).map(|graph| graph.draft()),
            Format::EdgeList => edge_list::read(text).map(|graph| graph.draft()),
        };
        Some(draft.map(|draft| draft.graph()))
    }

    /// For [`Game::reading_note`](crate::Game::reading_note), on the `text` that gave this graph:
    /// how vertices with other names were numbered, and what is often meant otherwise.
    pub fn reading_note(&self, text: &str) -> Option<String> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let has_edges = self.edges().next().is_some();
        match format(text, Origin::Line) {
            // Only a mark gets a note, so the lines of a long list need not be decoded again.
            Some(Format::Graph6) if !text.contains(':') => return None,
            Some(Format::Graph6) => return graph6::read(text, Marks::Allowed).ok()?.stray_mark(),
            Some(Format::Dot) => return dot::read(text).ok()?.note(),
            _ => {}
        }
        match draft(&expanded(text), Marks::Allowed) {
            Ok(own) if own.edges.is_empty() != has_edges => {
                (own.stray_mark()).or_else(|| (!has_edges).then(|| super::reading_note(text))?)
            }
            _ => edge_list::read(text).ok()?.note(),
        }
    }
}
