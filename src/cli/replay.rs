//! `coil replay`: watch a replay, or check it against the rules.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
#[cfg(feature = "window")]
use super::window::watch;
use crate::replay::Playback;
use crate::store::{StoreError, read_replay};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Options {
    /// The replay, a .json file
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// Open no window, and fail unless the rules give the result that the file claims
    #[arg(long)]
    pub check: bool,
    /// Begin watching at this step
    #[arg(long, value_name = "STEP", default_value = "0", conflicts_with = "check")]
    from: u64,
}

pub(super) fn run(Options { file, check, from }: Options) -> Result<(), Failure> {
    let replay = read_replay(&file).map_err(Failure::error)?;
    let untrue = |error| Failure::error(StoreError::Replay { path: file.clone(), error });
    if !check {
        return watch(Playback::new(replay).map_err(untrue)?, from);
    }
    replay.check().map_err(untrue)?;
    Ok(writeln!(io::stdout(), "ok: {}", replay.summary())?)
}

#[cfg(not(feature = "window"))]
fn watch(_playback: Playback, _from: u64) -> Result<(), Failure> {
    Err(Failure::error("this build has no window, but `--check` works without one"))
}
