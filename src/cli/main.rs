//! The `solve` program.

fn main() -> std::process::ExitCode {
    solve::run()
}
