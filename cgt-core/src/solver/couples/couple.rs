//! Deciding whether a part whose options are listed is worth one nimber, by the cheapest way first.

use super::candidates::Candidates;
use super::costs;
use super::node::Node;
use super::search::{Result, Search, Stop};
use crate::Sign;

/// After this many nodes below a part, the table may know more of its other options.
const NODES_A_LOOK_UP: u64 = 32;

impl Search<'_, '_> {
    /// Narrows the candidates for a node until they decide its couple with `nimber`.
    pub(super) fn decide(&mut self, node: &mut Node, nimber: u64) -> Result<()> {
        let level = self.path.len();
        let begun = self.stopwatch.as_ref().map(|stopwatch| stopwatch.now);
        self.path.push((node.key, nimber));
        let result = self.search_couple(node, nimber);
        self.path.pop();
        match result {
            Err(Stop::Overtaken(at, candidates)) if at == level => node.candidates &= candidates,
            result => result?,
        }
        self.record(node);
        if let (Some(stopwatch), Some(begun)) = (&self.stopwatch, begun)
            && stopwatch.is_costly(begun)
            && let Some(is_equal) = node.candidates.decide(nimber)
        {
            let (part, value) = (
                self.rules.position(node.part),
                self.solver.store.nimber(nimber),
            );
            stopwatch.add_comparison(part, Sign::Same, value.id(), is_equal);
        }
        Ok(())
    }

    /// The part is not `*nimber` if an option is, or if it is itself a smaller nimber. These ways are
    /// tried in the order of their costs, and if all fail it is `*nimber`.
    fn search_couple(&mut self, node: &mut Node, nimber: u64) -> Result<()> {
        let (mut own, mut failures) = (None, 0);
        while node.candidates.decide(nimber).is_none() {
            if self.nodes - node.looked_up >= NODES_A_LOOK_UP {
                self.look_up_again(node);
                continue;
            }
            let least = node.candidates.least();
            let Some((index, cost)) = self.best_option(node, nimber) else {
                node.candidates &= Candidates::up_to(nimber);
                if least < nimber {
                    self.decide(node, least)?;
                }
                continue;
            };
            if least < nimber {
                let own = *own.get_or_insert_with(|| self.rules.difficulty(node.part));
                if costs::of_being_smaller(own, node.candidates, nimber, failures) < cost {
                    self.decide(node, least)?;
                    continue;
                }
            }
            let mut option = self.open[index];
            if option.has_several {
                // Its cost depends on the nimber that the last part must have, so it is ranked again.
                self.evaluate_others(&mut option)?;
                let part = self.table.get(self.parts[option.hardest()].key);
                option.candidates &= part.plus(option.known());
            } else {
                self.try_option(&mut option, nimber)?;
                failures += 1;
            }
            self.open[index] = option;
            if let Some(found) = option.candidates.exact() {
                node.candidates = node.candidates.without(found);
                self.open.swap_remove(index);
            }
        }
        Ok(())
    }

    /// The cheapest of the options that may be worth `*nimber`, and its cost.
    fn best_option(&mut self, node: &Node, nimber: u64) -> Option<(usize, f32)> {
        let mut best: Option<(usize, f32)> = None;
        for (index, option) in self.open.iter_mut().enumerate().skip(node.first_open) {
            if !option.candidates.contains(nimber) {
                continue;
            }
            let mut cost = option.cost(nimber, self.rules);
            if best.is_some_and(|(_, least)| least <= cost) {
                continue;
            }
            let hash = self.parts[option.hardest()].key.hash();
            if self
                .thread
                .is_some_and(|thread| thread.is_in_progress(hash))
            {
                cost += costs::IN_PROGRESS;
            }
            if best.is_none_or(|(_, least)| cost < least) {
                best = Some((index, cost));
            }
        }
        best
    }
}
