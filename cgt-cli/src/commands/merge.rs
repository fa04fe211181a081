//! `merge`: the files of the shards of a search, joined.

use std::path::PathBuf;

use cgt_core::Result;
use cgt_core::research::Merge;

use crate::commands::search::listing::Listing;
use crate::context::Context;
use crate::progress::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The files that `search --out` wrote, one for each shard
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    listing: Listing,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let open = || Merge::open(&args.files, context.limits());
    let merge = context.with_progress(|| Status::new("checking the files"), open)?;
    args.listing
        .print(merge.query(), Vec::new(), context, |print| {
            let run = || merge.run(args.listing.destination().as_ref(), print);
            context.with_progress(|| Status::new("merging"), run)
        })
}
