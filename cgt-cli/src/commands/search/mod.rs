//! `search`: the positions of a size whose values have some property.

pub(crate) mod listing;

use cgt_core::research::{Destination, Query, Search, Shard};
use cgt_core::{ErrorKind, Result};
use clap::builder::RangedU64ValueParser;

use self::listing::Listing;
use crate::commands::table::settings;
use crate::context::Context;
use crate::progress::Status;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  cgt-cli search domineering --size 4x4 --where 'temperature(g) >= 3/2'
  cgt-cli search domineering --size 4x4 --maximize 'temperature(g)' --top 5 --distinct
  cgt-cli search clobber --size 4x4 --sample 1000 --where 'is_nimber(g)' --distinct
  cgt-cli search clobber --size 3x5 --where 'g == *2' --shard 1/4 --out 1.jsonl --resume";

/// The length of the progress bar, fine enough to move in a search of years.
const BAR: u64 = 1 << 40;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game
    game: String,

    /// The size of the positions, such as 4x5 for a board or 12 for a strip
    #[arg(long)]
    size: String,

    /// Keep the positions whose value g makes this expression true
    #[arg(long = "where", value_name = "EXPR")]
    condition: Vec<String>,

    /// Keep the hits for which this number, an expression in g, is greatest
    #[arg(long, alias = "maximise", value_name = "EXPR")]
    maximize: Option<String>,

    /// How many of those to keep
    #[arg(long, value_name = "K", requires = "maximize", default_value_t = 10)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    top: usize,

    /// Keep one smallest example of each value
    #[arg(long)]
    distinct: bool,

    /// Look at this many positions, drawn at random, in place of all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,

    /// The seed of the sample
    #[arg(long, value_name = "N", requires = "sample", default_value_t = 0)]
    seed: u64,

    /// Do share I of N, with I from 1; `merge` joins the files
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Go on from where the file ends, or start if there is no file
    #[arg(long, requires = "out", conflicts_with = "force")]
    resume: bool,

    #[command(flatten)]
    listing: Listing,
}

impl Args {
    fn query(&self) -> Query {
        let mut query = Query::new(&self.game, &self.size);
        match &self.condition[..] {
            [] => {}
            [condition] => query = query.filter(condition),
            all => query = query.filter(&format!("({})", all.join(") and ("))),
        }
        if let Some(score) = &self.maximize {
            query = query.maximize(score, self.top);
        }
        if self.distinct {
            query = query.distinct();
        }
        match self.sample {
            Some(count) => query.sample(count, self.seed),
            None => query,
        }
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let query = args.query();
    let mut search = Search::new(query.clone())?.shard(args.shard.unwrap_or(Shard::WHOLE));
    let resumed = args
        .listing
        .out
        .clone()
        .filter(|_| args.resume)
        .map(Destination::Resume);
    if let Some(destination) = resumed.or_else(|| args.listing.destination()) {
        search = search.save_to(destination);
    }

    let status = || {
        let progress = search.progress();
        let (examined, matched) = (
            words::count(progress.examined()),
            words::count(progress.matched()),
        );
        let status = Status::new(format!("{examined} positions, {matched} match"));
        match progress.steps() {
            0 => status,
            _ => status.fraction((search.fraction_done() * BAR as f64) as u64, BAR),
        }
    };
    let result = args
        .listing
        .print(&query, search.notes(), context, |print| {
            context.with_progress(status, || search.run(&settings(context), print))
        });
    result.map_err(|error| {
        let progress = search.progress();
        let is_break = matches!(
            error.kind(),
            ErrorKind::TimeLimit | ErrorKind::MemoryLimit | ErrorKind::Interrupted | ErrorKind::Io
        );
        // Only the error itself knows whether the old file has been replaced.
        let may_be_old = error.kind() == ErrorKind::Io && args.listing.force;
        if !is_break || may_be_old || progress.steps() == 0 {
            return error;
        }
        let stopped = format!(
            "stopped after {} positions",
            words::count(progress.examined())
        );
        error.with_hint(match &args.listing.out {
            Some(path) => format!(
                "{stopped}; {} is kept, and --resume goes on from it",
                path.display()
            ),
            None => format!("{stopped}; a search with --out FILE can be resumed"),
        })
    })
}
