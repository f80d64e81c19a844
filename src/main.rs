//! The `coil` command.

fn main() -> std::process::ExitCode {
    coil::cli::main()
}
