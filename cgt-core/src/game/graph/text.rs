//! A graph's own text: named graphs, edges and vertices, as in `path(5),0-4,2:L`.

use std::collections::BTreeMap;
use std::fmt;

use super::list::{Item, Reader, character_at};
use super::named::Named;
use super::position::Graph;
use crate::{Error, Player, Result};

/// The limits on a graph that is much larger than its text.
pub(super) const MAX_VERTICES: u64 = 1 << 20;
pub(super) const MAX_EDGES: u64 = 1 << 22;

const EMPTY: &str = ".";

/// Whether a game has reserved vertices, which its text marks like `3:L`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Marks {
    /// A vertex may be reserved for a player.
    Allowed,
    /// A mark is an error.
    Refused,
}

pub(super) fn check_size(vertices: u64, edges: usize) -> Result<()> {
    let (limit, what) = match () {
        _ if vertices > MAX_VERTICES => (MAX_VERTICES, "vertices"),
        _ if edges as u64 > MAX_EDGES => (MAX_EDGES, "edges"),
        _ => return Ok(()),
    };
    Err(Error::too_large(format!(
        "this graph has more than {limit} {what}, which is the limit"
    )))
}

pub(super) fn no_loops() -> Error {
    Error::input("this edge joins a vertex to itself, and the game has no loops")
}

/// A graph as it is being read, with its vertices known by their names.
#[derive(Default)]
pub(super) struct Draft {
    /// The vertices below this belong to named graphs, or to one in graph6.
    pub(super) numbered: u32,
    pub(super) edges: Vec<[u32; 2]>,
    /// The vertices that have items of their own.
    pub(super) listed: BTreeMap<u32, Listed>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Listed {
    owner: Option<Player>,
    is_bare: bool,
}

impl Draft {
    /// Adds the items from the reader's place on.
    pub(super) fn read(&mut self, mut reader: Reader<'_>, marks: Marks) -> Result<()> {
        let mut items = Vec::new();
        while !reader.rest().is_empty() {
            if reader.rest().starts_with(char::is_alphabetic) {
                self.add_named(&mut reader)?;
                reader.separator("`+` or a comma")?;
            } else {
                reader.path(&mut items)?;
                items
                    .drain(..)
                    .try_for_each(|item| self.add(&item, marks))?;
                reader.separator("`-`, `:` or a comma")?;
            }
        }
        Ok(())
    }

    /// Adds a named graph or a sum of them. Each takes the numbers after those of the last.
    fn add_named(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        loop {
            let (start, first) = (reader.at, self.numbered);
            let named = Named::read(reader)?;
            named.add_edges(first, &mut self.edges);
            let vertices = u64::from(first) + named.vertices();
            check_size(vertices, self.edges.len()).map_err(|error| error.at(start..reader.at))?;
            self.numbered = vertices as u32;
            if !reader.take_sign(&['+']) {
                return Ok(());
            }
            if !reader.rest().starts_with(char::is_alphabetic) {
                return Err(Error::input("expected a named graph after the `+`")
                    .at(character_at(reader.text, reader.at))
                    .with_hint("edges and marks follow a comma, like `path(3)+path(2),2-3`"));
            }
        }
    }

    fn add(&mut self, item: &Item<'_>, marks: Marks) -> Result<()> {
        let (vertex, owner) = (item.vertex(), read_owner(item, marks)?);
        if let Some(ends) = item.edge() {
            if ends[0] == ends[1] {
                return Err(no_loops().at(item.span()));
            }
            self.edges.push(ends);
            return Ok(());
        }
        let listed = self.listed.entry(vertex).or_default();
        let fail = |what| Error::input(format!("vertex {vertex} is {what}")).at(item.span());
        match owner {
            Some(player) if listed.owner.replace(player) == Some(player.opponent()) => {
                Err(fail("reserved for both players"))
            }
            // Pairs without a dash, as in `0 1, 1 2`, must not pass for lone vertices.
            None if std::mem::replace(&mut listed.is_bare, true) => Err(fail("listed twice")
                .with_hint("write an edge with a dash, like `0-1`, or put such pairs in a file that ends in `.edgelist`")),
            _ => Ok(()),
        }
    }

