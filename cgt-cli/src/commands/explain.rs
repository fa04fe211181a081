//! `explain`: why a position or an expression has its answer.

use cgt_core::expression::Expression;
use cgt_core::reduction::Order;
use cgt_core::registry;
use cgt_core::report::{Explainer, Manner};
use cgt_core::{Error, Result};
use clap::ValueEnum;

use crate::context::Context;
use crate::operands;

const EXAMPLES: &str = "\
Examples:
  cgt-cli explain '{0,^|^*,v}'
  cgt-cli explain '{0,^|^*,v}' --order random --seed 7
  cgt-cli explain '{2|1} + {1|0}'
  cgt-cli explain '^^ > *'
  cgt-cli explain 'temperature({3||2|1})' --notation latex
  cgt-cli explain '*[[2,1,0],[3],0]'
  cgt-cli explain nim 5,9,14";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A form, a sum, a comparison, or a call of outcome, atomic_weight, temperature or mean; or a
    /// game and its positions, as for `solve`
    #[arg(required = true, value_name = "EXPR | GAME POSITION")]
    operands: Vec<String>,

    /// Delete and bypass options in this order, even where the mex rule or the simplicity rule is
    /// shorter [default: first, or random if there is a seed]
    #[arg(long, value_enum)]
    order: Option<Choice>,

    /// The seed of the random order [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Simplify the misère form of an impartial position. A form such as '*[3,1]' needs no flag
    #[arg(long, conflicts_with_all = ["order", "seed"])]
    misere: bool,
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
        (Some(Choice::Random), seed) | (None, seed @ Some(_)) => {
            Some(Order::Random(seed.unwrap_or(0)))
        }
        (Some(Choice::Last), _) => Some(Order::Last),
        (Some(Choice::First), _) => Some(Order::First),
        (None, None) => None,
    };
    let manner = Manner::new()
        .order(order)
        .misere(args.misere)
        .style(context.style());
    let explainer = match &args.operands[..] {
        [text] if registry::find(text).is_err() => {
            let form = Expression::parse(text)?;
            for note in form.notes() {
                context.note(format_args!("note: {note}"));
            }
            context.working(|| Explainer::of_expression(&form, &context.scope(), manner))?
        }
        [first, _, ..]
            if registry::find(first).is_err() && !first.starts_with(char::is_alphabetic) =>
        {
            return Err(Error::input("an expression is one argument").with_hint("put it in quotes"));
        }
        operands => {
            let sum = operands::read_sum(operands, context)?;
            context.working(|| Explainer::of_sum(&sum, context.solver(), manner))?
        }
    };
    if context.json() {
        context.print_json(&explainer.finish()?)
    } else {
        explainer.print(|lines| context.print(lines))
    }
}
