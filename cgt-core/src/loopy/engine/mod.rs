//! The algebra of loopy games.
//!
//! An *arena* keeps each canonical stopper once, with short values as its leaves. It also keeps the
//! graphs of sides that equal no stopper. Nearly everything is written for the onside alone, where
//! endless play is a win for Left: the offside of `G` is the negative of the onside of `-G`.

mod canonical;
mod cut;
mod onside;
mod order;
mod parity;
mod sides;
mod simplify;
mod unravel;

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use self::cut::{Cut, Cuts};
use self::order::Question;
pub(crate) use self::sides::Edge;
pub(super) use self::sides::{Edges, Sides};
use super::components::Components;
use super::numbering::check_count;
use crate::limits::Charge;
use crate::value::Id;
use crate::{Player, Result, Store, Value};

/// A node of the arena or, if it is *local*, a vertex of the graph that is being worked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Ref(u32);

impl Ref {
    const LOCAL: u32 = 1 << 31;
    pub(super) const ON: Self = Self(0);
    pub(super) const OFF: Self = Self(1);

    fn local(vertex: u32) -> Self {
        Self(vertex | Self::LOCAL)
    }

    fn vertex(self) -> Option<u32> {
        self.is_local().then_some(self.0 ^ Self::LOCAL)
    }

    fn is_local(self) -> bool {
        self.0 & Self::LOCAL != 0
    }

    /// This node, or what `values` has for this vertex.
    fn among(self, values: &[Self]) -> Self {
        self.vertex().map_or(self, |vertex| values[vertex as usize])
    }
}

type Refs = SmallVec<[Ref; 6]>;
/// Left's options and Right's.
type Options = [Refs; 2];
/// The options of each vertex.
type Graph = Vec<Options>;

/// The options with what `values` has in place of each vertex, in order and without repeats.
fn resolved(options: &Options, values: &[Ref]) -> Options {
    let resolved = |own: &[Ref]| {
        let mut all = Refs::new();
        for option in own.iter().map(|option| option.among(values)) {
            if let Err(place) = all.binary_search(&option) {
                all.insert(place, option);
            }
        }
        all
    };
    [resolved(&options[0]), resolved(&options[1])]
}

fn vertices(options: &Options) -> impl Iterator<Item = u32> {
    options
        .iter()
        .flatten()
        .filter_map(|option| option.vertex())
}

#[derive(Clone)]
struct Node {
    /// Those of a short value are listed when they are first needed.
    options: Option<Options>,
    cuts: Cuts,
    short: Option<Id>,
    /// The nodes of a cycle have the same number here.
    component: u32,
    is_on_cycle: bool,
    is_stopper: bool,
    negative: Option<Ref>,
}

impl Node {
    /// The `component` of all drafts.
    const DRAFT: u32 = u32::MAX;

    fn draft(options: Options, cuts: Cuts) -> Self {
        Self {
            options: Some(options),
            cuts,
            short: None,
            component: Self::DRAFT,
            is_on_cycle: false,
            is_stopper: true,
            negative: None,
        }
    }
}

/// All of an engine but its store. After an error it must be dropped.
pub(super) struct Arena {
    nodes: Vec<Node>,
    /// The vertices of the stopper that is being reduced.
    drafts: Vec<Node>,
    shorts: HashMap<Id, Ref>,
    /// The value of each form that has been met.
    forms: HashMap<Options, Ref>,
    /// The nodes on cycles, by a hash that equal ones share.
    on_cycles: HashMap<u64, Vec<Ref>>,
    /// What is known of the order: between nodes, and where a draft takes part.
    answers: [HashMap<Question, bool>; 2],
    /// The questions whose answers rest on an assumption that is still open.
    assumed: Vec<Question>,
    /// Whether Left wins, where the lower game is no stopper.
    parities: HashMap<(parity::State, parity::Condition), bool>,
    upsums: HashMap<[Ref; 2], Ref>,
    charge: Charge,
}

pub(super) struct Engine<'s> {
    pub(super) store: &'s Store,
    pub(super) arena: Arena,
}

