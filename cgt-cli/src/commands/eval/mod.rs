//! `eval`: expressions from an argument, a file or a prompt.

mod repl;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use cgt_core::expression::{Answer, Scope};
use cgt_core::notation::LONG_VALUE;
use cgt_core::{Error, ErrorKind, Result, report};
use serde::Serialize;

use crate::context::Context;
use crate::input::Lines;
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
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    match (&args.expression[..], &args.file) {
        (_, Some(path)) => script(path, context),
        ([], None) if io::stdin().is_terminal() => repl::run(context),
        ([], None) => script(Path::new("-"), context),
        ([text], None) if text == "-" => script(Path::new("-"), context),
        ([text], None) => argument(text, context),
        // To join them would read `eval 1 -1` as a difference, and a `*` as the names of files.
        (words, None) => Err(
            Error::input("the expression must be one argument").with_hint(format!(
                "put it in quotes: {}",
                operands::quoted(&words.join(" "))
            )),
        ),
    }
}

fn argument(text: &str, context: &Context) -> Result<()> {
    let mut scope = context.scope();
    let mut answered = false;
    for (line, number) in text.lines().zip(1..) {
        answered |= answer(line, number, &mut scope, context)?.is_some();
    }
    if answered {
        Ok(())
    } else {
        Err(Error::input("the expression is empty"))
    }
}

/// A bad line is reported and the others still run. Only a limit on the whole run ends it.
fn script(path: &Path, context: &Context) -> Result<()> {
    let mut scope = context.scope();
    let mut lines = Lines::open(path)?;
    while let Some(line) = lines.next() {
        let result = line.map_err(|error| lines.locate(error)).and_then(|line| {
            answer(&line, lines.number(), &mut scope, context)
                .map_err(|error| error.with_context(lines.place()))
        });
        if let Err(error) = result {
            if let ErrorKind::TimeLimit | ErrorKind::MemoryLimit | ErrorKind::Interrupted =
                error.kind()
            {
                return Err(error);
            }
            context.report(&error);
        }
    }
    Ok(())
}

/// Runs a line and prints its answer, if it has one.
fn answer(
    line: &str,
    number: usize,
    scope: &mut Scope<'static>,
    context: &Context,
) -> Result<Option<Answer<'static>>> {
    let _evaluating = tracing::info_span!("eval", line = number).entered();
    let Some(answer) = context.working(|| scope.run(line))? else {
        return Ok(None);
    };
    match &answer {
        _ if context.json() => {
            let value = report::Answer::new(&answer, context.style())?;
            context.print_json(&Reply {
                line: number,
                expression: line.trim(),
                kind: value.kind(),
                value,
            })?;
        }
        Answer::Value(value) => context.print_value("", *value, LONG_VALUE)?,
        other => context.print(context.answer_text(other)?)?,
    }
    Ok(Some(answer))
}

#[derive(Serialize)]
struct Reply<'t> {
    line: usize,
    expression: &'t str,
    kind: &'static str,
    value: report::Answer,
}
