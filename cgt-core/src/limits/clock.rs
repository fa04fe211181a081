//! The limits, for work that has no store of values.

use super::{Budget, Charge, Limits, Meter};
use crate::Result;

/// The calls, and the bytes, between two looks at the time.
const CALLS: usize = 64;
const BYTES_A_CALL: usize = 16;

pub(crate) struct Clock {
    budget: Budget,
    charge: Charge,
    calls: usize,
}

impl Clock {
    pub(crate) fn new(limits: Limits) -> Self {
        let meter = Meter::default();
        Self {
            charge: meter.charge(),
            budget: Budget::new(limits, meter),
            calls: 0,
        }
    }

    /// Notes a step of work that keeps about this many bytes, and fails if a limit has been reached.
    #[inline]
    pub(crate) fn spend(&mut self, bytes: usize) -> Result<()> {
        self.calls += 1 + bytes / BYTES_A_CALL;
        if bytes > 0 {
            self.charge.add(bytes);
        }
        if self.calls < CALLS {
            return Ok(());
        }
        self.calls = 0;
        self.budget
            .is_due()
            .then(|| self.budget.poll())
            .transpose()
            .map(drop)
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self::new(Limits::new())
    }
}
