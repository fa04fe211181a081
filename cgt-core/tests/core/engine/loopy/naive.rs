//! Loopy graphs, with their sums, outcomes and order straight from the definitions.

use cgt_core::loopy::{LoopyOutcome, LoopyValue};
use cgt_core::{Dag, Player, Store, Value};
use rand::RngExt;
use serde_json::{Value as Json, json};

use super::super::Random;

/// For each vertex, Left's options and Right's. Play starts at vertex 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph(pub Vec<[Vec<usize>; 2]>);

impl Graph {
    /// Some vertices with any edges, above the games 0, `*`, 1, -1 and 1/2.
    pub fn random(most: usize, random: &mut Random) -> Self {
        let count = random.random_range(1..=most);
        // Without one player's moves among those vertices, or with few going back, it is often a stopper.
        let (back, shy) = (random.random_range(0.2..1.0), random.random_range(0..6));
        let mut vertices = Vec::new();
        for vertex in 0..count {
            vertices.push([0, 1].map(|player| {
                let options = [0, 1, 1, 1, 1, 2, 2, 3][random.random_range(0..8)];
                let option = |_| match random.random_bool(if player == shy { 0.1 } else { 0.6 }) {
                    true if random.random_bool(back) => random.random_range(0..count),
                    true => random.random_range(vertex..count) + 1,
                    false => count + [0, 0, 0, 1, 1, 2, 3, 4][random.random_range(0..8)],
                };
                (0..options).map(option).collect()
            }));
        }
        let (zero, one) = (|| vec![count], vec![count + 2]);
        vertices.extend([
            [vec![], vec![]],
            [zero(), zero()],
            [zero(), vec![]],
            [vec![], zero()],
            [zero(), one],
        ]);
        Self(vertices)
    }

    /// Bach's carousel, neither side of which equals a stopper, with some edges changed.
    pub fn carousel(changes: usize, random: &mut Random) -> Self {
        let (zero, star, one, one_star) = (4, 5, 6, 7);
        let mut vertices = vec![
            [vec![zero, 1], vec![zero]],
            [vec![one], vec![one, 2]],
            [vec![star, 3], vec![star]],
            [vec![one_star], vec![one_star, 0]],
            [vec![], vec![]],
            [vec![zero], vec![zero]],
            [vec![zero], vec![]],
            [vec![one], vec![one]],
        ];
        for _ in 0..changes {
            let own = &mut vertices[random.random_range(0..4)][random.random_range(0..2)];
            if random.random_bool(0.3) {
                own.pop();
            }
            own.push(random.random_range(0..8));
        }
        Self(vertices)
    }

    pub fn negative(&self) -> Self {
        Self(
            self.0
                .iter()
                .map(|[left, right]| [right.clone(), left.clone()])
                .collect(),
        )
    }

    pub fn plus(&self, other: &Self) -> Self {
        let count = other.0.len();
        let vertex = |pair: usize| {
            let (one, two) = (pair / count, pair % count);
            [0, 1].map(|player| {
                let first = self.0[one][player].iter().map(|one| one * count + two);
                first
                    .chain(other.0[two][player].iter().map(|two| one * count + two))
                    .collect()
            })
        };
        Self((0..self.0.len() * count).map(vertex).collect())
    }

    /// Retrograde analysis: a player wins by a move to a win, and loses if every move is to a loss.
    pub fn outcome(&self) -> LoopyOutcome {
        let (mut winners, mut has_changed) = (vec![[None; 2]; self.0.len()], true);
        while std::mem::take(&mut has_changed) {
            for (vertex, options) in self.0.iter().enumerate().rev() {
                for mover in Player::BOTH {
                    let other = mover.opponent();
                    let after = || {
                        options[mover as usize]
                            .iter()
                            .map(|&it| winners[it][other as usize])
                    };
                    let winner = match after().any(|winner| winner == Some(mover)) {
                        true => Some(mover),
                        false => after().all(|winner| winner == Some(other)).then_some(other),
                    };
                    has_changed |=
                        std::mem::replace(&mut winners[vertex][mover as usize], winner) != winner;
                }
            }
        }
        LoopyOutcome::new(winners[0][0], winners[0][1])
    }

