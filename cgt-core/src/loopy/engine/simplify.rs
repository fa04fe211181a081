//! Simplifying onsides that equal no stopper.
//!
//! They have no canonical form. To delete or bypass an option may change an onside, by giving Left a
//! cycle to draw in, so each such step is tried and then checked.

use foldhash::HashSet;

use super::cut::Cuts;
use super::{Engine, Graph, Ref, Refs};
use crate::{Player, Result};

/// A check takes time that grows with the square of a component, so a larger one gets only the steps
/// that need none.
const MAX_CHECKED: usize = 64;

impl Engine<'_> {
    /// Nodes with the onsides of `nodes`, which are the vertices of `graph`.
    pub(super) fn simplified(
        &mut self,
        mut graph: Graph,
        cuts: &[Cuts],
        nodes: &[Ref],
    ) -> Result<Vec<Ref>> {
        // No option is taken out twice, or bypasses could go round a cycle.
        let (mut tried, mut has_changed) = (HashSet::default(), true);
        while std::mem::take(&mut has_changed) {
            for (vertex, player) in (0..graph.len()).flat_map(|it| Player::BOTH.map(|p| (it, p))) {
                for option in graph[vertex][player as usize].clone() {
                    let place = (vertex, player, option);
                    let Some(others) = self.replacements(&graph, nodes, place)? else {
                        continue;
                    };
                    if !tried.insert(place) {
                        continue;
                    }
                    let own = &mut graph[vertex][player as usize];
                    let before = own.clone();
                    own.retain(|other| *other != option);
                    own.extend(others.iter().copied().filter(|it| !before.contains(it)));
                    // Fewer options for Left cannot raise the greatest solution.
                    let is_safe = player == Player::Left && others.is_empty();
                    if is_safe || self.keeps_onside(&graph, cuts, vertex, nodes[vertex])? {
                        has_changed = true;
                    } else {
                        graph[vertex][player as usize] = before;
                    }
                }
            }
        }
        self.keep(&graph, cuts)
    }

    /// What may stand in place of an option that is dominated or reversible.
    fn replacements(
        &mut self,
        graph: &Graph,
        nodes: &[Ref],
        (vertex, player, option): (usize, Player, Ref),
    ) -> Result<Option<Refs>> {
        for &other in &graph[vertex][player as usize] {
            if other != option
                && self.is_no_better(option.among(nodes), other.among(nodes), player)?
            {
                return Ok(Some(Refs::new()));
            }
        }
        for reply in self.options_in(graph, option, player.opponent())? {
            if self.is_no_better(reply.among(nodes), nodes[vertex], player)? {
                return self.options_in(graph, reply, player).map(Some);
            }
        }
        Ok(None)
    }

    fn options_in(&mut self, graph: &Graph, node: Ref, player: Player) -> Result<Refs> {
        match node.vertex() {
            Some(vertex) => Ok(graph[vertex as usize][player as usize].clone()),
            None => self.options(node, player),
        }
    }

    /// If the one vertex that was changed keeps its onside, so do the others.
    fn keeps_onside(
        &mut self,
        graph: &Graph,
        cuts: &[Cuts],
        vertex: usize,
        old: Ref,
    ) -> Result<bool> {
        if graph.len() > MAX_CHECKED || self.minimax(graph) != cuts {
            return Ok(false);
        }
        let new = self.keep(graph, cuts)?[vertex];
        self.equal(new, old)
    }
}
