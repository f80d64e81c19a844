//! The player's files: where they live, and how they are written so that nothing is lost.

pub mod catalogue;
mod disk;
mod editing;
mod error;
mod folders;
mod ledger;
mod played_round;
mod recording;
mod recovery;
mod score_key;
mod scores;
mod shelf;
#[cfg(test)]
pub(crate) mod tests;

use disk::set_aside;
pub use disk::{check_is_regular, links_from, write_atomically};
pub use editing::{Clash, EditedMap, SaveChoice, SaveError, SavedMap};
pub use error::StoreError;
pub use folders::Folders;
pub use played_round::{Keep, PlayedRound, RoundBackup, SaveReport};
pub use recording::{EarlierRun, RecordFile, RecordFolder};
pub use score_key::ScoreKey;
pub use scores::{HighScore, ScoreTable, Scores};
pub use shelf::{Shelf, Shelved, read_replay};
