//! Runs the commands that a page of the manual shows, and compares what they print.

use std::path::Path;
use std::process::Command;

use super::{PROGRAM, finish};

struct Example<'a> {
    command: String,
    output: Vec<&'a str>,
}

/// Checks every `$ ` line in the `console` blocks of a page, named from the workspace's root.
///
/// The lines run in order, under `sh`, in one empty folder, with the program on the `PATH`. One that
/// ends in `\` goes on in the next. Both output streams are compared with the lines below the
/// command, where a line `...` stands for any lines. A command that fails
/// must show its `error`.
pub fn check_markdown(page: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(page);
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{page}: {error}"));
    let examples = examples(&text);
    assert!(!examples.is_empty(), "{page} shows no command");

    let folder = tempfile::tempdir().unwrap();
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let programs = Path::new(PROGRAM).parent().unwrap().to_path_buf();
    let search = [programs]
        .into_iter()
        .chain(std::env::split_paths(&inherited));
    let search = std::env::join_paths(search).unwrap();

    let mut faults = Vec::new();
    for Example { command, output } in examples {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("exec 2>&1\n{command}"));
        shell
            .current_dir(&folder)
            .env("PATH", &search)
            .env_remove("CLICOLOR_FORCE");
        let run = finish(shell, b"");
        let printed: Vec<&str> = run.stdout.trim_end().lines().map(str::trim_end).collect();
        let may_fail = output.iter().any(|line| line.starts_with("error"));
        if !lines_match(&output, &printed) || (run.code != 0 && !may_fail) {
            let (shown, code, printed) = (output.join("\n"), run.code, run.stdout);
            faults.push(format!(
                "$ {command}\n{shown}\n--- but exits with {code} after:\n{printed}"
            ));
        }
    }
    assert!(
        faults.is_empty(),
        "{page} is out of date:\n\n{}",
        faults.join("\n")
    );
}

fn examples(text: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example> = Vec::new();
    let mut in_console = false;
    for line in text.lines().map(str::trim_end) {
        if line.starts_with("```") {
            in_console = line == "```console";
        } else if !in_console {
            continue;
        } else if let Some(command) = line.strip_prefix("$ ") {
            examples.push(Example {
                command: command.into(),
                output: Vec::new(),
            });
        } else {
            let example = examples
                .last_mut()
                .expect("a console block starts with a command");
            if example.command.ends_with('\\') {
                example.command = format!("{}\n{line}", example.command);
            } else {
                example.output.push(line);
            }
        }
    }
    for example in &mut examples {
        while example.output.pop_if(|line| line.is_empty()).is_some() {}
    }
    examples
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        ([], _) => lines.is_empty(),
        (["...", rest @ ..], _) => (0..=lines.len()).any(|skip| lines_match(rest, &lines[skip..])),
        ([pattern, rest @ ..], [line, later @ ..]) => pattern == line && lines_match(rest, later),
        (_, []) => false,
    }
}
