//! Canonical forms by the number of nodes in the whole tree, with nothing shared.

use super::forest::Forest;
use crate::machine::threads;
use crate::{Error, Result, Store, Value};

/// Beyond this, the places in the forest would not fit in 32 bits.
const MAX_COUNTED: u32 = 30;
const MAX_LISTED: u32 = 20;

fn refuse_beyond(limit: u32, nodes: u32, verb: &str) -> Result<()> {
    if nodes > limit {
        return Err(Error::too_large(format!(
            "the forms with {nodes} nodes are too many to {verb}: their number more than doubles \
             with each node, and the limit is {limit} nodes"
        )));
    }
    Ok(())
}

/// Counts the canonical forms with 1, 2, ..., `last` nodes (OEIS A379696), and yields each count when it is known.
///
/// The work is spread over all cores, or as [`ByNodes`] says. The iterator ends after an error.
///
/// ```
/// let store = cgt_core::Store::new();
/// let counts: Result<Vec<u64>, _> = cgt_core::census::nodes(&store, 6)?.collect();
/// assert_eq!(counts?, [1, 2, 3, 6, 9, 20]);
/// # Ok::<(), cgt_core::Error>(())
/// ```
///
/// # Errors
/// A size-limit error, at once, beyond 30 nodes.
pub fn nodes(store: &Store, last: u32) -> Result<impl Iterator<Item = Result<u64>>> {
    ByNodes::new(store).counts(last)
}

/// The values whose canonical forms have exactly this many nodes, in structural order.
///
/// # Errors
/// A size-limit error beyond 20 nodes.
pub fn values_with_nodes(store: &Store, nodes: u32) -> Result<Vec<Value<'_>>> {
    ByNodes::new(store).values(nodes)
}

/// [`nodes`] and [`values_with_nodes`], on a chosen number of threads.
#[derive(Clone, Copy, Debug)]
pub struct ByNodes<'s> {
    store: &'s Store,
    threads: usize,
}

impl<'s> ByNodes<'s> {
    /// A census on all cores.
    pub fn new(store: &'s Store) -> Self {
        let threads = threads::cores();
        Self { store, threads }
    }

    /// Sets the number of threads, which never changes a result.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = threads.max(1);
        Self { threads, ..self }
    }

    /// See [`nodes`].
    pub fn counts(self, last: u32) -> Result<impl Iterator<Item = Result<u64>>> {
        refuse_beyond(MAX_COUNTED, last, "count")?;
        let mut forest = Some(Forest::new(self.store, self.threads));
        Ok((1..=last).map_while(move |size| {
            let mut growing = forest.take()?;
            // The two largest sizes are options of nothing that is counted but integers.
            let count = if size + 2 <= last {
                growing.grow()
            } else {
                growing.count(size as usize)
            };
            forest = count.is_ok().then_some(growing);
            Some(count)
        }))
    }

    /// See [`values_with_nodes`].
    pub fn values(self, nodes: u32) -> Result<Vec<Value<'s>>> {
        refuse_beyond(MAX_LISTED, nodes, "list")?;
        let mut forest = Forest::new(self.store, self.threads);
        for _ in 0..nodes {
            forest.grow()?;
        }
        self.store.sorted_values(forest.latest_values()?)
    }
}
