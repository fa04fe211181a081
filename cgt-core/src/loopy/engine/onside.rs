//! The onsides of a graph's vertices, one strongly connected component at a time.
//!
//! They are the greatest solution of the equations `G = {G^L | G^R}` (Conway's sidling theorem). So a
//! vertex whose onside is known may be replaced by it, which often breaks a component up.

use smallvec::SmallVec;

use super::canonical::on_or_off;
use super::cut::{self, Cuts};
use super::{Engine, Graph, Ref, resolved, vertices};
use crate::loopy::components::Components;
use crate::{Dyadic, Result};

/// For each vertex its onside, if that has been found.
pub(super) type Found = Vec<Option<Ref>>;

type Members = SmallVec<[u32; 4]>;

impl Engine<'_> {
    pub(super) fn onsides(&mut self, mut graph: Graph) -> Result<Vec<Ref>> {
        let mut values = Vec::from_iter((0..graph.len() as u32).map(Ref::local));
        let all = Vec::from_iter(0..graph.len() as u32);
        let mut waiting = Vec::new();
        self.add_components(&graph, &vec![None; graph.len()], &all, &mut waiting)?;
        while let Some(members) = waiting.pop() {
            if members.len() > 1 || members[0] % 64 == 0 {
                self.store.check()?;
            }
            for (place, &member) in (0..).zip(&members) {
                values[member as usize] = Ref::local(place);
            }
            let own = |&member: &u32| resolved(&graph[member as usize], &values);
            if let [only] = members[..]
                && let options = own(&only)
                && (options.iter().flatten()).all(|&it| !it.is_local() && self.is_stopper(it))
            {
                values[only as usize] = self.form(options)?;
                continue;
            }
            let mut component = Graph::from_iter(members.iter().map(own));
            let found = self.some_onsides(&mut component)?;
            let outside = Vec::from_iter(members.iter().copied().map(Ref::local));
            for ((&member, options), &found) in members.iter().zip(&component).zip(&found) {
                match found {
                    Some(onside) => values[member as usize] = onside,
                    None => graph[member as usize] = resolved(options, &outside),
                }
            }
            if found.contains(&None) {
                self.add_components(&component, &found, &members, &mut waiting)?;
            }
        }
        Ok(values)
    }

    /// Stacks up the components of the vertices that are not `found`, by their `names`.
    fn add_components(
        &self,
        graph: &Graph,
        found: &Found,
        names: &[u32],
        waiting: &mut Vec<Members>,
    ) -> Result<()> {
        let is_open = |&vertex: &u32| found[vertex as usize].is_none();
        let successors = |vertex: u32| vertices(&graph[vertex as usize]).filter(is_open);
        let components = Components::new(graph.len(), successors, self.store)?;
        for members in components.iter().rev().filter(|all| is_open(&all[0])) {
            waiting.push(members.iter().map(|&it| names[it as usize]).collect());
        }
        Ok(())
    }

    /// Finds some of the onsides of a component, or else deletes some of its edges.
    fn some_onsides(&mut self, graph: &mut Graph) -> Result<Found> {
        let cuts = self.minimax(graph);
        if let Some(found) = self.simplest_numbers(&cuts)? {
            return Ok(found);
        }
        let found = Found::from_iter(cuts.iter().map(on_or_off));
        if self.delete_by_cuts(graph, &cuts) || found.iter().any(Option::is_some) {
            return Ok(found);
        }
        if !self.has_only_stoppers(graph)? {
            let store = self.store;
            return store.deeper(|| self.unravel_some(graph, &cuts));
        }
        let values = self.canonical(std::mem::take(graph), cuts)?;
        graph.resize(values.len(), Default::default());
        Ok(values.into_iter().map(Some).collect())
    }

    /// The vertices that are numbers, if no simpler number fits any other.
    ///
    /// The minimax takes no vertex for a number. It is still right about how each compares with `x`,
    /// unless an ancestor of `x` fits between the cuts of some vertex.
    fn simplest_numbers(&mut self, cuts: &[Cuts]) -> Result<Option<Found>> {
        let numbers = Vec::from_iter(cuts.iter().map(cut::simplest_between));
        let complexity = |number: &Dyadic| match number.exponent() {
            0 => (0, number.abs()),
            exponent => (exponent, Dyadic::ZERO),
        };
        let Some(least) = numbers.iter().flatten().map(complexity).min() else {
            return Ok(None);
        };
        let mut found = Found::with_capacity(cuts.len());
        for number in numbers {
            let number = number.filter(|number| complexity(number) == least);
            found.push((number.map(|number| self.short(self.store.number(number)))).transpose()?);
        }
        Ok(Some(found))
    }

    /// Deletes each option that a number divides from a better one, and says whether any was local. No
    /// best play uses such a move, so the cuts stay.
    fn delete_by_cuts(&self, graph: &mut Graph, cuts: &[Cuts]) -> bool {
        let mut was_local = false;
        for (options, [left, right]) in graph.iter_mut().zip(cuts) {
            for (own, is_left) in options.iter_mut().zip([true, false]) {
                own.retain(|option| {
                    let theirs = match option.vertex() {
                        Some(vertex) => &cuts[vertex as usize],
                        None => &self.node(*option).cuts,
                    };
                    let is_worse =
                        (theirs.iter()).all(|cut| if is_left { cut < left } else { cut > right });
                    was_local |= is_worse && option.is_local();
                    !is_worse
                });
            }
        }
        was_local
    }
}
