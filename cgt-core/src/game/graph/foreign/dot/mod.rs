//! Graphviz's DOT language. Only its vertices and edges matter: attributes and ports are skipped.
//!
//! No crate serves here. `dot-parser` is under the GPL, and `graphviz-rust` and `layout-rs` refuse
//! subgraphs that have no keyword, as in `a -- {b c}`.

mod tokens;

use std::borrow::Cow;

use foldhash::HashMap;

use self::tokens::{Token, Tokens};
use super::labelled::Labelled;
use super::several_graphs;
use crate::{Error, Result};

/// How deep subgraphs may nest.
const MAX_DEPTH: usize = 32;

/// How many vertices may be brought back, in all, by naming a subgraph again.
const MAX_REPEATED: usize = 1 << 22;

/// Whether a text starts as DOT does: `graph {`, `strict digraph name {` and the like.
pub(super) fn starts_graph(text: &str) -> bool {
    let opens = |mut tokens: Tokens<'_>| read_header(&mut tokens).is_ok() && tokens.is_at(&["{"]);
    Tokens::new(text).is_ok_and(opens)
}

/// Reads up to the brace, and says whether the graph is directed.
fn read_header(tokens: &mut Tokens<'_>) -> Result<bool> {
    tokens.take(&["strict"])?;
    let is_directed = tokens.is_at(&["digraph"]);
    if !tokens.take(&["graph", "digraph"])? {
        return Err(tokens.expected("`graph`"));
    }
    tokens.take_name()?;
    Ok(is_directed)
}

pub(super) fn read(text: &str) -> Result<Labelled<'_>> {
    let mut parser = Parser {
        tokens: Tokens::new(text)?,
        graph: Labelled::default(),
        subgraphs: HashMap::default(),
        repeated: 0,
    };
    if read_header(&mut parser.tokens)? {
        parser.graph.remark = Some("the directions of the edges are ignored".into());
    }
    parser.block(0)?;
    parser.tokens.take(&[";"])?;
    let Parser { tokens, graph, .. } = parser;
    match tokens.token {
        Token::End => Ok(graph),
        _ if tokens.is_at(&["strict", "graph", "digraph"]) => Err(several_graphs(tokens.span)),
        _ => Err(tokens.expected("nothing more")),
    }
}

struct Parser<'t> {
    tokens: Tokens<'t>,
    graph: Labelled<'t>,
    /// The vertices of each subgraph that has a name, which a later block may add to.
    subgraphs: HashMap<Cow<'t, str>, Vec<u32>>,
    /// How many vertices have been copied from `subgraphs`.
    repeated: usize,
}

impl Parser<'_> {
    /// Reads statements in braces, and gives the vertices that they mention.
    fn block(&mut self, depth: usize) -> Result<Vec<u32>> {
        if depth > MAX_DEPTH {
            let message = format!("subgraphs may nest {MAX_DEPTH} deep at most");
            return Err(Error::too_large(message).at(self.tokens.span.clone()));
        }
        if !self.tokens.take(&["{"])? {
            return Err(self.tokens.expected("`{`"));
        }
        let mut mentioned = Vec::new();
        while !self.tokens.take(&["}"])? {
            if self.tokens.token == Token::End {
                return Err(self.tokens.expected("`}`"));
            }
            if !self.tokens.take(&[";", "graph", "node", "edge"])? {
                self.chain(depth, &mut mentioned)?;
            }
            self.attributes()?;
        }
        Ok(mentioned)
    }

    /// Reads sets of vertices with edges between them, or a setting such as `rankdir=LR`.
    fn chain(&mut self, depth: usize, mentioned: &mut Vec<u32>) -> Result<()> {
        let mut tails = self.vertices(depth)?;
        mentioned.extend(&tails);
        while let span = self.tokens.span.clone()
            && self.tokens.take(&["--", "->"])?
        {
            let heads = self.vertices(depth)?;
            mentioned.extend(&heads);
            for &tail in &tails {
                for &head in &heads {
                    self.graph.join([tail, head], span.clone())?;
                }
            }
            tails = heads;
        }
        Ok(())
    }

    /// Reads a subgraph, or vertices with commas between them.
    fn vertices(&mut self, depth: usize) -> Result<Vec<u32>> {
        if self.tokens.is_at(&["subgraph", "{"]) {
            return self.subgraph(depth + 1);
        }
        let mut vertices = Vec::new();
        loop {
            let name =
                (self.tokens.take_name()?).ok_or_else(|| self.tokens.expected("a vertex"))?;
            if self.value()? {
                return Ok(vertices);
            }
            vertices.push(self.graph.vertex(name));
            while self.tokens.take(&[":"])? {
                (self.tokens.take_name()?).ok_or_else(|| self.tokens.expected("a port"))?;
            }
            if !self.tokens.take(&[","])? {
                return Ok(vertices);
            }
        }
    }

    fn subgraph(&mut self, depth: usize) -> Result<Vec<u32>> {
        let span = self.tokens.span.clone();
        self.tokens.take(&["subgraph"])?;
        let name = self.tokens.take_name()?;
        let mut vertices = self.block(depth)?;
        if let Some(earlier) = name.as_ref().and_then(|name| self.subgraphs.get(name)) {
            self.repeated += earlier.len();
            if self.repeated > MAX_REPEATED {
                return Err(Error::too_large("subgraphs are reopened too often").at(span));
            }
            vertices.extend(earlier);
        }
        vertices.sort_unstable();
        vertices.dedup();
        self.subgraphs
            .extend(name.map(|name| (name, vertices.clone())));
        Ok(vertices)
    }

    /// Skips `= value`, and says whether it was there.
    fn value(&mut self) -> Result<bool> {
        let is_next = self.tokens.take(&["="])?;
        if is_next && self.tokens.take_name()?.is_none() {
            return Err(self.tokens.expected("a value"));
        }
        Ok(is_next)
    }

    fn attributes(&mut self) -> Result<()> {
        while self.tokens.take(&["["])? {
            while !self.tokens.take(&["]"])? {
                (self.tokens.take_name()?)
                    .ok_or_else(|| self.tokens.expected("an attribute or `]`"))?;
                self.value()?;
                self.tokens.take(&[",", ";"])?;
            }
        }
        Ok(())
    }
}
