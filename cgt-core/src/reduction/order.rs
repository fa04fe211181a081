//! Whole reductions: one step after another, picked in some order.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::{Form, Step};
use crate::{Error, Result};

/// A leaf such as `^1000000` can be bypassed a million times, which nobody would read.
const MAX_STEPS: usize = 10_000;

/// Which of the legal [`steps`](Form::steps) a reduction takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// The first: from the inside out, and deletions before bypasses.
    First,
    /// The last: from the outside in, and bypasses before deletions.
    Last,
    /// One at random. The same seed gives the same steps.
    Random(u64),
}

/// The steps of a reduction, each with the form that it leaves. It ends after an error.
#[derive(Debug)]
pub struct Reduction<'s> {
    form: Option<Form<'s>>,
    order: Order,
    random: Pcg64,
    taken: usize,
}

impl<'s> Form<'s> {
    /// Takes steps in the given order until none is legal, or fails with a size limit after 10,000.
    pub fn reduce(&self, order: Order) -> Reduction<'s> {
        let seed = match order {
            Order::Random(seed) => seed,
            Order::First | Order::Last => 0,
        };
        Reduction {
            form: Some(self.clone()),
            order,
            random: Pcg64::seed_from_u64(seed),
            taken: 0,
        }
    }
}

impl<'s> Reduction<'s> {
    fn advance(&mut self, form: &Form<'s>) -> Result<Option<(Step<'s>, Form<'s>)>> {
        let steps = match self.order {
            Order::First => form.leading_steps(1)?,
            Order::Last | Order::Random(_) => form.steps()?,
        };
        let chosen = match self.order {
            Order::First => steps.first(),
            Order::Last => steps.last(),
            Order::Random(_) => steps.choose(&mut self.random),
        };
        let Some(step) = chosen else {
            return Ok(None);
        };
        if self.taken == MAX_STEPS {
            return Err(Error::too_large(format!(
                "the reduction takes more than {MAX_STEPS} steps"
            )));
        }
        let after = form.apply(step)?;
        self.taken += 1;
        self.form = Some(after.clone());
        Ok(Some((step.clone(), after)))
    }
}

impl<'s> Iterator for Reduction<'s> {
    type Item = Result<(Step<'s>, Form<'s>)>;

    fn next(&mut self) -> Option<Self::Item> {
        let form = self.form.take()?;
        self.advance(&form).transpose()
    }
}
