//! Everything that an expression can call: the core's functions, the games, and the games' own functions.

use std::fmt;
use std::ops::Range;

use super::builtins::{BUILTINS, Builtin};
use super::misere::{self, MisereFunction};
use super::{Answer, loopy};
use crate::loopy::LoopyValue;
use crate::misere::Operand;
use crate::registry::{self, GameInfo, Sum};
use crate::{Error, Result, Solver, Store, Value, nearest};

/// A function of the expression language. It prints as its signature, `cool(g, t)`.
#[derive(Clone)]
pub struct Function {
    name: String,
    pub(super) callee: Callee,
}

#[derive(Clone, Copy)]
pub(super) enum Callee {
    Builtin(&'static Builtin),
    Misere(&'static MisereFunction),
    Game(&'static GameInfo),
    Registered(&'static registry::Function),
}

impl Function {
    /// The name in expressions. A game's has `_` for `-`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of the parameters.
    pub fn parameters(&self) -> &'static [&'static str] {
        match self.callee {
            Callee::Builtin(builtin) => builtin.parameters,
            Callee::Misere(_) => &["g"],
            Callee::Game(_) => &["\"position\""],
            Callee::Registered(function) => function.parameters(),
        }
    }

    /// What it gives, in a line.
    pub fn summary(&self) -> &'static str {
        match self.callee {
            Callee::Builtin(builtin) => builtin.summary,
            Callee::Misere(function) => function.summary,
            Callee::Game(game) => game.summary(),
            Callee::Registered(function) => function.summary(),
        }
    }

    /// The function of values that has this name.
    #[doc(hidden)]
    pub fn named(name: &str) -> Result<Self> {
        Self::find(name, false)
    }

    /// Whether this takes values of normal play, and not a position or a misère form.
    #[doc(hidden)]
    pub fn takes_values(&self) -> bool {
        matches!(self.callee, Callee::Builtin(_) | Callee::Registered(_))
    }

    /// Applies a function of values to one value for each parameter.
    #[doc(hidden)]
    pub fn call<'s>(&self, arguments: &[Value<'s>]) -> Result<Answer<'s>> {
        self.check_arguments(arguments.len())?;
        match self.callee {
            Callee::Builtin(builtin) => (builtin.apply)(arguments),
            Callee::Registered(function) => function.call(arguments).map(Answer::Text),
            Callee::Game(game) => Err(self.takes_no_value(example(game))),
            Callee::Misere(_) => Err(self.takes_no_value(misere::WRITE_A_FORM.into())),
        }
    }

    /// As [`call`](Self::call), for values that may be loopy.
    #[doc(hidden)]
    pub fn call_loopy<'s>(&self, arguments: &[LoopyValue], store: &'s Store) -> Result<Answer<'s>> {
        self.check_arguments(arguments.len())?;
        if let Callee::Builtin(builtin) = self.callee
            && arguments.iter().any(|value| value.as_short().is_none())
            && let Some(apply) = loopy::function(builtin.name)
        {
            return apply(arguments, store);
        }
        let name = format!("`{}`", self.name);
        let values = arguments.iter().map(|value| value.short_for(&name, store));
        self.call(&values.collect::<Result<Vec<_>>>()?)
    }

    /// Applies a function of misère play to a sum.
    #[doc(hidden)]
    pub fn call_misere(&self, sum: &Sum, solver: &Solver<'_>) -> Result<Answer<'static>> {
        match self.callee {
            Callee::Misere(function) => function.apply(&Operand::of_sum(sum)?, solver),
            _ => Err(Error::input(format!("`{self}` is for normal play"))),
        }
    }

    fn takes_no_value(&self, hint: String) -> Error {
        Error::input(format!("`{self}` takes no value")).with_hint(hint)
    }

    /// No built-in function takes a text, so a call with one means a game of the same name, if there
    /// is such a game.
    pub(super) fn find(name: &str, takes_text: bool) -> Result<Self> {
        if !takes_text && let Some(builtin) = BUILTINS.iter().find(|builtin| builtin.name == name) {
            return Ok(builtin.into());
        }
        let all = functions()?;
        all.iter()
            .filter(|function| function.name == name)
            .min_by_key(|function| match function.callee {
                Callee::Game(_) => 0,
                Callee::Builtin(_) | Callee::Registered(_) => 1,
                Callee::Misere(_) => 2,
            })
            .cloned()
            .ok_or_else(|| {
                let names = || all.iter().map(Self::name);
                let hint = match names()
                    .find(|known| known.eq_ignore_ascii_case(name))
                    .or_else(|| nearest(name, names()))
                {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!(
                        "the functions are {}",
                        names().collect::<Vec<_>>().join(", ")
                    ),
                };
                Error::input(format!("there is no function `{name}`")).with_hint(hint)
            })
    }

    pub(super) fn check_arguments(&self, given: usize) -> Result<()> {
        let message = match self.parameters().get(given) {
            Some(missing) => format!("the argument `{missing}` of `{self}` is missing"),
            None if given == self.parameters().len() => return Ok(()),
            None => format!("too many arguments for `{self}`: {given}"),
        };
        Err(Error::input(message).with_hint(match self.callee {
            Callee::Game(game) => example(game),
            _ => format!("`{self}`: {}", self.summary()),
        }))
    }
}

/// How a game is called, for a hint.
pub(super) fn example(game: &GameInfo) -> String {
    let position = game.examples().first().unwrap_or(&"...");
    format!(
        "a position is one text in quotes, as in `{}(\"{position}\")`",
        call_name(game)
    )
}

fn call_name(game: &GameInfo) -> String {
    game.name().replace('-', "_")
}

/// A clearer error if this one lies within a game's name that is called with its hyphens, which
/// read as minus signs.
pub(super) fn explain_hyphens(error: Error) -> Error {
    let (Some(text), Some(span)) = (error.text(), error.span()) else {
        return error;
    };
    for game in crate::registry::games().unwrap_or_default() {
        let (name, function) = (game.name(), call_name(game));
        let mut calls = text.match_indices(name).map(|(at, _)| at..at + name.len());
        let is_meant =
            |call: &Range<usize>| call.contains(&span.start) && text[call.end..].starts_with('(');
        if let Some(call) = calls.find(is_meant).filter(|_| name != function) {
            return Error::input(format!(
                "in an expression, `{name}` is written `{function}`"
            ))
            .at(call)
            .in_text(text);
        }
    }
    error
}

impl From<&'static Builtin> for Function {
    fn from(builtin: &'static Builtin) -> Self {
        Self {
            name: builtin.name.into(),
            callee: Callee::Builtin(builtin),
        }
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}({})", self.name, self.parameters().join(", ")))
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

/// Every function: the core's, then the games, then those that the games add.
///
/// # Errors
///
/// Two games, or two of their functions, have one name.
pub fn functions() -> Result<Vec<Function>> {
    let games = registry::games()?.into_iter().map(|game| Function {
        name: call_name(game),
        callee: Callee::Game(game),
    });
    let added = registry::functions()?.into_iter().map(|function| Function {
        name: function.name().into(),
        callee: Callee::Registered(function),
    });
    let misere = misere::FUNCTIONS.iter().map(|function| Function {
        name: function.name.into(),
        callee: Callee::Misere(function),
    });
    Ok(BUILTINS
        .iter()
        .map(Function::from)
        .chain(misere)
        .chain(games)
        .chain(added)
        .collect())
}
