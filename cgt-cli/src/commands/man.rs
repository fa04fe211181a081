//! `man`: one manual page for all the commands, made from their definition.

use std::io::{self, Write};

use cgt_core::{Result, registry};
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::context::Context;

#[derive(clap::Args)]
#[command(after_help = "\
To read it, or to install it:
  cgt-cli man | man -l -
  cgt-cli man > ~/.local/share/man/man1/cgt-cli.1")]
pub(crate) struct Args {}

type Section = fn(&Man, &mut dyn Write) -> io::Result<()>;

pub(crate) fn run(Args {}: Args, definition: Command, context: &Context) -> Result<()> {
    let mut games = Roff::new();
    games.control("SH", ["GAMES"]);
    for game in registry::games()? {
        games
            .control("TP", [])
            .control("B", [game.name()])
            .text([roman(game.summary())]);
        games.control("br", []).text([roman(game.syntax())]);
    }
    context.write(|out| {
        let page = Man::new(definition.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)?;
        Roff::new().control("SH", ["COMMANDS"]).to_writer(out)?;
        for command in definition.get_subcommands() {
            describe(command, definition.get_name(), out)?;
        }
        games.to_writer(out)?;
        Roff::new().control("SH", ["NOTES"]).to_writer(out)?;
        closing_text(&definition, out)
    })
}

/// A subsection for a command, and then one for each command under it.
fn describe(command: &Command, parent: &str, out: &mut dyn Write) -> io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    Roff::new().control("SS", [name.as_str()]).to_writer(out)?;
    // Until it is built, a command has no arguments.
    let command = &mut command
        .clone()
        .bin_name(&name)
        .disable_help_flag(true)
        .disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    let sections: [Section; 3] = [
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ];
    for section in sections {
        let mut text = Vec::new();
        section(&page, &mut text)?;
        // What would be sections of the command's own page are paragraphs here.
        for line in String::from_utf8_lossy(&text).lines() {
            writeln!(
                out,
                "{}",
                if line.starts_with(".SH") { ".PP" } else { line }
            )?;
        }
    }
    closing_text(command, out)?;
    command
        .get_subcommands()
        .try_for_each(|below| describe(below, &name, out))
}

/// The examples at the end of a command's help, with their layout.
fn closing_text(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let Some(text) = command.get_after_long_help().or(command.get_after_help()) else {
        return Ok(());
    };
    let mut roff = Roff::new();
    roff.control("PP", [])
        .control("nf", [])
        .text([roman(text.to_string())])
        .control("fi", []);
    roff.to_writer(out)
}
