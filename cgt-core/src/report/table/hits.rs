//! The hits of a search as rows.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Cell, CellStyle, TableFormat, TableRow};
use crate::expression::{Answer, Expression, Measures, Readings, Scope};
use crate::notation::Notation;
use crate::registry::{self, GameInfo};
use crate::research::{Column, Hit, Query, Settings};
use crate::{Error, ErrorKind, Result};

#[derive(Debug)]
pub(super) struct HitColumns {
    pub(super) labels: Arc<[String]>,
    has_position: bool,
    /// Those that follow the position, the value and the score, each with its expression.
    more: Vec<(Column, Option<Expression>)>,
    /// A result file can be listed by a program that lacks its game.
    game: Option<&'static GameInfo>,
    settings: Settings,
}

impl HitColumns {
    pub(super) fn new(
        query: &Query,
        mut more: Vec<Column>,
        format: TableFormat,
        settings: &Settings,
    ) -> Result<Self> {
        let has_position = !query.is_of_list() || format == TableFormat::Jsonl;
        let mut labels = Vec::new();
        labels.extend(["line", "input"].iter().filter(|_| query.is_of_list()));
        labels.extend(has_position.then_some("position"));
        labels.push("value");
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
        labels.extend(more.iter().map(Column::label));
        let labels = labels.into_iter().map(str::to_owned).collect();
        let parse = |column: Column| column.outside_table().map(|parsed| (column, parsed));
        let columns = Self {
            labels,
            has_position,
            more: more.into_iter().map(parse).collect::<Result<_>>()?,
            game: registry::find(query.game()).ok(),
            settings: settings.clone(),
        };
        columns.check()?;
        Ok(columns)
    }

    /// A mistake in a column should show now, not at the first hit.
    fn check(&self) -> Result<()> {
        let store = Column::store(&self.settings);
        let solver = Column::solver(&store, &self.settings);
        let mut scope = Scope::new(&solver).about(self.game);
        let measures = self.measures();
        scope.set_measures(&measures, &measures.trial());
        for expression in self.expressions() {
            if let Err(error) = scope.formula(expression, "g")?.apply(store.zero())
                && error.kind() == ErrorKind::Input
            {
                return Err(error);
            }
        }
        Ok(())
    }

    fn expressions(&self) -> Vec<&Expression> {
        self.more.iter().flat_map(|(_, parsed)| parsed).collect()
    }

    fn measures(&self) -> Measures {
        Measures::in_expressions(self.game, &self.expressions())
    }

    pub(super) fn rows(&self, hits: &[Hit], style: CellStyle) -> Result<Vec<TableRow>> {
        let is_as_stored = self.more.is_empty() && style.notation() == Notation::Ascii;
        let shows_position = self.more.iter().any(|(column, _)| column.is_position());
        let measures = self.measures();
        // A store for each batch keeps a listing of any length within bounds.
        let mut store = None;
        let mut known = HashMap::<_, Vec<Cell>>::default();
        let mut rows = Vec::with_capacity(hits.len());
        for hit in hits {
            let mut cells = Vec::with_capacity(self.labels.len());
            if let Some((line, input)) = hit.line().zip(hit.input()) {
                let line = style.answer(&Answer::Count(line.into()), false)?;
                cells.extend([line, style.user_text(input)]);
            }
            cells.extend(self.has_position.then(|| style.user_text(hit.position())));
            let readings = match self.game.filter(|_| !measures.is_empty()) {
                Some(game) => measures.read(&game.parse(hit.position())?),
                None => Readings::new(),
            };
            let key = (hit.value_text()).map(|text| (text, hit.score(), readings.clone()));
            let score = (hit.score()).map(|score| style.notated(&style.notation().number(score)));
            if let Some(text) = hit.value_text().filter(|_| is_as_stored) {
                cells.extend([style.notated(text)].into_iter().chain(score));
            } else if let Some(rest) = key.as_ref().and_then(|key| known.get(key)) {
                cells.extend_from_slice(rest);
            } else {
                let start = cells.len();
                let store = &*store.get_or_insert_with(|| Column::store(&self.settings));
                let value = hit.value(store)?;
                cells.push(style.answer(&Answer::Value(value), false)?);
                cells.extend(score);
                let solver = Column::solver(store, &self.settings);
                let mut scope = Scope::new(&solver);
                scope.set("g", value);
                scope.set_measures(&measures, &readings);
                for (column, expression) in &self.more {
                    let cell = match expression {
                        Some(expression) => (scope.evaluate(expression))
                            .and_then(|answer| style.answer(&answer, column.may_quote())),
                        None => Ok(style.user_text(hit.position())),
                    };
                    cells.push(cell.or_else(|error| match error.kind() {
                        ErrorKind::Domain | ErrorKind::SizeLimit => style.absent(&error),
                        _ => Err(error),
                    })?);
                }
                if let Some(key) = key.filter(|_| !shows_position) {
                    known.insert(key, cells[start..].to_vec());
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
