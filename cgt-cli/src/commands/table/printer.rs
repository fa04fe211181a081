//! Printing the rows of a table or a search as they come.

use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use cgt_core::report::{TableFormat, TableWriter};
use cgt_core::research::Period;
use cgt_core::{Error, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::context::Context;

/// Aligned text holds its first rows back this long, or up to this many, to learn their widths.
const HOLD_TIME: Duration = Duration::from_millis(500);
const MAX_HELD: usize = 10_000;

/// The parser of `--format`.
pub(crate) fn formats() -> impl TypedValueParser<Value = TableFormat> {
    let described = |&format: &TableFormat| {
        PossibleValue::new(format.name()).help(match format {
            TableFormat::Text => "Aligned columns",
            TableFormat::Csv => "Comma-separated values",
            TableFormat::Markdown => "A Markdown table",
            TableFormat::Latex => "A LaTeX table that fits the page",
            TableFormat::Jsonl => "A JSON object for each row, as with --json",
            _ => "",
        })
    };
    // A workbook cannot be printed, so it has a flag of its own.
    let texts = TableFormat::ALL
        .iter()
        .filter(|&&format| format != TableFormat::Xlsx);
    PossibleValuesParser::new(texts.map(described)).try_map(|name| name.parse::<TableFormat>())
}

/// The format that `--format` and `--json` ask for.
pub(crate) fn choose_format(format: Option<TableFormat>, context: &Context) -> Result<TableFormat> {
    match format {
        None | Some(TableFormat::Jsonl) if context.json() => Ok(TableFormat::Jsonl),
        Some(_) if context.json() => Err(Error::input("--json and --format disagree")),
        format => Ok(format.unwrap_or_default()),
    }
}

/// The writer, with diagrams if `--diagrams` asks for them.
pub(crate) fn with_diagrams(writer: TableWriter, is_asked: bool) -> Result<TableWriter> {
    match is_asked {
        true => (writer.with_diagrams()).map_err(|error| error.with_context("--diagrams")),
        false => Ok(writer),
    }
}

/// The first error among the results of a run and of writing its files. The others are shown.
pub(crate) fn first_error(
    results: impl IntoIterator<Item = Result<()>>,
    context: &Context,
) -> Result<()> {
    let mut errors = results.into_iter().filter_map(Result::err);
    let first = errors.next();
    errors.for_each(|error| context.report(&error));
    first.map_or(Ok(()), Err)
}

pub(crate) struct Printer<'c> {
    context: &'c Context<'c>,
    state: Mutex<State>,
}

struct State {
    writer: TableWriter,
    is_holding: bool,
}

impl<'c> Printer<'c> {
    pub(crate) fn new(writer: TableWriter, format: TableFormat, context: &'c Context<'c>) -> Self {
        let is_holding = format == TableFormat::Text;
        let state = Mutex::new(State { writer, is_holding });
        Self { context, state }
    }

    /// Runs `work`, which adds the rows and gives the periods, and ends the table properly even if
    /// it fails. A row that has reached a limit is an error too.
    pub(crate) fn print(&self, work: impl FnOnce() -> Result<Vec<Period>>) -> Result<()> {
        let periods = thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let timer = scope.spawn(move || match ended.recv_timeout(HOLD_TIME) {
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    self.state().is_holding = false;
                    self.add(|_| Ok(()))
                }
                _ => Ok(()),
            });
            let periods = work();
            drop(running);
            timer.join().unwrap_or(Ok(())).and(periods)
        });
        let (writer, mut remarks) = (&mut self.state().writer, Vec::new());
        self.context.write(|out| match &periods {
            Ok(periods) => writer.finish(periods, out).map(|rest| remarks = rest),
            Err(_) => writer.abandon(out),
        })?;
        remarks.iter().for_each(|remark| self.context.note(remark));
        periods.and(writer.unfinished().map_or(Ok(()), Err))
    }

    /// Lets `push` add rows, and prints them unless they are held back.
    pub(crate) fn add(&self, push: impl FnOnce(&mut TableWriter) -> Result<()>) -> Result<()> {
        let State { writer, is_holding } = &mut *self.state();
        push(writer)?;
        if writer.waiting() > if *is_holding { MAX_HELD } else { 0 } {
            self.context.write(|out| writer.flush(out))?;
        }
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
