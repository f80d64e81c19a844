//! The `coil` command.

// Without this, Windows opens a console beside the game.
#![cfg_attr(feature = "window", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    coil::cli::main()
}
