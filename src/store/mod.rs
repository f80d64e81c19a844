//! The player's files: where they live, and how they are written so that nothing is lost.

pub mod catalogue;
mod disk;
mod error;
mod folders;
mod ledger;
mod score_key;
mod scores;
mod shelf;
#[cfg(test)]
mod tests;

use disk::set_aside;
pub use disk::write_atomically;
pub use error::StoreError;
pub use folders::Folders;
pub use score_key::ScoreKey;
pub use scores::{HighScore, ScoreTable, Scores};
pub use shelf::{Shelf, Shelved, read_replay};
