//! The cross-game speed report.

fn main() -> std::process::ExitCode {
    cgt_bench::main()
}
