//! What a column shows of a value.

use super::pattern::{Parameters, Pattern};
use super::settings::Settings;
use crate::expression::{self, Answer, Expression, Scope, measure_names};
use crate::notation::syntax::{Kind, Syntax};
use crate::registry::GameInfo;
use crate::{Dyadic, Error, Result, Solver, Store, Value, nearest};

/// The functions that give a number for every value.
const NUMERIC: [&str; 6] = [
    "temperature",
    "mean",
    "left_stop",
    "right_stop",
    "birthday",
    "stop_count",
];

/// A column of a table: `value`, `position`, the name of a function, or an expression in `g`.
///
/// `label = expression` names the column. In a table or a search an expression may also use the
/// game's [measures](crate::Game::measures), and in a table the variables `n` and `m`, and holes
/// such as `{(n+1)/2}`.
#[derive(Clone, Debug)]
pub struct Column {
    label: String,
    is_labelled: bool,
    /// `None` for the position.
    expression: Option<Pattern>,
}

impl Column {
    /// Reads a list of columns, such as `value,temperature,cool(g, 1)`.
    ///
    /// # Errors
    ///
    /// A column is empty or unknown, or two have the same label.
    pub fn list(text: &str) -> Result<Vec<Self>> {
        Self::list_for(None, text)
    }

    /// As [`list`](Self::list), with the measures of a game that may have lost its name.
    #[doc(hidden)]
    pub fn list_for(game: Option<&GameInfo>, text: &str) -> Result<Vec<Self>> {
        let mut columns: Vec<Self> = Vec::new();
        let (mut depth, mut quote, mut start) = (0_usize, None, 0);
        for (at, character) in text.char_indices().chain([(text.len(), ',')]) {
            let is_quoted = quote.is_some();
            match character {
                _ if quote == Some(character) => quote = None,
                '"' | '\'' if !is_quoted => quote = Some(character),
                '(' | '{' | '[' if !is_quoted => depth += 1,
                ')' | '}' | ']' if !is_quoted => depth = depth.saturating_sub(1),
                ',' if at == text.len() || (depth == 0 && !is_quoted) => {
                    let point = |error: Error| match error.text() {
                        Some(_) => error,
                        None => error.at(start..at).in_text(text),
                    };
                    let column = Self::parse(game, text[start..at].trim()).map_err(point)?;
                    if columns.iter().any(|other| other.label == column.label) {
                        return Err(point(Error::input("two columns have this name")));
                    }
                    columns.push(column);
                    start = at + 1;
                }
                _ => {}
            }
        }
        Ok(columns)
    }

    fn parse(game: Option<&GameInfo>, text: &str) -> Result<Self> {
        let (label, body) = match text.split_once('=') {
            Some((label, body)) if is_word(label.trim()) && !body.starts_with('=') => {
                (label.trim(), body.trim())
            }
            _ => (text, text),
        };
        let functions = expression::functions()?;
        let expression = match body {
            "" => return Err(Error::input("a column is empty")),
            "position" => {
                return Ok(Self {
                    label: label.to_owned(),
                    is_labelled: label != body,
                    expression: None,
                });
            }
            "value" => "g".to_owned(),
            _ if functions.iter().any(|f| f.name() == body) => format!("{body}(g)"),
            _ if is_word(body) && body.len() > 1 && Expression::parse(body)?.uses(body) => {
                check_is_measure(game, body, &functions)?;
                body.to_owned()
            }
            _ => body.to_owned(),
        };
        Ok(Self {
            label: label.to_owned(),
            is_labelled: label != body,
            expression: Some(Pattern::parse(&expression)?),
        })
    }

    /// A column that shows the value, for the caller to [replace](super::Row::set_cell) by a
    /// function of it.
    #[doc(hidden)]
    pub fn of_function(label: &str) -> Result<Self> {
        // With plain `g`, a theorem on periods of values would be applied to the function's.
        Ok(Self::parse(None, "(g)")?.labelled(label))
    }

    /// This column under a label, which may be any text.
    #[doc(hidden)]
    #[must_use]
    pub fn labelled(self, label: &str) -> Self {
        Self {
            label: label.to_owned(),
            is_labelled: true,
            ..self
        }
    }

    /// Whether the column shows a quantity such as a temperature, and not a value that may happen to
    /// be a number: it adds and subtracts only constants, measures and functions that give numbers.
    #[doc(hidden)]
    pub fn is_numeric(&self) -> bool {
        let outline = self.expression.as_ref().map(Pattern::outline);
        let Some(Ok(syntax)) = outline.as_deref().map(Syntax::parse) else {
            return false;
        };
        let mut terms = vec![syntax.root()];
        while let Some(term) = terms.pop() {
            match syntax[term].kind {
                Kind::Sum | Kind::Negative => terms.extend(syntax.children(term)),
                Kind::Atom(_) => {}
                Kind::Name if syntax.name(term) != "g" => {}
                Kind::Call(_) if NUMERIC.contains(&syntax.name(term)) => {}
                _ => return false,
            }
        }
        true
    }

