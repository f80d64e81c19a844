//! The score tables, kept up to date with their file.

use bevy::prelude::*;

use crate::app::disk::{Disk, UserFolders};
use crate::app::notices::Notices;
use crate::app::state::Dialog;
use crate::store::{SaveReport, Scores};

pub fn plugin(app: &mut App) {
    app.init_resource::<HighScores>()
        .add_systems(Startup, load_scores)
        // Another copy of the game may have added to them.
        .add_systems(OnEnter(Dialog::Scores), load_scores);
}

/// The score tables, as they were last read or written.
#[derive(Resource, Default, Deref)]
pub struct HighScores(Scores);

pub fn load_scores(folders: If<Res<UserFolders>>, disk: Res<Disk>) {
    let folders = folders.clone();
    let load = move || {
        let (scores, notices) = Scores::load(&folders);
        SaveReport { scores: Some(scores), notices }
    };
    disk.run(load, |report, world| apply_report(report, Notices::tell_once, world));
}

/// Takes the tables from a save's report, and passes its notices to `tell`.
pub fn apply_report(report: SaveReport, tell: fn(&mut Notices, String), world: &mut World) {
    let mut notices = world.resource_mut::<Notices>();
    report.notices.into_iter().for_each(|notice| tell(&mut notices, notice));
    if let Some(scores) = report.scores {
        world.insert_resource(HighScores(scores));
    }
}
