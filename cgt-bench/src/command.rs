//! The command line of the cross-game report.

use std::io::{IsTerminal, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use cgt_core::{Error, ErrorKind, Method, Result, registry};
use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::ladder::{Rung, Task, ladders};
use crate::measure::Conditions;
use crate::page::Page;
use crate::report::{self, Report, Status};
use crate::{chart, compare, measure, tables};

/// With this, the ladders of all the games are climbed within a minute.
const USUAL_BUDGET: Duration = Duration::from_secs(1);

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

    /// Leave a ladder at the first rung that takes longer than this [default: 1, or the baseline's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,

    /// Try every rung, also after one that is not solved
    #[arg(long)]
    keep_going: bool,

    /// Work on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// How values are found
    #[arg(long, default_value_t, ignore_case = true, value_parser = methods())]
    method: Method,

    /// Write the report as JSON, which `--baseline` reads
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// Write the report as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write the report as Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,

    /// Draw time against size as SVG, with a panel for each game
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

fn methods() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.iter().map(|method| method.name()))
        .try_map(|name| name.parse::<Method>())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(budget);
    seconds.ok_or("expected a number of seconds, such as 2 or 0.5")
}

fn budget(seconds: f64) -> Option<Duration> {
    (1e-6..=1e9)
        .contains(&seconds)
        .then(|| Duration::from_secs_f64(seconds))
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
    let baseline = args.baseline.as_deref().map(Report::load).transpose()?;
    // With a smaller budget than the baseline's, its slowest rungs could not be compared.
    let saved_budget = baseline
        .as_ref()
        .and_then(|saved| budget(saved.budget_seconds));
    let conditions = Conditions {
        budget: args.budget.or(saved_budget).unwrap_or(USUAL_BUDGET),
        threads,
        method: args.method,
    };
    if let Some(index) = args.rung {
        let rung = ladders.iter().flatten().find(|rung| rung.index == index);
        let rung = rung.ok_or_else(|| Error::input("there is no such rung"))?;
        let status = serde_json::to_string(&measure::here(rung, conditions));
        return print(&status.map_err(|error| Error::io(error.to_string()))?);
    }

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
    let report = climb(&ladders, conditions, args.keep_going)?;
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

fn climb(ladders: &[Vec<Rung>], conditions: Conditions, keep_going: bool) -> Result<Report> {
    let show = |line: &str| {
        if std::io::stderr().is_terminal() {
            note(&format!("\r{line:70}\r"));
        }
    };
    let mut rows = Vec::new();
    for (done, ladder) in ladders.iter().enumerate() {
        for rung in ladder {
            show(&format!("[{}/{}] {rung}", done + 1, ladders.len()));
            let row = measure::apart(rung, conditions)?;
            let solved = row.figures().is_some();
            rows.push(row);
            if !solved && !keep_going {
                break;
            }
        }
    }
    show("");
    Ok(Report {
        version: report::VERSION,
        budget_seconds: conditions.budget.as_secs_f64(),
        threads: conditions.threads,
        method: Some(conditions.method.to_string()),
        rows,
    })
}

/// Prints and saves the report. Every output is tried before any fault ends the run.
fn publish(args: &Args, report: &Report, baseline: Option<&Report>) -> Result<()> {
    let tolerance = f64::from(args.tolerance) / 100.0;
    let comparison = baseline
        .map(|baseline| compare::compare(baseline, report, tolerance))
        .transpose();
    let mut page = Page::new(report);
    if let (Some(baseline), Ok(Some(comparison))) = (baseline, &comparison) {
        page.add_comparison(baseline, &comparison.table);
    }

    let outputs = [
        print(&page.to_text()),
        save(args.json.as_deref(), || report.to_json()),
        save(args.csv.as_deref(), || tables::csv(report)),
        save(args.markdown.as_deref(), || Ok(page.to_markdown())),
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
