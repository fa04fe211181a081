//! The layout of a graph that stands on the ground.

use std::collections::VecDeque;

use foldhash::{HashMap, HashMapExt};

use super::{Layers, components, neighbours};
use crate::game::Edge;
use crate::game::picture::Omitted;

/// More than this crossings leave a figure that nobody can read.
const MAX_CROSSINGS: usize = 30;

/// Connected components side by side. The ground is cut into a foot for each edge that touches it, and every
/// other joint stands as high as its distance from the ground.
pub(crate) struct GroundedLayout<'a> {
    pub joints: Vec<Joint>,
    /// The edges that are drawn, with their ends as indices into `joints`.
    pub edges: Vec<([usize; 2], &'a Edge)>,
    /// How many edges have a path to the ground, drawn or not.
    standing: usize,
    crossings: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Joint {
    /// Its number in the picture.
    pub vertex: usize,
    pub level: usize,
    /// In units of the least distance between two joints.
    pub x: f64,
    /// Whether edges that meet here were left out.
    pub cut: bool,
}

impl<'a> GroundedLayout<'a> {
    /// Lays out the lowest edges: at most `max_edges` up to `max_level`, and fewer until the result
    /// is clear enough and `fits`.
    pub fn new(
        edges: &'a [Edge],
        mut max_edges: usize,
        max_level: usize,
        fits: impl Fn(&Self) -> bool,
    ) -> Self {
        let searched = breadth_first(edges);
        loop {
            let layout = Self::lowest(edges, &searched, max_edges, max_level);
            if layout.edges.len() <= 1 || (layout.crossings <= MAX_CROSSINGS && fits(&layout)) {
                return layout;
            }
            max_edges = layout.edges.len() * 3 / 4;
        }
    }

    fn lowest(
        edges: &'a [Edge],
        (levels, lowest_first): &(HashMap<usize, usize>, Vec<usize>),
        max_edges: usize,
        max_level: usize,
    ) -> Self {
        let fits = |&index: &usize| edges[index].ends.iter().all(|end| levels[end] <= max_level);
        let mut shown: Vec<usize> = lowest_first
            .iter()
            .copied()
            .filter(fits)
            .take(max_edges)
            .collect();
        shown.sort_unstable();

        let mut layout = Self {
            joints: Vec::new(),
            edges: Vec::new(),
            standing: lowest_first.len(),
            crossings: 0,
        };
        let mut joint_of = HashMap::new();
        for &index in &shown {
            let ends = edges[index].ends.map(|vertex| {
                let mut new_joint = || {
                    layout.joints.push(Joint {
                        vertex,
                        level: levels[&vertex],
                        x: 0.0,
                        cut: false,
                    });
                    layout.joints.len() - 1
                };
                match vertex {
                    0 => new_joint(),
                    _ => *joint_of.entry(vertex).or_insert_with(new_joint),
                }
            });
            layout.edges.push((ends, &edges[index]));
        }
        let hidden = lowest_first
            .iter()
            .filter(|index| shown.binary_search(index).is_err());
        for vertex in hidden.flat_map(|&index| edges[index].ends) {
            if let Some(&joint) = joint_of.get(&vertex) {
                layout.joints[joint].cut = true;
            }
        }
        layout.arrange();
        layout
    }

    /// What was left out, if anything.
    pub fn note(&self, omitted: Omitted) -> Option<String> {
        let (shown, all) = (self.edges.len(), self.standing + omitted.edges);
        (shown < all).then(|| format!("Only the lowest {shown} of {all} edges are drawn."))
    }

    fn arrange(&mut self) {
        let neighbours = neighbours(self.joints.len(), self.edges.iter().map(|(ends, _)| *ends));
        let mut left = 0.0;
        for mut component in components(&neighbours) {
            component.sort_unstable();
            let component = self.depth_first(&component, &neighbours);
            let mut layers = Layers::default();
            let mut vertex_of = HashMap::new();
            let width = |joint: usize| {
                // Loops and parallel edges bulge out sideways.
                let repeats =
                    |other: &usize| neighbours[joint].iter().filter(|&n| n == other).count();
                let most = neighbours[joint].iter().map(repeats).max().unwrap_or(1);
                (0.7 + 0.3 * most as f64).min(2.4)
            };
            for &joint in &component {
                vertex_of.insert(
                    joint,
                    layers.add_vertex(self.joints[joint].level, width(joint)),
                );
            }
            for &joint in &component {
                for other in &neighbours[joint] {
                    layers.add_edge(vertex_of[&joint], vertex_of[other]);
                }
            }
            let (start, (places, crossings)) = (left, layers.arrange());
            self.crossings += crossings;
            for (&joint, x) in component.iter().zip(places) {
                self.joints[joint].x = start + x;
                left = f64::max(left, start + x + width(joint) / 2.0 + 0.2);
            }
        }
    }

    /// A component's joints depth first from its feet, an order in which a tree has no crossings.
    fn depth_first(&self, component: &[usize], neighbours: &[Vec<usize>]) -> Vec<usize> {
        let level = |joint: usize| self.joints[joint].level;
        let mut stack: Vec<usize> = component
            .iter()
            .copied()
            .filter(|&j| level(j) == 0)
            .rev()
            .collect();
        let mut order = Vec::new();
        while let Some(joint) = stack.pop() {
            if !order.contains(&joint) {
                order.push(joint);
                stack.extend(
                    neighbours[joint]
                        .iter()
                        .filter(|&&j| level(j) > level(joint))
                        .rev(),
                );
            }
        }
        order
    }
}

/// Breadth first from the ground: each vertex's distance, and the edges in the order they are met.
fn breadth_first(edges: &[Edge]) -> (HashMap<usize, usize>, Vec<usize>) {
    let mut incident: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, edge) in edges.iter().enumerate() {
        for end in edge.ends {
            incident.entry(end).or_default().push(index);
        }
    }
    let mut levels = HashMap::from_iter([(0, 0)]);
    let (mut met, mut order) = (vec![false; edges.len()], Vec::new());
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((vertex, level)) = queue.pop_front() {
        for index in incident.remove(&vertex).unwrap_or_default() {
            if !std::mem::replace(&mut met[index], true) {
                order.push(index);
                for end in edges[index].ends {
                    levels.entry(end).or_insert_with(|| {
                        queue.push_back((end, level + 1));
                        level + 1
                    });
                }
            }
        }
    }
    (levels, order)
}
