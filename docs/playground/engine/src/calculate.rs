//! Lines of expressions.

use cgt_core::expression::Scope;
use cgt_core::{ErrorKind, Result, Session};
use serde::Deserialize;

use crate::fault::{Fault, Reply};
use crate::message::found;
use crate::written::Written;

#[derive(Deserialize)]
pub(crate) struct Question {
    lines: Vec<String>,
}

impl Question {
    /// The index of each line that is not blank is a key of the answer.
    pub(crate) fn answer(&self, session: &Session) -> Reply {
        Ok(session.call(|solver| {
            let mut scope = Scope::new(solver);
            for (index, line) in self.lines.iter().enumerate() {
                let write = |answer| Written::new(&answer, solver.store());
                let answer = of_line(scope.run(line).and_then(|it| it.map(write).transpose()))?;
                let (key, notes) = (index.to_string(), Vec::from_iter(scope.notes()));
                match answer {
                    Ok(None) => {}
                    Ok(Some(answer)) => found!(key: { "answer": answer, "notes": notes }),
                    Err(fault) => found!(key: { "fault": fault, "notes": notes }),
                }
            }
            Ok(())
        })?)
    }
}

/// A bad line is reported and the others still run, unless memory has run out.
pub(crate) fn of_line<T>(result: Result<T>) -> Result<Result<T, Fault>> {
    match result {
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::MemoryLimit | ErrorKind::Interrupted
            ) =>
        {
            Err(error)
        }
        result => Ok(result.map_err(Fault::from)),
    }
}
