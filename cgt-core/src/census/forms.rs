//! The forms of day 2: every choice of options among the values born by day 1.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Class, day};
use crate::reduction::{Form, Order};
use crate::{Result, Store, Value, sort};

fn day_two_forms(store: &Store) -> Result<Vec<Form<'_>>> {
    let mut sides = vec![Vec::new()];
    for value in day(store, 1, Class::All)?.values()? {
        for earlier in 0..sides.len() {
            sides.push([&sides[earlier][..], &[Form::from(value)]].concat());
        }
    }
    let pairs = sides.iter().flat_map(|a| sides.iter().map(move |b| (a, b)));
    pairs
        .map(|(left, right)| Form::new(store, left.clone(), right.clone()))
        .collect()
}

/// The forms of day 2, grouped by value: see [`forms`].
#[derive(Clone, Debug)]
pub struct FormCensus<'s> {
    classes: Vec<(Value<'s>, u64)>,
}

impl<'s> FormCensus<'s> {
    /// How many forms there are.
    pub fn forms(&self) -> u64 {
        self.classes.iter().map(|(_, count)| count).sum()
    }

    /// Each value with the number of its forms: the commonest first, and ties in structural order.
    pub fn classes(&self) -> &[(Value<'s>, u64)] {
        &self.classes
    }
}

/// Groups by value the forms whose options are among `0`, `*`, `1` and `-1`.
pub fn forms(store: &Store) -> Result<FormCensus<'_>> {
    let mut counts = HashMap::new();
    for form in day_two_forms(store)? {
        *counts.entry(form.value().id()).or_insert(0) += 1;
    }
    let values = store.sorted_values(counts.keys().map(|&id| store.value(id)))?;
    let mut classes = Vec::from_iter(values.into_iter().map(|g| (g, counts[&g.id()])));
    sort::by_key(&mut classes, |&(_, count)| Reverse(count));
    Ok(FormCensus { classes })
}

/// How the forms of day 2 reduce in several orders: see [`orders`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OrderCensus {
    by_steps: Vec<u64>,
    disagreements: u64,
    uneven: u64,
}

impl OrderCensus {
    /// How many forms there are.
    pub fn forms(&self) -> u64 {
        self.by_steps.iter().sum()
    }

    /// How many forms have something to reduce.
    pub fn reducible(&self) -> u64 {
        self.by_steps.iter().skip(1).sum()
    }

    /// How many forms take 0, 1, 2, ... steps, in the order that is longest for each.
    pub fn by_steps(&self) -> &[u64] {
        &self.by_steps
    }

    /// How many reductions end anywhere but at the engine's canonical form.
    pub fn disagreements(&self) -> u64 {
        self.disagreements
    }

    /// How many forms take more steps in one order than in another.
    pub fn uneven(&self) -> u64 {
        self.uneven
    }
}

/// Reduces each form of [`forms`] in each of the given orders, and compares the ends with the engine's.
pub fn orders(store: &Store, orders: &[Order]) -> Result<OrderCensus> {
    let mut census = OrderCensus::default();
    for form in day_two_forms(store)? {
        let mut lengths = Vec::new();
        for &order in orders {
            let steps = form.reduce(order).collect::<Result<Vec<_>>>()?;
            let end = steps.last().map_or(&form, |(_, after)| after);
            census.disagreements += u64::from(!end.is_canonical());
            lengths.push(steps.len());
        }
        census.uneven += u64::from(lengths.iter().min() != lengths.iter().max());
        let longest = lengths.iter().max().copied().unwrap_or(0);
        if census.by_steps.len() <= longest {
            census.by_steps.resize(longest + 1, 0);
        }
        census.by_steps[longest] += 1;
    }
    Ok(census)
}
