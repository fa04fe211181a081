//! `check`: tests a game's implementation against the laws of `Game`.

use cgt_core::check::{Check, Law, Report};
use cgt_core::{Error, Result, registry};
use serde_json::json;

use crate::context::Context;
use crate::{operands, words};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to check
    game: String,

    /// Small positions to play from, besides the game's examples
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,

    /// The seed of the random play
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many random games to play; more of them reach larger positions
    #[arg(long, value_name = "N", default_value_t = Check::PLAYOUTS)]
    playouts: usize,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let game = registry::find(&args.game)?;
    let mut check = Check::new().seed(args.seed).playouts(args.playouts);
    for text in &args.positions {
        check = check.start(operands::read_position(game.name(), text, context)?);
    }
    let report = context.working(|| check.run(game, context.store()))?;

    if context.json() {
        context.print_json(&to_json(game.name(), args.seed, &report))?;
    } else {
        context.print(to_text(game.name(), &report))?;
    }
    match report.failure() {
        Some(failure) => Err(Error::rules(failure.to_string())),
        None => Ok(()),
    }
}

fn to_text(game: &str, report: &Report) -> String {
    let width = Law::ALL
        .iter()
        .map(|law| law.name().len())
        .max()
        .unwrap_or(0);
    let line = |law: Law, result: &str, cases: &str| {
        format!(
            "{:width$}  {result:6} {cases:>7}  {}",
            law.name(),
            law.statement()
        )
    };
    let mut lines = vec![format!("{:width$}  result {:>7}", "law", "cases")];
    lines.extend(report.held().iter().map(|&(law, cases)| match cases {
        0 => line(law, "unused", ""),
        _ => line(law, "ok", &words::count(cases as u64)),
    }));
    lines.push(match report.failure() {
        Some(failure) => line(failure.law(), "BROKEN", ""),
        None => format!(
            "\n{game} keeps every law ({} positions were solved by the rules alone).",
            words::count(report.positions() as u64)
        ),
    });
    lines.join("\n")
}

fn to_json(game: &str, seed: u64, report: &Report) -> serde_json::Value {
    let held = report
        .held()
        .iter()
        .map(|(law, cases)| json!({"law": law.name(), "cases": cases}));
    json!({
        "game": game,
        "seed": seed,
        "passed": report.failure().is_none(),
        "positions": report.positions(),
        "held": held.collect::<Vec<_>>(),
        "failure": report.failure().map(|failure| json!({
            "law": failure.law().name(),
            "position": failure.position(),
            "detail": failure.detail(),
        })),
    })
}
