//! Variables, and the ways to evaluate an expression among them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::environment::Environment;
use super::evaluation::{Constants, Evaluation};
use super::{Answer, Expression};
use crate::notation::syntax::{Kind, Syntax};
use crate::{Error, Result, Solver, Value};

/// Variables, with the solver that evaluates games. See the [module](super) for an example.
#[derive(Clone)]
pub struct Scope<'s>(Environment<'s>);

impl<'s> Scope<'s> {
    /// A scope with no variables.
    pub fn new(solver: &'s Solver<'s>) -> Self {
        Self(Environment {
            solver,
            variables: BTreeMap::new(),
            files: None,
        })
    }

    /// Lets a game's text be `@PATH`, which stands for what `read` gives for that path. Without this, no
    /// expression can reach a file.
    #[must_use]
    pub fn with_files(mut self, read: fn(&str) -> Result<String>) -> Self {
        self.0.files = Some(read);
        self
    }

    pub(crate) fn solver(&self) -> &'s Solver<'s> {
        self.0.solver
    }

    pub(crate) fn files(&self) -> Option<fn(&str) -> Result<String>> {
        self.0.files
    }

    /// Sets a variable.
    pub fn set(&mut self, name: &str, answer: impl Into<Answer<'s>>) {
        self.0.variables.insert(name.into(), answer.into());
    }

    /// The variables, in the order of their names.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Answer<'s>)> {
        self.0
            .variables
            .iter()
            .map(|(name, answer)| (name.as_str(), answer))
    }

    /// Evaluates an expression.
    pub fn evaluate(&self, expression: &Expression) -> Result<Answer<'s>> {
        Evaluation::new(&self.0, expression).answer(expression.syntax.root())
    }

    /// Evaluates an expression that must give a value.
    pub fn value(&self, expression: &Expression) -> Result<Value<'s>> {
        Evaluation::new(&self.0, expression).value(expression.syntax.root())
    }

    /// Runs one line of a script: an expression, or `name = expression`, which also sets the
    /// variable. A blank line or a comment gives nothing.
    pub fn run(&mut self, line: &str) -> Result<Option<Answer<'s>>> {
        let Some((target, syntax)) = Syntax::parse_line(line)? else {
            return Ok(None);
        };
        if let Some(span) = target
            .clone()
            .filter(|span| line[span.clone()].parse::<bool>().is_ok())
        {
            return Err(Error::input("`true` and `false` cannot be set")
                .at(span)
                .in_text(line));
        }
        let answer = self.evaluate(&Expression::new(syntax)?)?;
        if let Some(span) = target {
            self.set(&line[span], answer.clone());
        }
        Ok(Some(answer))
    }

    /// Rebuilds an expression's forms as they were written, without reducing them.
    ///
    /// `form` gets the Left and Right options of each pair of braces, row of slashes or prefix `+-`,
    /// innermost first, in their order and with their repeats. `leaf` gets the value of anything
    /// else.
    pub fn fold_form<T>(
        &self,
        expression: &Expression,
        mut leaf: impl FnMut(Value<'s>) -> Result<T>,
        mut form: impl FnMut(Vec<T>, Vec<T>) -> Result<T>,
    ) -> Result<T> {
        Evaluation::new(&self.0, expression).fold(
            expression.syntax.root(),
            false,
            &mut leaf,
            &mut form,
        )
    }

    /// Makes an expression a function of the variable `parameter`.
    ///
    /// # Errors
    ///
    /// The expression has another variable that is not set.
    pub fn formula<'a>(
        &'a self,
        expression: &'a Expression,
        parameter: &'a str,
    ) -> Result<Formula<'a, 's>> {
        let syntax = &expression.syntax;
        let mut constants = Constants::with_capacity(syntax.nodes().len());
        for node in syntax.nodes() {
            let name = (syntax[node].kind == Kind::Name).then(|| syntax.name(node));
            if let Some(name) =
                name.filter(|&name| name != parameter && self.0.look_up(name).is_none())
            {
                return Err(expression.locate(self.0.unknown(name, Some(parameter)), node));
            }
            let varies = name == Some(parameter)
                || syntax
                    .children(node)
                    .iter()
                    .any(|child| constants[child.index()].is_none());
            constants.push((!varies).then(OnceLock::new));
        }
        Ok(Formula {
            environment: &self.0,
            expression,
            constants,
        })
    }
}

/// An expression as a function of one value, from [`Scope::formula`].
///
/// The parts that do not depend on that value are evaluated once, when first needed. Threads may share a
/// formula.
pub struct Formula<'a, 's> {
    environment: &'a Environment<'s>,
    expression: &'a Expression,
    constants: Constants<'s>,
}

impl<'s> Formula<'_, 's> {
    /// The expression's answer for this argument.
    pub fn apply(&self, argument: Value<'s>) -> Result<Answer<'s>> {
        self.at(argument).answer(self.expression.syntax.root())
    }

    /// The answer of an expression that must be true or false.
    pub fn holds(&self, argument: Value<'s>) -> Result<bool> {
        self.at(argument).truth(self.expression.syntax.root())
    }

    /// The answer of an expression that must give a value.
    pub fn value(&self, argument: Value<'s>) -> Result<Value<'s>> {
        self.at(argument).value(self.expression.syntax.root())
    }

    fn at(&self, argument: Value<'s>) -> Evaluation<'_, 's> {
        Evaluation::new(self.environment, self.expression).with_argument(argument, &self.constants)
    }
}
