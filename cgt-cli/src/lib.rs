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
mod host;
mod input;
mod interrupt;
mod memory;
mod operands;
mod output;
mod progress;
mod replaced;
mod report;
mod trace;
mod words;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

use cgt_core::Store;
use cgt_games as _;
use clap::CommandFactory;

use crate::commands::Cli;
use crate::context::Context;
#[doc(hidden)]
pub use crate::host::Host;
use crate::trace::Trace;

/// Runs the command that the process's arguments name, and gives its exit code.
///
/// This takes the process over: it handles Ctrl-C, exits when standard output is closed, and
/// leaves its tables for the operating system to free. Call it once, from `main`.
pub fn main() -> ExitCode {
    execute(std::env::args_os().collect()).into()
}

/// Runs a command for a program that lives on, and gives its exit code. The first argument is what
/// users type to start that program. No handler or watcher is left behind.
///
/// # Errors
///
/// Another command is running.
#[doc(hidden)]
pub fn run(arguments: Vec<OsString>, host: Arc<dyn Host>) -> cgt_core::Result<u8> {
    let _entered = host::Entered::new(host)?;
    let _owned = host::owns_process().then(|| (interrupt::Saved::now(), memory::Stopper));
    output::reset();
    words::set_program(arguments.first());
    Ok(execute(arguments))
}

fn execute(arguments: Vec<OsString>) -> u8 {
    let has_repeat = arguments
        .iter()
        .any(|word| word.as_encoded_bytes().contains(&b'^'));
    let mut arguments = arguments::protect(Cli::command, arguments);
    replaced::in_arguments(Cli::command, &mut arguments);
    let Cli { command, flags } = match Cli::read(arguments) {
        Ok(cli) => cli,
        Err(usage) => return output::usage(&usage),
    };
    let _trace = Trace::start(flags.verbose);
    interrupt::install();
    // Text can be huge only through a repeat or a file, and `input` sees to files.
    if flags.max_memory.is_some() || has_repeat {
        memory::watch(flags.max_memory);
    }
    let store = Store::with_limits(flags.limits());
    let sound = flags.check();
    let context = Context::new(flags, &store);
    replaced::notes().iter().for_each(|note| context.note(note));
    let done = sound.and_then(|()| command.run(&context));
    if let Err(error) = done.and_then(|()| context.check_host()) {
        context.report(&error);
    }
    let code = context.finish();
    if host::owns_process() {
        // Dropping large tables takes time that the user would wait for.
        std::mem::forget(context);
        std::mem::forget(store);
    }
    code
}
