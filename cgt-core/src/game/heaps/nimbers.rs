//! The nimbers of the heaps under one set of rules, and how far they are worked out.

use super::mex::Mex;
use super::period::Period;
use super::splitting::{self, Job, Splitting};
use super::{HeapRules, Sequence, SequenceLimits};
use crate::game::LendsThreads;
use crate::machine::vectors::Vectors;
use crate::{Result, Store};

/// The largest heap that is reached without a period, if no move splits a heap and if one does.
const MAX_HEAP: u64 = 1 << 26;
const MAX_SPLITTING_HEAP: u64 = 1 << 30;

/// How many heaps are searched for a period, if each takes about as long as the last, and if each
/// takes longer.
const PERIOD_SEARCH: u64 = 1 << 26;
const SLOWING_PERIOD_SEARCH: u64 = 1 << 20;

/// With more rare heaps than this, the search for a period counts as slowing.
const FEW_RARE_HEAPS: usize = 1 << 14;

pub(super) enum Nimbers {
    Narrow(Sequence<splitting::Nimber>, Box<Splitting>),
    Wide(Sequence<u32>, Mex),
}

impl Default for Nimbers {
    fn default() -> Self {
        Self::Narrow(Sequence::default(), Box::default())
    }
}

impl Nimbers {
    /// Works out the heaps up to `largest`, or until a period is proved.
    pub(super) fn extend_to(
        &mut self,
        largest: u64,
        rules: &HeapRules,
        store: &Store,
        threads: &dyn LendsThreads,
    ) -> Result<()> {
        loop {
            let limits = self.limits(rules);
            let is_done = match self {
                Self::Narrow(sequence, splitting)
                    if rules.splitting_counts().is_empty() || splitting.has_overflowed() =>
                {
                    let sequence = sequence.widened(store)?;
                    let mex = Mex::after(sequence.values());
                    *self = Self::Wide(sequence, mex);
                    false
                }
                Self::Narrow(sequence, splitting) => {
                    sequence.step_to(largest, &limits, store, |nimbers, wanted| {
                        let job = Job {
                            rules,
                            store,
                            vectors: Vectors::widest(),
                        };
                        splitting.extend(job, threads, nimbers, wanted)
                    })?
                }
                Self::Wide(sequence, mex) => {
                    sequence.step_to(largest, &limits, store, |nimbers, wanted| {
                        mex.extend(rules, nimbers, wanted);
                        Ok(())
                    })?
                }
            };
            if is_done {
                if let Self::Narrow(sequence, splitting) = self
                    && sequence.period().is_some()
                {
                    **splitting = Splitting::default();
                }
                return Ok(());
            }
        }
    }

    fn limits<'a>(&self, rules: &'a HeapRules) -> SequenceLimits<'a> {
        let rare_heaps = match self {
            Self::Narrow(_, splitting) => splitting.rare_heaps(),
            Self::Wide(..) => None,
        };
        let (max_heap, period_search) = match (rules.splitting_counts(), rare_heaps) {
            ([], _) => (MAX_HEAP, PERIOD_SEARCH),
            (_, Some(..=FEW_RARE_HEAPS)) => (MAX_SPLITTING_HEAP, PERIOD_SEARCH),
            _ => (MAX_SPLITTING_HEAP, SLOWING_PERIOD_SEARCH),
        };
        SequenceLimits {
            rules,
            theorem: rules.theorem(),
            max_heap,
            period_search,
        }
    }

    /// The nimber of a heap that has been [reached](Self::extend_to).
    pub(super) fn of(&self, heap: u64) -> u64 {
        match self {
            Self::Narrow(sequence, _) => (*sequence.get(heap)).into(),
            Self::Wide(sequence, _) => (*sequence.get(heap)).into(),
        }
    }

    pub(super) fn period(&self) -> Option<Period> {
        match self {
            Self::Narrow(sequence, _) => sequence.period(),
            Self::Wide(sequence, _) => sequence.period(),
        }
    }

    /// See [`Sequence::explain`].
    pub(super) fn explain(&self, rules: &HeapRules, largest: u64) -> Option<String> {
        let (theorem, values) = (rules.theorem()?, format!("the nimbers of {rules}"));
        match self {
            Self::Narrow(sequence, _) => sequence.explain(theorem, &values, largest),
            Self::Wide(sequence, _) => sequence.explain(theorem, &values, largest),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::heaps::splitting::tests::{Threads, rules};

    #[test]
    fn nimbers_that_outgrow_sixteen_bits_move_to_a_wider_type() {
        // Any number may be taken from these heaps, so each is worth its size.
        let (rules, store) = (rules(&format!("0.{}7", "3".repeat(66_000))), Store::new());
        let mut nimbers = Nimbers::default();
        let limits = nimbers.limits(&rules);
        let Nimbers::Narrow(sequence, _) = &mut nimbers else {
            panic!("nimbers begin narrow");
        };
        let size = |known: &[_]| Ok(known.len().try_into().unwrap());
        sequence.extend_to(65_530, &limits, &store, size).unwrap();
        for heap in 65_531..65_540 {
            nimbers
                .extend_to(heap, &rules, &store, &Threads::new(1))
                .unwrap();
            assert_eq!(nimbers.of(heap), heap);
            assert_eq!(matches!(nimbers, Nimbers::Wide(..)), heap > 65_535);
        }
        assert_eq!(nimbers.of(1234), 1234);
    }

    #[test]
    fn the_search_for_a_period_goes_further_in_a_sparse_space() {
        for (code, heaps) in [("0.106", PERIOD_SEARCH), ("0.007", SLOWING_PERIOD_SEARCH)] {
            let (rules, mut nimbers) = (rules(code), Nimbers::default());
            nimbers
                .extend_to(2000, &rules, &Store::new(), &Threads::new(1))
                .unwrap();
            assert_eq!(nimbers.limits(&rules).period_search, heaps);
        }
    }
}
