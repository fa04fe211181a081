//! The two subtraction sets, and the values that they give the heaps.

use std::fmt;

use cgt_core::game::Heaps;
use cgt_core::game::heaps::{
    HeapRules, Sequence, SequenceLimits, Sequences, Theorem, read_subtraction_set,
};
use cgt_core::{Error, OwnedValue, Player, Result, Sign, Store, Value};

/// The largest heap that is reached without a period.
const MAX_HEAP: u64 = 1 << 20;

/// A heap beyond [`MAX_HEAP`] is refused unless a period shows in this many heaps, and
/// [`WINDOWS_SEARCHED`] times the largest move. Values that do not repeat soon grow costly.
const HEAPS_SEARCHED: u64 = 1024;
const WINDOWS_SEARCHED: u64 = 16;

const HINT: &str = "a position is Left's numbers, Right's numbers and the heaps, like `1,3/2,3:10`";

/// The values of the heaps, for each pair of sets in its normal form.
pub(crate) type Tables = Sequences<Sets, Sequence<OwnedValue>>;

/// Left's set and Right's. One of them may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sets([HeapRules; 2]);

impl Sets {
    /// Reads the sets at the start of `text`, and says where the text after their colon begins.
    pub(crate) fn read(text: &str) -> Result<(Self, usize)> {
        let fail = |message: &str, span| Err(Error::input(message).at(span).with_hint(HINT));
        let end = text.find(':').unwrap_or(text.len());
        let mut slashes = text[..end].match_indices('/').map(|(at, _)| at);
        let Some(slash) = slashes.next() else {
            return fail(
                "expected a slash between Left's numbers and Right's",
                0..end,
            );
        };
        if let Some(at) = slashes.next() {
            return fail(
                "there are two lists, with one slash between them",
                at..at + 1,
            );
        }
        let left = read_subtraction_set(text, 0..slash, HINT)?;
        let right = read_subtraction_set(text, slash + 1..end, HINT)?;
        if left.counts().is_empty() && right.counts().is_empty() {
            return fail("expected the numbers that a move may take", 0..end);
        }
        if end == text.len() {
            return fail("expected a colon and the heaps after the numbers", end..end);
        }
        Ok((Self([left, right]), end + 1))
    }

    pub(crate) fn of(&self, player: Player) -> &HeapRules {
        &self.0[player as usize]
    }

    /// Exchanging the sets negates every value.
    pub(crate) fn normalize(mut self) -> (Self, Sign) {
        let negated = self.0[0].counts() > self.0[1].counts();
        if negated {
            self.0.reverse();
        }
        (self, Sign::negated_if(negated))
    }

    fn longest_take(&self) -> u64 {
        let longest = self.0.iter().filter_map(|set| set.counts().last());
        longest.copied().max().unwrap_or(0)
    }

    pub(crate) fn theorem(&self) -> Theorem {
        let longest = self.longest_take();
        Theorem::Window { longest }
    }

    pub(crate) fn value<'s>(
        &self,
        heaps: &Heaps,
        tables: &Tables,
        store: &'s Store,
    ) -> Result<Value<'s>> {
        self.read_values(heaps.largest(), tables, store, |values, sign| {
            let terms = heaps
                .sizes()
                .iter()
                .map(|&size| values.get(size).in_store(store));
            Ok(sign.apply(store.sum(terms.collect::<Result<Vec<_>>>()?)?))
        })
    }

    pub(crate) fn explain_period(
        &self,
        largest: u64,
        tables: &Tables,
        store: &Store,
    ) -> Result<Option<String>> {
        self.read_values(largest, tables, store, |values, _| {
            Ok(values.explain(self.theorem(), &format!("the values of {self}"), largest))
        })
    }

    /// Calls `read` with the values of the normal form, once they reach `largest`, and their sign.
    fn read_values<T>(
        &self,
        largest: u64,
        tables: &Tables,
        store: &Store,
        read: impl FnOnce(&Sequence<OwnedValue>, Sign) -> Result<T>,
    ) -> Result<T> {
        let (normal, sign) = self.clone().normalize();
        let windows = self.longest_take().saturating_mul(WINDOWS_SEARCHED);
        let limits = SequenceLimits {
            rules: &normal,
            theorem: Some(self.theorem()),
            max_heap: MAX_HEAP,
            period_search: windows.saturating_add(HEAPS_SEARCHED).min(MAX_HEAP),
        };
        tables.with(&normal, store, |values| {
            values.extend_to(largest, &limits, store, |known| normal.next(known, store))?;
            read(values, sign)
        })
    }

    /// The value of the heap that comes after those that are `known`.
    fn next(&self, known: &[OwnedValue], store: &Store) -> Result<OwnedValue> {
        let options = |set: &HeapRules| -> Result<Vec<_>> {
            let counts = set.counts().iter();
            let rests = counts.map_while(|&count| (known.len() as u64).checked_sub(count));
            rests
                .map(|rest| known[rest as usize].in_store(store))
                .collect()
        };
        let (left, right) = (options(&self.0[0])?, options(&self.0[1])?);
        Ok(store.form(&left, &right)?.into())
    }
}

impl fmt::Display for Sets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0[0], self.0[1])
    }
}
