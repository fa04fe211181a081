//! `winner`: who wins a sum, by search.

use std::time::Instant;

use cgt_core::registry::{Move, Sum};
use cgt_core::winner::{Search, Technique};
use cgt_core::{Outcome, Player, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value as Json, json};

use crate::context::Context;
use crate::progress::Status;
use crate::{flags, operands, report, words};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cgt-cli winner domineering 8x8
  cgt-cli winner clobber 4x6 --first left
  cgt-cli winner clobber '(xo)^30' + nim 2 + value ^ --timeout 60")]
pub(crate) struct Args {
    /// A game and its positions, which form a sum, as for `solve`
    #[arg(value_name = "GAME POSITION", required = true)]
    operands: Vec<String>,

    /// Decide only whether this player wins by moving first
    #[arg(long, value_name = "PLAYER", ignore_case = true, value_parser = players())]
    first: Option<Player>,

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

/// What is known of one player's prospects when she moves first.
enum Finding {
    Wins(Move),
    Loses,
    /// The search ended early. Of this many first moves, those listed lose.
    Open {
        moves: usize,
        losing: Vec<(usize, String)>,
    },
}

impl Finding {
    fn wins(&self) -> Option<bool> {
        match self {
            Self::Wins(_) => Some(true),
            Self::Loses => Some(false),
            Self::Open { .. } => None,
        }
    }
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
    let readable = !context.json();
    if readable {
        report::line(context, "Position", report::short(context, &sum))?;
    }
    let (mut findings, mut ending) = (Vec::new(), Ok(()));
    for player in Player::BOTH
        .into_iter()
        .filter(|&player| args.first.is_none_or(|p| p == player))
    {
        let finding = decide(&sum, player, &search, context).unwrap_or_else(|error| {
            ending = Err(error);
            let progress = search.progress();
            let losing = progress
                .losing_moves()
                .map(|(part, name)| (part, name.into()));
            Finding::Open {
                moves: progress.moves(),
                losing: losing.collect(),
            }
        });
        if readable {
            print_finding(&finding, player, &sum, context)?;
        }
        findings.push((player, finding));
        if ending.is_err() {
            break;
        }
    }
    let nodes = search.progress().nodes();
    if readable {
        if let Some(outcome) = outcome(&findings) {
            report::line(
                context,
                "Outcome",
                format_args!("{outcome}: {}", outcome.describe()),
            )?;
        }
        report::line(context, "Nodes", words::count(nodes))?;
    } else {
        let mut json = match (args.first, findings.as_slice()) {
            (Some(_), [(_, finding)]) => finding_json(finding, context)?,
            _ => outcome_json(&findings, context)?,
        };
        json["nodes"] = nodes.into();
        json["position"] = json!(sum);
        context.print_json(&json)?;
    }
    ending
}

fn decide(
    sum: &Sum,
    player: Player,
    search: &Search<'_, '_>,
    context: &Context,
) -> Result<Finding> {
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
    let verdict = context.with_progress(status, || search.first(&sum.searchable(), player))?;
    let named = |found| sum.move_of(found).expect("the move was found in this sum");
    Ok(verdict
        .winning_move()
        .map(named)
        .map_or(Finding::Loses, Finding::Wins))
}

fn outcome(findings: &[(Player, Finding)]) -> Option<Outcome> {
    match findings {
        [(_, left), (_, right)] => Some(Outcome::new(left.wins()?, right.wins()?)),
        _ => None,
    }
}

fn print_finding(finding: &Finding, player: Player, sum: &Sum, context: &Context) -> Result<()> {
    let text = match finding {
        Finding::Wins(mv) => format!("wins by {}", report::move_text(context, sum, mv)),
        Finding::Loses => "loses".into(),
        Finding::Open { losing, .. } if losing.is_empty() => "not settled".into(),
        Finding::Open { moves, losing } => {
            let name = |(part, name): &(usize, String)| match sum.parts() {
                [_] => name.clone(),
                _ => format!("{name} in part {}", part + 1),
            };
            let names = losing.iter().map(name).collect::<Vec<_>>().join(", ");
            let (count, names) = (losing.len(), report::short(context, names));
            format!("not settled; proved to lose so far, {count} of {moves} moves: {names}")
        }
    };
    report::line(context, &format!("{player} first"), text)
}

fn finding_json(finding: &Finding, context: &Context) -> Result<Json> {
    let mut json = json!({"wins": finding.wins(), "move": null});
    match finding {
        Finding::Wins(mv) => {
            for (key, member) in report::move_json(context, mv)?
                .as_object()
                .into_iter()
                .flatten()
            {
                json[key] = member.clone();
            }
        }
        Finding::Loses => {}
        Finding::Open { moves, losing } => {
            let entry = |(part, name): &(usize, String)| json!({"move": name, "part": part + 1});
            json["moves"] = (*moves).into();
            json["losing_moves"] = losing.iter().map(entry).collect();
        }
    }
    Ok(json)
}

fn outcome_json(findings: &[(Player, Finding)], context: &Context) -> Result<Json> {
    let outcome = outcome(findings).map(|outcome| outcome.to_string());
    let unasked = json!({"wins": null, "move": null});
    let mut json = json!({"outcome": outcome, "left": unasked, "right": unasked});
    for (player, finding) in findings {
        json[player.to_string().to_lowercase()] = finding_json(finding, context)?;
    }
    Ok(json)
}
