//! Keeps the high scores of a round in progress, and its replay, whatever ends the game.

use bevy::prelude::*;

use super::high_scores::load_scores;
use super::placing::Ranking;
use crate::app::disk::{Disk, Flush, Occasion, Shared, Unsaved, UserFolders};
use crate::app::notices::Notices;
use crate::app::play::{Recording, Round};
use crate::store::{Keep, PlayedRound, RoundBackup};

pub fn plugin(app: &mut App) {
    let has_moved = resource_exists::<UserFolders>.and_then(resource_changed::<Round>);
    app.init_resource::<Backup>()
        .add_systems(Startup, recover.before(load_scores))
        .add_systems(Last, autosave.run_if(has_moved).before(Flush));
}

/// The round's copy on disk, for an ending that leaves no time to save it.
#[derive(Resource, Default)]
pub struct Backup(Shared<RoundBackup>);

impl Backup {
    pub fn remove(&self, disk: &Disk) {
        let backup = self.0.clone();
        disk.run(move || backup.lock().remove(), |(), _| {});
    }

    pub fn stop_autosave(disk: &Disk) {
        disk.cancel_autosave(Unsaved::Round);
    }
}

/// Saves the rounds that a kill has left behind.
fn recover(folders: If<Res<UserFolders>>, disk: Res<Disk>) {
    let folders = folders.clone();
    disk.run(
        move || PlayedRound::recover(&folders),
        |notices, world| {
            notices.iter().for_each(|notice| world.resource_mut::<Notices>().tell_once(notice))
        },
    );
}

fn autosave(
    (ranking, recording): (Ranking, Option<Res<Recording>>),
    (folders, disk, backup): (Res<UserFolders>, Res<Disk>, Res<Backup>),
    mut had_scores: Local<bool>,
) {
    let scores = match ranking.round.outcome() {
        None => ranking.high_scores(&ranking.placings()),
        Some(_) => Vec::new(),
    };
    let has_lost_them =
        std::mem::replace(&mut *had_scores, !scores.is_empty()) && scores.is_empty();
    if has_lost_them {
        // As when the autopilot takes over.
        Backup::stop_autosave(&disk);
        backup.remove(&disk);
    }
    let Some(recording) = recording.filter(|_| !scores.is_empty()) else { return };
    let (folders, recording, backup) = (folders.clone(), recording.clone(), backup.0.clone());
    let names = ranking.names();
    disk.autosave(Unsaved::Round, move |occasion| {
        let replay = recording.lock().so_far().clone();
        let mut round = PlayedRound::new(replay, names.clone(), scores.clone());
        if occasion == Occasion::Autosave {
            let error = backup.lock().write(&folders, &round).err();
            return Vec::from_iter(error.map(|error| error.to_string()));
        }
        let report = round.save(&folders, Keep::AmongTheLatest);
        backup.lock().remove();
        report.notices
    });
}
