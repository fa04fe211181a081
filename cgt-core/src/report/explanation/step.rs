//! A step of a reduction, in words and as JSON.

use itertools::Itertools;
use serde::Serialize;

use super::page::Markup;
use crate::notation::syntax::Relation::LessOrEqual;
use crate::reduction::{self, Form, Rule};
use crate::report::Style;
use crate::{Player, Result};

/// A [step of a reduction](reduction::Step), written out.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Step {
    kind: String,
    player: Player,
    option: String,
    #[serde(rename = "move")]
    name: Option<String>,
    depth: usize,
    within: String,
    by: String,
    comparison: String,
    replacements: Vec<String>,
    form: String,
    #[serde(skip)]
    rule: Rule,
    #[serde(skip)]
    is_repeat: bool,
    #[serde(skip)]
    witness_name: Option<String>,
    #[serde(skip)]
    markup: Markup,
}

impl Step {
    pub(super) fn new(step: &reduction::Step<'_>, after: &Form<'_>, style: Style) -> Result<Self> {
        let (text, markup) = (
            |form: &Form<'_>| style.written(form),
            Markup(style.notation),
        );
        let (low, high) = step.comparison();
        Ok(Self {
            kind: step.rule().to_string(),
            player: step.player(),
            option: text(step.option())?,
            name: step.option().name().map(Into::into),
            depth: step.depth(),
            within: text(step.within())?,
            by: text(step.witness())?,
            comparison: markup.relation(&text(low)?, LessOrEqual, &text(high)?),
            replacements: step
                .replacements()?
                .iter()
                .map(text)
                .collect::<Result<_>>()?,
            form: text(after)?,
            rule: step.rule(),
            is_repeat: low.value() == high.value(),
            witness_name: step.witness().name().map(Into::into),
            markup,
        })
    }

    /// What is done, in a sentence.
    pub(super) fn action(&self) -> String {
        let verb = match self.rule {
            Rule::Dominated => "Delete",
            Rule::Reversible => "Bypass",
        };
        let place = match self.depth {
            0 => String::new(),
            _ => format!(" inside {}", self.markup.math(&self.within)),
        };
        let option = named(self.markup, &self.option, &self.name);
        format!("{verb} {}'s option {option}{place}.", self.player)
    }

    /// Why it may be done, in a sentence or two. The whole form is called G.
    pub(super) fn reason(&self) -> String {
        let Self {
            player, by, markup, ..
        } = self;
        let no_better = |worse, better| match player {
            Player::Left => markup.relation(worse, LessOrEqual, better),
            Player::Right => markup.relation(better, LessOrEqual, worse),
        };
        if self.rule == Rule::Dominated {
            let witness = named(*markup, by, &self.witness_name);
            if self.is_repeat {
                return format!("It is dominated by an equal option, {witness}.");
            }
            return format!(
                "It is dominated by {witness}: {}.",
                markup.math(&self.comparison)
            );
        }
        let list = self
            .replacements
            .iter()
            .map(|it| markup.math(it))
            .join(" and ");
        let sequel = match self.replacements.len() {
            0 => format!("{player} has no option there, so nothing takes its place"),
            1 => format!("{player}'s option there, {list}, takes its place"),
            _ => format!("{player}'s options there, {list}, take its place"),
        };
        let within = if self.depth == 0 { "G" } else { &self.within };
        let (opponent, comparison) = (player.opponent(), markup.math(no_better(by, within)));
        let by = markup.math(by);
        format!("It is reversible through {opponent}'s reply {by}: {comparison}. {sequel}.")
    }

    /// The whole form after the step.
    pub(super) fn form(&self) -> &str {
        &self.form
    }

    pub(super) fn text_length(&self) -> usize {
        let texts = [
            &self.option,
            &self.within,
            &self.by,
            &self.comparison,
            &self.form,
        ];
        texts
            .into_iter()
            .chain(&self.replacements)
            .map(String::len)
            .sum()
    }
}

fn named(markup: Markup, text: &str, name: &Option<String>) -> String {
    match name {
        Some(name) => format!("{} ({})", markup.math(text), markup.words(name)),
        None => markup.math(text),
    }
}
