//! The `cgt-cli` command line, as a library.
//!
//! The program knows no game by name: it serves whatever is in the registry. So a crate that
//! registers a game of its own has every command for that game, with this as its whole `main`:
//!
//! ```no_run
//! use cgt_allocator as _;
//!
//! fn main() -> std::process::ExitCode {
//!     cgt_cli::main()
//! }
//! ```

mod arguments;
mod commands;
mod context;
mod diagnostic;
mod flags;
mod input;
mod interrupt;
mod memory;
mod operands;
mod output;
mod progress;
mod report;
mod words;

use std::process::ExitCode;

use cgt_games as _;
use clap::CommandFactory;

use crate::commands::Cli;
use crate::context::Context;

/// Runs the command that the process's arguments name, and gives its exit code.
///
/// This takes the process over: it handles Ctrl-C, exits when standard output is closed, and
/// leaves its tables for the operating system to free. Call it once, from `main`.
pub fn main() -> ExitCode {
    let cli = Cli::read(arguments::protect(
        Cli::command,
        std::env::args_os().collect(),
    ));
    let context = Context::new(cli.flags);
    if let Err(error) = cli.command.run(&context) {
        context.report(&error);
    }
    context.finish()
}
