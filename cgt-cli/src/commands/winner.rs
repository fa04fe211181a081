//! `winner`: who wins a sum, by search.

use std::path::PathBuf;
use std::time::Instant;

use cgt_core::checkpoint::Checkpoint;
use cgt_core::proof::ProofWriter;
use cgt_core::report::{Finding, Winner};
use cgt_core::research::Shard;
use cgt_core::winner::{Search, Technique};
use cgt_core::{Player, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::context::Context;
use crate::progress::Status;
use crate::{flags, operands, output, report, words};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cgt-cli winner domineering 8x8
  cgt-cli winner clobber 4x6 --first left
  cgt-cli winner clobber 4x6 --proof 4x6.proof
  cgt-cli winner clobber 6x6 --first left --shard 1/8 --checkpoint 1.ckpt
  cgt-cli winner clobber '(xo)^30' + nim 2 + value ^ --timeout 60")]
pub(crate) struct Args {
    /// A game and its positions, which form a sum, as for `solve`
    #[arg(value_name = "GAME POSITION", required = true)]
    operands: Vec<String>,

    /// Decide only whether this player wins by moving first
    #[arg(long, value_name = "PLAYER", ignore_case = true, value_parser = players())]
    first: Option<Player>,

    /// Play so that the player who cannot move wins
    #[arg(long, conflicts_with_all = ["proof", "checkpoint", "shard", "table_size", "without"])]
    misere: bool,

    /// Also write a proof of the result to this file, for `verify` and `play --proof`
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    proof: Option<PathBuf>,

    /// Save costly results to this file as the search goes, and start from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Try only share I of N of the first moves; `merge` joins the checkpoints
    #[arg(long, value_name = "I/N", requires_all = ["first", "checkpoint"])]
    shard: Option<Shard>,

    /// Let the table of positions grow to this size [default: a quarter of --max-memory]
    #[arg(long, value_name = "SIZE", value_parser = flags::bytes)]
    table_size: Option<u64>,

    /// Switch techniques off, to see what they are worth
    #[arg(
        long,
        value_name = "TECHNIQUE,...",
        value_delimiter = ',',
        ignore_case = true
    )]
    #[arg(value_parser = techniques(), action = clap::ArgAction::Append)]
    without: Vec<Technique>,
}

pub(super) fn players() -> impl TypedValueParser<Value = Player> {
    let player = |name: String| match name.eq_ignore_ascii_case("left") {
        true => Player::Left,
        false => Player::Right,
    };
    PossibleValuesParser::new(["left", "right"]).map(player)
}

fn techniques() -> impl TypedValueParser<Value = Technique> {
    let names = Technique::ALL.iter().map(|technique| technique.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Technique>())
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let sum = operands::read_sum(&args.operands, context)?;
    let mut search = args
        .without
        .iter()
        .copied()
        .fold(Search::new(context.solver()), Search::without);
    if let Some(bytes) = args.table_size {
        search = search.table_size(bytes);
    }
    if let Some(path) = &args.checkpoint {
        let attach = || Checkpoint::attach(path, &sum, &mut search);
        let found = context.with_progress(|| Status::new("reading the checkpoint"), attach)?;
        super::merge::note_damage(&found, context);
        if found.results() > 0 {
            let results = words::counted(found.results(), "result");
            context.note(format_args!(
                "going on from {results} in {}",
                path.display()
            ));
        }
    }
    let prepare = |path| context.working(|| ProofWriter::new(path, &sum, context.solver()));
    let writer = args.proof.as_ref().map(prepare).transpose()?;
    if args.proof.is_some() || args.checkpoint.is_some() {
        output::outlive_reader();
    }
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let mut winner = match args.misere {
        true => Winner::misere(&sum, context.solver(), context.style())?,
        false => Winner::new(&sum, context.style()),
    };
    let readable = !context.json();
    if readable {
        report::line(context, "Position", report::short(context, &sum))?;
        if args.misere {
            report::misere(context)?;
        }
    }
    if let Some(player) = args.first {
        winner = winner.first(player);
    }
    let mut ending = Ok(());
    for player in Player::BOTH {
        if ending.is_ok() && args.first.is_none_or(|first| first == player) {
            ending = match args.misere || sum.may_loop() {
                true => context.working(|| winner.decide(player, &search)),
                false => decide(&mut winner, player, shard, &search, context),
            };
            if readable {
                print_finding(
                    &winner,
                    player,
                    args.shard.filter(|_| ending.is_ok()),
                    context,
                )?;
            }
        }
    }
    if readable {
        if let Some(outcome) = winner.outcome() {
            report::outcome(context, outcome)?;
        }
        report::line(context, "Nodes", words::count(winner.nodes()))?;
    } else {
        context.print_json(&winner)?;
    }
    ending?;
    if let (Some(writer), Some(path)) = (writer, &args.proof) {
        let write = || writer.write(args.first, &search);
        let bytes = context.with_progress(|| Status::new("writing the proof"), write);
        let bytes = bytes.map_err(|error| error.with_context("no proof was written"))?;
        if readable {
            let size = words::counted(bytes, "byte");
            report::line(
                context,
                "Proof",
                format_args!("{size} in {}", path.display()),
            )?;
        }
    }
    Ok(())
}

fn decide(
    winner: &mut Winner,
    player: Player,
    shard: Shard,
    search: &Search<'_, '_>,
    context: &Context,
) -> Result<()> {
    let (started, earlier) = (Instant::now(), search.progress().nodes());
    let status = || {
        let progress = search.progress();
        let speed = (progress.nodes() - earlier) as f64 / started.elapsed().as_secs_f64();
        Status::new(format!(
            "{player} first: {} of {} moves done, {} nodes, {}/s",
            progress.losing_moves().len(),
            progress.moves(),
            words::count(progress.nodes()),
            words::count(speed as u64),
        ))
    };
    context.with_progress(status, || winner.decide_shard(player, shard, search))
}

/// `done` is the shard that has been finished, if the search was of one.
fn print_finding(
    winner: &Winner,
    player: Player,
    done: Option<Shard>,
    context: &Context,
) -> Result<()> {
    let sum = winner.position();
    let text = match winner.finding(player) {
        Some(Finding::Wins(mv)) => format!("wins by {}", report::move_text(context, sum, mv)),
        Some(Finding::CannotMove) => format!("wins by {}", report::NO_MOVE),
        Some(Finding::Draws(mv)) => format!("draws by {}", report::move_text(context, sum, mv)),
        Some(Finding::Loses) => "loses".into(),
        Some(Finding::Unsettled(progress)) if let Some(shard) = done => {
            let moves = words::counted(progress.moves() as u64, "move");
            format!("not settled; shard {shard} has {moves}, and none wins")
        }
        Some(Finding::Unsettled(progress)) if progress.losing_moves().len() > 0 => {
            let name = |(part, name): (usize, &str)| match sum.parts() {
                [_] => name.to_owned(),
                _ => format!("{name} in part {}", part + 1),
            };
            let names: Vec<String> = progress.losing_moves().map(name).collect();
            let (count, moves) = (names.len(), progress.moves());
            let names = report::short(context, names.join(", "));
            format!("not settled; proved to lose so far, {count} of {moves} moves: {names}")
        }
        _ => "not settled".into(),
    };
    report::line(context, &format!("{player} first"), text)
}
