//! The filter and the score of a query, applied to values and measures.

use crate::expression::{Answer, Expression, Formula, Measures, Scope};
use crate::registry::{self, GameInfo};
use crate::research::query::Query;
use crate::{Dyadic, Error, ErrorKind, Result, Solver};

/// The expressions of a query, parsed.
#[derive(Debug)]
pub(super) struct Criteria {
    game: &'static GameInfo,
    filter: Option<Expression>,
    score: Option<Expression>,
    pub(super) measures: Measures,
    /// Whether the game, or one that an expression may call, must stay on the calling thread.
    pub(super) is_single_threaded: bool,
}

impl Criteria {
    pub(super) fn new(game: &'static GameInfo, query: &Query) -> Result<Self> {
        let parse = |text: Option<&str>| text.map(Expression::parse).transpose();
        let (filter, score) = (parse(query.filter.as_deref())?, parse(query.score())?);
        let expressions: Vec<_> = filter.iter().chain(&score).collect();
        let is_named = |other: &GameInfo| {
            let name = other.name().replace('-', "_");
            expressions
                .iter()
                .any(|parsed| parsed.text().contains(&name))
        };
        let is_single_threaded = game.is_single_threaded()
            || (registry::games()?.iter())
                .any(|other| other.is_single_threaded() && is_named(other));
        Ok(Self {
            game,
            is_single_threaded,
            measures: Measures::in_expressions(Some(game), &expressions),
            filter,
            score,
        })
    }

    /// A scope for a [`Matcher`].
    pub(super) fn scope<'s>(&self, solver: &'s Solver<'s>) -> Scope<'s> {
        Scope::new(solver).about(Some(self.game))
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let expressions = self.filter.iter().chain(&self.score);
        expressions.flat_map(Expression::notes)
    }

    /// Tries them on zero, to find a mistake before any file is touched.
    pub(super) fn try_out(&self, solver: &Solver<'_>) -> Result<()> {
        let (scope, readings) = (self.scope(solver), self.measures.trial());
        let (Matcher { filter, score, .. }, zero) = (
            Matcher::new(self, &scope)?,
            Answer::Value(solver.store().zero()),
        );
        let filter = filter.and_then(|filter| filter.holds_with(&zero, &readings).err());
        let score = score.and_then(|score| score.number_with(&zero, &readings).err());
        let mut errors = filter.into_iter().chain(score);
        errors
            .find(|error| error.kind() != ErrorKind::Domain)
            .map_or(Ok(()), Err)
    }
}

/// The criteria in one store.
pub(super) struct Matcher<'a, 's> {
    filter: Option<Formula<'a, 's>>,
    score: Option<Formula<'a, 's>>,
    pub(super) measures: &'a Measures,
}

/// What a query makes of a value and its measures.
pub(super) enum Verdict {
    Miss,
    Hit { score: Option<Dyadic> },
}

impl<'a, 's> Matcher<'a, 's> {
    pub(super) fn new(criteria: &'a Criteria, scope: &'a Scope<'s>) -> Result<Self> {
        let formula = |expression: &'a Option<Expression>| {
            expression
                .as_ref()
                .map(|expression| scope.formula_with(expression, "g", &criteria.measures))
                .transpose()
        };
        Ok(Self {
            filter: formula(&criteria.filter)?,
            score: formula(&criteria.score)?,
            measures: &criteria.measures,
        })
    }

    /// Whether a position with these measures is a miss, whatever its value.
    pub(super) fn rules_out(&self, readings: &[u64]) -> bool {
        (self.filter.as_ref()).is_some_and(|filter| filter.is_ruled_out_by(readings))
    }

    pub(super) fn verdict(&self, value: &Answer<'s>, readings: &[u64]) -> Result<Verdict> {
        if let Some(filter) = &self.filter
            && !filter.holds_with(value, readings)?
        {
            return Ok(Verdict::Miss);
        }
        let Some(score) = &self.score else {
            return Ok(Verdict::Hit { score: None });
        };
        let number = score.number_with(value, readings)?.map_err(|score| {
            Error::domain(format!(
                "only numbers can be maximised, and {score} is not one"
            ))
            .with_hint("maximise a number such as `mean(g)`, or add --where 'is_number(g)'")
        })?;
        Ok(Verdict::Hit {
            score: Some(number),
        })
    }
}
