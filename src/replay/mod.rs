//! Recording a round, its file format, and playing it back.
//!
//! A [`Recorder`] makes a [`Replay`], which holds every move and every food. A [`Playback`] is a
//! replay that the rules have confirmed, and can show any of its steps.

pub(crate) mod document;
mod error;
mod format;
mod playback;
mod record;
mod recorder;
mod rerun;
#[cfg(test)]
pub(crate) mod tests;

pub use document::DocumentError;
pub use error::ReplayError;
pub use playback::Playback;
pub use record::{Replay, Summary};
pub use recorder::Recorder;

/// The player's name for a seat that a person steers.
pub const HUMAN: &str = "human";

/// How many characters of a player's name are kept.
pub(crate) const LONGEST_NAME: usize = 40;

/// The size of the largest replay file.
pub const MAX_BYTES: usize = 64 << 20;
