//! Loopy graphs outside any engine.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use super::engine::Edge;
use crate::{OwnedValue, Player, Result, Sign, Store};

/// A short value, or a vertex of a graph. Two are equal when their graphs are, from there on.
#[derive(Clone)]
pub(crate) enum Form {
    Short(OwnedValue),
    Vertex(Arc<Graph>, u32),
}

/// Options come before the vertices that have them, except within a cycle. The order of any two
/// vertices depends on their followers alone.
pub(crate) struct Graph {
    /// Any value of the store that the leaves belong to.
    pub(super) home: OwnedValue,
    pub(super) vertices: Vec<Vertex>,
}

pub(super) struct Vertex {
    /// The value, if this is a leaf.
    pub(super) short: Option<OwnedValue>,
    /// Each list rises.
    pub(super) options: [Vec<u32>; 2],
    /// The vertices of a cycle have the same number here.
    pub(super) component: u32,
    pub(super) is_own_negative: bool,
    pub(super) hash: u64,
}

/// A graph as it is written down: for each vertex, Left's options and Right's.
pub(crate) type Written<T> = Vec<[Vec<Edge<T>>; 2]>;

/// The hash of a vertex, from those of its options. `None` is an option on a cycle with it.
pub(super) fn hash_of(options: &[Vec<Option<u64>>; 2]) -> u64 {
    FixedState::default().hash_one(options)
}

impl Form {
    /// The game in which either player may pass.
    pub(super) fn dud(home: &OwnedValue) -> Self {
        let vertices = vec![Vertex {
            short: None,
            options: [vec![0], vec![0]],
            component: 0,
            is_own_negative: false,
            hash: hash_of(&[vec![None], vec![None]]),
        }];
        let home = home.clone();
        Self::Vertex(Arc::new(Graph { home, vertices }), 0)
    }

    pub(super) fn at(graph: &Arc<Graph>, vertex: u32) -> Self {
        match &graph.vertices[vertex as usize].short {
            Some(value) => Self::Short(value.clone()),
            None => Self::Vertex(Arc::clone(graph), vertex),
        }
    }

    pub(super) fn home(&self) -> &OwnedValue {
        match self {
            Self::Short(value) => value,
            Self::Vertex(graph, _) => &graph.home,
        }
    }

    /// The options, in the order in which they print.
    pub(crate) fn options(&self, player: Player) -> Result<Vec<Self>> {
        match self {
            Self::Short(value) => value.with(|value| {
                let options = value.sorted_options(player)?.into_iter();
                Ok(options.map(|option| Self::Short(option.into())).collect())
            }),
            Self::Vertex(graph, vertex) => {
                let options = graph.vertices[*vertex as usize].options[player as usize].iter();
                Ok(options.map(|&option| Self::at(graph, option)).collect())
            }
        }
    }

    /// Whether each of two vertices of one graph is a follower of the other.
    pub(crate) fn shares_cycle_with(&self, other: &Self) -> bool {
        let component = |form: &Self| match form {
            Self::Vertex(graph, vertex) => Some(graph.vertices[*vertex as usize].component),
            Self::Short(_) => None,
        };
        component(self).is_some_and(|own| Some(own) == component(other))
    }

    /// Whether the one option is a pass by `player`, as in `on`.
    pub(super) fn is_pass_for(&self, player: Player) -> bool {
        let Self::Vertex(graph, vertex) = self else {
            return false;
        };
        let options = &graph.vertices[*vertex as usize].options;
        options[player as usize] == [*vertex] && options[player.opponent() as usize].is_empty()
    }

    /// Adds the loopy followers to `written`, breadth first, and gives the edge to the first.
    pub(crate) fn write_to(&self, written: &mut Written<OwnedValue>) -> Edge<OwnedValue> {
        let (graph, root) = match self {
            Self::Short(value) => return Edge::Known(value.clone()),
            Self::Vertex(graph, root) => (graph, *root),
        };
        let (first, mut met) = (written.len(), vec![root]);
        let mut places = HashMap::from_iter([(root, first)]);
        while let Some(&vertex) = met.get(written.len() - first) {
            let mut edge = |&option: &u32| match &graph.vertices[option as usize].short {
                Some(value) => Edge::Known(value.clone()),
                None => {
                    let place = places.entry(option).or_insert_with(|| {
                        met.push(option);
                        first + met.len() - 1
                    });
                    Edge::To(*place as u32, Sign::Same)
                }
            };
            let options = graph.vertices[vertex as usize].options.each_ref();
            written.push(options.map(|own| own.iter().map(&mut edge).collect()));
        }
        Edge::To(first as u32, Sign::Same)
    }

    /// The same with its leaves in `store`.
    pub(super) fn in_store(&self, store: &Store) -> Result<Self> {
        let copy = |value: &OwnedValue| value.in_store(store).map(OwnedValue::from);
        let (graph, root) = match self {
            Self::Short(value) => return copy(value).map(Self::Short),
            Self::Vertex(graph, root) => (graph, *root),
        };
        let vertex = |vertex: &Vertex| {
            Ok(Vertex {
                short: vertex.short.as_ref().map(copy).transpose()?,
                options: vertex.options.clone(),
                ..*vertex
            })
        };
        let vertices = graph.vertices.iter().map(vertex).collect::<Result<_>>()?;
        let home = store.zero().into();
        Ok(Self::Vertex(Arc::new(Graph { home, vertices }), root))
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        let (graphs, roots) = match (self, other) {
            (Self::Vertex(one, a), Self::Vertex(other, b)) => ([one, other], [*a, *b]),
            (Self::Short(one), Self::Short(other)) => return one == other,
            _ => return false,
        };
        if Arc::ptr_eq(graphs[0], graphs[1]) {
            return roots[0] == roots[1];
        }
        let (mut waiting, mut met) = (vec![roots], HashSet::default());
        while let Some(pair) = waiting.pop() {
            let [one, other] = [0, 1].map(|side| &graphs[side].vertices[pair[side] as usize]);
            let counts = |vertex: &Vertex| vertex.options.each_ref().map(Vec::len);
            if one.hash != other.hash || counts(one) != counts(other) || one.short != other.short {
                return false;
            }
            let options = one
                .options
                .iter()
                .flatten()
                .zip(other.options.iter().flatten());
            waiting.extend(options.map(|(&a, &b)| [a, b]).filter(|&it| met.insert(it)));
        }
        true
    }
}

impl Eq for Form {}

impl Hash for Form {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Short(value) => value.hash(state),
            Self::Vertex(graph, vertex) => graph.vertices[*vertex as usize].hash.hash(state),
        }
    }
}
