//! Runs the program as a user would.

mod markdown;

use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

pub use markdown::check_markdown;

const PROGRAM: &str = env!("CARGO_BIN_EXE_cgt-cli");

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

/// What a run of the program left behind.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        let (stdout, stderr) = (text(output.stdout), text(output.stderr));
        let code = output
            .status
            .code()
            .unwrap_or_else(|| panic!("{}\n{stderr}", output.status));
        Self {
            code,
            stdout,
            stderr,
        }
    }
}

/// The program, without arguments and without colours.
pub fn command() -> Command {
    let mut command = Command::new(PROGRAM);
    command.env_remove("CLICOLOR_FORCE");
    command
}

fn finish(command: Command, input: &[u8]) -> Run {
    let mut command = assert_cmd::Command::from_std(command);
    command
        .write_stdin(input)
        .timeout(PATIENCE)
        .output()
        .expect("the program starts")
        .into()
}

fn with_arguments(line: &str) -> Command {
    let mut command = command();
    command.args(shlex::split(line).expect("the quotes are closed"));
    command
}

/// Runs the program with the arguments in `line`, quoted as in a shell.
pub fn run(line: &str) -> Run {
    run_with_input(line, "")
}

/// Runs the program with this on its standard input.
pub fn run_with_input(line: &str, input: impl AsRef<[u8]>) -> Run {
    finish(with_arguments(line), input.as_ref())
}

/// Runs the program in a folder.
pub fn run_in(folder: impl AsRef<Path>, line: &str) -> Run {
    run_in_with_input(folder, line, "")
}

/// Runs the program in a folder, with this on its standard input.
pub fn run_in_with_input(folder: impl AsRef<Path>, line: &str, input: impl AsRef<[u8]>) -> Run {
    let mut command = with_arguments(line);
    command.current_dir(folder);
    finish(command, input.as_ref())
}

/// The standard output of a run that must succeed.
#[track_caller]
pub fn ok(line: &str) -> String {
    let run = run(line);
    assert_eq!(run.code, 0, "`{line}` failed:\n{}", run.stderr);
    run.stdout
}

/// The standard error of a run that must end with this exit code.
#[track_caller]
pub fn fails(line: &str, code: i32) -> String {
    let run = run(line);
    assert_eq!(
        run.code, code,
        "`{line}` printed:\n{}{}",
        run.stdout, run.stderr
    );
    run.stderr
}

/// The one JSON document that `line` prints when `--json` is added.
#[track_caller]
pub fn json(line: &str) -> serde_json::Value {
    serde_json::from_str(&ok(&format!("{line} --json"))).expect("the output is JSON")
}

/// The JSON Lines that `line` prints when `--json` is added.
#[track_caller]
pub fn json_lines(line: &str) -> Vec<serde_json::Value> {
    let parse = |line| serde_json::from_str(line).expect("each line is JSON");
    ok(&format!("{line} --json")).lines().map(parse).collect()
}
