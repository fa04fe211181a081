//! The reduced canonical form: a value with its infinitesimals left out.

use crate::{Result, Value};

struct EvenTempered;
struct Projected;

impl Value<'_> {
    /// The reduced canonical form: the simplest value that is infinitesimally close to this one.
    pub fn reduced(self) -> Result<Self> {
        // Calistrate's construction: cool by star, then drop the stars that remain beside numbers.
        self.even_tempered()?.projected()
    }

    /// The value near this one in which every line of play to a number has an even length.
    ///
    /// Two such values are equal when they are infinitesimally close, so the canonical form of this
    /// one has lost the options that mattered by an infinitesimal only.
    fn even_tempered(self) -> Result<Self> {
        let store = self.store();
        if let Some(number) = self.nearby_number()? {
            return Ok(store.number(number));
        }
        self.once::<EvenTempered, _>((), || {
            self.rebuild(|_, option| option.even_tempered()?.try_add(store.nimber(1)))
        })
    }

    /// This value with a number in the place of each subposition that is close to one.
    fn projected(self) -> Result<Self> {
        if let Some(number) = self.nearby_number()? {
            return Ok(self.store().number(number));
        }
        self.once::<Projected, _>((), || self.rebuild(|_, option| option.projected()))
    }
}