impl<'s> Engine<'s> {
    pub(super) fn new(store: &'s Store) -> Self {
        let end = |options, cut: Cut, negative: Ref| Node {
            component: negative.0 ^ 1,
            is_on_cycle: true,
            negative: Some(negative),
            ..Node::draft(options, [cut.clone(), cut])
        };
        let arena = Arena {
            nodes: vec![
                end([smallvec![Ref::ON], smallvec![]], Cut::Top, Ref::OFF),
                end([smallvec![], smallvec![Ref::OFF]], Cut::Bottom, Ref::ON),
            ],
            drafts: Vec::new(),
            shorts: HashMap::default(),
            forms: HashMap::default(),
            on_cycles: HashMap::default(),
            answers: Default::default(),
            assumed: Vec::new(),
            parities: HashMap::default(),
            upsums: HashMap::default(),
            charge: store.meter().charge(),
        };
        Self { store, arena }
    }

    #[inline]
    fn node(&self, node: Ref) -> &Node {
        match node.vertex() {
            Some(vertex) => &self.arena.drafts[vertex as usize],
            None => &self.arena.nodes[node.0 as usize],
        }
    }

    fn node_mut(&mut self, node: Ref) -> &mut Node {
        match node.vertex() {
            Some(vertex) => &mut self.arena.drafts[vertex as usize],
            None => &mut self.arena.nodes[node.0 as usize],
        }
    }

    /// Adds a node as a component of its own.
    fn push(&mut self, node: Node) -> Result<Ref> {
        let nodes = &mut self.arena.nodes;
        check_count(nodes.len())?;
        let component = nodes.len() as u32;
        nodes.push(Node { component, ..node });
        self.count_memory();
        Ok(Ref(component))
    }

    fn count_memory(&self) {
        let arena = &self.arena;
        let answers = arena.answers.iter().map(HashMap::capacity).sum::<usize>();
        let small = answers + arena.parities.capacity() + arena.upsums.capacity();
        let nodes = arena.nodes.len() + arena.drafts.len();
        (arena.charge).set(nodes * size_of::<Node>() + 64 * arena.forms.capacity() + 20 * small);
    }

    /// Adds the vertices of a graph that equal no stopper, just as they are.
    fn keep(&mut self, graph: &Graph, cuts: &[Cuts]) -> Result<Vec<Ref>> {
        let first = self.arena.nodes.len() as u32;
        let nodes = Vec::from_iter((first..).take(graph.len()).map(Ref));
        for (options, cuts) in graph.iter().zip(cuts) {
            let node = self.push(Node {
                is_stopper: false,
                ..Node::draft(resolved(options, &nodes), cuts.clone())
            })?;
            self.node_mut(node).component = first;
        }
        Ok(nodes)
    }

    /// The node of a short value.
    pub(super) fn short(&mut self, value: Value<'_>) -> Result<Ref> {
        let id = value.id_in(self.store);
        if let Some(&node) = self.arena.shorts.get(&id) {
            return Ok(node);
        }
        let node = self.push(Node {
            options: None,
            short: Some(id),
            ..Node::draft(Options::default(), cut::of_short(value)?)
        })?;
        self.arena.shorts.insert(id, node);
        Ok(node)
    }

    #[inline]
    pub(super) fn as_short(&self, node: Ref) -> Option<Value<'s>> {
        Some(self.store.value(self.node(node).short?))
    }

    pub(super) fn is_stopper(&self, node: Ref) -> bool {
        self.node(node).is_stopper
    }

    pub(super) fn options(&mut self, node: Ref, player: Player) -> Result<Refs> {
        if let Some(options) = &self.node(node).options {
            return Ok(Refs::from_slice(&options[player as usize]));
        }
        let value = self.as_short(node).expect("a loopy node has its options");
        let mut options = Options::default();
        for player in Player::BOTH {
            for option in value.options(player)? {
                options[player as usize].push(self.short(option)?);
            }
        }
        Ok(self.node_mut(node).options.insert(options)[player as usize].clone())
    }

    /// The components of the graph of alternating play. Its vertex `2v + p` is `v` with player `p` to move.
    fn alternating(&self, graph: &Graph) -> Result<Components> {
        let successors = |state: u32| {
            let options = graph[state as usize / 2][state as usize % 2].iter();
            options.filter_map(move |option| Some(2 * option.vertex()? + (!state & 1)))
        };
        Components::new(2 * graph.len(), successors, self.store)
    }

    /// Whether alternating play always ends.
    fn has_only_stoppers(&self, graph: &Graph) -> Result<bool> {
        let mut moves_within = [false; 2];
        for options in graph {
            for (own, moves_within) in options.iter().zip(&mut moves_within) {
                for &option in own {
                    if option.is_local() {
                        *moves_within = true;
                    } else if !self.is_stopper(option) {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(moves_within != [true; 2] || self.alternating(graph)?.iter().len() == 2 * graph.len())
    }
}
