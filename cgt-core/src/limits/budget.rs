//! A running clock and memory gauge for one set of limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use bytesize::ByteSize;
use parking_lot::Mutex;

use super::{Limits, Meter};
use crate::error::{Error, ErrorKind, Result};
use crate::machine::{Instant, memory};

/// Asking the system for the memory in use takes microseconds, so it is done only this often.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// Every machine allows this much, which spares small runs the look-up of the default limit.
const SURELY_ALLOWED: u64 = 16 << 20;

fn default_max_memory() -> u64 {
    memory::available() / 5 * 3
}

pub(crate) struct Budget {
    origin: Instant,
    /// Nanoseconds from `origin` until which no limit needs a look.
    quiet_until: AtomicU64,
    /// The limits, and when they were set.
    current: Mutex<(Limits, Instant)>,
    /// Whether the callback has ended the work.
    is_stopped: AtomicBool,
    meter: Meter,
}

impl Budget {
    pub(crate) fn new(limits: Limits, meter: Meter) -> Self {
        let origin = Instant::now();
        Self {
            origin,
            quiet_until: AtomicU64::new(0),
            current: Mutex::new((limits, origin)),
            is_stopped: AtomicBool::new(false),
            meter,
        }
    }

    pub(crate) fn restart(&self, limits: Limits) {
        *self.current.lock() = (limits, Instant::now());
        self.is_stopped.store(false, Relaxed);
        self.quiet_until.store(0, Relaxed);
    }

    pub(crate) fn limits(&self) -> Limits {
        self.current.lock().0.clone()
    }

    pub(crate) fn time_left(&self) -> Duration {
        let (limits, started) = &*self.current.lock();
        let timeout = limits.timeout.unwrap_or(Duration::MAX);
        timeout.saturating_sub(started.elapsed())
    }

    pub(crate) fn max_memory(&self) -> u64 {
        let chosen = self.current.lock().0.max_memory;
        chosen.unwrap_or_else(default_max_memory)
    }

    /// What counts against the memory limit.
    pub(crate) fn memory_used(&self) -> u64 {
        self.measure(memory::resident)
    }

    fn measure(&self, resident: fn() -> Option<u64>) -> u64 {
        let (own_only, others) = {
            let (limits, _) = &*self.current.lock();
            (limits.own_memory_only, limits.memory_of_others)
        };
        let process = if own_only { None } else { resident() };
        let own = self.meter.bytes() as u64;
        process.map_or(own, |bytes| match others {
            0 => bytes,
            // The others may have freed memory since, which own tables then took.
            _ => bytes.saturating_sub(others).max(own),
        })
    }

    /// Whether it is time for [`poll`](Self::poll).
    #[inline]
    pub(crate) fn is_due(&self) -> bool {
        self.origin.elapsed().as_nanos() >= u128::from(self.quiet_until.load(Relaxed))
    }

    /// Calls back, and looks at every limit. After a failure the next poll is due at once, so all
    /// threads stop.
    pub(crate) fn poll(&self) -> Result<()> {
        let callback = self.current.lock().0.on_poll.clone();
        if callback.is_some_and(|callback| callback.0().is_break()) {
            self.is_stopped.store(true, Relaxed);
            self.quiet_until.store(0, Relaxed);
        }
        self.look()?;
        self.rest();
        Ok(())
    }

    /// Looks at every limit, and does not call back, so a lock may be held.
    pub(crate) fn look(&self) -> Result<()> {
        if self.is_stopped.load(Relaxed) {
            return Err(Error::interrupted());
        }
        let (timeout, started) = {
            let (limits, started) = &*self.current.lock();
            limits.check_interrupt()?;
            (limits.timeout, *started)
        };
        if let Some(timeout) = timeout.filter(|&timeout| started.elapsed() >= timeout) {
            return Err(Error::out_of_time(timeout));
        }
        // Only a fresh reading may end the work.
        if !self.allows(self.measure(memory::recently_resident)) && !self.has_room_for(0) {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    /// Puts off the next poll.
    pub(crate) fn rest(&self) {
        let until = self.origin.elapsed() + POLL_INTERVAL;
        self.quiet_until
            .store(u64::try_from(until.as_nanos()).unwrap_or(0), Relaxed);
    }

    /// Whether this much memory may be in use.
    pub(crate) fn allows(&self, total: u64) -> bool {
        let chosen = self.current.lock().0.max_memory;
        chosen.map_or_else(
            || total <= SURELY_ALLOWED || total <= default_max_memory(),
            |limit| total <= limit,
        )
    }

    /// Whether `bytes` more may be in use.
    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        self.allows(self.memory_used().saturating_add(bytes as u64))
    }

    /// Whether a cache may grow to `bytes`. Each takes at most a fifth of the limit, and none takes
    /// the last quarter, so that what cannot be recomputed has room.
    pub(crate) fn can_spare(&self, bytes: usize) -> bool {
        let bytes = bytes as u64;
        bytes <= 256 << 10
            || self.allows(bytes.saturating_mul(5))
                && self.allows((self.memory_used() + bytes) / 3 * 4)
    }

    pub(crate) fn out_of_memory(&self) -> Error {
        let limit = ByteSize(self.max_memory()).to_string().replace(".0 ", " ");
        let message = format!("the memory limit of {limit} was reached");
        Error::new(ErrorKind::MemoryLimit, message)
    }
}
