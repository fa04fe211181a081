//! Stoppers for the onsides of a graph that has alternating cycles.
//!
//! Right gains nothing by going round such a cycle for ever. So *unravel* the graph: count the laps of
//! unbroken alternating play, and after `k` of them let Left have `on`. That is a stopper, which is at
//! least the onside and falls as `k` grows. If the onside equals any stopper, it equals one of these, since
//! alternating play in that stopper bounds the laps that Right needs.

use super::cut::Cuts;
use super::onside::Found;
use super::{Engine, Graph, Options, Ref};
use crate::loopy::numbering::Numbering;
use crate::{Player, Result};

impl Engine<'_> {
    /// The onsides of some vertices, as stoppers. If no vertex has such an onside, it gives them all.
    pub(super) fn unravel_some(&mut self, graph: &Graph, cuts: &[Cuts]) -> Result<Found> {
        let nodes = self.keep(graph, cuts)?;
        let whole = self.down_to_stoppers(&nodes)?;
        // The side is likely to be a stopper that needs few laps, unless that of a follower is none.
        let doubt_at = if whole.len() > nodes.len() { 0 } else { 2 };
        let mut laps = 0;
        loop {
            if laps == doubt_at && !self.any_equals_a_stopper(&nodes)? {
                let simplified = self.simplified(graph.clone(), cuts, &nodes)?;
                return Ok(simplified.into_iter().map(Some).collect());
            }
            let mut found = Found::new();
            for (bound, &node) in self.unravelled(&whole, nodes.len(), laps)?.zip(&nodes) {
                found.push(self.le(bound, node)?.then_some(bound));
            }
            if found.iter().any(Option::is_some) {
                return Ok(found);
            }
            laps = laps.saturating_mul(2).max(1);
        }
    }

    /// The graph of `roots`, which come first, and of their followers that are no stoppers.
    fn down_to_stoppers(&mut self, roots: &[Ref]) -> Result<Graph> {
        let (mut nodes, mut graph) = (Numbering::new(self.store), Graph::new());
        for &root in roots {
            nodes.number(root, self.store)?;
        }
        while let Some(&node) = nodes.keys().get(graph.len()) {
            let mut options = Options::default();
            for player in Player::BOTH {
                for option in self.options(node, player)? {
                    options[player as usize].push(match self.is_stopper(option) {
                        true => option,
                        false => Ref::local(nodes.number(option, self.store)?),
                    });
                }
            }
            graph.push(options);
        }
        Ok(graph)
    }

    /// The first `roots` vertices, unravelled with at most `most` laps.
    fn unravelled(
        &mut self,
        graph: &Graph,
        roots: usize,
        most: u32,
    ) -> Result<impl Iterator<Item = Ref> + use<>> {
        let cycles = self.alternating(graph)?;
        let places = cycles.places();
        // A state of alternating play, and the laps so far.
        let (mut states, mut unravelled) = (Numbering::new(self.store), Graph::new());
        for root in 0..roots as u32 {
            states.number((2 * root, 0), self.store)?;
        }
        while let Some(&(state, laps)) = states.keys().get(unravelled.len()) {
            let mut options = graph[state as usize / 2].clone();
            for (player, own) in (0..).zip(&mut options) {
                for option in own {
                    let Some(vertex) = option.vertex() else {
                        continue;
                    };
                    let next = 2 * vertex + 1 - player;
                    let goes_on = player == state % 2 && cycles.of(next) == cycles.of(state);
                    // Every cycle has an edge back to an earlier place.
                    let is_back = places[next as usize] <= places[state as usize];
                    *option = match if goes_on {
                        laps + u32::from(is_back)
                    } else {
                        0
                    } {
                        laps if laps > most => Ref::ON,
                        laps => Ref::local(states.number((next, laps), self.store)?),
                    };
                }
            }
            unravelled.push(options);
        }
        Ok(self.onsides(unravelled)?.into_iter().take(roots))
    }
}
