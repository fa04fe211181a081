//! A loopy value as it is saved.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::LoopyValue;
use super::engine::Edge;
use super::form::Written;
use crate::{Dag, Error, Result, Sign, Store};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(expecting = "a loopy value")]
pub(crate) struct Stored {
    version: u32,
    /// The leaves, unless there are none.
    short: Option<Dag>,
    vertices: Vec<Vertex>,
    onside: Link,
    offside: Link,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Vertex {
    left: Vec<Link>,
    right: Vec<Link>,
}

/// An index into the nodes of the DAG, or into the vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Link {
    Short(usize),
    Vertex(u32),
}

impl Stored {
    pub(crate) fn new(value: &LoopyValue, store: &Store) -> Result<Self> {
        let ([onside, offside], mut graph) = (value.forms(), Written::new());
        let first = onside.write_to(&mut graph);
        let roots = match onside == offside {
            true => [first.clone(), first],
            false => [first, offside.write_to(&mut graph)],
        };
        let mut leaves = Vec::new();
        for edge in graph.iter().flatten().flatten().chain(&roots) {
            if let Edge::Known(leaf) = edge {
                leaves.push(leaf.in_store(store)?.id());
            }
        }
        let (short, nodes) = store.export_all(&leaves)?;
        let mut nodes = nodes.into_iter();
        let mut link = |edge: &Edge<_>| match edge {
            Edge::To(vertex, _) => Link::Vertex(*vertex),
            Edge::Known(_) => Link::Short(nodes.next().expect("each leaf has its node")),
        };
        let vertex = |[left, right]: &[Vec<_>; 2]| Vertex {
            left: left.iter().map(&mut link).collect(),
            right: right.iter().map(&mut link).collect(),
        };
        Ok(Self {
            version: VERSION,
            short,
            vertices: graph.iter().map(vertex).collect(),
            onside: link(&roots[0]),
            offside: link(&roots[1]),
        })
    }

    /// The graph need not be simplified.
    pub(crate) fn value(&self, store: &Store) -> Result<LoopyValue> {
        if self.version != VERSION {
            return Err(Error::input(format!(
                "this loopy value has format version {}, and only {VERSION} is known",
                self.version
            )));
        }
        let leaves = self.short.as_ref().map(|dag| store.import_all(dag));
        let leaves = leaves.transpose()?.unwrap_or_default();
        let edge = |link: &Link| match *link {
            Link::Short(node) if node < leaves.len() => Ok(Edge::Known(leaves[node].into())),
            Link::Short(node) => Err(Error::input(format!("there is no short value {node}"))),
            Link::Vertex(vertex) if (vertex as usize) < self.vertices.len() => {
                Ok(Edge::To(vertex, Sign::Same))
            }
            Link::Vertex(vertex) => Err(Error::input(format!("there is no vertex {vertex}"))),
        };
        let edges = |links: &[Link]| links.iter().map(edge).collect::<Result<_>>();
        let vertex = |vertex: &Vertex| Ok([edges(&vertex.left)?, edges(&vertex.right)?]);
        let graph = self.vertices.iter().map(vertex).collect::<Result<_>>()?;
        let side = |link| LoopyValue::of_graph(&graph, &edge(link)?, store);
        side(&self.onside)?.with_offside(&side(&self.offside)?, store)
    }
}

/// Serialises as a format version, a [`Dag`] of the short followers, and a graph of the others.
impl Serialize for LoopyValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = self.with_store(|store| Stored::new(self, store));
        stored
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}

/// Reads a value into a store of its own.
impl<'de> Deserialize<'de> for LoopyValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Stored::deserialize(deserializer)?.value(&Store::new());
        value.map_err(serde::de::Error::custom)
    }
}
