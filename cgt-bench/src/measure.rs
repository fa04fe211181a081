//! Measures a rung in a process of its own, so that its peak memory is its own and its start is cold.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use cgt_core::{Error, Result};

use crate::ladder::{Rung, is_limit};
use crate::report::{Figures, Row, Status};

/// A quick rung is run again until this much time has passed, and its median time counts.
const REPEAT_FOR: Duration = Duration::from_millis(150);

/// Starts this program again with `--rung`, and reads what [`here`] gave there.
pub(crate) fn apart(rung: &Rung, budget: Duration, threads: usize) -> Result<Row> {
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
            .stderr(Stdio::inherit())
            .output()
    });
    let output =
        output.map_err(|error| Error::io(format!("cannot start a measurement: {error}")))?;
    let status = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| Status::Failed {
        reason: format!("the measurement ended with {}", output.status),
    });
    Ok(Row {
        game: rung.game.name().to_owned(),
        task: rung.task,
        position: rung.label(),
        size: rung.size(),
        status,
    })
}

/// Measures a rung in this process.
pub(crate) fn here(rung: &Rung, budget: Duration, threads: usize) -> Status {
    match figures(rung, budget, threads) {
        Ok(figures) if figures.seconds > budget.as_secs_f64() => Status::OverBudget,
        Ok(figures) => Status::Solved(figures),
        Err(error) if is_limit(&error) => Status::OverBudget,
        Err(error) => Status::Failed {
            reason: error.to_string(),
        },
    }
}

fn figures(rung: &Rung, budget: Duration, threads: usize) -> Result<Figures> {
    let start = Instant::now();
    let first = rung.run(budget, Some(threads))?;
    let mut times = vec![first.time];
    while start.elapsed() < REPEAT_FOR.min(budget / 4) {
        times.push(rung.run(budget, Some(threads))?.time);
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
