//! `games`: what is in the registry.

use anstyle::Style;
use cgt_core::Result;
use cgt_core::game::Measure;
use cgt_core::registry::{self, GameInfo};
use serde_json::json;

use crate::context::Context;
use crate::{operands, words};

const NAME: Style = Style::new().bold();
const WIDTH: usize = 80;
/// The column after the labels of a description.
const INDENT: usize = 12;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Describe this game in full: its syntax, examples and measures
    game: Option<String>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let games = match &args.game {
        Some(name) => vec![registry::find(name)?],
        None => registry::games()?,
    };
    if context.json() {
        let measure = |measure: &Measure<_>| {
            json!({
                "name": measure.name(),
                "summary": measure.summary(),
                "kind": if measure.is_test() { "truth" } else { "count" },
            })
        };
        let entry = |game: &GameInfo| {
            json!({
                "name": game.name(),
                "summary": game.summary(),
                "syntax": game.syntax(),
                "examples": game.examples(),
                "impartial": game.is_impartial(),
                "all_small": game.is_all_small(),
                "measures": Vec::from_iter(game.measures().iter().map(measure)),
            })
        };
        return context.print_json(&games.into_iter().map(entry).collect::<Vec<_>>());
    }
    let text = match args.game {
        Some(_) => describe(games[0]),
        None => overview(&games),
    };
    context.print(context.styled(text))
}

/// The rules of each game, and a position of it. A game that is registered at run time may lack both.
fn overview(games: &[&GameInfo]) -> String {
    let mut text = String::new();
    for game in games {
        text += &format!("{NAME}{}{NAME:#}", game.name());
        if let Some(example) = game.examples().first() {
            text += &format!(" {}", operands::quoted(example));
        }
        if !game.summary().is_empty() {
            text += &format!("\n    {}", wrapped(game.summary(), 4));
        }
        text.push('\n');
    }
    let program = words::program();
    text + &format!(
        "\n`{program} solve GAME POSITION` solves a position, such as one of those above.\n\
         `{program} games GAME` says how positions are written, and what expressions can measure."
    )
}

fn describe(game: &GameInfo) -> String {
    let name = game.name();
    let solve = |example: &&str| {
        let example = operands::quoted(example);
        format!("{} solve {name} {example}", words::program())
    };
    let measure = |measure: &Measure<_>| {
        wrapped(
            &format!("{}: {}", measure.name(), measure.summary()),
            INDENT,
        )
    };
    let mut text = format!("{NAME}{name}{NAME:#}");
    for (mut label, entries) in [
        ("Rules", vec![wrapped(game.summary(), INDENT)]),
        ("Syntax", vec![wrapped(game.syntax(), INDENT)]),
        ("Examples", game.examples().iter().map(solve).collect()),
        ("Measures", game.measures().iter().map(measure).collect()),
    ] {
        for entry in entries.iter().filter(|entry| !entry.is_empty()) {
            text += &format!("\n  {:1$}{entry}", std::mem::take(&mut label), INDENT - 2);
        }
    }
    text
}

/// Breaks a paragraph that starts in this column into lines that fit a terminal.
fn wrapped(paragraph: &str, indent: usize) -> String {
    words::wrap(paragraph, WIDTH - indent).join(&format!("\n{:indent$}", ""))
}
