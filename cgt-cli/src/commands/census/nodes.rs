//! `census nodes`.

use cgt_core::Result;
use cgt_core::census::ByNodes;
use serde_json::json;

use crate::context::Context;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The largest number of nodes
    #[arg(value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    nodes: u32,

    /// List the values with exactly N nodes, one to a line
    #[arg(long)]
    list: bool,
}

pub(super) fn run(args: Args, context: &Context) -> Result<()> {
    context.working(|| report(&args, context))
}

fn report(args: &Args, context: &Context) -> Result<()> {
    let census = ByNodes::new(context.store()).threads(context.threads());
    let values = args.list.then(|| census.values(args.nodes)).transpose()?;
    let mut counts = census.counts(args.nodes)?;
    if context.json() {
        let mut known = Vec::new();
        let finished = counts.try_for_each(|count| count.map(|count| known.push(count)));
        // The counts that were found before a limit are worth keeping.
        let mut report = json!({"counts": known, "complete": finished.is_ok()});
        if let Some(values) = &values {
            report["values"] = super::json_list(values, context)?;
        }
        context.print_json(&report)?;
        return finished;
    }
    if let Some(values) = &values {
        return super::print_list(values, context);
    }
    context.print("nodes  canonical forms")?;
    for (nodes, count) in (1..).zip(counts) {
        context.print(format_args!("{nodes:<5}  {}", count?))?;
    }
    Ok(())
}