    /// The heading: the label if one was given, and otherwise the column as it was written.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Whether the heading is a name that was given to the column, and not what it shows.
    pub fn is_labelled(&self) -> bool {
        self.is_labelled
    }

    /// Whether the column shows the position. Any other depends on its value and its measures alone.
    pub fn is_position(&self) -> bool {
        self.expression.is_none()
    }

    /// What the column shows for a position with this text and value.
    ///
    /// # Errors
    ///
    /// The expression is wrong, needs the parameters of a table or is undefined for the value, or
    /// the store reaches a limit.
    pub fn answer<'s>(
        &self,
        position: &str,
        value: Value<'s>,
        solver: &'s Solver<'s>,
    ) -> Result<Answer<'s>> {
        match self.outside_table()? {
            Some(expression) => Scope::new(solver).formula(&expression, "g")?.apply(value),
            None => Ok(Answer::Text(position.to_owned())),
        }
    }

    /// The expression where there are no parameters, or `None` if the column shows the position.
    pub(crate) fn outside_table(&self) -> Result<Option<Expression>> {
        let text = self.expression.as_ref().map(Pattern::text);
        text.map(Expression::parse).transpose()
    }

    /// The [notes](Expression::notes) on how the column's expression is read outside a table. In a
    /// table they come with the [rows](super::Row::notes).
    pub fn notes(&self) -> Vec<String> {
        let parsed = (self.expression.iter()).flat_map(|pattern| Expression::parse(pattern.text()));
        parsed
            .flat_map(|expression| expression.notes().collect::<Vec<_>>())
            .collect()
    }

    /// A store for the columns of a search's hits. Memory is measured for the whole process, so the
    /// search's own limit would stop them just when the search is about to free its store.
    pub(crate) fn store(settings: &Settings) -> Store {
        let store = Store::with_limits(settings.limits.clone());
        let limit = store.max_memory();
        let more = limit.saturating_add(limit / 4);
        store.set_limits(settings.limits.clone().max_memory(more));
        store
    }

    /// A solver for them, which leaves the cores to the search.
    pub(crate) fn solver<'s>(store: &'s Store, settings: &Settings) -> Solver<'s> {
        Solver::new(store).threads(1).shortcuts(settings.shortcuts)
    }

    /// Whether the column's text may be of the user's own writing.
    pub(crate) fn may_quote(&self) -> bool {
        let quotes = ['"', '\'', '“', '‘'];
        (self.expression.as_ref()).is_some_and(|pattern| pattern.text().contains(quotes))
    }

    pub(super) fn pattern(&self) -> Option<&Pattern> {
        self.expression.as_ref()
    }

    /// The expression in one row of a table, or `None` if the column shows the position.
    pub(super) fn expression(&self, parameters: Parameters) -> Result<Option<Expression>> {
        self.expression
            .as_ref()
            .map(|text| Expression::parse(&text.fill(parameters)?))
            .transpose()
    }

    pub(super) fn has_hole_for(&self, parameter: char) -> bool {
        self.expression
            .as_ref()
            .is_some_and(|pattern| pattern.uses(parameter))
    }

    pub(super) fn is(&self, expression: &str) -> bool {
        self.expression
            .as_ref()
            .is_some_and(|pattern| pattern.text() == expression)
    }
}

/// Makes variables of those parameters of a row that `expression` uses. A store keeps each number
/// that it is given, so the others would fill the memory of a long table.
pub(super) fn set_parameters<'s>(
    scope: &mut Scope<'s>,
    store: &'s Store,
    Parameters { m, n }: Parameters,
    expression: &Expression,
) {
    for (name, number) in [("m", m), ("n", Some(n))] {
        if let Some(number) = number.filter(|_| expression.uses(name)) {
            scope.set(name, store.number(Dyadic::from(number)));
        }
    }
}

/// If the game is not known yet, a measure of any game passes.
fn check_is_measure(
    game: Option<&GameInfo>,
    word: &str,
    functions: &[expression::Function],
) -> Result<()> {
    let measures = game.map_or_else(measure_names, |game| {
        Vec::from_iter(game.measures().iter().map(|measure| measure.name().into()))
    });
    if measures.iter().any(|name| name == word) {
        return Ok(());
    }
    let names = (functions.iter().map(expression::Function::name))
        .chain(measures.iter().map(String::as_str))
        .chain(["value", "position"]);
    let hint = nearest(word, names).map_or_else(
        || "show `value`, `position`, a function, a measure or an expression in `g`".to_owned(),
        |name| format!("did you mean `{name}`?"),
    );
    Err(Error::input(format!("there is no column `{word}`")).with_hint(hint))
}

fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}
