//! Stops, birthdays and stop counts.

use num_bigint::BigUint;

use super::{Id, Store, Value};
use crate::error::{Error, Result};
use crate::number::{Dyadic, NumberUpStar};

/// The stop count of `*n` is `2 * 3^(n-1)`, which has about `n/2` digits.
const MAX_COUNTED_NIMBER: u32 = 100_000;

impl Store {
    fn right_stop(&self, id: Id) -> Result<Dyadic> {
        struct RightStop;
        let record = self.contents.arena.record(id);
        if let Some(stop) = record.bounds().floor.exact_stop() {
            return Ok(stop);
        }
        if let Some(value) = self.closed_form(id) {
            return Ok(value.number().clone());
        }
        self.memo::<RightStop, _, _>(id, || {
            let best = self.best_right_stop(record.negative().lefts())?;
            Ok(-best.expect("a value that is not a number has options"))
        })
    }

    pub(super) fn best_right_stop(
        &self,
        mut options: impl Iterator<Item = Id>,
    ) -> Result<Option<Dyadic>> {
        options.try_fold(None, |best, option| {
            Ok(best.max(Some(self.right_stop(option)?)))
        })
    }

    /// Folds a measure that is the same for a value and its negative over the DAG.
    fn measure<M: Measure>(&self, id: Id) -> Result<BigUint> {
        if let Some(value) = self.closed_form(id) {
            return M::of_closed_form(value);
        }
        self.memo::<M, _, _>(id.place(), || {
            let record = self.contents.arena.record(id);
            let mut options = record.lefts().chain(record.negative().lefts());
            options.try_fold(BigUint::ZERO, |so_far, option| {
                Ok(M::with_option(so_far, self.measure::<M>(option)?))
            })
        })
    }
}

trait Measure: 'static {
    fn of_closed_form(value: &NumberUpStar) -> Result<BigUint>;
    fn with_option(so_far: BigUint, option: BigUint) -> BigUint;
}

/// The nimber that the chain `n.^ + *m = {0 | (n-1).^ + *(m xor 1)}` ends in.
fn last_nimber(value: &NumberUpStar) -> u64 {
    value.nimber() ^ (value.ups().unsigned_abs() & 1)
}

struct Birthday;

impl Measure for Birthday {
    fn of_closed_form(value: &NumberUpStar) -> Result<BigUint> {
        // A chain that would end in 0 passes through ^* = {0,* | 0}, which is born on day 2.
        let end = if value.ups() == 0 {
            value.nimber()
        } else {
            last_nimber(value).max(1)
        };
        Ok(value.number().birthday() + value.ups().unsigned_abs() + end)
    }

    fn with_option(so_far: BigUint, option: BigUint) -> BigUint {
        so_far.max(option + 1_u32)
    }
}

struct StopCount;

impl Measure for StopCount {
    fn of_closed_form(value: &NumberUpStar) -> Result<BigUint> {
        let end = match u32::try_from(last_nimber(value)) {
            Ok(0) if value.ups() == 0 => BigUint::from(1_u32),
            // The chain ends in ^* = {0,* | 0}, which has two more stops than {0 | 0}.
            Ok(0) => BigUint::from(3_u32),
            Ok(nimber @ ..=MAX_COUNTED_NIMBER) => BigUint::from(3_u32).pow(nimber - 1) * 2_u32,
            _ => {
                return Err(Error::too_large(format!(
                    "stops are counted only for nimbers up to *{MAX_COUNTED_NIMBER}"
                )));
            }
        };
        Ok(end + value.ups().unsigned_abs())
    }

    fn with_option(so_far: BigUint, option: BigUint) -> BigUint {
        so_far + option
    }
}

impl Value<'_> {
    /// The number that play reaches when Left starts, and both stop as soon as the game is a number.
    pub fn left_stop(self) -> Result<Dyadic> {
        Ok(-self.store.right_stop(-self.id)?)
    }

    /// The number that play reaches when Right starts.
    pub fn right_stop(self) -> Result<Dyadic> {
        self.store.right_stop(self.id)
    }

    /// The height of the tree of the canonical form.
    pub fn birthday(self) -> Result<BigUint> {
        self.store.measure::<Birthday>(self.id)
    }

    /// How many leaves the canonical tree has when each number is a leaf.
    ///
    /// It is exact, and refused if the form holds a nimber above `*100000`.
    pub fn stop_count(self) -> Result<BigUint> {
        self.store.measure::<StopCount>(self.id)
    }
}
