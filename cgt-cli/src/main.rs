//! The `cgt-cli` program.

use cgt_allocator as _;

fn main() -> std::process::ExitCode {
    cgt_cli::main()
}
