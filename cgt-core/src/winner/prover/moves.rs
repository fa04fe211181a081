//! The moves of a node, numbered as a checker numbers them.

use std::cmp::Ordering;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::steps::Steps;
use super::{Add, Prover};
use crate::winner::node::Node;
use crate::winner::rules::{Evaluated, Games};
use crate::winner::values::{ValueIndex, ValueTable, Values};
use crate::winner::{Flow, cuts};
use crate::{Dyadic, Player, Result};

/// The Left and the Right options of values, in the order that the format defines.
#[derive(Default)]
pub(super) struct SortedOptions(HashMap<ValueIndex, [Vec<ValueIndex>; 2]>);

impl SortedOptions {
    fn of(&mut self, value: ValueIndex, table: &mut ValueTable) -> Result<&[Vec<ValueIndex>; 2]> {
        if !self.0.contains_key(&value) {
            let mut sides = [Vec::new(), Vec::new()];
            for (side, player) in sides.iter_mut().zip(Player::BOTH) {
                side.extend(table.options(value, player)?);
                for &option in side.iter() {
                    if atom(option, table).is_none() {
                        let store = table.solver.store();
                        store.deeper(|| self.of(option, table).map(drop))?;
                    }
                }
                side.sort_by(|&a, &b| self.compare(a, b, table));
            }
            self.0.insert(value, sides);
        }
        Ok(&self.0[&value])
    }

    fn compare(&self, mut a: ValueIndex, mut b: ValueIndex, table: &ValueTable) -> Ordering {
        loop {
            match (atom(a, table), atom(b, table)) {
                (None, None) if a != b => {}
                (one, other) => return (one.is_none(), one).cmp(&(other.is_none(), other)),
            }
            let side = usize::from(self.0[&a][0] == self.0[&b][0]);
            let lists = [a, b].map(|value| &self.0[&value][side]);
            let Some(index) = lists[0].iter().zip(lists[1]).position(|(x, y)| x != y) else {
                return lists[0].len().cmp(&lists[1].len());
            };
            [a, b] = lists.map(|list| list[index]);
        }
    }
}

/// The x and n of a value x + \*n.
fn atom<'s>(value: ValueIndex, table: &ValueTable<'_, 's>) -> Option<(&'s Dyadic, u64)> {
    let atom = table.facts(value).value.as_number_up_star()?;
    (atom.ups() == 0).then(|| (atom.number(), atom.nimber()))
}

/// What a move leaves.
pub(super) struct Played {
    pub(super) number: usize,
    /// See [`SearchHints::move_key`](crate::game::SearchHints::move_key).
    pub(super) key: Option<u32>,
    pub(super) node: Node,
    /// Those that simplify it.
    pub(super) lemmas: Steps,
}

impl Prover<'_, '_, '_, '_> {
    /// Gives `take` each move of `player`, until it returns true. Says whether it did.
    ///
    /// Given the `depth` of a reply, the moves in a part that have lately won there come first.
    pub(super) fn each_move(
        &mut self,
        node: &Node,
        player: Player,
        depth: Option<usize>,
        take: &mut dyn FnMut(&mut Self, Played) -> Result<bool>,
    ) -> Flow<bool> {
        let mut earlier = 0;
        for term in 0..node.parts.len() + node.values.len() {
            let (mut rest, mut values) = (node.clone(), Values::new());
            let (table, games) = (&mut self.worker.value_table, &mut self.worker.games);
            let mut order = SmallVec::<[(usize, Option<u32>, f32); 32]>::new();
            if let Some(part) = node.parts.get(term) {
                rest.parts.remove(term);
                let rules = &mut games[part.game];
                for option in 0..rules.list_all_options(part.index, player, table)? {
                    let key = depth.and_then(|_| rules.move_key(part.index, option));
                    let bonus = depth
                        .zip(key)
                        .map(|(depth, key)| self.killers.bonus(depth, key));
                    order.push((option, key, bonus.unwrap_or(0.0)));
                }
                order.sort_by(|a, b| b.2.total_cmp(&a.2));
            } else {
                let value = rest.values.remove(term - node.parts.len());
                values.extend_from_slice(&self.sorted.of(value, table)?[player as usize]);
                order.extend((0..values.len()).map(|option| (option, None, 0.0)));
            }
            let add =
                |option: usize, games: &mut Games, after: &mut Node, table: &mut ValueTable| {
                    match node.parts.get(term) {
                        Some(part) => {
                            games[part.game].add_option(option, after, table, Evaluated::Small)
                        }
                        None => table.add(&mut after.values, values[option]),
                    }
                };
            for &(option, key, _) in &order {
                let mut node = rest.clone();
                let add: Add<'_> = &mut |games, after, table| add(option, games, after, table);
                let lemmas = self.logged(&mut node, player.opponent(), add)?;
                let number = earlier + option;
                let played = Played {
                    number,
                    key,
                    node,
                    lemmas,
                };
                if take(self, played)? {
                    return Ok(true);
                }
            }
            earlier += order.len();
        }
        Ok(false)
    }

    /// Lets `add` add terms to `node`, in which `mover` is then to move. Gives the lemmas for all that
    /// the search does to simplify it.
    pub(super) fn logged(&mut self, node: &mut Node, mover: Player, add: Add<'_>) -> Result<Steps> {
        let (table, mut values) = (
            &mut self.worker.value_table,
            Values::from_slice(&node.values),
        );
        self.offers += 1;
        if self.offers.is_multiple_of(8) {
            table.solver.store().check()?;
        }
        table.log = Some(std::mem::take(&mut self.changes));
        let mut added = add(&mut self.worker.games, node, table);
        if added.is_ok()
            && self.merges_more
            && node.parts.is_empty()
            && cuts::decide(node, mover, table)?.is_none()
        {
            added = table.merge_more(&mut node.values).map(drop);
        }
        self.changes = table.log.take().unwrap_or_default();
        let mut lemmas = Steps::default();
        added.map(|()| lemmas.lemmas(self.changes.drain(..), &mut values))?;
        node.values = values;
        Ok(lemmas)
    }
}
