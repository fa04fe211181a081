//! `search`: the positions of a size, or of a list, whose values have some property.

pub(crate) mod listing;

use std::fs;
use std::path::PathBuf;

use cgt_core::research::{Destination, Progress, Query, Search, Shard};
use cgt_core::{Error, ErrorKind, Result};
use clap::ArgGroup;
use clap::builder::RangedU64ValueParser;

use self::listing::Listing;
use crate::commands::table::settings;
use crate::context::Context;
use crate::progress::Status;
use crate::{input, words};

const EXAMPLES: &str = "\
Examples:
  cgt-cli search domineering --size 4x4 --where 'temperature(g) >= 3/2'
  cgt-cli search domineering --size 4x4 --maximize 'temperature(g)' --top 5 --distinct
  cgt-cli search clobber --size 4x4 --sample 1000 --where 'is_nimber(g)' --distinct
  cgt-cli search clobber --size 3x5 --where 'g == *2' --shard 1/4 --out 1.jsonl --resume
  nauty-geng -c 8 | cgt-cli search snort --from - --maximize 'temperature(g) - max_degree'

Expressions may use the measures of a position that `cgt-cli games GAME` lists.";

/// The length of the progress bar, fine enough to move in a search of years.
const BAR: u64 = 1 << 40;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("positions").args(["size", "from"]).required(true))]
pub(crate) struct Args {
    /// The game
    game: String,

    /// The size of the positions, such as 4x5 for a board or 12 for a strip
    #[arg(long)]
    size: Option<String>,

    /// Take the positions from this file, one to a line, or from standard input for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sample", "seed"])]
    from: Option<PathBuf>,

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

    /// Keep one smallest example of each value, or the first in a list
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
        let mut query = match &self.size {
            Some(size) => Query::new(&self.game, size),
            None => Query::of_list(&self.game),
        };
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

    fn search(&self) -> Result<Search> {
        let search = match &self.from {
            None => Search::new(self.query())?,
            Some(path) => {
                let name = input::name(path);
                if let Some(Ok(out)) = self.listing.out.as_ref().map(fs::canonicalize)
                    && fs::canonicalize(path).is_ok_and(|list| list == out)
                {
                    return Err(Error::input(format!(
                        "{name} is both the list and the output"
                    )));
                }
                Search::of_list(self.query(), &name, input::list(path.clone()))?
            }
        };
        let search = search.shard(self.shard.unwrap_or(Shard::WHOLE));
        let resumed = self.listing.out.clone().filter(|_| self.resume);
        Ok(
            match resumed
                .map(Destination::Resume)
                .or_else(|| self.listing.destination())
            {
                Some(destination) => search.save_to(destination),
                None => search,
            },
        )
    }

    /// Says what is left of a search that an error has stopped.
    fn explain_stop(&self, error: Error, progress: Progress) -> Error {
        let is_break = matches!(
            error.kind(),
            ErrorKind::TimeLimit | ErrorKind::MemoryLimit | ErrorKind::Interrupted | ErrorKind::Io
        );
        // Only the error itself knows whether the old file has been replaced.
        let may_be_old = error.kind() == ErrorKind::Io && self.listing.force;
        let has_stopped = match self.from {
            Some(_) => progress.examined() > 0,
            None => is_break && progress.steps() > 0,
        };
        if may_be_old || !has_stopped {
            return error;
        }
        let rest = match &self.listing.out {
            Some(path) => format!("{} is kept, and --resume goes on from it", path.display()),
            None if is_break => "a search with --out FILE can be resumed".into(),
            None => "the hits are only those among them".into(),
        };
        let own = error.hint().filter(|_| !is_break);
        let own = own.map_or(String::new(), |hint| format!("{hint}\n"));
        let examined = words::counted(progress.examined(), "position");
        error.with_hint(format!("{own}stopped after {examined}; {rest}"))
    }
}

fn status(search: &Search) -> Status {
    let progress = search.progress();
    let [examined, matched] = [progress.examined(), progress.matched()].map(words::count);
    let counts = format!("{examined} positions, {matched} match");
    match (progress.line(), progress.steps()) {
        (Some(line), _) => Status::new(format!("line {}: {counts}", words::count(line))),
        (None, 0) => Status::new(counts),
        _ => Status::new(counts).fraction((search.fraction_done() * BAR as f64) as u64, BAR),
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let search = args.search()?;
    let notes = search.notes();
    let told = notes.len();
    let result = args.listing.print(&args.query(), notes, context, |print| {
        context.with_progress(|| status(&search), || search.run(&settings(context), print))
    });
    for note in search.notes().iter().skip(told) {
        context.note(format_args!("note: {note}"));
    }
    result.map_err(|error| args.explain_stop(error, search.progress()))
}
