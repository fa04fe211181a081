//! An explanation under normal play, as text for a person to read.

use std::borrow::Borrow;

use super::method::{Method, Omission};
use super::normal::NormalExplanation;
use super::page::Page;
use super::step::Step;
use crate::{Result, Store};

impl NormalExplanation {
    pub(super) fn print(
        &self,
        steps: impl Iterator<Item = Result<impl Borrow<Step>>>,
        store: &Store,
        page: &mut Page<'_>,
    ) -> Result<()> {
        let markup = page.markup;
        let is_impartial = self.print_moves(store, page)?;
        let value = || {
            self.style
                .text(self.value.in_store(store)?)
                .map(|text| markup.math(text))
        };
        let print_form = |page: &mut Page<'_>| match &self.form {
            Some(form) if !is_impartial => page.subject(form),
            _ => Ok(()),
        };
        if let Some(omission) = self.omission {
            let reason = match omission {
                Omission::Expansion => {
                    "This sum has too many moves, or takes too many steps, to be written out."
                        .into()
                }
                Omission::Call(name) => format!(
                    "There is no argument for {} to show, so it is only evaluated.",
                    markup.code(name)
                ),
            };
            return page.paragraph(&[reason, format!("The value is {}.", value()?)]);
        }
        let mut ending = match &self.method {
            Method::Play(play) => return play.print(page),
            Method::Temperature(cooling) => return cooling.print(page),
            Method::AtomicWeight(weighing) => {
                weighing.print(page)?;
                return page.paragraph(&[format!("The atomic weight is {}.", value()?)]);
            }
            Method::Mex(mex) => print_form(page).map(|()| mex.sentences(markup))?,
            Method::Simplicity(rule) => print_form(page).and_then(|()| rule.print(page))?,
            Method::Reduction if self.form.is_none() => Vec::new(),
            Method::Reduction => {
                print_form(page)?;
                for step in steps {
                    let step = step?;
                    let step: &Step = step.borrow();
                    let after = markup.math(format_args!("G = {}", step.form()));
                    page.step(&[step.action(), step.reason(), after])?;
                }
                vec!["No option is dominated or reversible, so this is the canonical form.".into()]
            }
        };
        ending.push(format!(
            "The value is {}: {}.",
            value()?,
            self.outcome.describe()
        ));
        page.paragraph(&ending)
    }

    /// Prints where the options of the form come from, and tells whether one table had them all.
    fn print_moves(&self, store: &Store, page: &mut Page<'_>) -> Result<bool> {
        let mut is_impartial = matches!(self.method, Method::Mex(_));
        match (&self.survey, &self.expansion) {
            (Some(survey), _) => {
                is_impartial &= survey.has_same_moves();
                survey.print(is_impartial, self.style, store, page)?;
            }
            (_, Some(expansion)) => {
                is_impartial &= expansion.has_same_moves();
                expansion.print(is_impartial, page)?;
            }
            _ => is_impartial = false,
        }
        Ok(is_impartial)
    }
}
