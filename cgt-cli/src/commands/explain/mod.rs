//! `explain`: from a form, or the moves of a position, to the canonical form, one step at a time.

mod position;
mod steps;

use cgt_core::expression::Expression;
use cgt_core::reduction::{Form, Order};
use cgt_core::{Error, Result, registry};
use clap::ValueEnum;
use serde_json::{Map, Value as Json, json};

use crate::context::Context;
use crate::operands;
use position::Survey;
use steps::Narrator;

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
    let mut report = Map::new();
    let (form, value) = match &args.operands[..] {
        [text] if registry::find(text).is_err() => {
            let form = context.working(|| read_form(text, context))?;
            (Some(form.clone()), form.value())
        }
        [first, _, ..] if first.starts_with('{') => {
            return Err(Error::input("a form is one argument").with_hint("put it in quotes"));
        }
        operands => {
            let sum = operands::read_sum(operands, context)?;
            let survey = context.working(|| Survey::new(&sum, context))?;
            if context.json() {
                report = survey.json(context)?;
            } else {
                survey.print(context)?;
            }
            (survey.form(context)?, survey.value())
        }
    };

    let narrator = Narrator::new(context);
    if context.json() {
        let start = form.as_ref().map(|form| narrator.form(form)).transpose()?;
        let steps = form.map(|form| narrator.json(&form, order)).transpose()?;
        report.insert("form".into(), json!(start));
        report.insert("steps".into(), json!(steps));
        report.insert("value".into(), context.value_json(value)?);
        report.insert("outcome".into(), value.outcome()?.to_string().into());
        return context.print_json(&Json::Object(report));
    }
    if let Some(form) = form {
        narrator.print(&form, order)?;
    }
    let (text, outcome) = (context.value_text(value)?, value.outcome()?.describe());
    context.print(format_args!("The value is {text}: {outcome}."))
}

fn read_form(text: &str, context: &Context) -> Result<Form<'static>> {
    context.scope().fold_form(
        &Expression::parse(text)?,
        |value| Ok(Form::from(value)),
        |left, right| Form::new(context.store(), left, right),
    )
}
