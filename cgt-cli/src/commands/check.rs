//! `check`: tests a game's implementation against the laws of `Game`.

use cgt_core::check::Check;
use cgt_core::{Error, Result, registry};

use crate::context::Context;
use crate::operands;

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
        context.print_json(&report)?;
    } else {
        context.print(&report)?;
    }
    match report.failure() {
        Some(failure) => Err(Error::rules(failure.to_string())),
        None => Ok(()),
    }
}
