//! The steps of a reduction, in words and as JSON.

use cgt_core::notation::Notation;
use cgt_core::reduction::{Form, Order, Rule, Step};
use cgt_core::{Player, Result};
use serde_json::{Value as Json, json};

use crate::context::Context;

pub(super) struct Narrator<'a> {
    context: &'a Context,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(context: &'a Context) -> Self {
        Self { context }
    }

    /// Prints the form, and each step as soon as it is found.
    pub(super) fn print(&self, form: &Form<'_>, order: Order) -> Result<()> {
        let context = self.context;
        context.print(format_args!("G = {}\n", self.form(form)?))?;
        for (number, taken) in (1..).zip(form.reduce(order)) {
            let (step, after) = taken?;
            let label = format!("{number}. ");
            let [action, reason] = self.sentences(&step)?;
            let indent = " ".repeat(label.len());
            let after = self.form(&after)?;
            context.print(format_args!(
                "{label}{action}\n{indent}{reason}\n{indent}G = {after}\n"
            ))?;
        }
        context.print("No option is dominated or reversible, so this is the canonical form.")
    }

    pub(super) fn json(&self, form: &Form<'_>, order: Order) -> Result<Vec<Json>> {
        let mut steps = Vec::new();
        for taken in form.reduce(order) {
            let (step, after) = taken?;
            let (low, high) = step.comparison();
            steps.push(json!({
                "kind": step.rule().to_string(),
                "player": step.player().to_string().to_lowercase(),
                "option": self.form(step.option())?,
                "move": step.option().name(),
                "depth": step.depth(),
                "within": self.form(step.within())?,
                "by": self.form(step.witness())?,
                "comparison": self.at_most(&self.form(low)?, &self.form(high)?),
                "replacements": self.replacements(&step)?,
                "form": self.form(&after)?,
            }));
        }
        Ok(steps)
    }

    pub(super) fn form(&self, form: &Form<'_>) -> Result<String> {
        form.to_text(self.context.notation(), &|leaf| {
            self.context.value_text(leaf)
        })
    }

    /// What is done, and why it may be.
    fn sentences(&self, step: &Step<'_>) -> Result<[String; 2]> {
        let (player, option) = (step.player(), self.named(step.option())?);
        let (place, within) = match step.depth() {
            0 => (String::new(), "G".to_string()),
            _ => {
                let within = self.form(step.within())?;
                (format!(" inside {within}"), within)
            }
        };
        let witness = self.form(step.witness())?;
        let no_better = |worse: &str, better: &str| match player {
            Player::Left => self.at_most(worse, better),
            Player::Right => self.at_most(better, worse),
        };
        if step.rule() == Rule::Dominated {
            let comparison = no_better(&self.form(step.option())?, &witness);
            return Ok([
                format!("Delete {player}'s option {option}{place}."),
                format!(
                    "It is dominated by {}: {comparison}.",
                    self.named(step.witness())?
                ),
            ]);
        }
        let sequel = match &step.replacements()?[..] {
            [] => format!("{player} has no option there, so nothing takes its place"),
            [_] => format!(
                "{player}'s option there, {}, takes its place",
                self.list(step)?
            ),
            _ => format!(
                "{player}'s options there, {}, take its place",
                self.list(step)?
            ),
        };
        let (opponent, comparison) = (player.opponent(), no_better(&witness, &within));
        Ok([
            format!("Bypass {player}'s option {option}{place}."),
            format!(
                "It is reversible through {opponent}'s reply {witness}: {comparison}. {sequel}."
            ),
        ])
    }

    fn named(&self, form: &Form<'_>) -> Result<String> {
        let text = self.form(form)?;
        Ok(match form.name() {
            Some(name) => format!("{text} ({name})"),
            None => text,
        })
    }

    fn replacements(&self, step: &Step<'_>) -> Result<Vec<String>> {
        let forms = step.replacements()?;
        forms.iter().map(|form| self.form(form)).collect()
    }

    fn list(&self, step: &Step<'_>) -> Result<String> {
        Ok(self.replacements(step)?.join(" and "))
    }

    fn at_most(&self, low: &str, high: &str) -> String {
        let sign = match self.context.notation() {
            Notation::Unicode => "≤",
            Notation::Latex => r"\le",
            _ => "<=",
        };
        format!("{low} {sign} {high}")
    }
}
