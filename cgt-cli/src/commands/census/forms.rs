//! `census forms` and `census orders`.

use cgt_core::census::{self, FormCensus};
use cgt_core::reduction::Order;
use cgt_core::render::Drawing;
use cgt_core::report::columns;
use cgt_core::{Error, Result};
use serde_json::{Map, json};

use super::bar;
use crate::context::Context;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    out: super::Out,
}

pub(super) fn run(args: Args, context: &Context) -> Result<()> {
    let destination = args.out.destination()?;
    let census = census::forms(context.store())?;
    report(&census, context)?;
    match destination {
        Some(destination) => destination.write(
            Drawing::new("The forms of day 2").bars(census.classes())?,
            context,
        ),
        None => Ok(()),
    }
}

fn report(census: &FormCensus<'_>, context: &Context) -> Result<()> {
    let (forms, classes) = (census.forms(), census.classes());
    let numbers = classes
        .iter()
        .filter(|(value, _)| value.is_number())
        .count();
    if context.json() {
        let entry = |&(value, count)| Ok((context.value_text(value)?, json!(count)));
        return context.print_json(&json!({
            "forms": forms,
            "values": classes.len(),
            "numbers": numbers,
            "classes": classes.iter().map(entry).collect::<Result<Map<_, _>>>()?,
        }));
    }
    let mut rows = vec![["value", "forms", ""].map(String::from)];
    for &(value, count) in classes {
        let bar = bar(count, classes[0].1, context);
        rows.push([context.value_text(value)?, count.to_string(), bar]);
    }
    context.print(format_args!(
        "The {forms} forms with options born by day 1 have {} values, of which {numbers} are numbers.\n\n{}",
        classes.len(),
        columns(&rows),
    ))
}

#[derive(clap::Args)]
pub(super) struct OrdersArgs {
    /// How many random orders to try, besides first and last
    #[arg(long, value_name = "N", default_value_t = 24)]
    random: u16,

    /// The seed of the first random order; the others follow it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub(super) fn run_orders(args: OrdersArgs, context: &Context) -> Result<()> {
    let random = (0..args.random).map(|i| Order::Random(args.seed.wrapping_add(i.into())));
    let orders: Vec<_> = [Order::First, Order::Last]
        .into_iter()
        .chain(random)
        .collect();
    let census = context.working(|| census::orders(context.store(), &orders))?;
    if context.json() {
        context.print_json(&json!({
            "forms": census.forms(),
            "reducible": census.reducible(),
            "orders": orders.len(),
            "disagreements": census.disagreements(),
            "uneven": census.uneven(),
            "by_steps": census.by_steps(),
        }))?;
    } else {
        let totals = [
            ("forms with options born by day 1", census.forms()),
            ("forms with something to reduce", census.reducible()),
            ("orders tried on each", orders.len() as u64),
            ("ends other than the canonical form", census.disagreements()),
            ("forms whose steps vary in number", census.uneven()),
        ];
        let totals = totals.map(|(label, count)| [label.into(), count.to_string()]);
        let most = census.by_steps().iter().copied().max().unwrap_or(0);
        let mut rows = vec![["steps", "forms", ""].map(String::from)];
        for (steps, &count) in census.by_steps().iter().enumerate() {
            rows.push([
                steps.to_string(),
                count.to_string(),
                bar(count, most, context),
            ]);
        }
        context.print(format_args!("{}\n\n{}", columns(&totals), columns(&rows)))?;
    }
    match census.disagreements() {
        0 => Ok(()),
        count => Err(Error::rules(format!(
            "{count} reductions disagree with the engine"
        ))),
    }
}
