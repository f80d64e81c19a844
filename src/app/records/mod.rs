//! What is kept of a round: its replay, and any high score.

mod best_splits;
mod celebration;
mod finished;
mod high_scores;
mod placing;
mod record_file;
mod unfinished;
pub mod wording;

use bevy::prelude::*;

pub use best_splits::SplitsToBeat;
pub use finished::{FinishedRound, KeepReplay, RoundScored, StoreNames};
pub use high_scores::HighScores;
pub use record_file::RecordTo;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        high_scores::plugin,
        best_splits::plugin,
        finished::plugin,
        unfinished::plugin,
        record_file::plugin,
    ));
}
