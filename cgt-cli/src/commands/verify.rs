//! `verify`: checks a proof.

use std::path::{Path, PathBuf};

use cgt_core::proof::Proof;
use cgt_core::{Error, Result};

use crate::context::Context;
use crate::progress::Status;
use crate::{report, words};

#[derive(clap::Args)]
#[command(after_help = "\
The exit code is 0 if the proof holds, 1 if it is wrong, and 2 if the file is not a proof.

Example:
  cgt-cli winner clobber 4x6 --proof 4x6.proof
  cgt-cli verify 4x6.proof")]
pub(crate) struct Args {
    /// A file that `winner --proof` wrote
    file: PathBuf,
}

pub(super) fn open(path: &Path, context: &Context) -> Result<Proof> {
    let open = || Proof::open(path, context.limits());
    context.in_time(|| context.with_progress(|| Status::new("reading the proof"), open))
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let proof = open(&args.file, context)?;
    if !context.json() {
        // It is never cut short, since a hidden term could make any claim true.
        report::line(context, "Position", proof.position())?;
    }
    let verify = || proof.verify(context.limits());
    let verified =
        context.in_time(|| context.with_progress(|| Status::new("checking the steps"), verify));
    let verified = verified.map_err(|error| error.with_context(args.file.display()))?;
    if context.json() {
        context.print_json(&verified)?;
    } else if verified.is_valid() {
        report::line(context, "Proved", verified.claim())?;
        report::line(context, "Steps checked", words::count(verified.steps()))?;
    } else {
        report::line(context, "Not proved", verified.claim())?;
    }
    match verified.failure() {
        Some(failure) => Err(Error::rules(format!("the proof is wrong: {failure}"))),
        None => Ok(()),
    }
}
