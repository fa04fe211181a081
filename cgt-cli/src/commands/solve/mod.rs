//! `solve`: the value of a sum, who wins it, and how.

mod json;
mod text;

use std::path::PathBuf;

use cgt_core::registry::{Move, Sum, WinningMove};
use cgt_core::{Error, ErrorKind, Player, Result};

use crate::context::Context;
use crate::{operands, words};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cgt-cli solve clobber xxo
  cgt-cli solve hackenbush LLRL RRRL
  cgt-cli solve domineering @board.txt + nim 3,5 + value -1/2")]
pub(crate) struct Args {
    /// A game and its positions, which form a sum. A lone + changes the game, the game `value` takes any
    /// expression, and @FILE reads a position from a file
    #[arg(value_name = "GAME POSITION", required_unless_present = "load")]
    operands: Vec<String>,

    /// Solve the position of a saved `solve --json` report
    #[arg(long, value_name = "FILE", conflicts_with = "operands")]
    load: Option<PathBuf>,

    /// List every winning move, not just one
    #[arg(long)]
    all_moves: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let sum = match &args.load {
        Some(path) => json::load(path)?,
        None => operands::read_sum(&args.operands, context)?,
    };
    context.working(|| {
        let solving = tracing::info_span!("solve", parts = sum.parts().len()).entered();
        let parts = sum.part_values(context.solver()).map_err(suggest_winner)?;
        let value = context
            .store()
            .sum(parts.iter().copied())
            .map_err(suggest_winner)?;
        drop(solving);
        let _reporting = tracing::info_span!("report").entered();
        if context.json() {
            json::report(&sum, value, args.all_moves, context)
        } else {
            text::report(&sum, &parts, value, args.all_moves, context)
        }
    })
}

fn suggest_winner(error: Error) -> Error {
    if !matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::MemoryLimit) {
        return error;
    }
    let earlier = error
        .hint()
        .map_or(String::new(), |hint| format!("{hint}\n"));
    let program = words::program();
    error.with_hint(format!(
        "{earlier}`{program} winner` finds who wins without the value, and reaches larger positions"
    ))
}

/// The winning moves of `player`, one or all. `None` means that there is one, which is too costly
/// to name.
fn winning_moves(
    sum: &Sum,
    player: Player,
    all: bool,
    context: &Context,
) -> Result<Option<Vec<Move>>> {
    if all {
        return sum.winning_moves(context.solver(), player).map(Some);
    }
    Ok(match sum.winning_move(context.solver(), player)? {
        WinningMove::None => Some(Vec::new()),
        WinningMove::Named(best) => Some(vec![best]),
        _ => None,
    })
}

/// What is said of a winning move that is left out.
const LEFT_OUT: &str =
    "a move that would take far longer to name than the value did; --all-moves finds it";