    pub(super) fn graph(&self) -> Graph {
        let ends = self.edges.as_flattened().iter();
        let mut names: Vec<u32> = ends.chain(self.listed.keys()).copied().collect();
        names.retain(|&name| name >= self.numbered);
        names.sort_unstable();
        names.dedup();
        let index = |name: u32| match name < self.numbered {
            true => name,
            false => self.numbered + names.partition_point(|&other| other < name) as u32,
        };
        let vertex = |name| (name, self.listed.get(&name).and_then(|listed| listed.owner));
        let mut vertices = (0..self.numbered).chain(names.iter().copied()).map(vertex);
        Graph::new(
            &mut vertices,
            &mut self.edges.iter().map(|ends| ends.map(index)),
        )
    }

    /// A note on a mark that is just past the end of a named graph.
    pub(super) fn stray_mark(&self) -> Option<String> {
        let next = self.numbered;
        let is_stray = next > 0
            && self.listed.get(&next)?.owner.is_some()
            && !self.edges.as_flattened().contains(&next);
        is_stray.then(|| {
            format!(
                "the graph's vertices are 0 to {}, so {next} is read as a new, lone vertex",
                next - 1
            )
        })
    }
}

fn read_owner(item: &Item<'_>, marks: Marks) -> Result<Option<Player>> {
    let message = match (item.label(), item.edge()) {
        (None, _) => return Ok(None),
        (Some(_), _) if marks == Marks::Refused => {
            return Err(Error::input("this game has no marks")
                .at(item.label_span())
                .with_hint("leave out the colon and the letter"));
        }
        (Some("L" | "l"), None) => return Ok(Some(Player::Left)),
        (Some("R" | "r"), None) => return Ok(Some(Player::Right)),
        (Some(_), None) => "a vertex is reserved for L or R",
        (Some(_), Some(_)) => "an edge has no colour in this game",
    };
    let hint = "reserve a vertex in an item of its own, like `0-1,1:L`";
    Err(Error::input(message).at(item.label_span()).with_hint(hint))
}

/// Reads text that has no repeats.
pub(super) fn draft(text: &str, marks: Marks) -> Result<Draft> {
    let mut draft = Draft::default();
    if text.trim() == EMPTY {
        return Ok(draft);
    }
    let reader = Reader::new(text);
    if reader.rest().is_empty() {
        return Err(Error::input("expected a graph")
            .at(0..text.len())
            .with_hint(
                "write edges like `0-1,1-2`, a name like `path(3)`, or `.` for the empty graph",
            ));
    }
    draft.read(reader, marks)?;
    Ok(draft)
}

impl Graph {
    /// For [`Game::parse`](crate::Game::parse): reads a list of edges `0-1`, vertices `5`, marks
    /// `3:L` and named graphs `path(7)`, or `.` for the empty graph.
    ///
    /// # Errors
    ///
    /// Points at the first mistake. A loop is one, and so is a mark that `marks` refuses.
    pub fn parse(text: &str, marks: Marks) -> Result<Self> {
        Ok(draft(text, marks)?.graph())
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.nodes.is_empty() {
            return f.write_str(EMPTY);
        }
        let mut comma = "";
        for [from, to] in self.edges() {
            write!(f, "{comma}{}-{}", self.name(from), self.name(to))?;
            comma = ",";
        }
        for vertex in self.vertices() {
            let mark = match self.owner(vertex) {
                Some(Player::Left) => ":L",
                Some(Player::Right) => ":R",
                None if self.degree(vertex) == 0 => "",
                None => continue,
            };
            write!(f, "{comma}{}{mark}", self.name(vertex))?;
            comma = ",";
        }
        Ok(())
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Graph({self})")
    }
}
