//! Whole values, as pairs of sides: those of a graph, and their arithmetic.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::cut::{self, Cut};
use super::order::Question;
use super::{Engine, Graph, Options, Ref};
use crate::loopy::LoopyOutcome;
use crate::loopy::numbering::Numbering;
use crate::{Dyadic, Player, Result, Sign, Value};

/// The onside and the offside. They are the same node just if the value is a stopper.
pub(in crate::loopy) type Sides = [Ref; 2];

/// An option in a graph.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edge<T> {
    /// A vertex, or its negative.
    To(u32, Sign),
    Known(T),
}

/// Left's options and Right's.
pub(in crate::loopy) type Edges = [SmallVec<[Edge<Sides>; 8]>; 2];

impl Engine<'_> {
    /// The value of each vertex.
    pub(in crate::loopy) fn sides(&mut self, graph: &[Edges]) -> Result<Vec<Sides>> {
        let is_plain = |edge: &Edge<Sides>| match *edge {
            Edge::To(_, sign) => sign == Sign::Same,
            Edge::Known([onside, offside]) => onside == offside,
        };
        let (count, mut both) = (graph.len(), Graph::with_capacity(graph.len()));
        self.add_signed(graph, Sign::Same, &mut both)?;
        if graph.iter().flatten().flatten().all(is_plain) && self.has_only_stoppers(&both)? {
            return Ok(self.onsides(both)?.into_iter().map(|it| [it; 2]).collect());
        }
        self.add_signed(graph, Sign::Negated, &mut both)?;
        let onsides = self.onsides(both)?;
        (0..count)
            .map(|vertex| Ok([onsides[vertex], self.negative(onsides[count + vertex])?]))
            .collect()
    }

    /// Adds the graph for its onsides, or that of its negatives, whose vertices come second.
    fn add_signed(&mut self, graph: &[Edges], sign: Sign, both: &mut Graph) -> Result<()> {
        let is_negated = sign == Sign::Negated;
        for edges in graph {
            let mut options = Options::default();
            for (player, own) in options.iter_mut().enumerate() {
                for edge in &edges[player ^ usize::from(is_negated)] {
                    own.push(match *edge {
                        Edge::To(vertex, own) if own == sign => Ref::local(vertex),
                        Edge::To(vertex, _) => Ref::local(graph.len() as u32 + vertex),
                        Edge::Known([_, offside]) if is_negated => self.negative(offside)?,
                        Edge::Known([onside, _]) => onside,
                    });
                }
            }
            both.push(options);
        }
        Ok(())
    }

    /// The graph with the players exchanged, which turns an onside into an offside.
    pub(in crate::loopy) fn negative(&mut self, root: Ref) -> Result<Ref> {
        if let Some(negative) = self.node(root).negative {
            return Ok(negative);
        }
        if let Some(value) = self.as_short(root) {
            return self.short(-value);
        }
        let (is_stopper, mut nodes) = (self.is_stopper(root), Numbering::new(self.store));
        let (mut graph, mut cuts) = (Graph::new(), Vec::new());
        nodes.number(root, self.store)?;
        while let Some(&node) = nodes.keys().get(graph.len()) {
            let mut options = Options::default();
            for player in Player::BOTH {
                for option in self.options(node, player.opponent())? {
                    let own = self.node(option);
                    let is_new = own.negative.is_none() && own.short.is_none();
                    options[player as usize].push(match is_new && own.is_stopper == is_stopper {
                        true => Ref::local(nodes.number(option, self.store)?),
                        false => self.negative(option)?,
                    });
                }
            }
            graph.push(options);
            cuts.push(cut::negative(&self.node(node).cuts));
        }
        let negatives = if is_stopper {
            self.draft(graph, cuts);
            self.intern_drafts()?
        } else {
            self.keep(&graph, &cuts)?
        };
        for (&node, &negative) in nodes.keys().iter().zip(&negatives) {
            self.node_mut(node).negative = Some(negative);
            self.node_mut(negative).negative = Some(node);
        }
        Ok(negatives[0])
    }

    pub(in crate::loopy) fn is_own_negative(&mut self, node: Ref) -> Result<bool> {
        let own = self.node(node);
        Ok(own.is_stopper && own.cuts == cut::negative(&own.cuts) && self.negative(node)? == node)
    }

    pub(in crate::loopy) fn negated(&mut self, [onside, offside]: Sides) -> Result<Sides> {
        Ok([self.negative(offside)?, self.negative(onside)?])
    }

    pub(in crate::loopy) fn add(&mut self, one: Sides, other: Sides) -> Result<Sides> {
        let onside = self.upsum(one[0], other[0])?;
        // Alternating play in a stopper and a short game ends.
        let is_short = |sides: Sides| self.as_short(sides[0]).is_some();
        if one[0] == one[1] && other[0] == other[1] && (is_short(one) || is_short(other)) {
            return Ok([onside; 2]);
        }
        let negatives = [self.negative(one[1])?, self.negative(other[1])?];
        let negative = self.upsum(negatives[0], negatives[1])?;
        Ok([onside, self.negative(negative)?])
    }

    /// The onside of the sum of two onsides.
    pub(in crate::loopy) fn upsum(&mut self, one: Ref, other: Ref) -> Result<Ref> {
        let (mut pairs, mut graph) = (Numbering::new(self.store), Graph::new());
        let root = self.known_upsum([one, other], &mut pairs)?;
        while let Some(&pair) = pairs.keys().get(graph.len()) {
            let mut options = Options::default();
            for [moved, other] in [pair, [pair[1], pair[0]]] {
                // By number translation, since the other term is loopy.
                if self.as_short(moved).is_some_and(|value| value.is_number()) {
                    continue;
                }
                for player in Player::BOTH {
                    for option in self.options(moved, player)? {
                        options[player as usize]
                            .push(self.known_upsum([option, other], &mut pairs)?);
                    }
                }
            }
            graph.push(options);
        }
        if !root.is_local() {
            return Ok(root);
        }
        let sums = self.onsides(graph)?;
        (self.arena.upsums).extend(pairs.keys().iter().copied().zip(sums.iter().copied()));
        Ok(sums[0])
    }

    /// The upsum if it needs no work, and otherwise the vertex of the pair.
    fn known_upsum(&mut self, mut pair: [Ref; 2], pairs: &mut Numbering<[Ref; 2]>) -> Result<Ref> {
        pair.sort_unstable();
        Ok(match pair.map(|term| self.as_short(term)) {
            _ if pair[0] == Ref::ON => Ref::ON,
            [Some(one), Some(other)] => self.short(one.try_add(other)?)?,
            [Some(one), _] if one.is_zero() => pair[1],
            [_, Some(other)] if other.is_zero() => pair[0],
            _ => match self.arena.upsums.get(&pair) {
                Some(&known) => known,
                None => Ref::local(pairs.number(pair, self.store)?),
            },
        })
    }

    pub(in crate::loopy) fn at_most(&mut self, low: Sides, high: Sides) -> Result<bool> {
        if !self.le(low[0], high[0])? {
            return Ok(false);
        }
        if self.is_stopper(low[1]) && self.is_stopper(high[1]) {
            return self.le(low[1], high[1]);
        }
        let negatives = [self.negative(high[1])?, self.negative(low[1])?];
        self.le(negatives[0], negatives[1])
    }

    /// Whether the first side is at least the second, as in any game.
    pub(in crate::loopy) fn are_in_order(&mut self, [high, low]: Sides) -> Result<bool> {
        self.survives(Question::at_most(low, high))
    }

    pub(in crate::loopy) fn outcome(&self, sides: Sides) -> LoopyOutcome {
        let winner = |first: Player| {
            let is_left =
                |side| self.node(side).cuts[first as usize] >= Cut::At(Dyadic::ZERO, true);
            match sides.map(is_left) {
                [_, true] => Some(Player::Left),
                [false, _] => Some(Player::Right),
                _ => None,
            }
        };
        LoopyOutcome::new(winner(Player::Left), winner(Player::Right))
    }

    /// Whether `player` survives the sum of `terms` if `first` starts. The last term is not added.
    pub(in crate::loopy) fn survives_sum(
        &mut self,
        terms: &[Sides],
        player: Player,
        first: Player,
    ) -> Result<bool> {
        let zero = self.short(self.store.zero())?;
        let (mut high, mut last) = (zero, zero);
        for &[onside, offside] in terms {
            high = self.upsum(high, last)?;
            last = match player {
                Player::Left => onside,
                Player::Right => self.negative(offside)?,
            };
        }
        let first = if first == player {
            Player::Left
        } else {
            Player::Right
        };
        let low = self.negative(last)?;
        self.survives(Question { low, high, first })
    }

    /// The first number, `x + over`, `x + under`, `on` or `off` that best play in a stopper reaches.
    pub(in crate::loopy) fn stop(
        &mut self,
        node: Ref,
        first: Player,
        known: &mut HashMap<(Ref, Player), Ref>,
    ) -> Result<Ref> {
        if let Some(value) = self.as_short(node) {
            let stop = Sign::of(first).apply(value).left_stop()?;
            return self.short(Sign::of(first).apply(self.store.number(stop)));
        }
        if let Some(&stop) = known.get(&(node, first)) {
            return Ok(stop);
        }
        for player in Player::BOTH {
            let others = self.options(node, player.opponent())?;
            let is_number = |&other: &Ref| self.as_short(other).is_some_and(Value::is_number);
            if others.iter().all(is_number) && self.options(node, player)?[..] == [node] {
                return Ok(node);
            }
        }
        let (store, mut best) = (self.store, [Ref::OFF, Ref::ON][first as usize]);
        for option in self.options(node, first)? {
            let stop = store.deeper(|| self.stop(option, first.opponent(), known))?;
            if self.is_no_better(best, stop, first)? {
                best = stop;
            }
        }
        known.insert((node, first), best);
        Ok(best)
    }

    /// Whether a value lies between all negative and all positive numbers.
    pub(in crate::loopy) fn is_infinitesimal(&self, sides: Sides) -> bool {
        let mut cuts = sides.iter().flat_map(|&side| &self.node(side).cuts);
        cuts.all(|cut| matches!(cut, Cut::At(number, _) if number.is_zero()))
    }
}
