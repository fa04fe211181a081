//! `completions`: a script for the user's shell, made from the definition of the commands.

use cgt_core::{Result, registry};
use clap::Command;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use crate::context::Context;
use crate::{host, words};

#[derive(clap::Args)]
#[command(after_help = "\
To install:
  bash  cgt-cli completions bash > ~/.local/share/bash-completion/completions/cgt-cli
  zsh   cgt-cli completions zsh > ~/.zfunc/_cgt-cli    (a folder in $fpath)
  fish  cgt-cli completions fish > ~/.config/fish/completions/cgt-cli.fish")]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

pub(crate) fn run(args: Args, definition: Command, context: &Context) -> Result<()> {
    let games: Vec<&str> = registry::games()?.iter().map(|game| game.name()).collect();
    // Given a name with a hyphen, the generator writes a Bash script that knows no command's arguments.
    // So it is given another name, and the script is then bound to the real one.
    let program = words::program();
    // Of `python mine.py`, a shell can complete the script when it is run by itself.
    let program = match host::current().and(program.rsplit_once(' ')) {
        Some((_, script)) => script.into(),
        None => program,
    };
    let name = if args.shell == Shell::Bash {
        program.replace('-', "_")
    } else {
        program.clone()
    };
    // Until it is built, a command has no arguments.
    let mut definition = definition.bin_name(&name);
    definition.build();
    // An operand that starts with a game offers the games' names. This copy parses nothing.
    let mut definition = definition.mut_subcommands(|command| {
        command.mut_args(|argument| {
            let name = argument.get_value_names().and_then(<[_]>::first);
            if name.is_some_and(|name| name.starts_with("GAME")) {
                argument.value_parser(PossibleValuesParser::new(games.clone()))
            } else {
                argument
            }
        })
    });
    // It panics when it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut definition, &name, &mut script);
    let script =
        String::from_utf8_lossy(&script).replace(&format!(" {name}\n"), &format!(" {program}\n"));
    context.write(|out| out.write_all(script.as_bytes()))
}
