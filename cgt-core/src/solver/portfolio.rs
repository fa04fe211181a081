//! Two ways to one answer, which take turns when nothing tells beforehand which is quicker.
//!
//! Each keeps what it has found in tables, so little is lost when its turn ends.

use std::time::Duration;

use super::Solver;
use crate::error::{ErrorKind, Result};
use crate::machine::Instant;

/// How many times as long the favourite's turns are. That bounds what the other can cost it.
const SHARE: u32 = 12;

/// Works on the solver that it is given, whose limits end the turn.
pub(crate) type Attempt<'a, T> = &'a mut dyn FnMut(&Solver<'_>) -> Result<T>;

/// The answer of whichever finishes first. The favourite starts, with a turn of length `first`.
pub(crate) fn take_turns<T>(
    solver: &Solver<'_>,
    first: Duration,
    favourite: Attempt<'_, T>,
    other: Attempt<'_, T>,
) -> Result<T> {
    let store = solver.store();
    // `None` means that the turn is over.
    let turn = |attempt: Attempt<'_, T>, length, max_memory| {
        let (started, limited) = (Instant::now(), store.for_at_most(length, max_memory));
        match attempt(&solver.state.clone().solver(&limited)) {
            Err(error) if error.kind() == ErrorKind::TimeLimit => {
                store.poll()?;
                (started.elapsed() >= length).then_some(None).ok_or(error)
            }
            result => result.map(Some),
        }
    };
    let mut length = first;
    loop {
        if let Some(answer) = turn(favourite, length, None)? {
            return Ok(answer);
        }
        match turn(other, length / SHARE, Some(store.max_memory() / 2)) {
            Ok(Some(answer)) => return Ok(answer),
            Ok(None) => length = length.saturating_mul(2),
            Err(error) if matches!(error.kind(), ErrorKind::SizeLimit | ErrorKind::MemoryLimit) => {
                return favourite(solver);
            }
            Err(error) => return Err(error),
        }
    }
}
