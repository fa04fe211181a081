//! `table`: a family of positions, row by row.

pub(crate) mod sheet;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use cgt_core::notation::Notation;
use cgt_core::research::{Column, Period, Row, Settings, Steps, Table};
use cgt_core::{Error, ErrorKind, Result};
use serde_json::json;

use self::sheet::{Cell, Format, Sheet};
use crate::context::Context;
use crate::input;
use crate::progress::Status;

const EXAMPLES: &str = "\
Examples:
  cgt-cli table clobber '(xxo)^n' --n 1..10
  cgt-cli table domineering '{m}x{n}' --m 2..4 --n 2..6 --show outcome
  cgt-cli table domineering '2x{2*n+1}' --n 1..6 --show 'value,cool(g, 1)' --format latex

--timeout applies to each row. A row that reaches a limit is marked, the table goes on, and the
exit code is 3.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game, or `value` for an expression
    game: String,

    /// A position in which ^n, {n}, {m} or a formula such as {2*n+1} stands for a number, or @FILE
    pattern: String,

    /// The range of n, with both ends: 1..20, 2..40:2 (in steps of two) or 1,2,4,8
    #[arg(long, value_name = "RANGE")]
    n: String,

    /// The range of a second parameter
    #[arg(long, value_name = "RANGE")]
    m: Option<String>,

    /// The columns: value, position, names of functions, or expressions in g, n and m, each perhaps
    /// after LABEL=
    #[arg(long, value_name = "COLUMNS", default_value = "outcome,value")]
    show: Vec<String>,

    /// How to print the rows [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let format = Format::choose(args.format, context)?;
    let steps = |flag, text: &str| {
        text.parse::<Steps>()
            .map_err(|error| error.with_context(flag))
    };
    let (n, m) = (
        steps("--n", &args.n)?,
        args.m.map(|m| steps("--m", &m)).transpose()?,
    );
    let columns = read_columns(&args.show)?;
    let parameters = m.iter().map(|_| "m").chain(["n"]);
    let labels = parameters
        .chain(columns.iter().map(Column::label))
        .map(str::to_owned)
        .collect();
    let pattern = match args.pattern.strip_prefix('@') {
        Some(path) => input::read_file(Path::new(path))?,
        None => args.pattern,
    };
    let table = Table::new(&args.game, &pattern, n, m, columns)?;

    let done = AtomicUsize::new(0);
    let mut limits = Vec::new();
    let status = || {
        Status::new(format!(
            "row {} of {}",
            done.load(Ordering::Relaxed) + 1,
            table.rows()
        ))
    };
    let (periods, notation) = Sheet::fill(context, format, labels, |sheet| {
        let print = |row: &Row<'_>| {
            done.fetch_add(1, Ordering::Relaxed);
            let (cells, limit) = cells(row, sheet)?;
            limits.extend(limit);
            sheet.push(vec![cells])
        };
        let periods = context.with_progress(status, || table.run(&settings(context), print))?;
        Ok((periods, sheet.notation()))
    })?;
    print_periods(&periods, format, notation, context)?;

    let rows = if limits.len() == 1 { "row" } else { "rows" };
    let summary = format!("{} {rows} of {} not finished", limits.len(), table.rows());
    limits
        .pop()
        .map_or(Ok(()), |error| Err(error.with_context(summary)))
}

/// What the common flags allow a table or a search.
pub(crate) fn settings(context: &Context) -> Settings {
    Settings::new()
        .limits(context.limits())
        .threads(context.threads())
        .shortcuts(context.shortcuts())
}

/// The columns of all the `--show` flags.
pub(crate) fn read_columns(lists: &[String]) -> Result<Vec<Column>> {
    if lists.is_empty() {
        return Ok(Vec::new());
    }
    Column::list(&lists.join(",")).map_err(|error| error.with_context("--show"))
}

/// Why an entry is absent, if this is an error that leaves the other entries standing.
pub(crate) fn reason(error: &Error) -> Option<&'static str> {
    match error.kind() {
        ErrorKind::Domain => Some("undefined"),
        ErrorKind::TimeLimit => Some("time limit"),
        ErrorKind::MemoryLimit => Some("memory limit"),
        ErrorKind::SizeLimit => Some("size limit"),
        _ => None,
    }
}

/// The entries of a row, and the limit that it reached, if it reached one.
fn cells(row: &Row<'_>, sheet: &Sheet<'_>) -> Result<(Vec<Cell>, Option<Error>)> {
    let mut cells: Vec<_> = row
        .m()
        .into_iter()
        .chain([row.n()])
        .map(|n| sheet.integer(n))
        .collect();
    let mut limit = None;
    for cell in row.cells() {
        cells.push(
            cell.clone()
                .and_then(|answer| sheet.answer(&answer))
                .or_else(|error| {
                    let absent = sheet.absent(reason(&error).ok_or_else(|| error.clone())?);
                    if error.kind() != ErrorKind::Domain {
                        limit = Some(error);
                    }
                    Ok::<_, Error>(absent)
                })?,
        );
    }
    if let Some(limit) = limit.as_ref().filter(|_| sheet.format() == Format::Jsonl) {
        cells.push(json!({ "unfinished": reason(limit) }));
    }
    Ok((cells, limit))
}

/// Puts the periods under the table, or on standard error if the format has no place for prose.
fn print_periods(
    periods: &[Period],
    format: Format,
    notation: Notation,
    context: &Context,
) -> Result<()> {
    for (index, period) in periods.iter().enumerate() {
        let sentence = period.describe(notation).replace(['\n', '\r'], " ");
        let gap = if index == 0 { "\n" } else { "" };
        match format {
            Format::Text => context.print(format_args!("{gap}{sentence}"))?,
            Format::Markdown => {
                context.print(format_args!("{gap}- {}", markdown_prose(&sentence)))?
            }
            Format::Latex => context.print(format_args!("% {sentence}"))?,
            Format::Csv | Format::Jsonl => context.note(sentence),
        }
    }
    Ok(())
}

fn markdown_prose(text: &str) -> String {
    let escape = |c| {
        r"\`*_[]<>&~$"
            .contains(c)
            .then_some('\\')
            .into_iter()
            .chain([c])
    };
    text.chars().flat_map(escape).collect()
}
