//! One row of a table, and how its entries are worked out.

use super::Table;
use super::notes::Notes;
use super::outcome::Outcomes;
use crate::expression::{Answer, Expression, Measures, Scope};
use crate::registry::Position;
use crate::research::column::set_parameters;
use crate::research::item::Item;
use crate::research::pattern::Parameters;
use crate::research::settings::Settings;
use crate::{Error, ErrorKind, Result, Store};

/// One row of a table.
#[derive(Debug)]
pub struct Row<'s> {
    parameters: Parameters,
    pub(super) cells: Vec<Result<Answer<'s>>>,
    pub(super) notes: Vec<String>,
}

impl<'s> Row<'s> {
    /// A row that was worked out earlier.
    #[doc(hidden)]
    pub fn new(m: Option<i64>, n: i64, cells: Vec<Result<Answer<'s>>>) -> Self {
        Self {
            parameters: Parameters { m, n },
            cells,
            notes: Vec::new(),
        }
    }

    /// The first parameter.
    pub fn n(&self) -> i64 {
        self.parameters.n
    }

    /// The second parameter, if the table has one.
    pub fn m(&self) -> Option<i64> {
        self.parameters.m
    }

    /// An entry for each column, or the reason that there is none: a limit of time, memory or size,
    /// or a function that is undefined for this value.
    pub fn cells(&self) -> &[Result<Answer<'s>>] {
        &self.cells
    }

    /// How the pattern or a column was read, where it is often meant otherwise. Each note comes with
    /// the first row that it is true of, and with no other.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What messages call the row: `m = 2, n = 5`.
    #[doc(hidden)]
    pub fn name(&self) -> String {
        self.parameters.to_string()
    }

    /// Replaces an entry, before periods are looked for in its column.
    #[doc(hidden)]
    pub fn set_cell(&mut self, column: usize, cell: Result<Answer<'s>>) {
        self.cells[column] = cell;
    }

    pub(super) fn is_out_of_memory(&self) -> bool {
        self.cells.iter().any(|cell| {
            cell.as_ref()
                .is_err_and(|e| e.kind() == ErrorKind::MemoryLimit)
        })
    }
}

impl Table {
    /// The position that the pattern gives. The inner error is one that may only spoil the row.
    fn position<'s>(
        &self,
        parameters: Parameters,
        scope: &mut Scope<'s>,
        store: &'s Store,
        notes: &mut Notes,
    ) -> Result<Result<Position>> {
        let missing = || Error::input("a table without a pattern needs a position for each row");
        let pattern = self.pattern.as_ref().ok_or_else(missing)?;
        let text = pattern.fill(parameters)?;
        if self.game.is_value() {
            let expression = Expression::parse(&text)?;
            notes.add(0, || {
                expression.notes().chain(pattern.fraction_note(parameters))
            });
            set_parameters(scope, store, parameters, &expression);
            let value = scope.loopy_value(&expression);
            return Ok(value.map(|value| Position::from_loopy_value(&value)));
        }
        let position = self.parse(&text);
        notes.add(0, || position.as_ref().ok()?.reading_note(&text));
        Ok(position)
    }

    pub(super) fn row<'s>(
        &self,
        parameters: Parameters,
        given: Option<&dyn Item>,
        outcomes: &Outcomes<'s>,
        notes: &mut Notes,
        settings: &Settings,
    ) -> Result<Row<'s>> {
        let solver = outcomes.solver();
        solver.store().set_limits(settings.limits.clone());
        let mut scope = Scope::new(solver).about(Some(self.game));
        let position = match given {
            Some(item) => item.position(),
            None => self.position(parameters, &mut scope, solver.store(), notes)?,
        };

        let mut expressions = Vec::new();
        let mut needs_value = false;
        for (column, number) in self.columns.iter().zip(1..) {
            let expression = column.expression(parameters)?;
            if let Some((expression, pattern)) = expression.as_ref().zip(column.pattern()) {
                set_parameters(&mut scope, solver.store(), parameters, expression);
                notes.add(number, || {
                    expression.notes().chain(pattern.fraction_note(parameters))
                });
            }
            needs_value |= expression.as_ref().is_some_and(|expression| {
                !self.is_misere
                    && expression.uses_value_of("g")
                    && !(column.is("outcome(g)") && settings.shortcuts)
            });
            expressions.push(expression);
        }
        let measures = Measures::in_expressions(
            Some(self.game),
            &Vec::from_iter(expressions.iter().flatten()),
        );
        if let Ok(position) = &position {
            scope.set_measures(&measures, &measures.read(position));
            scope.set_subject(position.clone(), self.is_misere);
        }
        let solved = position.clone().and_then(|position| {
            if needs_value {
                scope.set("g", Answer::of_position(&position, solver)?);
            }
            Ok(position)
        });

        let mut cells = Vec::new();
        for (column, expression) in self.columns.iter().zip(expressions) {
            let cell = match expression {
                None => position
                    .clone()
                    .map(|position| Answer::Text(position.to_string())),
                Some(_) if column.is("outcome(g)") && !needs_value && !self.is_misere => {
                    let outcome = solved.clone().and_then(|position| outcomes.of(&position));
                    solver.store().set_limits(settings.limits.clone());
                    outcome.map(Answer::from)
                }
                Some(expression) if expression.uses_value_of("g") => {
                    solved.clone().and_then(|_| scope.evaluate(&expression))
                }
                Some(expression) if measures.names().chain(["g"]).any(|n| expression.uses(n)) => {
                    position.clone().and_then(|_| scope.evaluate(&expression))
                }
                Some(expression) => scope.evaluate(&expression),
            };
            if let Ok(Answer::Loopy(value)) = &cell {
                let placed = |note| format!("{note}; the first such entry is at {parameters}");
                notes.add_once(value.note().map(placed));
            }
            cells.push(keep_in_cell(cell)?);
        }
        // A row of closed forms may never have looked for an interrupt.
        let _ = keep_in_cell(solver.store().check())?;
        Ok(Row::new(parameters.m, parameters.n, cells))
    }
}

/// Sorts the errors that end a table (outside) from those that only leave a cell empty (inside).
fn keep_in_cell<T>(result: Result<T>) -> Result<Result<T>> {
    use ErrorKind::{Domain, MemoryLimit, SizeLimit, TimeLimit};
    match result {
        Err(error) if !matches!(error.kind(), Domain | MemoryLimit | SizeLimit | TimeLimit) => {
            Err(error)
        }
        result => Ok(result),
    }
}
