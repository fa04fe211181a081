//! Two ways to one answer, which take turns when nothing tells beforehand which is quicker.
//!
//! Each keeps what it has found in tables, so little is lost when its turn ends.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Solver;
use crate::error::{Error, ErrorKind, Result};
use crate::machine::Instant;

/// Works on the solver that it is given, whose limits end the turn.
pub(crate) type Attempt<'a, T> = &'a dyn Fn(&Solver<'_>) -> Result<T>;

pub(crate) struct Turns {
    /// The length of the favourite's first turn. Each later one is twice as long as the last.
    pub(crate) first: Duration,
    /// How many times as long as the other's its turns are. That bounds what the other can cost it.
    pub(crate) share: u32,
}

/// Remembers which way gave the last answer, and makes that the favourite.
#[derive(Default)]
pub(crate) struct Portfolio {
    prefers_rival: AtomicBool,
}

impl Portfolio {
    pub(crate) fn preferring_rival() -> Self {
        let prefers_rival = AtomicBool::new(true);
        Self { prefers_rival }
    }

    /// The answer of whichever finishes first. The `rival` has half of the memory, and drops out
    /// if that or a fixed limit is too little for it.
    pub(crate) fn run<T>(
        &self,
        solver: &Solver<'_>,
        turns: &Turns,
        main: Attempt<'_, T>,
        rival: Attempt<'_, T>,
    ) -> Result<T> {
        let favourite = self.prefers_rival.load(Relaxed);
        let mut length = turns.first;
        loop {
            for (is_rival, length) in [(favourite, length), (!favourite, length / turns.share)] {
                let memory = is_rival.then(|| solver.store().max_memory() / 2);
                match turn(solver, length, memory, if is_rival { rival } else { main }) {
                    Ok(Some(answer)) => {
                        self.prefers_rival.store(is_rival, Relaxed);
                        return Ok(answer);
                    }
                    Ok(None) => {}
                    Err(error) if is_rival && is_too_large(&error) => {
                        self.prefers_rival.store(false, Relaxed);
                        return main(solver);
                    }
                    Err(error) => return Err(error),
                }
            }
            length = length.saturating_mul(2);
        }
    }
}

fn is_too_large(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::SizeLimit | ErrorKind::MemoryLimit)
}

/// The answer of `attempt`, if it comes within the `length` of a turn.
pub(crate) fn turn<T>(
    solver: &Solver<'_>,
    length: Duration,
    memory: Option<u64>,
    attempt: Attempt<'_, T>,
) -> Result<Option<T>> {
    let (started, limited) = (Instant::now(), solver.store().for_at_most(length, memory));
    match attempt(&solver.state.clone().solver(&limited)) {
        Err(error) if error.kind() == ErrorKind::TimeLimit => {
            solver.store().poll()?;
            match started.elapsed() < length {
                true => Err(error),
                false => Ok(None),
            }
        }
        answer => answer.map(Some),
    }
}
