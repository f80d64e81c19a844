//! The command line: its options, and one file per subcommand.

mod arena;
#[cfg(all(windows, feature = "window"))]
mod console;
mod failure;
mod generate;
mod level;
mod map;
mod replay;
mod round_options;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Failure;

/// A snake game for one to eight, with computer players that fill the board
#[derive(Parser)]
#[command(name = "coil", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "window")]
    #[command(flatten)]
    window: window::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Play many rounds between computer players, with no window
    Arena(Box<arena::Options>),
    /// List, show and check maps
    Map(map::Options),
    /// List, show and check levels
    Level(level::Options),
    /// Watch a replay, or check it against the rules
    Replay(replay::Options),
    /// Print shell completions or the manual page
    Generate(generate::Options),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    #[cfg(all(windows, feature = "window"))]
    console::attach_to_parent();
    let cli = Cli::parse();
    let result = match cli.command {
        #[cfg(feature = "window")]
        None => window::with_message_box(|| window::run(cli.window)),
        #[cfg(not(feature = "window"))]
        None => Err(Failure::usage("this build has no window; `coil --help` lists what it can do")),
        Some(Command::Arena(options)) => arena::run(*options),
        Some(Command::Map(options)) => map::run(options),
        Some(Command::Level(options)) => level::run(options),
        #[cfg(feature = "window")]
        Some(Command::Replay(options)) if !options.check => {
            window::with_message_box(|| replay::run(options))
        }
        Some(Command::Replay(options)) => replay::run(options),
        Some(Command::Generate(options)) => generate::run(options),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
