//! Times `cgt-cli` and the `cgt` crate on the same Domineering boards, each as a whole process.

use std::error::Error;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;
use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// What both programs report, in a notation that they share.
const KEYS: [&str; 3] = ["left_stop", "right_stop", "temperature"];

/// Times cgt-cli beside the cgt crate
#[derive(Parser)]
struct Args {
    /// Empty Domineering boards, rows by columns
    #[arg(default_values = ["4x5", "4x6", "5x5", "2x14", "3x8"])]
    boards: Vec<String>,
    /// How often to run each program; the quickest run counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The program to time
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/release/cgt-cli"))]
    cli: PathBuf,
    /// Solve one board with the cgt crate, in this process
    #[arg(long, hide = true)]
    peer: Option<String>,
}

fn solve_with_peer(size: &str) -> Result<()> {
    let (rows, columns) = size.split_once('x').ok_or("a board looks like 5x5")?;
    let text = vec![".".repeat(columns.parse()?); rows.parse()?].join("|");
    let board: Domineering = text
        .parse()
        .map_err(|_| "the cgt crate cannot hold this board")?;
    let value = board.canonical_form(&ParallelTranspositionTable::new());
    let facts = [value.left_stop(), value.right_stop(), value.temperature()]
        .map(|number| number.to_string());
    println!(
        "{}",
        KEYS.into_iter().zip(facts).collect::<serde_json::Value>()
    );
    Ok(())
}

/// The quickest of several runs, and the answer.
fn time(command: &mut Command, runs: u32) -> Result<(Duration, [serde_json::Value; 3])> {
    let (mut quickest, mut report) = (Duration::MAX, serde_json::Value::Null);
    for _ in 0..runs {
        let start = Instant::now();
        let output = command
            .output()
            .map_err(|error| format!("cannot run {command:?}: {error}"))?;
        quickest = quickest.min(start.elapsed());
        if !output.status.success() {
            return Err(format!(
                "{command:?} failed: {}",
                String::from_utf8_lossy(&output.stderr)
            )
            .into());
        }
        report = serde_json::from_slice(&output.stdout)?;
    }
    Ok((quickest, KEYS.map(|key| report[key].clone())))
}

fn compare(args: &Args) -> Result<()> {
    println!("| Domineering | `cgt` crate | One thread | Ratio | All cores | Ratio |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for board in &args.boards {
        let (theirs, expected) = time(
            Command::new(std::env::current_exe()?).args(["--peer", board]),
            args.runs,
        )?;
        let mut row = format!("| {board} | {:.3} s |", theirs.as_secs_f64());
        for flags in [&["--threads", "1"][..], &[]] {
            let mut solve = Command::new(&args.cli);
            let (ours, answer) = time(
                solve
                    .args(["solve", "domineering", board, "--json"])
                    .args(flags),
                args.runs,
            )?;
            if answer != expected {
                return Err(format!(
                    "the programs disagree on {board}: {answer:?} and {expected:?}"
                )
                .into());
            }
            row += &format!(
                " {:.4} s | {:.0} |",
                ours.as_secs_f64(),
                theirs.div_duration_f64(ours)
            );
        }
        println!("{row}");
    }
    Ok(())
}

fn main() -> ExitCode {
    let args = Args::parse();
    let result = args
        .peer
        .as_deref()
        .map_or_else(|| compare(&args), solve_with_peer);
    result
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
