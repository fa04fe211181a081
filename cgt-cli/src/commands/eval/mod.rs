//! `eval`: expressions from an argument, a file or a prompt.

mod command;
mod help;
mod repl;
mod script;

use std::path::{Path, PathBuf};

use cgt_core::{Error, Result, registry};

use self::script::Script;
use crate::context::Context;
use crate::input::{self, Lines};
use crate::operands;

#[derive(clap::Args)]
#[command(after_help = "\
With neither, it opens a prompt on a terminal, and otherwise reads standard input.

Examples:
  cgt-cli eval '{0|*} + *'
  cgt-cli eval 'temperature(domineering(\"4x4\"))'
  cgt-cli eval --file homework.txt")]
pub(crate) struct Args {
    /// An expression, in quotes
    #[arg(value_name = "EXPR")]
    expression: Vec<String>,

    /// Evaluate each line of a file, or of standard input for -
    #[arg(long, value_name = "FILE", conflicts_with = "expression")]
    file: Option<PathBuf>,

    /// Reply to every line in JSON, with {"line": 2, "error": ...} for a bad one. --timeout is then
    /// for each line
    #[arg(long)]
    json_errors: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let script = Script::new(args.json_errors, context);
    match (&args.expression[..], &args.file) {
        (_, Some(path)) => file(path, script, context),
        ([], None) if input::is_terminal() => repl::run(script, context),
        ([], None) => file(Path::new("-"), script, context),
        ([text], None) if text == "-" => file(Path::new("-"), script, context),
        ([text], None) => argument(text, script, context),
        // To join them would read `eval 1 -1` as a difference, and a `*` as the names of files.
        (words, None) => {
            Err(Error::input("the expression must be one argument").with_hint(advice(words)))
        }
    }
}

/// What someone who gives several words is likely to want.
fn advice(words: &[String]) -> String {
    if registry::find(&words[0]).is_err() {
        return format!("put it in quotes: {}", operands::quoted(&words.join(" ")));
    }
    let words = Vec::from_iter(words.iter().map(|word| operands::quoted(word)));
    format!(
        "for a game and its positions, use `solve {}`",
        words.join(" ")
    )
}

fn argument(text: &str, mut script: Script<'_>, context: &Context) -> Result<()> {
    let mut is_empty = true;
    for (line, number) in text.lines().zip(1..) {
        match script.answer(line, number, None) {
            Ok(None) => continue,
            Ok(Some(_)) => {}
            Err(error) if script.json_errors() && !script.is_ended_by(&error) => {
                context.report(&error);
            }
            Err(error) => return Err(error),
        }
        is_empty = false;
    }
    if is_empty {
        return Err(Error::input("the expression is empty"));
    }
    Ok(())
}

/// A bad line is reported and the others still run.
fn file(path: &Path, mut script: Script<'_>, context: &Context) -> Result<()> {
    let mut lines = Lines::open(path)?;
    while let Some(line) = lines.next() {
        let (number, place) = (lines.number(), lines.place());
        let error = match line {
            Ok(line) => match script.answer(&line, number, Some(&place)) {
                Ok(_) => continue,
                Err(error) => error.with_context(place),
            },
            Err(error) => {
                script.refuse(number, &error)?;
                lines.locate(error)
            }
        };
        if script.is_ended_by(&error) {
            return Err(error);
        }
        context.report(&error);
    }
    Ok(())
}
