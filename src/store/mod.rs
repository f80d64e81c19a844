//! The player's files: where they live, and how they are written so that nothing is lost.

mod board_best;
pub mod catalogue;
mod disk;
mod editing;
mod error;
mod folders;
mod free_name;
mod locked_json;
mod own_maps;
mod pack_progress;
pub mod packs;
mod played_round;
mod progress;
mod recording;
mod recovery;
mod replay_folder;
mod replay_index;
mod score_key;
mod scores;
#[cfg(test)]
pub(crate) mod tests;

pub use board_best::BoardBest;
use disk::set_aside;
pub use disk::{check_is_regular, links_from, read_up_to, write_atomically};
pub use editing::{Clash, EditedMap, SaveChoice, SaveError, SavedMap};
pub use error::StoreError;
pub use folders::Folders;
pub use own_maps::{DeletedMap, OwnMapError, OwnMaps, PlacedMap};
pub use pack_progress::PackProgress;
pub use played_round::{Keep, PlayedRound, RoundBackup, SaveReport};
pub use progress::{Progress, ProgressChange};
pub use recording::{EarlierRun, RecordFile, RecordFolder};
pub use replay_folder::{ReplayFolder, read_replay};
pub use replay_index::{ListedReplay, ReplayDetails, RoundNames};
pub use score_key::ScoreKey;
pub use scores::{HighScore, ScoreTable, Scores};
