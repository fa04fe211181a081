//! One share of the first moves, for a search that is spread over several machines.

use foldhash::HashMap;

use crate::erased::AnyPosition;
use crate::fingerprint::Fingerprint;

/// Moves go to the shares in turn, in the order of the rules. One that mirrors an earlier move goes
/// with it, since its answer is then free.
pub(crate) struct Share {
    /// Which of `count` shares this is, from 0.
    index: usize,
    count: usize,
    numbers: HashMap<(usize, Fingerprint), usize>,
}

impl Share {
    pub(crate) fn new(index: u32, count: u32) -> Self {
        Self {
            index: index as usize,
            count: count as usize,
            numbers: HashMap::default(),
        }
    }

    /// Whether the move that leaves this of the term with this index is in the share.
    pub(super) fn has(&mut self, term: usize, after: &AnyPosition) -> bool {
        let mut key = Fingerprint::default();
        for part in after.split() {
            key += Fingerprint::of(&part.normalize());
        }
        let next = self.numbers.len();
        *self.numbers.entry((term, key)).or_insert(next) % self.count == self.index
    }
}
