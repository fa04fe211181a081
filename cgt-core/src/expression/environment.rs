//! What the names and games in an expression mean.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use itertools::Itertools;

use super::{Answer, functions, loopy, measure_names};
use crate::game::Measure;
use crate::registry::{GameInfo, Position};
use crate::{Error, Outcome, Result, Solver, nearest};

/// Gives the text of the file at a path.
pub(super) type FileReader = fn(&str) -> Result<String>;

#[derive(Clone)]
pub(super) struct Environment<'s> {
    pub solver: &'s Solver<'s>,
    pub variables: BTreeMap<String, Answer<'s>>,
    pub files: Option<FileReader>,
    /// The game whose measures may be named.
    pub game: Option<&'static GameInfo>,
    /// The position that `g` stands for in the argument of a misère function.
    pub subject: Option<Position>,
    /// Whether `g` is its misère form elsewhere too, and `outcome` means the misère one.
    pub is_misere: bool,
}

impl<'s> Environment<'s> {
    /// A variable, or a constant whose name no variable has taken.
    pub(super) fn look_up(&self, name: &str) -> Option<Answer<'s>> {
        self.variables.get(name).cloned().or_else(|| constant(name))
    }

    /// The position that a name stands for under misère play.
    pub(super) fn position(&self, name: &str) -> Option<&Position> {
        self.subject.as_ref().filter(|_| name == "g")
    }

    /// The variables that an unknown name may be a slip for: those near it in the order of names.
    /// To try them all would make a long script with many slips take quadratic time.
    fn neighbours(&self, name: &str) -> impl Iterator<Item = &str> {
        const EACH_SIDE: usize = 16;
        let before = self.variables.range::<str, _>((Unbounded, Excluded(name)));
        let after = self.variables.range::<str, _>((Excluded(name), Unbounded));
        let longest = 2 * name.len() + 20;
        (before.rev().take(EACH_SIDE).chain(after.take(EACH_SIDE)))
            .map(|(name, _)| name.as_str())
            .filter(move |name| name.len() <= longest)
    }

    /// The error for a name that is neither found nor `parameter`.
    pub(super) fn unknown(&self, name: &str, parameter: Option<&str>) -> Error {
        let measures = self.game.map_or_else(Vec::new, GameInfo::measures);
        let measures = || measures.iter().map(Measure::name);
        let listed = measures().map(|name| format!("`{name}`")).join(", ");
        let listed = (!listed.is_empty()).then(|| format!("the game's measures are {listed}"));
        if let Some(game) = self.game
            && measure_names().iter().any(|known| known == name)
        {
            return Error::input(format!("`{}` has no measure `{name}`", game.name()))
                .with_hint(listed.unwrap_or_else(|| "the game has no measures".into()));
        }
        let error = Error::input(format!("there is no variable `{name}`"));
        let functions = functions().unwrap_or_default();
        let variables = self.neighbours(name).chain(parameter).chain(measures());
        let variables = variables.chain(
            loopy::CONSTANTS
                .iter()
                .map(|it| it.0)
                .filter(|it| it.len() > 3),
        );
        let near = nearest(
            name,
            variables.chain(functions.iter().map(|function| function.name())),
        );
        let function = functions
            .iter()
            .find(|function| Some(function.name()) == near);
        let symbols = [("up", "^"), ("down", "v"), ("star", "*")];
        if let Some((_, symbol)) = symbols.iter().find(|(word, _)| *word == name) {
            return error.with_hint(format!("{name} is written `{symbol}`"));
        }
        let hint = match (function, near, parameter) {
            (Some(function), ..) => format!("did you mean to call `{function}`?"),
            (_, Some(near), _) => format!("did you mean `{near}`?"),
            (.., Some(parameter)) => format!("the value in question is `{parameter}`"),
            _ => "`name = expression` sets a variable, and a game's position goes in quotes".into(),
        };
        error.with_hint([hint].into_iter().chain(listed).join("\n"))
    }
}

/// A truth value, or the letter of an outcome.
pub(super) fn constant(name: &str) -> Option<Answer<'static>> {
    let truth = name.parse().ok().map(Answer::Truth);
    truth.or_else(|| outcome(name).map(Answer::from))
}

/// The outcome that has this letter.
fn outcome(letter: &str) -> Option<Outcome> {
    Some(match letter {
        "L" => Outcome::Left,
        "R" => Outcome::Right,
        "N" => Outcome::Next,
        "P" => Outcome::Previous,
        _ => return None,
    })
}
