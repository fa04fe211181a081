//! A step of a reduction, in words and as JSON.

use serde::Serialize;

use crate::notation::Notation;
use crate::reduction::{self, Form, Rule};
use crate::report::Style;
use crate::{Player, Result};

/// A [step of a reduction](reduction::Step), written out.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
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
    witness_name: Option<String>,
    #[serde(skip)]
    notation: Notation,
}

pub(super) fn text(form: &Form<'_>, style: Style) -> Result<String> {
    form.to_text(style.notation, &|leaf| style.text(leaf))
}

impl Step {
    pub(super) fn new(step: &reduction::Step<'_>, after: &Form<'_>, style: Style) -> Result<Self> {
        let text = |form: &Form<'_>| text(form, style);
        let (low, high) = step.comparison();
        Ok(Self {
            kind: step.rule().to_string(),
            player: step.player(),
            option: text(step.option())?,
            name: step.option().name().map(Into::into),
            depth: step.depth(),
            within: text(step.within())?,
            by: text(step.witness())?,
            comparison: at_most(&text(low)?, &text(high)?, style.notation),
            replacements: step
                .replacements()?
                .iter()
                .map(text)
                .collect::<Result<_>>()?,
            form: text(after)?,
            rule: step.rule(),
            witness_name: step.witness().name().map(Into::into),
            notation: style.notation,
        })
    }

    /// What is done, in a sentence.
    pub fn action(&self) -> String {
        let verb = match self.rule {
            Rule::Dominated => "Delete",
            Rule::Reversible => "Bypass",
        };
        let place = match self.depth {
            0 => String::new(),
            _ => format!(" inside {}", self.within),
        };
        let option = named(&self.option, &self.name);
        format!("{verb} {}'s option {option}{place}.", self.player)
    }

    /// Why it may be done, in a sentence or two. The whole form is called G.
    pub fn reason(&self) -> String {
        let Self { player, by, .. } = self;
        let no_better = |worse, better| match player {
            Player::Left => at_most(worse, better, self.notation),
            Player::Right => at_most(better, worse, self.notation),
        };
        if self.rule == Rule::Dominated {
            let (witness, comparison) = (named(by, &self.witness_name), &self.comparison);
            return format!("It is dominated by {witness}: {comparison}.");
        }
        let list = self.replacements.join(" and ");
        let sequel = match self.replacements.len() {
            0 => format!("{player} has no option there, so nothing takes its place"),
            1 => format!("{player}'s option there, {list}, takes its place"),
            _ => format!("{player}'s options there, {list}, take its place"),
        };
        let within = if self.depth == 0 { "G" } else { &self.within };
        let (opponent, comparison) = (player.opponent(), no_better(by, within));
        format!("It is reversible through {opponent}'s reply {by}: {comparison}. {sequel}.")
    }

    /// The whole form after the step.
    pub fn form(&self) -> &str {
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

fn named(text: &str, name: &Option<String>) -> String {
    match name {
        Some(name) => format!("{text} ({name})"),
        None => text.to_owned(),
    }
}

fn at_most(low: &str, high: &str, notation: Notation) -> String {
    let sign = match notation {
        Notation::Unicode => "≤",
        Notation::Latex => r"\le",
        _ => "<=",
    };
    format!("{low} {sign} {high}")
}
