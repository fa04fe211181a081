//! Canonical forms of stoppers.
//!
//! Dominated options are deleted and reversible ones bypassed, as in a short game, and then equal
//! vertices are fused. Equal stoppers end with the same graph (Siegel, "New results in loopy games").

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::cut::{self, Cut, Cuts};
use super::{Engine, Graph, Node, Options, Ref, Refs, resolved, vertices};
use crate::loopy::components::Components;
use crate::{Player, Result};

impl Engine<'_> {
    /// The value of a form whose options are stoppers, each list in order.
    pub(super) fn form(&mut self, mut options: Options) -> Result<Ref> {
        if let Some(short) = self.short_form(&options)? {
            return Ok(short);
        }
        let cuts = self.best_cuts(&options).map(Cut::clone);
        if let Some(number) = cut::simplest_between(&cuts) {
            return self.short(self.store.number(number));
        }
        if let Some(end) = on_or_off(&cuts) {
            return Ok(end);
        }
        for player in Player::BOTH {
            options[player as usize] = self.undominated(&options[player as usize], player)?;
        }
        if let Some(&known) = self.arena.forms.get(&options) {
            return Ok(known);
        }
        let value = match self.short_form(&options)? {
            Some(short) => short,
            None => self.canonical(vec![options.clone()], vec![cuts])?[0],
        };
        self.arena.forms.insert(options, value);
        Ok(value)
    }

    /// The value of a form, if all its options are short.
    fn short_form(&mut self, options: &Options) -> Result<Option<Ref>> {
        let shorts = |own: &Refs| -> Option<smallvec::SmallVec<[_; 8]>> {
            own.iter().map(|&option| self.as_short(option)).collect()
        };
        match shorts(&options[0]).and_then(|left| Some((left, shorts(&options[1])?))) {
            Some((left, right)) => self.short(self.store.form(&left, &right)?).map(Some),
            None => Ok(None),
        }
    }

    /// The best of a player's options, in their order. Of equal ones, the first stays.
    fn undominated(&mut self, options: &[Ref], player: Player) -> Result<Refs> {
        let mut best = Refs::new();
        'options: for &option in options {
            for &other in &best {
                if self.is_no_better(option, other, player)? {
                    continue 'options;
                }
            }
            for other in std::mem::take(&mut best) {
                if !self.is_no_better(other, option, player)? {
                    best.push(other);
                }
            }
            best.push(option);
        }
        Ok(best)
    }

    /// The value of each vertex of a graph of stoppers, none of which is a number, `on` or `off`.
    pub(super) fn canonical(&mut self, graph: Graph, cuts: Vec<Cuts>) -> Result<Vec<Ref>> {
        let count = graph.len() as u32;
        self.draft(graph, cuts);
        // A bypass gives a vertex new options, through which moves to it may reverse.
        let mut has_bypassed = true;
        while std::mem::take(&mut has_bypassed) {
            for vertex in (0..count).map(Ref::local) {
                for player in Player::BOTH {
                    while self.reduce(vertex, player)? {
                        has_bypassed = true;
                    }
                }
            }
        }
        self.intern_drafts()
    }

    /// Deletes a player's dominated options and bypasses the reversible ones. It says whether there were
    /// any of the latter.
    fn reduce(&mut self, vertex: Ref, player: Player) -> Result<bool> {
        self.store.check()?;
        let options = self.options(vertex, player)?;
        let (mut reduced, mut has_bypassed) = (Refs::new(), false);
        'options: for option in self.undominated(&options, player)? {
            for reply in self.options(option, player.opponent())? {
                if self.is_no_better(reply, vertex, player)? {
                    reduced.extend(self.options(reply, player)?);
                    has_bypassed = true;
                    continue 'options;
                }
            }
            reduced.push(option);
        }
        reduced.sort_unstable();
        reduced.dedup();
        self.node_mut(vertex).options.get_or_insert_default()[player as usize] = reduced;
        Ok(has_bypassed)
    }

    pub(super) fn draft(&mut self, graph: Graph, cuts: Vec<Cuts>) {
        let drafts = graph.into_iter().zip(cuts);
        (self.arena.drafts).extend(drafts.map(|(options, cuts)| Node::draft(options, cuts)));
    }

    /// The node of each draft. No draft has a dominated or a reversible option.
    pub(super) fn intern_drafts(&mut self) -> Result<Vec<Ref>> {
        let drafts = self.arena.drafts.iter();
        let graph = Graph::from_iter(drafts.flat_map(|draft| draft.options.clone()));
        let successors = |vertex: u32| vertices(&graph[vertex as usize]);
        let mut values = Vec::from_iter((0..graph.len() as u32).map(Ref::local));
        for members in Components::new(graph.len(), successors, self.store)?.iter() {
            let first = members[0] as usize;
            let options = resolved(&graph[first], &values);
            if vertices(&options).next().is_some() {
                self.intern_cycle(members, &graph, &mut values)?;
            } else if let Some(short) = self.short_form(&options)? {
                values[first] = short;
            } else if let Some(&known) = self.arena.forms.get(&options) {
                values[first] = known;
            } else {
                let cuts = self.arena.drafts[first].cuts.clone();
                values[first] = self.push(Node::draft(options.clone(), cuts))?;
                self.arena.forms.insert(options, values[first]);
            }
        }
        self.arena.drafts.clear();
        let answers = &mut self.arena.answers[1];
        match answers.capacity() > 1024 {
            true => *answers = Default::default(),
            false => answers.clear(),
        }
        Ok(values)
    }

    fn intern_cycle(&mut self, members: &[u32], graph: &Graph, values: &mut [Ref]) -> Result<()> {
        let mut new = Vec::new();
        'members: for &member in members {
            let (draft, options) = (Ref::local(member), &graph[member as usize]);
            let hash = self.hash_on_cycle(draft, options, values);
            for other in self.arena.on_cycles.get(&hash).cloned().unwrap_or_default() {
                if self.equal(draft, other)? {
                    values[member as usize] = other;
                    continue 'members;
                }
            }
            // Until the others have their nodes, this one has drafts as options.
            let node = self.push(Node {
                is_on_cycle: true,
                ..self.node(draft).clone()
            })?;
            self.arena.on_cycles.entry(hash).or_default().push(node);
            values[member as usize] = node;
            new.push((node, options));
        }
        for &(node, options) in &new {
            let options = resolved(options, values);
            self.arena.forms.insert(options.clone(), node);
            let own = self.node_mut(node);
            (own.options, own.component) = (Some(options), new[0].0.0);
        }
        Ok(())
    }

    /// An option on a cycle may be on this very one, so only its cuts count.
    fn hash_on_cycle(&self, draft: Ref, options: &Options, values: &[Ref]) -> u64 {
        let hasher = FixedState::default();
        let hash = |option: &Ref| match option.among(values) {
            known if !known.is_local() && !self.node(known).is_on_cycle => hasher.hash_one(known),
            _ => hasher.hash_one(&self.node(*option).cuts),
        };
        let sum = |own: &Refs| own.iter().map(hash).fold(0, u64::wrapping_add);
        hasher.hash_one((&self.node(draft).cuts, sum(&options[0]), sum(&options[1])))
    }
}

/// Where no vertex is a number, a game above all numbers is `on`, and one below them is `off`.
pub(super) fn on_or_off(cuts: &Cuts) -> Option<Ref> {
    match cuts {
        [_, Cut::Top] => Some(Ref::ON),
        [Cut::Bottom, _] => Some(Ref::OFF),
        _ => None,
    }
}
