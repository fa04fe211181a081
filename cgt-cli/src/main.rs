//! The `cgt-cli` program.

fn main() -> std::process::ExitCode {
    cgt_cli::main()
}
