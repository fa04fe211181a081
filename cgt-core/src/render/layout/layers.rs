//! Layered drawing of a graph, in Sugiyama's two steps: order each layer, then space it.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::{Wish, line_up, neighbours};
use crate::sort;

/// A graph whose vertices lie in layers, with edges inside a layer or between adjacent ones.
#[derive(Default)]
pub(crate) struct Layers {
    rows: Vec<Vec<usize>>,
    layer: Vec<usize>,
    widths: Vec<f64>,
    edges: Vec<[usize; 2]>,
}

const RESTARTS: usize = 16;
const SWEEPS: usize = 6;
const RELAXATIONS: usize = 400;

impl Layers {
    /// Adds a vertex at the right of a layer. It stays there unless moving it saves a crossing.
    pub fn add_vertex(&mut self, layer: usize, width: f64) -> usize {
        if self.rows.len() <= layer {
            self.rows.resize(layer + 1, Vec::new());
        }
        self.rows[layer].push(self.layer.len());
        self.layer.push(layer);
        self.widths.push(width);
        self.layer.len() - 1
    }

    pub fn add_edge(&mut self, u: usize, v: usize) {
        let edge = if (self.layer[u], u) <= (self.layer[v], v) {
            [u, v]
        } else {
            [v, u]
        };
        if u != v && !self.edges.contains(&edge) {
            self.edges.push(edge);
        }
    }

    /// The horizontal coordinate of each vertex, with their left margin at 0, and the number of
    /// crossings that are left.
    pub fn arrange(mut self) -> (Vec<f64>, usize) {
        self.untangle();
        let mut x = self.space();
        let margins = x.iter().zip(&self.widths).map(|(x, width)| x - width / 2.0);
        let left = margins.fold(f64::INFINITY, f64::min);
        x.iter_mut().for_each(|x| *x -= left);
        (x, self.tangles())
    }

    fn ranks(&self) -> Vec<usize> {
        let mut ranks = vec![0; self.layer.len()];
        for row in &self.rows {
            for (rank, &vertex) in row.iter().enumerate() {
                ranks[vertex] = rank;
            }
        }
        ranks
    }

    /// Crossings between layers, plus the vertices that edges inside a layer must arch over.
    fn tangles(&self) -> usize {
        let ranks = self.ranks();
        let mut between = vec![Vec::<[usize; 2]>::new(); self.rows.len()];
        let mut count = 0;
        for &[u, v] in &self.edges {
            let (a, b) = (ranks[u], ranks[v]);
            if self.layer[u] == self.layer[v] {
                count += a.abs_diff(b) - 1;
            } else {
                let earlier = &mut between[self.layer[u]];
                let crosses = |&&[c, d]: &&[usize; 2]| (a < c && b > d) || (a > c && b < d);
                count += earlier.iter().filter(crosses).count();
                earlier.push([a, b]);
            }
        }
        count
    }

    /// The barycentre heuristic, from the given order and then from seeded random ones.
    fn untangle(&mut self) {
        let neighbours = neighbours(self.layer.len(), self.edges.iter().copied());
        let mut random = Pcg32::seed_from_u64(0);
        let mut best = (self.tangles(), self.rows.clone());
        for _ in 0..RESTARTS {
            for sweep in 0..SWEEPS {
                if best.0 > 0 {
                    self.sweep(&neighbours, sweep % 2 == 0);
                    let tangles = self.tangles();
                    if tangles < best.0 {
                        best = (tangles, self.rows.clone());
                    }
                }
            }
            self.rows
                .iter_mut()
                .for_each(|row| row.shuffle(&mut random));
        }
        self.rows = best.1;
        self.swap_neighbours(best.0);
    }

    fn sweep(&mut self, neighbours: &[Vec<usize>], upwards: bool) {
        let count = self.rows.len();
        for step in 1..count {
            let (layer, fixed) = if upwards {
                (step, step - 1)
            } else {
                (count - 1 - step, count - step)
            };
            let ranks = self.ranks();
            let share = |v: usize| (ranks[v] as f64 + 0.5) / self.rows[self.layer[v]].len() as f64;
            let barycentre = |v: usize| {
                let ends = neighbours[v].iter().filter(|&&u| self.layer[u] == fixed);
                mean(ends.map(|&u| share(u))).unwrap_or(share(v))
            };
            let mut row = self.rows[layer].clone();
            sort::by(&mut row[..], |&u, &v| {
                barycentre(u).total_cmp(&barycentre(v))
            });
            self.rows[layer] = row;
        }
    }

    fn swap_neighbours(&mut self, mut tangles: usize) {
        let mut before = usize::MAX;
        while 0 < tangles && tangles < before {
            before = tangles;
            for layer in 0..self.rows.len() {
                for rank in 1..self.rows[layer].len() {
                    self.rows[layer].swap(rank - 1, rank);
                    match self.tangles() {
                        fewer if fewer < tangles => tangles = fewer,
                        _ => self.rows[layer].swap(rank - 1, rank),
                    }
                }
            }
        }
    }

    /// Minimises the squared slant of the edges, one layer at a time.
    fn space(&self) -> Vec<f64> {
        let slanted = self
            .edges
            .iter()
            .filter(|&&[u, v]| self.layer[u] != self.layer[v]);
        let neighbours = neighbours(self.layer.len(), slanted.copied());
        let mut x = vec![0.0; self.layer.len()];
        for row in &self.rows {
            self.fit(row, row.iter().map(|_| (0.0, 1.0)), &mut x);
        }
        for _ in 0..RELAXATIONS {
            for row in self.rows.iter().chain(self.rows.iter().rev()) {
                let wish = |&v: &usize| {
                    let centre = mean(neighbours[v].iter().map(|&u| x[u])).unwrap_or(x[v]);
                    (centre, neighbours[v].len().max(1) as f64)
                };
                let wishes: Vec<_> = row.iter().map(wish).collect();
                self.fit(row, wishes, &mut x);
            }
        }
        x
    }

    /// Moves a row as near as it can go to its wishes, each a place and a weight.
    fn fit(&self, row: &[usize], wishes: impl IntoIterator<Item = (f64, f64)>, x: &mut [f64]) {
        let wish = |(&vertex, (place, weight)): (&usize, _)| Wish {
            place,
            weight,
            width: self.widths[vertex],
        };
        for (&vertex, place) in row.iter().zip(line_up(row.iter().zip(wishes).map(wish))) {
            x[vertex] = place;
        }
    }
}

fn mean(numbers: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), x| (sum + x, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graph(layers: &[usize], edges: &[[usize; 2]]) -> Layers {
        let mut graph = Layers::default();
        for &layer in layers {
            graph.add_vertex(layer, 1.0);
        }
        for &[u, v] in edges {
            graph.add_edge(u, v);
        }
        graph
    }

    #[test]
    fn a_branch_moves_out_of_a_cycle() {
        let edges = [
            [0, 2],
            [1, 3],
            [2, 4],
            [2, 5],
            [3, 6],
            [4, 7],
            [6, 7],
            [5, 8],
        ];
        let mut graph = graph(&[0, 0, 1, 1, 2, 2, 2, 3, 3], &edges);
        assert_eq!(graph.tangles(), 1);
        graph.untangle();
        assert_eq!(graph.tangles(), 0);
    }

    #[test]
    fn a_diamond_is_symmetric() {
        let x = graph(&[0, 1, 1, 2], &[[0, 1], [0, 2], [1, 3], [2, 3]]).arrange();
        assert_eq!(x, (vec![1.0, 0.5, 1.5, 1.0], 0));
    }
}
