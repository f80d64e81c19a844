//! Why a map could not be added, renamed, deleted or brought back.

use std::io;
use std::path::{Path, PathBuf};

use crate::map::printable_path;
use crate::store::StoreError;
use crate::store::catalogue::MapError;

/// No map has been lost. Its text is for the player.
#[derive(Debug, thiserror::Error)]
pub enum OwnMapError {
    #[error("A map needs a name, so it keeps the one that it has.")]
    NoName,
    #[error(
        "{} is another game's level, which Coil does not write. Duplicate it, and rename the copy.",
        file_name(.0)
    )]
    OtherGame(PathBuf),
    #[error(
        "{} is not all UTF-8 text, so it is left as it is. Duplicate it, and rename the copy.",
        file_name(.0)
    )]
    NotUtf8(PathBuf),
    #[error("With its comments, the map would be over the limit of 1 MiB.")]
    TooLarge,
    #[error("Could not delete {}: {error}.", printable_path(.path))]
    Delete { path: PathBuf, error: io::Error },
    #[error(transparent)]
    Map(#[from] MapError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

fn file_name(path: &Path) -> String {
    printable_path(Path::new(path.file_name().unwrap_or_default()))
}
