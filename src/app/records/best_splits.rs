//! The split times that the round on the board is up against.

use bevy::prelude::*;

use super::HighScores;
use crate::app::play::{Round, RoundInfo};

pub fn plugin(app: &mut App) {
    app.init_resource::<SplitsToBeat>().add_systems(Update, follow_table);
}

/// Those of the table's best run, in steps. A round that sets a record is still compared with the
/// run that it beat.
#[derive(Resource, Default, Deref)]
pub struct SplitsToBeat(Vec<u64>);

fn follow_table(
    (round, info, scores): (Res<Round>, Res<RoundInfo>, Res<HighScores>),
    mut splits: ResMut<SplitsToBeat>,
) {
    if round.outcome().is_none() && (info.is_changed() || scores.is_changed()) {
        let best = info.score_key.as_ref().and_then(|key| scores.table(key).first());
        splits.0 = best.map_or_default(|best| best.splits.clone());
    }
}
