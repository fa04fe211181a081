//! The limits of a job that outlasts any one store.

use std::time::Duration;

use crate::limits::{Budget, Meter};
use crate::machine::Instant;
use crate::{Error, ErrorKind, Limits, Result};

pub(super) struct Clock {
    budget: Budget,
    started: Instant,
    /// The time limit of the whole job, of which the budget has what is left.
    allowed: Option<Duration>,
}

impl Clock {
    pub(super) fn start(limits: &Limits) -> Self {
        Self::resume(limits, Duration::ZERO)
    }

    /// The clock of a job that has worked for `spent` already.
    pub(super) fn resume(limits: &Limits, spent: Duration) -> Self {
        let (allowed, mut limits) = (limits.time_limit(), limits.clone());
        if let Some(allowed) = allowed {
            limits = limits.timeout(allowed.saturating_sub(spent));
        }
        Self {
            budget: Budget::new(limits, Meter::default()),
            started: Instant::now(),
            allowed,
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Looks at the limits, cheaply enough for a loop.
    pub(super) fn check(&self) -> Result<()> {
        if self.budget.is_due() {
            self.poll()
        } else {
            Ok(())
        }
    }

    /// The error that says that the job has been interrupted, if it has.
    pub(super) fn interruption(&self) -> Option<Error> {
        let error = self.poll().err();
        error.filter(|error| error.kind() == ErrorKind::Interrupted)
    }

    fn poll(&self) -> Result<()> {
        self.budget.poll().map_err(|error| match self.allowed {
            Some(allowed) if error.kind() == ErrorKind::TimeLimit => Error::out_of_time(allowed),
            _ => error,
        })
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
        self.poll()
            .err()
            .filter(|error| error.kind() == ErrorKind::TimeLimit)
    }
}
