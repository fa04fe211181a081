//! Progress, and the limit on memory.

use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::Mutex;
use std::time::Duration;

use cgt_core::{ErrorKind, Limits, Session};
use web_time::Instant;

use crate::fault::Fault;
use crate::message::Message;

const TICK: Duration = Duration::from_millis(200);

/// The limits of one question.
pub(crate) struct Watch {
    session: Session,
    limits: Limits,
    mebibytes: u32,
}

impl Watch {
    pub(crate) fn new(session: &Session, mebibytes: u32) -> Self {
        let (limit, before) = (u64::from(mebibytes) << 20, session.stats().positions());
        let (watched, reported) = (
            AssertUnwindSafe(session.clone()),
            Mutex::new(Instant::now()),
        );
        let poll = move || {
            let mut reported = reported.lock().expect("a panic ends the worker");
            if reported.elapsed() >= TICK {
                *reported = Instant::now();
                Message::Progress {
                    positions: watched.stats().positions() - before,
                    mebibytes: memory() >> 20,
                }
                .post();
            }
            match memory() > limit {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        Self {
            session: session.clone(),
            // The core counts its tables alone, and not the gaps that they leave as they grow.
            limits: Limits::new().max_memory(limit / 4 * 3).on_poll(poll),
            mebibytes,
        }
    }

    /// The session under these limits, and perhaps one on the time of each call.
    pub(crate) fn session(&self, timeout: Option<Duration>) -> Session {
        let limits = self.limits.clone();
        (self.session).limited(timeout.into_iter().fold(limits, Limits::timeout))
    }

    /// Nothing but the limit on memory interrupts a call.
    pub(crate) fn explained(&self, fault: Fault) -> Fault {
        match fault.kind() {
            ErrorKind::Interrupted | ErrorKind::MemoryLimit => Fault::out_of_memory(self.mebibytes),
            _ => fault,
        }
    }
}

/// All that this module has taken from the browser, in bytes. It never shrinks.
fn memory() -> u64 {
    cfg_select! {
        target_arch = "wasm32" => (std::arch::wasm32::memory_size::<0>() as u64) << 16,
        _ => 0,
    }
}
