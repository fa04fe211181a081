//! Pipes, signals, and the files that are made for the shell.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use crate::common::{Run, command, ok};

fn start(arguments: &[&str]) -> Child {
    let piped = Stdio::piped;
    command()
        .args(arguments)
        .stdin(piped())
        .stdout(piped())
        .stderr(piped())
        .spawn()
        .unwrap()
}

#[test]
fn a_closed_pipe_ends_an_endless_value_quietly() {
    let mut child = start(&["eval", "times(30, {1|0}) + heat(*25, 1)", "--full"]);
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let run = Run::from(command().args(["eval", "1"]).stdout(full).output().unwrap());
    assert!(
        run.code == 1 && run.stderr.contains("standard output"),
        "{run:?}"
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_computation_and_a_wait_for_input() {
    for script in ["1\ndomineering(\"9x9\")\n", "1\n"] {
        let mut child = start(&["eval", "--timeout", "60"]);
        let mut input = child.stdin.take().unwrap();
        input.write_all(script.as_bytes()).unwrap();
        // The first answer shows that the handler is in place.
        let mut first = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut first)
            .unwrap();
        assert_eq!(first, "1\n");
        let kill = format!("kill -INT {}", child.id());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}

#[test]
fn a_line_is_answered_as_soon_as_it_has_arrived() {
    for line in [&b"1\n"[..], b"1\0\n\0", b"\xFE\xFF\x001\0\n"] {
        let mut child = start(&["eval"]);
        child.stdin.as_mut().unwrap().write_all(line).unwrap();
        let mut answer = [0; 2];
        let output = child.stdout.as_mut().unwrap();
        output.read_exact(&mut answer).unwrap();
        assert_eq!(&answer, b"1\n");
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn completions_and_the_manual_page_know_the_commands_flags_and_games() {
    for line in ["completions bash", "completions zsh", "man"] {
        let text = ok(line).replace(r"\-", "-");
        for word in ["solve", "--all-moves", "--max-memory", "clobber"] {
            assert!(text.contains(word), "`{line}` lacks {word}");
        }
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_game_after_its_command() {
    let script = ok("completions bash")
        + r#"
        read -r function <<< "$(complete -p cgt-cli | sed 's/.*-F //; s/ .*//')"
        COMP_WORDS=(cgt-cli solve dom) COMP_CWORD=2
        "$function" cgt-cli dom solve
        echo "${COMPREPLY[*]}""#;
    let mut bash = assert_cmd::Command::new("bash");
    bash.write_stdin(script).assert().stdout("domineering\n");
}

#[test]
fn a_parser_cannot_pass_the_memory_limit() {
    let error = crate::common::fails("solve hackenbush '(E)^1000000' --max-memory 32M", 3);
    assert!(error.contains("memory limit of 32 MiB"), "{error}");
}

/// A command's arguments are defined only when it is run, and could then replace its summary.
#[test]
fn the_help_of_each_command_starts_with_its_line_in_the_list() {
    let list = ok("-h");
    let commands = list.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = commands.map_while(|line| line.trim().split_once(' '));
    let mut count = 0;
    for (name, summary) in commands.filter(|&(name, _)| name != "help") {
        let help = ok(&format!("{name} -h"));
        assert_eq!(help.lines().next(), Some(summary.trim()));
        count += 1;
    }
    assert!(count >= 15);
}
