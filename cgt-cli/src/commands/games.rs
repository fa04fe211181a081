//! `games`: what is in the registry.

use anstyle::Style;
use cgt_core::Result;
use cgt_core::registry::{self, GameInfo};
use serde_json::json;

use crate::context::Context;
use crate::{operands, words};

const NAME: Style = Style::new().bold();
const WIDTH: usize = 80;
const INDENT: &str = "           ";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Describe this game alone
    game: Option<String>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let games = match &args.game {
        Some(name) => vec![registry::find(name)?],
        None => registry::games()?,
    };
    if context.json() {
        let entry = |game: &GameInfo| {
            json!({
                "name": game.name(),
                "summary": game.summary(),
                "syntax": game.syntax(),
                "examples": game.examples(),
                "impartial": game.is_impartial(),
                "all_small": game.is_all_small(),
            })
        };
        return context.print_json(&games.into_iter().map(entry).collect::<Vec<_>>());
    }
    let described: Vec<String> = games.into_iter().map(describe).collect();
    context.print(context.styled(described.join("\n\n")))
}

fn describe(game: &GameInfo) -> String {
    let name = game.name();
    let solve = |example: &&str| {
        format!(
            "{} solve {name} {}",
            words::program(),
            operands::quoted(example)
        )
    };
    let examples: Vec<String> = game.examples().iter().take(2).map(solve).collect();
    format!(
        "{NAME}{name}{NAME:#}\n  Rules    {}\n  Syntax   {}\n  Example  {}",
        wrapped(game.summary()),
        wrapped(game.syntax()),
        examples.join(&format!("\n{INDENT}")),
    )
}

/// Breaks a paragraph that starts after the labels into lines that fit a terminal.
fn wrapped(paragraph: &str) -> String {
    words::wrap(paragraph, WIDTH - INDENT.len()).join(&format!("\n{INDENT}"))
}
