//! Keeps the high scores of a round in progress, and its replay, whatever ends the game.

use bevy::prelude::*;

use super::Standing;
use crate::app::disk::{Disk, Flush, Home, Occasion, Shared, Unsaved};
use crate::app::notices::Notices;
use crate::app::play::{Recording, Round};
use crate::store::{Keep, PlayedRound, RoundBackup};

pub fn plugin(app: &mut App) {
    let has_moved = resource_exists::<Home>.and_then(resource_changed::<Round>);
    app.init_resource::<Backup>().add_systems(Last, autosave.run_if(has_moved).before(Flush));
}

/// The round's copy on disk, for an ending that leaves no time to save it.
#[derive(Resource, Default)]
pub struct Backup(Shared<RoundBackup>);

impl Backup {
    pub fn remove(&self, disk: &Disk) {
        let backup = self.0.clone();
        disk.run(move || backup.lock().remove(), |(), _| {});
    }
}

/// The round is over, and is saved in the usual way.
pub fn stop(disk: &Disk) {
    disk.cancel_autosave(Unsaved::Round);
}

pub fn recover(home: Res<Home>, disk: Res<Disk>) {
    let home = home.clone();
    disk.run(
        move || PlayedRound::recover(&home),
        |notices, world| {
            notices.iter().for_each(|notice| world.resource_mut::<Notices>().tell_once(notice))
        },
    );
}

fn autosave(
    (standing, recording): (Standing, Option<Res<Recording>>),
    (home, disk, backup): (Res<Home>, Res<Disk>, Res<Backup>),
    mut had_scores: Local<bool>,
) {
    let scores = match standing.round.outcome() {
        None => standing.high_scores(&standing.placings()),
        Some(_) => Vec::new(),
    };
    let has_lost_them =
        std::mem::replace(&mut *had_scores, !scores.is_empty()) && scores.is_empty();
    if has_lost_them {
        // As when the autopilot takes over.
        stop(&disk);
        backup.remove(&disk);
    }
    let Some(recording) = recording.filter(|_| !scores.is_empty()) else { return };
    let (home, recording, backup) = (home.clone(), recording.clone(), backup.0.clone());
    disk.autosave(Unsaved::Round, move |occasion| {
        let mut round = PlayedRound::new(recording.lock().so_far().clone(), scores.clone());
        if occasion == Occasion::Autosave {
            let error = backup.lock().write(&home, &round).err();
            return Vec::from_iter(error.map(|error| error.to_string()));
        }
        let report = round.save(&home, Keep::AmongTheLatest);
        backup.lock().remove();
        report.notices
    });
}
