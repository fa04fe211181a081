//! The filter and the score of a query, applied to values.

use crate::expression::{Expression, Formula, Scope};
use crate::research::query::Query;
use crate::{Dyadic, Error, ErrorKind, Result, Solver, Value};

/// The expressions of a query, parsed.
#[derive(Debug)]
pub(super) struct Criteria {
    filter: Option<Expression>,
    score: Option<Expression>,
}

impl Criteria {
    pub(super) fn new(query: &Query) -> Result<Self> {
        let parse = |text: Option<&str>| text.map(Expression::parse).transpose();
        Ok(Self {
            filter: parse(query.filter.as_deref())?,
            score: parse(query.score())?,
        })
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let expressions = self.filter.iter().chain(&self.score);
        expressions.flat_map(Expression::notes)
    }

    /// Tries them on zero, to find a mistake before any file is touched.
    pub(super) fn try_out(&self, solver: &Solver<'_>) -> Result<()> {
        let scope = Scope::new(solver);
        let (Matcher { filter, score }, zero) =
            (Matcher::new(self, &scope)?, solver.store().zero());
        let filter = filter.and_then(|filter| filter.holds(zero).err());
        let score = score.and_then(|score| score.value(zero).err());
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
}

/// What a query makes of a value.
pub(super) enum Verdict {
    Miss,
    Hit { score: Option<Dyadic> },
}

impl<'a, 's> Matcher<'a, 's> {
    pub(super) fn new(criteria: &'a Criteria, scope: &'a Scope<'s>) -> Result<Self> {
        let formula = |expression: &'a Option<Expression>| {
            expression
                .as_ref()
                .map(|expression| scope.formula(expression, "g"))
                .transpose()
        };
        Ok(Self {
            filter: formula(&criteria.filter)?,
            score: formula(&criteria.score)?,
        })
    }

    pub(super) fn verdict(&self, value: Value<'s>) -> Result<Verdict> {
        if let Some(filter) = &self.filter
            && !filter.holds(value)?
        {
            return Ok(Verdict::Miss);
        }
        let Some(score) = &self.score else {
            return Ok(Verdict::Hit { score: None });
        };
        let score = score.value(value)?;
        let number = score.as_number().ok_or_else(|| {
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
