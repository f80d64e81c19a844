//! Why a map could not be had.

use std::path::PathBuf;

use super::locate::SMALLEST_SIDE;
use crate::grid::Size;
use crate::map::{ReadError, printable, printable_path};

/// Why a name, a path or a size did not give a map. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    /// The file is there, but is not a sound map.
    #[error("{}:{error}", printable_path(.file))]
    Broken { file: PathBuf, error: ReadError },
    #[error("{}: {reason}", printable_path(.file))]
    Unreadable { file: PathBuf, reason: String },
    #[error(
        "there is no map `{}`: give a path, a size such as 20x16, or one of {}",
        printable(.name),
        printable(&.choices.join(", "))
    )]
    Unknown { name: String, choices: Vec<String> },
    #[error(
        "an empty board is from {min}x{min} to {max}x{max}, not {}",
        printable(.0),
        min = SMALLEST_SIDE,
        max = Size::MAX_SIDE
    )]
    Size(String),
}
