//! `coil` with no subcommand: opens the game.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;

use clap::value_parser;

use super::Failure;
use super::round_options::RoundOptions;
use crate::app::{self, FirstTo, Launch, LaunchError, MAX_STEP_MS, Mode, message_box};
use crate::replay::Playback;
use crate::store::Folders;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Options apply to this run only; the rest comes from your settings. \
    With --ai and no --mode, you play against those computers.")]
pub(super) struct Options {
    #[command(flatten)]
    round: RoundOptions,
    /// Who plays [default: the mode you last chose, at first single]
    #[arg(long, ignore_case = true, conflicts_with = "level")]
    mode: Option<Mode>,
    /// Race two to four computer players, each on its own board; --ai names them
    #[arg(long, conflicts_with_all = ["level", "mode", "game", "first_to", "record"])]
    #[arg(conflicts_with_all = ["length", "food", "contact", "seconds", "steps", "twists"])]
    race: bool,
    /// The time from one step to the next, in milliseconds [default: 130]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_STEP_MS)))]
    #[arg(conflicts_with = "level")]
    step_ms: Option<u32>,
    /// Play a match, to this many round wins [default: your last choice, at first 1]
    #[arg(long, value_name = "N", conflicts_with = "level")]
    first_to: Option<FirstTo>,
    /// Set the snakes moving at once, with no welcome screen or countdown
    #[arg(long)]
    start: bool,
    /// Write the round's replay to this file, which must be new or a replay, when it ends or you quit
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    record: Option<PathBuf>,
}

/// Runs a command that opens the window. With no terminal, a failure would go unseen.
pub(super) fn with_message_box(
    command: impl FnOnce() -> Result<(), Failure>,
) -> Result<(), Failure> {
    let tell =
        |reason: &str| message_box::show_if_no_terminal(&format!("Coil cannot run: {reason}"));
    let result = catch_unwind(AssertUnwindSafe(command)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        tell(text.or(panic.downcast_ref().copied()).unwrap_or("it has crashed"));
        resume_unwind(panic)
    });
    if let Err(Failure::Error(reason) | Failure::Usage(reason)) = &result {
        tell(reason);
    }
    result
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let Options { round, mode, race, step_ms, first_to, start, record } = options;
    let RoundOptions { level, game, map, ai: computers, seed, rules } = round;
    if level.is_some() && !computers.is_empty() {
        return Err(Failure::usage(
            "a level has its own opponents, so --ai cannot be used with --level",
        ));
    }
    open(Launch {
        level,
        race,
        mode,
        game,
        map,
        computers,
        seed,
        rules,
        step_ms,
        first_to,
        start,
        record,
        ..Launch::default()
    })
}

pub(super) fn watch(playback: Playback, from: u64) -> Result<(), Failure> {
    open(Launch { replay: Some(playback), replay_from: from, ..Launch::default() })
}

fn open(launch: Launch) -> Result<(), Failure> {
    let mut app =
        app::build(Launch { folders: Folders::usual(), ..launch }).map_err(
            |error| match error {
                LaunchError::Map(_) | LaunchError::Record(_) => Failure::error(error),
                LaunchError::Level(error) => error.into(),
                LaunchError::Setup(_)
                | LaunchError::Twist(_)
                | LaunchError::NobodyToBeat
                | LaunchError::Racers => Failure::usage(error),
            },
        )?;
    match app.run().is_success() {
        true => Ok(()),
        false => Err(Failure::error("the display or the graphics adapter failed")),
    }
}
