//! Evaluating forms. A short one is reduced at once, and a loopy one is first written out as a graph.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::Answer;
use super::evaluation::Evaluation;
use super::loopy::PASS;
use crate::loopy::{Edge, LoopyValue, Written};
use crate::notation::syntax::{Kind, NodeId};
use crate::{Error, Result, Sign, Value};

/// What stands between two commas of a form.
#[derive(Clone)]
enum Entry<'s> {
    Short(Value<'s>),
    Loopy(Edge<LoopyValue>),
    Pass,
}

type Entries<'s> = SmallVec<[Entry<'s>; 3]>;

/// The loopy part of the outermost form.
#[derive(Default)]
struct Graph {
    vertices: Written<LoopyValue>,
    /// The vertex of each label that has been met.
    labels: HashMap<u32, u32>,
}

impl Graph {
    fn add_vertex(&mut self) -> u32 {
        self.vertices.push(Default::default());
        self.vertices.len() as u32 - 1
    }
}

impl<'s> Evaluation<'_, 's> {
    /// The value of a form, with a label or a `+-` or neither.
    pub(super) fn form(&self, node: NodeId) -> Result<Answer<'s>> {
        let mut graph = Graph::default();
        match self.vertex(node, None, &mut graph)? {
            Entry::Loopy(root) => {
                let value = LoopyValue::of_graph(&graph.vertices, &root, self.store)?;
                Answer::of_loopy(value, self.store)
            }
            Entry::Short(value) => Ok(value.into()),
            Entry::Pass => unreachable!("a form is no pass"),
        }
    }

    pub(super) fn is_pass(&self, node: NodeId) -> bool {
        self.syntax[node].kind == Kind::Name
            && self.syntax.name(node) == PASS
            && self.environment.look_up(PASS).is_none()
    }

    /// `vertex` has been made for a form that has a label.
    fn vertex(&self, node: NodeId, vertex: Option<u32>, graph: &mut Graph) -> Result<Entry<'s>> {
        let children = self.syntax.children(node);
        let sides = match self.syntax[node].kind {
            Kind::Labelled(label) => {
                let vertex = graph.add_vertex();
                graph.labels.insert(label, vertex);
                return self.vertex(children[0], Some(vertex), graph);
            }
            Kind::Form(lefts) => {
                let (left, right) = children.split_at(lefts as usize);
                [self.entries(left, graph)?, self.entries(right, graph)?]
            }
            _ => {
                let left = self.entries(self.switched(node), graph)?;
                let right = left.iter().map(|entry| self.negated(entry.clone()));
                let right = right.collect::<Result<_>>()?;
                [left, right]
            }
        };
        let short = |entries: &Entries<'s>| -> Option<SmallVec<[_; 3]>> {
            let value = |entry: &Entry<'s>| match entry {
                Entry::Short(value) => Some(*value),
                _ => None,
            };
            entries.iter().map(value).collect()
        };
        if let (Some(left), Some(right)) = (short(&sides[0]), short(&sides[1])) {
            return self.store.form(&left, &right).map(Entry::Short);
        }
        let vertex = vertex.unwrap_or_else(|| graph.add_vertex());
        let edge = |entry| match entry {
            Entry::Short(value) => Edge::Known(LoopyValue::from(value)),
            Entry::Loopy(edge) => edge,
            Entry::Pass => Edge::To(vertex, Sign::Same),
        };
        graph.vertices[vertex as usize] = sides.map(|own| own.into_iter().map(edge).collect());
        Ok(Entry::Loopy(Edge::To(vertex, Sign::Same)))
    }

    /// One side of a form. A computed list such as `left_options(g)` gives all its members. One that
    /// is written out does not, since it is more likely a form that has lost its slash.
    fn entries(&self, nodes: &[NodeId], graph: &mut Graph) -> Result<Entries<'s>> {
        let mut entries = Entries::new();
        for &node in nodes {
            if self.is_pass(node) {
                entries.push(Entry::Pass);
            } else if let Some(entry) = self.written(node, graph)? {
                entries.push(entry);
            } else {
                for member in self.members(node)? {
                    entries.push(self.entry(member, node)?);
                }
            }
        }
        Ok(entries)
    }

    fn entry(&self, answer: Answer<'s>, node: NodeId) -> Result<Entry<'s>> {
        match answer {
            Answer::Loopy(value) => Ok(Entry::Loopy(Edge::Known(value))),
            answer => self.as_value(answer, node).map(Entry::Short),
        }
    }

    /// An option that belongs to the same graph, unless a formula keeps its value.
    fn written(&self, node: NodeId, graph: &mut Graph) -> Result<Option<Entry<'s>>> {
        let entry = match self.syntax[node].kind {
            _ if self.is_kept(node) => return Ok(None),
            Kind::Label(label) => {
                let vertex = graph.labels.get(&label).ok_or_else(misplaced_label);
                vertex.map(|&vertex| Entry::Loopy(Edge::To(vertex, Sign::Same)))
            }
            Kind::Form(_) | Kind::Labelled(_) | Kind::Switch => {
                self.store.deeper(|| self.vertex(node, None, graph))
            }
            Kind::Negative => self.store.deeper(|| {
                let operand = self.syntax.children(node)[0];
                self.negated(match self.written(operand, graph)? {
                    Some(entry) => entry,
                    None => self.entry(self.answer(operand)?, operand)?,
                })
            }),
            _ => return Ok(None),
        };
        (entry.map(Some)).map_err(|error| self.expression.locate(error, node))
    }

    fn negated(&self, entry: Entry<'s>) -> Result<Entry<'s>> {
        Ok(match entry {
            Entry::Short(value) => Entry::Short(-value),
            Entry::Loopy(Edge::To(vertex, sign)) => {
                Entry::Loopy(Edge::To(vertex, Sign::negated_if(sign == Sign::Same)))
            }
            Entry::Loopy(Edge::Known(value)) => {
                Entry::Loopy(Edge::Known(value.negative(self.store)?))
            }
            Entry::Pass => return Err(misplaced_pass()),
        })
    }
}

/// In `a{a + 1|}` the game would have infinitely many positions.
pub(super) fn misplaced_label() -> Error {
    Error::input("a label stands only as an option, with no more than a minus before it")
        .with_hint("a form with a label looks like `a{0||0|a}`")
}

pub(super) fn misplaced_pass() -> Error {
    Error::input("`pass` stands only as an option of a form, as in `{0|pass}`")
}
