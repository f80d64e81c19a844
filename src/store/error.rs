//! What can go wrong with a player's file, in words for the player.

use std::io;
use std::path::{Path, PathBuf};

use crate::map::printable_path;
use crate::replay::{DocumentError, ReplayError};

/// Why a file could not be read or written. No earlier file has been harmed.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("Could not read {}: {error}.", printable_path(.path))]
    Read { path: PathBuf, error: io::Error },
    #[error("Could not save {}: {error}.", printable_path(.path))]
    Write { path: PathBuf, error: io::Error },
    #[error("{} {error}. It is left as it is, and nothing is saved to it.", printable_path(.path))]
    Unusable { path: PathBuf, error: DocumentError },
    #[error("{}: {error}.", printable_path(.path))]
    Replay { path: PathBuf, error: ReplayError },
    #[error(
        "{} is not a replay that this version of Coil can read, so it is not replaced. \
         Record to another file.",
        printable_path(.path)
    )]
    NotAReplay { path: PathBuf },
    #[error(
        "{} holds the games of an earlier run. Record to another folder, or add --force to \
         replace them.",
        printable_path(.folder)
    )]
    EarlierRun { folder: PathBuf },
    #[error(
        "{} is not a game of the arena, so it is not replaced. Move it, or record to another \
         folder.",
        printable_path(.path)
    )]
    InTheWay { path: PathBuf },
}

impl StoreError {
    pub(super) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        |error| Self::Read { path: path.into(), error }
    }

    pub(super) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        |error| Self::Write { path: path.into(), error }
    }
}
