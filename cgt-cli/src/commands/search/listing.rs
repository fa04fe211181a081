//! Printing hits, for `search` and `merge`.

use std::collections::HashMap;
use std::path::PathBuf;

use cgt_core::expression::Answer;
use cgt_core::notation::Notation;
use cgt_core::research::{Column, Destination, Hit, Progress, Query};
use cgt_core::{Error, ErrorKind, Result, Solver, Store};

use crate::commands::table::sheet::{Cell, Format, Sheet};
use crate::commands::table::{read_columns, reason};
use crate::context::Context;
use crate::words;

/// Where hits go, and how they look.
#[derive(clap::Args)]
pub(crate) struct Listing {
    /// Write the hits to this file, as JSON Lines with a header and progress marks. They are then
    /// printed only if --json, --format or --show asks for it
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,

    /// Overwrite the file if it exists
    #[arg(long, requires = "out")]
    force: bool,

    /// More columns: names of functions, or expressions in g, each perhaps after LABEL=
    #[arg(long, value_name = "COLUMNS")]
    show: Vec<String>,

    /// How to print the hits [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

impl Listing {
    pub(crate) fn destination(&self) -> Option<Destination> {
        self.out.clone().map(if self.force {
            Destination::Overwrite
        } else {
            Destination::New
        })
    }

    /// Prints the hits that `run` passes on, and then how many there were.
    pub(crate) fn print(
        &self,
        query: &Query,
        context: &Context,
        run: impl FnOnce(&mut dyn FnMut(&[Hit]) -> Result<()>) -> Result<Progress>,
    ) -> Result<()> {
        let format = Format::choose(self.format, context)?;
        let mut labels = vec!["position".to_owned(), "value".to_owned()];
        // Scripts get a key that is the same for every query.
        labels.extend(query.score().map(|score| {
            if format == Format::Jsonl {
                "score"
            } else {
                score
            }
            .into()
        }));
        let mut columns = read_columns(&self.show)?;
        // A column that is there already is shown once, but its name cannot mean something else.
        for column in columns.extract_if(.., |column| {
            labels.iter().any(|label| label == column.label())
        }) {
            if column.is_labelled() {
                let message = format!("--show: `{}` names a column of every hit", column.label());
                return Err(Error::input(message).with_hint("choose another label"));
            }
        }
        labels.extend(columns.iter().map(|column| column.label().to_owned()));
        // A mistake in a column should show now, not at the first hit.
        for column in &columns {
            match column.answer("", context.store().zero(), context.solver()) {
                Err(error) if error.kind() == ErrorKind::Input => {
                    return Err(error.with_context("--show"));
                }
                _ => {}
            }
        }

        let mut count = 0;
        let is_asked = context.json() || self.format.is_some() || !self.show.is_empty();
        let progress = if self.out.is_none() || is_asked {
            Sheet::fill(context, format, labels, |sheet| {
                run(&mut |hits| {
                    count += hits.len() as u64;
                    sheet.push(rows(hits, &columns, sheet, context)?)
                })
            })?
        } else {
            run(&mut |hits| {
                count += hits.len() as u64;
                Ok(())
            })?
        };

        let noun = |count, noun| {
            format!(
                "{} {noun}{}",
                words::count(count),
                if count == 1 { "" } else { "s" }
            )
        };
        let mut summary = format!(
            "{} among {}",
            noun(count, "hit"),
            noun(progress.examined(), "position")
        );
        if let Some(path) = &self.out {
            summary += &format!(", in {}", path.display());
        }
        context.note(summary);
        Ok(())
    }
}

fn rows(
    hits: &[Hit],
    columns: &[Column],
    sheet: &Sheet<'_>,
    context: &Context,
) -> Result<Vec<Vec<Cell>>> {
    let is_as_stored = columns.is_empty() && sheet.notation() == Notation::Ascii;
    // A store for each batch keeps a listing of any length within bounds.
    let mut store = None;
    let mut known = HashMap::<_, Vec<Cell>>::new();
    let mut rows = Vec::with_capacity(hits.len());
    for hit in hits {
        let mut row = vec![sheet.verbatim(hit.position())];
        let score = hit
            .score()
            .map(|score| sheet.notated(&sheet.notation().number(score)));
        match hit.value_text() {
            Some(text) if is_as_stored => {
                row.extend([sheet.notated(text)].into_iter().chain(score))
            }
            Some(text) if known.contains_key(text) => row.extend_from_slice(&known[text]),
            text => {
                let store = &*store.get_or_insert_with(|| printing_store(context));
                let value = hit.value(store)?;
                row.push(sheet.answer(&Answer::Value(value))?);
                row.extend(score);
                let solver = Solver::new(store).threads(1).shortcuts(context.shortcuts());
                for column in columns {
                    let answer = column.answer(hit.position(), value, &solver);
                    let cell = answer.and_then(|answer| sheet.answer(&answer));
                    row.push(cell.or_else(|error| absent(error, sheet))?);
                }
                if let Some(text) = text.filter(|_| !columns.iter().any(Column::is_position)) {
                    known.insert(text, row[1..].to_vec());
                }
            }
        }
        rows.push(row);
    }
    Ok(rows)
}

/// Memory is measured for the whole process, so the search's limit would stop the printing just
/// when the search is about to free its store.
fn printing_store(context: &Context) -> Store {
    let limit = context.store().max_memory();
    Store::with_limits(context.limits().max_memory(limit.saturating_add(limit / 4)))
}

fn absent(error: Error, sheet: &Sheet<'_>) -> Result<Cell> {
    match (error.kind(), reason(&error)) {
        (ErrorKind::Domain | ErrorKind::SizeLimit, Some(reason)) => Ok(sheet.absent(reason)),
        _ => Err(error),
    }
}
