//! The limits of a job that outlasts any one store.

use std::time::Duration;

use crate::limits::{Budget, Meter};
use crate::machine::Instant;
use crate::{Error, ErrorKind, Limits, Result};

pub(super) struct Clock {
    budget: Budget,
    started: Instant,
}

impl Clock {
    pub(super) fn start(limits: &Limits) -> Self {
        Self {
            budget: Budget::new(limits.clone(), Meter::default()),
            started: Instant::now(),
        }
    }

    /// Looks at the limits, cheaply enough for a loop.
    pub(super) fn check(&self) -> Result<()> {
        if self.budget.is_due() {
            self.budget.poll()
        } else {
            Ok(())
        }
    }

    pub(super) fn max_memory(&self) -> u64 {
        self.budget.max_memory()
    }

    /// Limits for a store that may work for this long, or until the job's time is up.
    pub(super) fn limits_for(&self, time: Duration) -> Limits {
        let limits = self.budget.limits();
        let left = limits
            .time_limit()
            .map(|limit| limit.saturating_sub(self.started.elapsed()));
        limits.timeout(left.map_or(time, |left| left.min(time)))
    }

    /// The error that says that the job's time is up, if it is. A store's own error would name only
    /// the time that the store was given.
    pub(super) fn timed_out(&self) -> Option<Error> {
        self.budget
            .poll()
            .err()
            .filter(|error| error.kind() == ErrorKind::TimeLimit)
    }
}
