//! The hits of a search as rows.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Cell, CellStyle, TableFormat, TableRow};
use crate::expression::Answer;
use crate::notation::Notation;
use crate::research::{Column, Hit, Query, Settings};
use crate::{Error, ErrorKind, Result};

#[derive(Debug)]
pub(super) struct HitColumns {
    pub(super) labels: Arc<[String]>,
    /// Those that follow the position, the value and the score.
    more: Vec<Column>,
    settings: Settings,
}

impl HitColumns {
    pub(super) fn new(
        query: &Query,
        mut more: Vec<Column>,
        format: TableFormat,
        settings: &Settings,
    ) -> Result<Self> {
        let mut labels = vec!["position", "value"];
        // Scripts get a key that is the same for every query.
        labels.extend(query.score().map(|score| match format {
            TableFormat::Jsonl => "score",
            _ => score,
        }));
        // A column that is there already is shown once, but its name cannot mean something else.
        for column in more.extract_if(.., |column| labels.contains(&column.label())) {
            if column.is_labelled() {
                let message = format!("`{}` names a column of every hit", column.label());
                return Err(Error::input(message).with_hint("choose another label"));
            }
        }
        // A mistake in a column should show now, not at the first hit.
        let store = Column::store(settings);
        let solver = Column::solver(&store, settings);
        more.iter().try_for_each(|column| column.check(&solver))?;
        labels.extend(more.iter().map(Column::label));
        let labels = labels.into_iter().map(str::to_owned).collect();
        Ok(Self {
            labels,
            more,
            settings: settings.clone(),
        })
    }

    pub(super) fn rows(&self, hits: &[Hit], style: CellStyle) -> Result<Vec<TableRow>> {
        let settings = &self.settings;
        let is_as_stored = self.more.is_empty() && style.notation() == Notation::Ascii;
        let depends_on_value_alone = !self.more.iter().any(Column::is_position);
        // A store for each batch keeps a listing of any length within bounds.
        let mut store = None;
        let mut known = HashMap::<_, Vec<Cell>>::default();
        let mut rows = Vec::with_capacity(hits.len());
        for hit in hits {
            let mut cells = vec![style.user_text(hit.position())];
            let score = (hit.score()).map(|score| style.notated(&style.notation().number(score)));
            match hit.value_text() {
                Some(text) if is_as_stored => {
                    cells.extend([style.notated(text)].into_iter().chain(score));
                }
                Some(text) if known.contains_key(text) => cells.extend_from_slice(&known[text]),
                text => {
                    let store = &*store.get_or_insert_with(|| Column::store(settings));
                    let value = hit.value(store)?;
                    cells.push(style.answer(&Answer::Value(value), false)?);
                    cells.extend(score);
                    let solver = Column::solver(store, settings);
                    for column in &self.more {
                        let is_users = column.is_position() || column.may_quote();
                        let answer = column.answer(hit.position(), value, &solver);
                        let cell = answer.and_then(|answer| style.answer(&answer, is_users));
                        cells.push(cell.or_else(|error| match error.kind() {
                            ErrorKind::Domain | ErrorKind::SizeLimit => style.absent(&error),
                            _ => Err(error),
                        })?);
                    }
                    if let Some(text) = text.filter(|_| depends_on_value_alone) {
                        known.insert(text, cells[1..].to_vec());
                    }
                }
            }
            rows.push(TableRow {
                labels: self.labels.clone(),
                cells,
                limit: None,
            });
        }
        Ok(rows)
    }
}
