//! The pass that lets an argument begin with a minus.
//!
//! Neither of clap's hyphen settings reads `value -1/2 --json`: one takes the flag for an operand
//! and the other refuses the number. So the arguments are first put in a shape that has one
//! reading: an option is joined to such a value by `=`, and such operands go after `--`.

use std::ffi::{OsStr, OsString};

use clap::{Arg, Command};

/// Rewrites `arguments`, program name first, so that the command that `define` gives reads `-1/2`
/// and `-v` as values.
pub(crate) fn protect(define: impl FnOnce() -> Command, arguments: Vec<OsString>) -> Vec<OsString> {
    let needs_protection = |argument: &OsString| looks_like_flag(argument) && !is_flag(argument);
    // Defining every command would take a good part of a short run.
    if !arguments.iter().any(needs_protection) {
        return arguments;
    }
    let mut root = define();
    root.build();
    let mut arguments = arguments.into_iter().peekable();
    let mut front: Vec<OsString> = arguments.next().into_iter().collect();
    let mut back = Vec::new();
    let mut path = vec![&root];
    while let Some(mut argument) = arguments.next() {
        if argument == "--" {
            back.extend(arguments.by_ref());
        } else if is_flag(&argument) {
            let value = takes_value(&path, &argument)
                .then(|| arguments.next_if(|next| !is_flag(next) && next != "--"))
                .flatten();
            if let Some(value) = value {
                argument.push("=");
                argument.push(value);
            }
            front.push(argument);
        } else if !back.is_empty() || looks_like_flag(&argument) {
            // The operands that follow go with it, to keep their order.
            back.push(argument);
        } else {
            path.extend(path.last().and_then(|last| last.find_subcommand(&argument)));
            front.push(argument);
        }
    }
    if !back.is_empty() {
        front.push("--".into());
        front.extend(back);
    }
    front
}

/// Which of the [protected](protect) `arguments` stand where `root` wants the name of a game.
pub(crate) fn game_words(mut root: Command, arguments: &[OsString]) -> Vec<usize> {
    root.build();
    let (mut path, mut games) = (vec![&root], Vec::new());
    let (mut wants_game, mut has_flags) = (false, true);
    let mut arguments = arguments.iter().enumerate().skip(1);
    while let Some((index, argument)) = arguments.next() {
        if has_flags && argument == "--" {
            has_flags = false;
        } else if has_flags && is_flag(argument) {
            if takes_value(&path, argument) {
                arguments.next();
            }
        } else if let Some(command) = path.last().and_then(|last| last.find_subcommand(argument)) {
            path.push(command);
            let names = command
                .get_positionals()
                .next()
                .and_then(Arg::get_value_names);
            wants_game = names.is_some_and(|names| names.iter().any(|name| name.contains("GAME")));
        } else {
            games.extend(wants_game.then_some(index));
            wants_game = argument == "+";
        }
    }
    games
}

fn looks_like_flag(argument: &OsStr) -> bool {
    matches!(argument.as_encoded_bytes(), [b'-', _, ..])
}

/// The only short flags are clap's own two.
fn is_flag(argument: &OsStr) -> bool {
    match argument.as_encoded_bytes() {
        b"-h" | b"-V" => true,
        [b'-', b'-', first, ..] => first.is_ascii_alphabetic(),
        _ => false,
    }
}

fn takes_value(path: &[&Command], flag: &OsStr) -> bool {
    let Some(name) = flag.to_str().and_then(|flag| flag.strip_prefix("--")) else {
        return false;
    };
    path.iter()
        .flat_map(|command| command.get_arguments())
        .any(|option| option.get_long() == Some(name) && option.get_action().takes_values())
}

#[cfg(test)]
mod tests {
    use clap::ArgAction;

    use super::*;

    fn protected(line: &str) -> String {
        let root = Command::new("cgt")
            .arg(Arg::new("json").long("json").action(ArgAction::SetTrue))
            .subcommand(Command::new("run").arg(Arg::new("where").long("where")));
        let words = protect(|| root, line.split(' ').map(OsString::from).collect());
        words.join(OsStr::new(" ")).into_string().unwrap()
    }

    #[test]
    fn operands_with_a_minus_move_behind_the_flags_in_order() {
        assert_eq!(
            protected("cgt run a -1/2 --json b"),
            "cgt run a --json -- -1/2 b"
        );
        assert_eq!(protected("cgt --json run -v"), "cgt --json run -- -v");
        assert_eq!(protected("cgt run --1 -- --json"), "cgt run -- --1 --json");
    }

    #[test]
    fn an_option_keeps_its_value() {
        assert_eq!(
            protected("cgt run -1 --where -g"),
            "cgt run --where=-g -- -1"
        );
        assert_eq!(
            protected("cgt run --where --json"),
            "cgt run --where --json"
        );
    }

    #[test]
    fn help_and_standard_input_are_left_alone() {
        assert_eq!(protected("cgt run - -h"), "cgt run - -h");
    }
}
