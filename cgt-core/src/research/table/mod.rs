//! Tables of a family of positions with one or two parameters.

mod notes;
mod outcome;
mod period;
mod row;
mod run;
mod sequence;
mod steps;

pub use self::period::Period;
pub use self::row::Row;
pub use self::run::TableRun;
pub(crate) use self::sequence::identify;
pub use self::steps::Steps;
use super::column::Column;
use super::pattern::{Parameters, Pattern};
use super::settings::Settings;
use crate::expression::Expression;
use crate::game::Origin;
use crate::misere::no_misere_meaning;
use crate::registry::{self, GameInfo, Position};
use crate::{Error, Result};

/// A table of the positions that a pattern gives for each `n`, or for each `m` and `n`.
///
/// In the pattern, `^n` and `{formula}` stand for numbers: `(xxo)^n`, `{m}x{2*n+1}`. A formula has
/// whole numbers, `n`, `m`, brackets and `+ - * / % ^`, and `/` rounds down. The
/// [module](super) has an example.
#[derive(Debug)]
pub struct Table {
    game: &'static GameInfo,
    /// `None` if each position is given with its row.
    pattern: Option<Pattern>,
    file: Option<String>,
    n: Steps,
    m: Option<Steps>,
    columns: Vec<Column>,
    is_misere: bool,
}

impl Table {
    /// Prepares a table, in which `m` changes slowly and `n` quickly.
    ///
    /// # Errors
    ///
    /// The game is unknown, the pattern is wrong, or it does not use just the parameters that have
    /// ranges.
    pub fn new(
        game: &str,
        pattern: &str,
        n: Steps,
        m: Option<Steps>,
        columns: Vec<Column>,
    ) -> Result<Self> {
        Self::of_game(registry::find(game)?, Some(pattern), n, m, columns)
    }

    /// As [`new`](Self::new), for a game that may have lost its name. Without a pattern, each
    /// [step](TableRun::step) must be given its position.
    #[doc(hidden)]
    pub fn of_game(
        game: &'static GameInfo,
        pattern: Option<&str>,
        n: Steps,
        m: Option<Steps>,
        columns: Vec<Column>,
    ) -> Result<Self> {
        let pattern = pattern.map(Pattern::parse).transpose()?;
        let table = Self {
            game,
            pattern,
            file: None,
            n,
            m,
            columns,
            is_misere: false,
        };
        steps::check_rows(table.rows())?;
        table.check_use('n', true)?;
        table.check_use('m', table.has_m())?;
        let labels = table.columns.iter().map(Column::label);
        if let Some(label) = labels
            .into_iter()
            .find(|label| ["n", "m", "unfinished"].contains(label))
        {
            return Err(Error::input(format!(
                "`{label}` is a key of every table, and cannot name a column"
            )));
        }
        Ok(table)
    }

    /// Says that the pattern is the text of the file with this name, which may tell the game its
    /// [format](crate::Game::parse_foreign).
    #[must_use]
    #[doc(hidden)]
    pub fn pattern_file(mut self, name: &str) -> Self {
        self.file = Some(name.into());
        self
    }

    /// The columns that the front ends show unless they are told otherwise.
    #[doc(hidden)]
    pub fn usual_columns(game: &GameInfo, is_misere: bool) -> &'static str {
        match is_misere {
            false => "outcome,value",
            true if game.is_impartial() => "outcome,genus",
            true => "outcome",
        }
    }

    /// Makes this a table of misère play, in which `g` is the misère canonical form and `outcome` the
    /// misère one. Any table may show the misère functions, such as `genus`.
    ///
    /// # Errors
    ///
    /// The game is `value`.
    pub fn misere(mut self) -> Result<Self> {
        self.is_misere = true;
        match self.game.is_value() {
            true => Err(no_misere_meaning()),
            false => Ok(self),
        }
    }

    fn parse(&self, text: &str) -> Result<Position> {
        let origin = self.file.as_deref().map_or(Origin::Typed, Origin::File);
        self.game.parse_from(text, origin)
    }

    fn check_use(&self, parameter: char, has_range: bool) -> Result<()> {
        let Some(pattern) = &self.pattern else {
            return Ok(());
        };
        let name = parameter.to_string();
        let first = Parameters {
            m: Some(self.m.as_ref().map_or(1, |m| m.at(0))),
            n: self.n.at(0),
        };
        let mut is_used = pattern.uses(parameter)
            || (self.game.is_value() && Expression::parse(&pattern.fill(first)?)?.uses(&name));
        if is_used && !has_range {
            return Err(
                Error::input(format!("the pattern uses {name}, which has no range"))
                    .with_hint(format!("add one, such as --{name} 1..5")),
            );
        }
        // A second parameter may serve the columns alone, as in `cool(g, m)`.
        for column in self.columns.iter().filter(|_| parameter == 'm') {
            is_used |=
                column.has_hole_for('m') || column.expression(first)?.is_some_and(|e| e.uses("m"));
        }
        if has_range && !is_used {
            return Err(Error::input(format!(
                "the pattern `{}` does not use {name}",
                pattern.text()
            ))
            .with_hint(format!(
                "write it as in `(xxo)^{name}`, `2x{{{name}}}` or `{{2*{name}+1}}`"
            )));
        }
        Ok(())
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.n
            .len()
            .saturating_mul(self.m.as_ref().map_or(1, Steps::len))
    }

    pub(crate) fn game(&self) -> &'static GameInfo {
        self.game
    }

    pub(crate) fn n(&self) -> &Steps {
        &self.n
    }

    pub(crate) fn m(&self) -> Option<&Steps> {
        self.m.as_ref()
    }

    /// The game and the pattern.
    pub(crate) fn title(&self) -> String {
        let pattern = self.pattern.as_ref().map_or("", Pattern::text);
        format!("{} {pattern}", self.game.name()).trim_end().into()
    }

    pub(crate) fn has_m(&self) -> bool {
        self.m.is_some()
    }

    #[doc(hidden)]
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Passes on each row as soon as it is finished, and then gives the periods of the columns.
    ///
    /// The rows share one store, which is replaced only when memory is full. If only outcomes are
    /// shown, the [winner search](crate::winner) and the exact value take turns at each row.
    ///
    /// # Errors
    ///
    /// A position or an expression is wrong, the run is interrupted, or `on_row` fails. A row that
    /// reaches a limit is no error: its cells say so.
    pub fn run(
        &self,
        settings: &Settings,
        mut on_row: impl FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<Vec<Period>> {
        let mut run = TableRun::new(self);
        while run.parameters(self).is_some() {
            run.step(self, settings, None, &mut |row| on_row(row))?;
        }
        Ok(run.periods().to_vec())
    }
}
