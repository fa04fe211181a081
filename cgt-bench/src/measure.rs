//! Measures a rung in a process of its own, so that its peak memory is its own and its start is cold.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use cgt_core::{Error, Method, Result};

use crate::ladder::{Rung, is_limit};
use crate::report::{Figures, Row, Status};

/// A quick rung is run again until this much time has passed or it has had [`MOST_RUNS`], and its
/// median time counts.
const REPEAT_FOR: Duration = Duration::from_millis(150);
const MOST_RUNS: usize = 9;

/// What every rung of a report is run with.
#[derive(Clone, Copy)]
pub(crate) struct Conditions {
    pub(crate) budget: Duration,
    pub(crate) threads: usize,
    pub(crate) method: Method,
}

/// Starts this program again with `--rung`, and reads what [`here`] gave there.
pub(crate) fn apart(rung: &Rung, conditions: Conditions) -> Result<Row> {
    let Conditions {
        budget,
        threads,
        method,
    } = conditions;
    let output = std::env::current_exe().and_then(|program| {
        Command::new(program)
            .args([rung.game.name(), "--task", &rung.task.to_string()])
            .args([
                "--rung",
                &rung.index.to_string(),
                "--threads",
                &threads.to_string(),
            ])
            .args(["--budget", &budget.as_secs_f64().to_string()])
            .args(["--method", method.name()])
            .stderr(Stdio::inherit())
            .output()
    });
    let output =
        output.map_err(|error| Error::io(format!("cannot start a measurement: {error}")))?;
    let status = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| Status::Failed {
        reason: format!("the measurement ended with {}", output.status),
    });
    Ok(Row::new(rung, status))
}

/// Measures a rung in this process.
pub(crate) fn here(rung: &Rung, conditions: Conditions) -> Status {
    match figures(rung, conditions) {
        Ok(figures) if figures.seconds > conditions.budget.as_secs_f64() => Status::OverBudget,
        Ok(figures) => Status::Solved(figures),
        Err(error) if is_limit(&error) => Status::OverBudget,
        Err(error) => Status::Failed {
            reason: error.to_string(),
        },
    }
}

fn figures(rung: &Rung, conditions: Conditions) -> Result<Figures> {
    let run = || {
        rung.run_by(
            conditions.method,
            conditions.budget,
            Some(conditions.threads),
        )
    };
    let start = Instant::now();
    let first = run()?;
    let mut times = vec![first.time];
    while times.len() < MOST_RUNS && start.elapsed() < REPEAT_FOR.min(conditions.budget / 4) {
        times.push(run()?.time);
    }
    times.sort();
    let seconds = times[(times.len() - 1) / 2]
        .max(Duration::from_nanos(1))
        .as_secs_f64();
    let (positions, lookups) = (first.stats.positions(), first.stats.table_lookups());
    Ok(Figures {
        seconds,
        positions,
        positions_per_second: (positions as f64 / seconds).round(),
        hit_rate: (lookups > 0).then(|| first.stats.table_hits() as f64 / lookups as f64),
        values: first.stats.values(),
        peak_bytes: first.peak_bytes,
        checked: first.checked,
    })
}
