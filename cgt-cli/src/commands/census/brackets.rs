//! `census brackets`.

use std::path::{Path, PathBuf};

use cgt_core::census::{self, BracketCensus};
use cgt_core::expression::Answer;
use cgt_core::render::Drawing;
use cgt_core::report::columns;
use cgt_core::{Error, Result, Value};
use serde_json::{Value as Json, json};

use crate::context::Context;
use crate::input::{self, Lines};
use crate::replaced;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A family of infinitesimals, one expression to a line; `-` is standard input
    file: PathBuf,

    #[command(flatten)]
    out: super::Out,
}

pub(super) fn run(args: Args, context: &Context) -> Result<()> {
    let destination = args.out.destination()?;
    let family = read_family(&args.file, context)?;
    let census = context.working(|| census::brackets(&family))?;
    if context.json() {
        context.print_json(&to_json(&census, context)?)?;
    } else {
        print(&census, context)?;
    }
    if let Some(destination) = destination {
        destination.write(
            Drawing::new("Up-brackets in sums").brackets(&census)?,
            context,
        )?;
    }
    match census.wider() {
        0 => Ok(()),
        count => Err(Error::rules(format!(
            "{count} sums have a wider bracket than the theory allows"
        ))),
    }
}

fn read_family<'c>(path: &Path, context: &'c Context) -> Result<Vec<Value<'c>>> {
    let (mut scope, mut lines, mut family) = (context.scope(), Lines::open(path)?, Vec::new());
    while let Some(line) = lines.next() {
        let line = line.map(replaced::in_expression);
        let member = line.and_then(|line| match context.working(|| scope.run(&line))? {
            None => Ok(None),
            // Asking for the bracket here puts the line's number in the error.
            Some(Answer::Value(value)) => value.bracket().map(|_| Some(value)),
            Some(_) => Err(Error::input("this is not a game value")
                .at(0..line.len())
                .in_text(line)),
        });
        family.extend(member.map_err(|error| error.with_context(lines.place()))?);
    }
    if family.is_empty() {
        let error = Error::input(format!("{} holds no expression", input::name(path)));
        return Err(error
            .with_hint("write one infinitesimal on each line, such as ^* or clobber(\"xoxo\")"));
    }
    Ok(family)
}

fn weight(value: Value<'_>) -> Result<Option<Value<'_>>> {
    value
        .is_all_small()
        .then(|| value.atomic_weight())
        .transpose()
}

fn to_json(census: &BracketCensus<'_>, context: &Context) -> Result<Json> {
    let mut members = Vec::new();
    for &(value, bracket) in census.members() {
        members.push(json!({
            "value": context.value_json(value)?,
            "bracket": [bracket.lower(), bracket.upper()],
            "atomic_weight": weight(value)?.map(|weight| context.value_json(weight)).transpose()?,
        }));
    }
    Ok(json!({
        "pairs": census.pairs().len(),
        "exact": census.exact(),
        "tighter": census.tighter(),
        "wider": census.wider(),
        "midpoints_add": census.midpoints_add(),
        "narrowing": census.narrowing(),
        "pinned": census.pinned(),
        "pinned_exact": census.pinned_exact(),
        "members": members,
    }))
}

fn print(census: &BracketCensus<'_>, context: &Context) -> Result<()> {
    let mut members = vec![["bracket", "atomic weight", "value"].map(String::from)];
    for &(value, bracket) in census.members() {
        let weight = weight(value)?
            .map(|weight| context.value_text(weight))
            .transpose()?;
        let weight = weight.unwrap_or_else(|| "not all-small".into());
        members.push([bracket.to_string(), weight, context.value_text(value)?]);
    }
    let totals = [
        ("pairs", census.pairs().len()),
        ("exact: the brackets add", census.exact()),
        ("tighter than their sum", census.tighter()),
        ("wider than their sum", census.wider()),
        ("midpoints add", census.midpoints_add()),
        ("with a pinned part", census.pinned()),
        ("of those, exact", census.pinned_exact()),
    ];
    let totals = totals.map(|(label, count)| [label.into(), count.to_string()]);
    context.print(format_args!(
        "{}\n\n{}",
        columns(&members),
        columns(&totals)
    ))?;

    let narrowing = census.narrowing();
    let Some(&most) = narrowing.values().max() else {
        return Ok(());
    };
    let mut rows = vec![["tighter by", "pairs", ""].map(String::from)];
    for (loss, count) in narrowing {
        let bar = super::bar(count as u64, most as u64, context);
        rows.push([loss.to_string(), count.to_string(), bar]);
    }
    context.print(format_args!("\n{}", columns(&rows)))
}
