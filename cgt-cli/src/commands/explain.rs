//! `explain`: from a form, or the moves of a position, to the canonical form, one step at a time.

use cgt_core::expression::Expression;
use cgt_core::reduction::{Form, Order};
use cgt_core::registry::{self, Sum};
use cgt_core::report::{Explainer, Explanation};
use cgt_core::{Error, Player, Result};
use clap::ValueEnum;

use crate::context::Context;
use crate::report::short;
use crate::{operands, words};

const EXAMPLES: &str = "\
Examples:
  cgt-cli explain '{0,^|^*,v}'
  cgt-cli explain '{0,^|^*,v}' --order random --seed 7
  cgt-cli explain hackenbush LLRL";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A form such as '{0,1|*}', or a game and its positions as for `solve`
    #[arg(required = true, value_name = "FORM | GAME POSITION")]
    operands: Vec<String>,

    /// Which legal step to take each time [default: first, or random if there is a seed]
    #[arg(long, value_enum)]
    order: Option<Choice>,

    /// The seed of the random order [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Choice {
    /// From the inside out, and deletions before bypasses
    First,
    /// From the outside in, and bypasses before deletions
    Last,
    /// Any step, at random
    Random,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let order = match (args.order, args.seed) {
        (Some(Choice::Random), seed) | (None, seed @ Some(_)) => Order::Random(seed.unwrap_or(0)),
        (Some(Choice::Last), _) => Order::Last,
        (Some(Choice::First) | None, _) => Order::First,
    };
    let style = context.style();
    let explainer = match &args.operands[..] {
        [text] if registry::find(text).is_err() => {
            let form = Expression::parse(text)?;
            for note in form.notes() {
                context.note(format_args!("note: {note}"));
            }
            context.working(|| Explainer::of_form(&form, &context.scope(), order, style))?
        }
        [first, _, ..] if first.starts_with('{') => {
            return Err(Error::input("a form is one argument").with_hint("put it in quotes"));
        }
        operands => {
            let sum = operands::read_sum(operands, context)?;
            context.working(|| Explainer::of_sum(&sum, context.solver(), order, style))?
        }
    };
    if context.json() {
        context.print_json(&explainer.finish()?)
    } else {
        print(explainer, context)
    }
}

/// Prints each step as soon as it is found.
fn print(mut explainer: Explainer<'_>, context: &Context) -> Result<()> {
    if let Some(sum) = explainer.outline().position() {
        print_theorems(sum, explainer.outline(), context)?;
        print_moves(explainer.outline(), context)?;
    }
    if let Some(form) = explainer.outline().form() {
        context.print(format_args!("G = {form}\n"))?;
        for (number, step) in (1..).zip(&mut explainer) {
            let (step, label) = (step?, format!("{number}. "));
            let (action, reason, after) = (step.action(), step.reason(), step.form());
            let indent = " ".repeat(label.len());
            context.print(format_args!(
                "{label}{action}\n{indent}{reason}\n{indent}G = {after}\n"
            ))?;
        }
        context.print("No option is dominated or reversible, so this is the canonical form.")?;
    }
    let value = explainer.outline().value().in_store(context.store())?;
    let (text, outcome) = (context.value_text(value)?, explainer.outline().outcome());
    context.print(format_args!("The value is {text}: {}.", outcome.describe()))
}

fn print_theorems(sum: &Sum, explanation: &Explanation, context: &Context) -> Result<()> {
    for (index, part) in sum.parts().iter().enumerate() {
        let label = match sum.parts() {
            [_] => String::new(),
            _ => format!("Part {}: ", index + 1),
        };
        let text = operands::quoted(&short(context, part));
        context.print(format_args!("{label}{} {text}", part.game().name()))?;
        for line in explanation.theorems(index) {
            context.print(format_args!("  {line}"))?;
        }
    }
    Ok(())
}

fn print_moves(explanation: &Explanation, context: &Context) -> Result<()> {
    for player in Player::BOTH {
        let Some(moves) = explanation.moves(player) else {
            return context.print(format_args!(
                "\nThere are more than {} moves, too many to reduce one by one.",
                Form::MAX_OPTIONS
            ));
        };
        if moves.is_empty() {
            context.print(format_args!("\n{player} has no move."))?;
            continue;
        }
        let mut rows = vec![[&format!("{player}'s move"), "leaves", "value"].map(String::from)];
        for mv in moves {
            rows.push([
                short(context, mv.label()),
                short(context, mv.played().after()),
                context.value_text(mv.value().in_store(context.store())?)?,
            ]);
        }
        context.print(format_args!("\n{}", words::columns(&rows)))?;
    }
    context.print("")
}
