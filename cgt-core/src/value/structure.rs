//! A total order on values that does not depend on the history of the store.

use std::cmp::{Ordering, Reverse};
use std::sync::Arc;

use super::{Id, Store, Value};
use crate::error::Result;
use crate::player::Player;
use crate::unrolled::Unrolled;

impl Store {
    /// The given values in the order of [`Value::structural_cmp`].
    pub fn sorted_values<'s>(
        &'s self,
        values: impl IntoIterator<Item = Value<'s>>,
    ) -> Result<Vec<Value<'s>>> {
        let ids = values.into_iter().map(|value| value.id_in(self)).collect();
        Ok(self
            .sort(ids)?
            .into_iter()
            .map(|id| self.value(id))
            .collect())
    }

    /// The Left and then the Right options of a value with no closed form, each in structural order.
    fn sorted(&self, id: Id) -> Result<Arc<[Id]>> {
        struct SortedOptions;
        self.memo::<SortedOptions, _, _>(id, || {
            let record = self.contents.arena.record(id);
            let lefts = self.sort(record.lefts().collect())?;
            Ok([
                lefts,
                self.sort(record.negative().lefts().map(|id| -id).collect())?,
            ]
            .concat()
            .into())
        })
    }

    /// A merge sort, since the standard sorts cannot stop when a comparison meets a limit.
    fn sort(&self, mut ids: Vec<Id>) -> Result<Vec<Id>> {
        // Most sides are this short, and an insertion sort allocates nothing.
        if ids.len() <= 6 {
            for end in 1..ids.len() {
                let mut place = end;
                while place > 0 && self.structural_cmp(ids[place - 1], ids[place])?.is_gt() {
                    ids.swap(place - 1, place);
                    place -= 1;
                }
            }
            return Ok(ids);
        }
        let second = self.sort(ids.split_off(ids.len() / 2))?;
        let first = self.sort(ids)?;
        let (mut first, mut second, mut merged) = (&first[..], &second[..], Vec::new());
        while let (Some(&a), Some(&b)) = (first.first(), second.first()) {
            let next = if self.structural_cmp(a, b)?.is_le() {
                &mut first
            } else {
                &mut second
            };
            merged.extend(next.split_off_first());
        }
        Ok([&merged, first, second].concat())
    }

    fn structural_cmp(&self, mut g: Id, mut h: Id) -> Result<Ordering> {
        // Each round goes down to the first options that differ.
        while g != h {
            match (self.closed_form(g), self.closed_form(h)) {
                (Some(g), Some(h)) => {
                    let [g, h] = [g, h].map_unrolled(|value| {
                        (
                            Reverse(value.number()),
                            value.ups().abs(),
                            -value.ups(),
                            value.nimber(),
                        )
                    });
                    return Ok(g.cmp(&h));
                }
                (Some(_), None) => return Ok(Ordering::Less),
                (None, Some(_)) => return Ok(Ordering::Greater),
                (None, None) => {}
            }
            let [first, second] = [g, h]
                .map_unrolled(|id| self.contents.arena.record(id))
                .map_unrolled(|record| {
                    let bounds = record.bounds();
                    (
                        bounds.negative_floor.stop,
                        -bounds.floor.stop,
                        record.lefts().len(),
                        record.negative().lefts().len(),
                    )
                });
            if first != second {
                return Ok(first.cmp(&second));
            }
            let (first, second) = (self.sorted(g)?, self.sorted(h)?);
            let mut pairs = first.iter().copied().zip(second.iter().copied());
            (g, h) = pairs
                .find(|(a, b)| a != b)
                .expect("distinct values differ in an option");
        }
        Ok(Ordering::Equal)
    }
}

impl Value<'_> {
    /// The options of a player, in the order of [`structural_cmp`](Self::structural_cmp).
    pub fn sorted_options(self, player: Player) -> Result<Vec<Self>> {
        self.store.sorted_values(self.options(player)?)
    }

    /// A total order for output, which is the same in every store and for any number of threads.
    ///
    /// Number-up-star values come first, and greater stops before lesser ones.
    pub fn structural_cmp(self, other: Self) -> Result<Ordering> {
        self.store.structural_cmp(self.id, other.id_in(self.store))
    }
}
