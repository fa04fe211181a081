//! The `draw` command.

use cgt_core::{Error, Result};

use crate::context::Context;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args, _: &Context) -> Result<()> {
    Err(Error::domain("this command is not available yet"))
}
