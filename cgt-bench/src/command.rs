//! The command line of the cross-game report.

use std::io::{IsTerminal, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use cgt_core::{Error, ErrorKind, Result, registry};
use clap::Parser;

use crate::ladder::{Rung, Task, ladders};
use crate::report::{self, Report, Status};
use crate::tables::Table;
use crate::{chart, compare, measure, tables};

/// Times every game on its ladders of workloads, and checks each answer
#[derive(Parser)]
#[command(version, max_term_width = 100)]
struct Args {
    /// The games to time [default: all]
    #[arg(value_name = "GAME")]
    games: Vec<String>,

    /// Time only the ladders of this task
    #[arg(long)]
    task: Option<Task>,

    /// Leave a ladder at the first rung that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    budget: Duration,

    /// Try every rung, also after one that is not solved
    #[arg(long)]
    keep_going: bool,

    /// Work on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Write the report as JSON, which `--baseline` reads
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// Write the report as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write the report as Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,

    /// Draw time against size as SVG
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,

    /// Compare with a saved JSON report, and fail on a regression
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// How much time or memory may grow before that is a regression
    #[arg(
        long,
        value_name = "PERCENT",
        default_value_t = 25,
        requires = "baseline"
    )]
    tolerance: u32,

    /// Measure only the rung with this index, in this process, and print its status as JSON
    #[arg(long, hide = true)]
    rung: Option<usize>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (1e-6..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds, such as 2 or 0.5")
}

/// Runs the cross-game report with the process's arguments, and gives its exit code.
pub fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            note(&format!("error: {error}\n"));
            ExitCode::from(if error.kind() == ErrorKind::Input {
                2
            } else {
                1
            })
        }
    }
}

fn run(args: &Args) -> Result<()> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = args.threads.map_or_else(cores, usize::from);
    let ladders = chosen(args)?;
    if let Some(index) = args.rung {
        let rung = ladders[0]
            .get(index)
            .ok_or_else(|| Error::input("there is no such rung"))?;
        let status = serde_json::to_string(&measure::here(rung, args.budget, threads));
        return print(&status.map_err(|error| Error::io(error.to_string()))?);
    }

    let baseline = args.baseline.as_deref().map(Report::load).transpose()?;
    if let Some(baseline) = baseline
        .as_ref()
        .filter(|baseline| baseline.threads != threads)
    {
        return Err(
            Error::input("the saved report used another number of threads")
                .with_hint(format!("add `--threads {}`", baseline.threads)),
        );
    }
    if cfg!(debug_assertions) {
        note("warning: this is a debug build, whose times mean little: add `--release`\n");
    }
    let report = climb(&ladders, args, threads)?;
    publish(args, &report, baseline.as_ref())
}

/// The ladders that the arguments ask for. There is at least one.
fn chosen(args: &Args) -> Result<Vec<Vec<Rung>>> {
    let names = args
        .games
        .iter()
        .map(|name| Ok(registry::find(name)?.name()));
    let names: Vec<&str> = names.collect::<Result<_>>()?;
    let mut ladders = ladders()?;
    ladders.retain(|ladder| names.is_empty() || names.contains(&ladder[0].game.name()));
    ladders.retain(|ladder| args.task.is_none_or(|task| task == ladder[0].task));
    if ladders.is_empty() {
        return Err(Error::input("none of these games has such workloads"));
    }
    Ok(ladders)
}

fn climb(ladders: &[Vec<Rung>], args: &Args, threads: usize) -> Result<Report> {
    let show = |line: &str| {
        if std::io::stderr().is_terminal() {
            note(&format!("\r{line:70}\r"));
        }
    };
    let mut rows = Vec::new();
    for (done, ladder) in ladders.iter().enumerate() {
        for rung in ladder {
            show(&format!("[{}/{}] {rung}", done + 1, ladders.len()));
            let row = measure::apart(rung, args.budget, threads)?;
            let solved = row.figures().is_some();
            rows.push(row);
            if !solved && !args.keep_going {
                break;
            }
        }
    }
    show("");
    Ok(Report {
        version: report::VERSION,
        budget_seconds: args.budget.as_secs_f64(),
        threads,
        rows,
    })
}

/// Prints and saves the report. Every output is tried before any fault ends the run.
fn publish(args: &Args, report: &Report, baseline: Option<&Report>) -> Result<()> {
    let tolerance = f64::from(args.tolerance) / 100.0;
    let comparison = baseline
        .map(|baseline| compare::compare(baseline, report, tolerance))
        .transpose();
    let (rungs, largest) = (tables::rungs(report), tables::largest(report));
    let mut sections = vec![&rungs, &largest];
    sections.extend(
        comparison
            .iter()
            .flatten()
            .map(|comparison| &comparison.table),
    );
    let page = |layout: fn(&Table) -> String| {
        let tables: Vec<String> = sections.iter().map(|table| layout(table)).collect();
        let (threads, budget) = (report.threads, report.budget_seconds);
        format!(
            "Threads: {threads}. Budget for each workload: {budget} s.\n\n{}",
            tables.join("\n")
        )
    };

    let outputs = [
        print(&page(Table::to_text)),
        save(args.json.as_deref(), || report.to_json()),
        save(args.csv.as_deref(), || tables::csv(report)),
        save(args.markdown.as_deref(), || Ok(page(Table::to_markdown))),
        save(args.chart.as_deref(), || chart::svg(report)),
    ];
    let failures = report.rows.iter().filter_map(|row| match &row.status {
        Status::Failed { reason } => Some(format!("{} {}: {reason}", row.game, row.position)),
        _ => None,
    });
    let failures: Vec<String> = failures.collect();
    if !failures.is_empty() {
        return Err(Error::rules(failures.join("\n")));
    }
    outputs.into_iter().collect::<Result<()>>()?;
    match comparison?.map_or(0, |comparison| comparison.regressions) {
        0 => Ok(()),
        count => Err(Error::rules(format!("workloads that regressed: {count}"))),
    }
}

fn save<T: AsRef<[u8]>>(path: Option<&Path>, contents: impl FnOnce() -> Result<T>) -> Result<()> {
    let Some(path) = path else {
        return Ok(());
    };
    cgt_core::report::save(path, contents()?)
}

/// A reader that has gone away is no fault, and the files are still wanted.
fn print(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(Error::io(format!(
            "cannot write to standard output: {error}"
        ))),
        _ => Ok(()),
    }
}

fn note(text: &str) {
    // There is nowhere left to report that standard error fails.
    let _ = std::io::stderr().write_all(text.as_bytes());
}