    /// Whether Left, moving second in `high - self`, can win or keep play going in `high` for ever.
    pub fn has_onside_at_most(&self, high: &Self) -> bool {
        let count = high.0.len();
        let mut safe = vec![[true; 2]; self.0.len() * count];
        loop {
            // The states from which she forces the end, or a move in `high` to a safe state.
            let (mut forced, mut has_grown) = (vec![[false; 2]; safe.len()], true);
            while std::mem::take(&mut has_grown) {
                for (pair, mover) in (0..safe.len()).flat_map(|pair| [(pair, 0), (pair, 1)]) {
                    let (low, own, other) = (pair / count, pair % count, 1 - mover);
                    let in_high = high.0[own][mover]
                        .iter()
                        .map(|it| safe[low * count + it][other]);
                    let in_low = self.0[low][other]
                        .iter()
                        .map(|it| forced[it * count + own][other]);
                    let mut all = in_high.chain(in_low);
                    let is_forced = if mover == 0 {
                        all.any(|it| it)
                    } else {
                        all.all(|it| it)
                    };
                    has_grown |= is_forced && !forced[pair][mover];
                    forced[pair][mover] |= is_forced;
                }
            }
            if forced == safe {
                return safe[0][1];
            }
            safe = forced;
        }
    }

    pub fn has_onside_of(&self, other: &Self) -> bool {
        self.has_onside_at_most(other) && other.has_onside_at_most(self)
    }

    pub fn le(&self, high: &Self) -> bool {
        self.has_onside_at_most(high) && high.negative().has_onside_at_most(&self.negative())
    }

    /// Whether alternating play ends, from every vertex.
    pub fn is_stopper(&self) -> bool {
        let mut ends = vec![[false; 2]; self.0.len()];
        for _ in 0..2 * self.0.len() {
            let next = |options: &[Vec<usize>; 2]| {
                [0, 1].map(|p| options[p].iter().all(|&it| ends[it][1 - p]))
            };
            ends = self.0.iter().map(next).collect();
        }
        ends.iter().all(|&both| both == [true; 2])
    }

    /// An expression in which every form has a label.
    pub fn text(&self) -> String {
        self.unfolded(0, &mut Vec::new())
    }

    fn unfolded(&self, vertex: usize, path: &mut Vec<usize>) -> String {
        if path.contains(&vertex) {
            return format!("n{vertex}");
        }
        path.push(vertex);
        let mut side =
            |own: &[usize]| Vec::from_iter(own.iter().map(|&it| self.unfolded(it, path))).join(",");
        let text = format!(
            "n{vertex}{{{}|{}}}",
            side(&self.0[vertex][0]),
            side(&self.0[vertex][1])
        );
        path.pop();
        text
    }

    /// The engine's value, by way of the stored format.
    pub fn value(&self) -> LoopyValue {
        let links = |own: &[usize]| Vec::from_iter(own.iter().map(|it| json!({"vertex": it})));
        let vertices = self
            .0
            .iter()
            .map(|[left, right]| json!({"left": links(left), "right": links(right)}));
        let (vertices, root) = (Vec::from_iter(vertices), json!({"vertex": 0}));
        let stored = json!({"version": 1, "vertices": vertices, "onside": root, "offside": root});
        serde_json::from_value(stored).unwrap()
    }

    /// The graphs that the engine has for the onside and the offside.
    pub fn sides(value: &LoopyValue) -> [Self; 2] {
        let (stored, store) = (serde_json::to_value(value).unwrap(), Store::new());
        ["onside", "offside"].map(|side| {
            let mut graph = Self(Vec::new());
            graph.add(&stored[side], &stored, &store, &mut Vec::new());
            graph
        })
    }

    fn add(&mut self, link: &Json, stored: &Json, store: &Store, met: &mut Vec<Json>) -> usize {
        if let Some(known) = met.iter().position(|other| other == link) {
            return known;
        }
        let own = met.len();
        met.push(link.clone());
        self.0.push(Default::default());
        for player in Player::BOTH {
            let links = match link["vertex"].as_u64() {
                Some(vertex) => stored["vertices"][vertex as usize]
                    [player.to_string().to_lowercase()]
                .as_array()
                .unwrap()
                .clone(),
                None => {
                    let options = short(link, stored, store).options(player).unwrap();
                    options
                        .iter()
                        .map(|it| json!({"text": it.to_string()}))
                        .collect()
                }
            };
            for link in links {
                let option = self.add(&link, stored, store, met);
                self.0[own][player as usize].push(option);
            }
        }
        own
    }
}

/// The value that a link to a leaf, or to one of a leaf's followers, stands for.
fn short<'s>(link: &Json, stored: &Json, store: &'s Store) -> Value<'s> {
    let Some(node) = link["short"].as_u64() else {
        return store.parse(link["text"].as_str().unwrap()).unwrap();
    };
    let mut dag = stored["short"].clone();
    dag["nodes"]
        .as_array_mut()
        .unwrap()
        .truncate(node as usize + 1);
    store
        .import(&serde_json::from_value::<Dag>(dag).unwrap())
        .unwrap()
}
