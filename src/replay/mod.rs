//! Recording a round, its file format, and playing it back.
//!
//! A [`Recorder`] makes a [`Replay`], which holds every move and all chance. A [`Playback`] is a
//! replay that the rules have confirmed, and can show any of its steps.
//!
//! ```
//! use coil::ai::PlayerKind;
//! use coil::arena::Arena;
//! use coil::grid::Size;
//! use coil::map::Map;
//! use coil::replay::{Playback, Replay};
//! use coil::rules::Rules;
//!
//! let map = Map::empty(Size::new(6, 6)?);
//! let rules = Rules::usual(&map, 1);
//! let (played, replay) = Arena::new(map, rules, [PlayerKind::Zigzag], 1)?.record(0);
//!
//! let playback = Playback::new(Replay::from_json(&replay.to_json())?)?;
//! let mut round = playback.start();
//! playback.seek(&mut round, played.steps());
//! assert_eq!(round.snakes(), played.snakes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod document;
mod error;
mod format;
mod playback;
mod record;
mod recorder;
mod rerun;
mod standings;
#[cfg(test)]
pub(crate) mod tests;

pub use document::DocumentError;
pub use error::ReplayError;
pub use playback::{DeathMark, Playback};
pub use record::{Replay, Summary};
pub use recorder::Recorder;
pub use standings::Standings;

/// The player's name for a seat that a person steers.
pub const HUMAN: &str = "human";

/// How many characters of a player's name are kept.
pub(crate) const LONGEST_NAME: usize = 40;

/// The size of the largest replay file.
pub const MAX_BYTES: usize = 64 << 20;
