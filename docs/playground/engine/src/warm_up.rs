//! Having the browser optimise a game's code before it is needed.
//!
//! A browser first runs WebAssembly as it can compile it fastest, which is three times as slow, and
//! optimises only the functions that prove hot.

use std::time::Duration;

use cgt_core::report::{Solution, Style};
use cgt_core::{Limits, Session, registry};
use serde::Deserialize;

use crate::fault::Reply;

/// A question that comes meanwhile waits about this long.
const ROUND: Duration = Duration::from_millis(25);

#[derive(Deserialize)]
pub(crate) struct Question {
    game: String,
    round: usize,
}

impl Question {
    /// Starts on one of the game's workloads, in a session of its own that is then dropped.
    pub(crate) fn answer(&self) -> Reply {
        let game = registry::find(&self.game)?;
        if let Some(workload) = game.workloads().get(self.round) {
            let session = Session::new()
                .threads(1)
                .limited(Limits::new().timeout(ROUND));
            let sum = game.parse(workload.position())?.into();
            session.call(|solver| {
                Solution::new(&sum, solver, Style::new())?
                    .all_moves(true)
                    .finish(solver)
            })?;
        }
        Ok(())
    }
}
