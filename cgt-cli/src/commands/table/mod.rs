//! `table`: a family of positions, row by row.

pub(crate) mod printer;
pub(crate) mod workbook;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use cgt_core::render::Plot;
use cgt_core::report::{TableFormat, TableWriter};
use cgt_core::research::{Column, Row, Settings, Steps, Table};
use cgt_core::{Result, registry};

use self::printer::{Printer, choose_format, first_error, formats, with_diagrams};
use self::workbook::Workbook;
use super::draw::Appearance;
use crate::context::Context;
use crate::input;
use crate::progress::Status;

const EXAMPLES: &str = "\
Examples:
  cgt-cli table clobber '(xxo)^n' --n 1..10
  cgt-cli table domineering '{m}x{n}' --m 2..4 --n 2..6 --show outcome
  cgt-cli table domineering '2x{2*n+1}' --n 1..6 --show 'value,cool(g, 1)' --format latex
  cgt-cli table domineering '{m}x{n}' --m 1..4 --n 1..6 --show temperature --matrix --xlsx t.xlsx
  cgt-cli table octal '0.07:{n}' --n 0..500 --show value --plot dawson.svg

--timeout applies to each row. A row that reaches a limit is marked, the table goes on, and the
exit code is 3.";

const PATTERN: &str =
    "A position in which ^n, {n}, {m} or a formula such as {2*n+1} stands for a number, or @FILE";

/// clap turns `{n}` in a help text into a line break, unless a change of style stands inside it.
fn verbatim_help(help: &str) -> String {
    help.replace("{n}", &format!("{{n{}}}", anstyle::Reset))
}

#[derive(clap::Args)]
#[command(after_help = verbatim_help(EXAMPLES))]
pub(crate) struct Args {
    /// The game, or `value` for an expression
    game: String,

    #[arg(help = verbatim_help(PATTERN))]
    pattern: String,

    /// The range of n, with both ends: 1..20, 2..40:2 (in steps of two) or 1,2,4,8
    #[arg(long, value_name = "RANGE")]
    n: String,

    /// The range of a second parameter
    #[arg(long, value_name = "RANGE")]
    m: Option<String>,

    /// The columns: value, position, names of functions or measures, or expressions in g, n and m, each perhaps
    /// after LABEL= [default: outcome,value; under --misere, outcome and an impartial game's genus]
    #[arg(long, value_name = "COLUMNS")]
    show: Vec<String>,

    /// Play so that the player who cannot move wins
    #[arg(long)]
    misere: bool,

    /// How to print the rows [default: text]
    #[arg(long, ignore_case = true, value_parser = formats())]
    format: Option<TableFormat>,

    /// Give a row to each m and a column to each n, in one matrix for each column that is shown
    #[arg(long)]
    matrix: bool,

    /// In LaTeX, draw the column `position` as small TikZ pictures
    #[arg(long)]
    diagrams: bool,

    /// Write a workbook too, in which values such as +-1 and 1/2 stay text
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,

    /// Draw the table too, as a scatter plot or with --m a heat map: .svg, .tex (TikZ) or .html
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    appearance: Appearance,
}

fn read_table(args: &Args) -> Result<Table> {
    let steps = |flag, text: &str| {
        text.parse::<Steps>()
            .map_err(|error| error.with_context(flag))
    };
    let (n, m) = (
        steps("--n", &args.n)?,
        args.m.as_ref().map(|m| steps("--m", m)).transpose()?,
    );
    let columns = match &args.show[..] {
        [] => Column::list(Table::usual_columns(
            registry::find(&args.game)?,
            args.misere,
        ))?,
        lists => read_columns(lists)?,
    };
    let table = |pattern: &str| Table::new(&args.game, pattern, n, m, columns);
    let table = match args.pattern.strip_prefix('@') {
        Some(path) => table(&input::read_position_file(Path::new(path))?)?.pattern_file(path),
        None => table(&args.pattern)?,
    };
    if args.misere {
        table.misere()
    } else {
        Ok(table)
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let format = choose_format(args.format, context)?;
    let table = read_table(&args)?;
    let writer = |format, style| TableWriter::checked(&table, args.matrix, format, style);
    let printed = writer(format, context.style()).map_err(|it| it.with_context("--matrix"))?;
    let printer = Printer::new(with_diagrams(printed, args.diagrams)?, format, context);
    let workbook = |path| Workbook::new(path, context, |style| writer(TableFormat::Xlsx, style));
    let mut workbook = args.xlsx.as_deref().map(workbook).transpose()?;
    let mut plot = match args
        .appearance
        .destination(args.plot.as_deref(), "--plot")?
    {
        Some(destination) => Some((Plot::new(&table)?, destination)),
        None => None,
    };
    if args.matrix && format == TableFormat::Jsonl {
        context.note("note: JSON has an object for each m and n, with --matrix as without it");
    }

    let done = AtomicUsize::new(0);
    let status = || {
        Status::new(format!(
            "row {} of {}",
            done.load(Ordering::Relaxed) + 1,
            table.rows()
        ))
    };
    let add = |row: &Row<'_>| {
        done.fetch_add(1, Ordering::Relaxed);
        for note in row.notes() {
            context.note(format_args!("note: {note}"));
        }
        printer.add(|writer| writer.push_row(row))?;
        (workbook.as_mut()).map_or(Ok(()), |workbook| workbook.writer.push_row(row))?;
        plot.as_mut().map_or(Ok(()), |(plot, _)| plot.push_row(row))
    };
    let mut periods = None;
    let printed = printer.print(|| {
        let found = context.with_progress(status, || table.run(&settings(context), add))?;
        Ok(periods.insert(found).clone())
    });

    // A run that was stopped keeps its rows in the files too.
    let saved = workbook.map(|workbook| workbook.save(periods.as_deref(), context));
    let plot = plot.filter(|(plot, _)| plot.rows() > 0);
    let drawn = plot.map(|(plot, destination)| destination.write(&plot.drawing(), context));
    first_error([Some(printed), saved, drawn].into_iter().flatten(), context)
}

/// What the common flags allow a table or a search.
pub(crate) fn settings(context: &Context) -> Settings {
    Settings::new()
        .limits(context.limits())
        .threads(context.threads())
        .shortcuts(context.shortcuts())
        .method(context.method())
}

/// The columns of all the `--show` flags.
pub(crate) fn read_columns(lists: &[String]) -> Result<Vec<Column>> {
    if lists.is_empty() {
        return Ok(Vec::new());
    }
    Column::list(&lists.join(",")).map_err(|error| error.with_context("--show"))
}
