//! The player's stars, kept up to date with their file.

use bevy::prelude::*;

use crate::app::disk::{Disk, Shared, UserFolders};
use crate::app::notices::Notices;
use crate::app::state::Screen;
use crate::store::{Progress, ProgressChange};

pub fn plugin(app: &mut App) {
    app.init_resource::<PlayerProgress>()
        .init_resource::<UnsavedChanges>()
        .add_systems(PreStartup, load)
        // Another copy of the game may have added to them.
        .add_systems(OnEnter(Screen::Pack), reload)
        .add_systems(OnEnter(Screen::Calendar), reload)
        .add_observer(change);
}

/// The stars and bests, with any that could not be saved.
#[derive(Resource, Default, Deref)]
pub struct PlayerProgress(Progress);

/// Changes the progress at once, and then its file.
#[derive(Event)]
pub struct ChangeProgress(pub ProgressChange);

/// What the file lacks, because a save has failed. Each later save tries them again.
#[derive(Resource, Default)]
struct UnsavedChanges(Shared<Vec<ProgressChange>>);

/// Before the first frame, so that the first key already continues at the right level.
fn load(
    folders: If<Res<UserFolders>>,
    mut progress: ResMut<PlayerProgress>,
    mut notices: ResMut<Notices>,
) {
    let (loaded, problems) = Progress::load(&folders);
    progress.0 = loaded;
    problems.iter().for_each(|problem| notices.tell_once(problem));
}

fn reload(folders: If<Res<UserFolders>>, unsaved: Res<UnsavedChanges>, disk: Res<Disk>) {
    let (folders, unsaved) = (folders.clone(), unsaved.0.clone());
    let load = move || {
        let (mut progress, notices) = Progress::load(&folders);
        unsaved.lock().iter().for_each(|change| progress.apply(change));
        (progress, notices)
    };
    disk.run(load, take_from_disk);
}

fn change(
    change: On<ChangeProgress>,
    (folders, disk): (Option<Res<UserFolders>>, Res<Disk>),
    (mut progress, unsaved): (ResMut<PlayerProgress>, Res<UnsavedChanges>),
) {
    progress.0.apply(&change.0);
    let Some(folders) = folders.map(|folders| folders.clone()) else { return };
    let (change, unsaved) = (change.0.clone(), unsaved.0.clone());
    let store = move || {
        let mut unsaved = unsaved.lock();
        unsaved.push(change.clone());
        (Progress::store(&folders, &unsaved).inspect(|_| unsaved.clear()), change)
    };
    disk.run(store, |(stored, change), world| match stored {
        Ok(stored) => take_from_disk(stored, world),
        Err(error) => {
            // An earlier reading of the file may have arrived in the meantime.
            world.resource_mut::<PlayerProgress>().0.apply(&change);
            world.resource_mut::<Notices>().tell_once(error);
        }
    });
}

fn take_from_disk((progress, notices): (Progress, Vec<String>), world: &mut World) {
    world.insert_resource(PlayerProgress(progress));
    notices.iter().for_each(|notice| world.resource_mut::<Notices>().tell_once(notice));
}
