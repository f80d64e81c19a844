//! Adds, renames and deletes the player's maps on the disk thread, and has the modes follow.

use std::sync::Arc;

use bevy::prelude::*;

use super::ReloadMaps;
use super::modes::ModeMaps;
use crate::app::disk::{Disk, UserFolders};
use crate::app::notices::Notices;
use crate::app::settings::Settings;
use crate::app::state::Dialog;
use crate::map::{Map, PasteError, PastedMap, printable};
use crate::store::catalogue::{Entry, Located};
use crate::store::{DeletedMap, OwnMapError, OwnMaps, PlacedMap};

pub fn plugin(app: &mut App) {
    app.init_resource::<MapChanges>()
        .add_observer(change_maps)
        .add_observer(find_last_deleted)
        .add_systems(OnExit(Dialog::Maps), |mut it: ResMut<MapChanges>| it.outcome = None);
}

/// A change to the player's maps folder. A map that is added becomes the chosen one.
#[derive(Event, Clone)]
pub enum ChangeMaps {
    AddCopy(Arc<Map>, Located),
    Paste(String),
    Rename(Entry, String),
    Delete(Entry),
    Restore(DeletedMap),
}

/// What has come of the changes so far.
#[derive(Resource, Default)]
pub struct MapChanges {
    /// What was last done, in words for the player.
    pub outcome: Option<String>,
    /// Up to date only while the list is open.
    pub last_deleted: Option<DeletedMap>,
    /// The notice of the last change, if it failed.
    failure: Option<String>,
    under_way: usize,
    /// The modes that lost their map to each delete of this run.
    displaced: Vec<(DeletedMap, ModeMaps)>,
}

impl MapChanges {
    pub fn are_under_way(&self) -> bool {
        self.under_way > 0
    }
}

/// A change that has been made, with the modes that played on the file.
enum Done {
    Added(PlacedMap),
    Renamed(PlacedMap, ModeMaps),
    Deleted(DeletedMap, ModeMaps),
    Restored(DeletedMap, PlacedMap),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Paste(#[from] PasteError),
    #[error(transparent)]
    Store(#[from] OwnMapError),
}

fn change_maps(
    change: On<ChangeMaps>,
    (folders, settings, disk): (Option<Res<UserFolders>>, Res<Settings>, Res<Disk>),
    mut changes: ResMut<MapChanges>,
    mut notices: ResMut<Notices>,
) {
    let Some(folders) = folders.map(|folders| folders.clone()) else {
        return notices.tell("There is no home folder to keep maps in.");
    };
    let (change, modes) = (change.event().clone(), ModeMaps::of(&settings));
    changes.under_way += 1;
    let work = move || {
        let maps = OwnMaps::new(&folders);
        (make(change, &maps, modes), maps.last_deleted())
    };
    disk.run(work, |(result, last_deleted), world| {
        world.resource_scope(|world, mut changes: Mut<MapChanges>| {
            changes.under_way -= 1;
            changes.last_deleted = last_deleted;
            if let Some(earlier) = changes.failure.take() {
                world.resource_mut::<Notices>().dismiss(&earlier);
            }
            match result {
                Ok(done) => {
                    changes.outcome = Some(done.describe());
                    done.update_modes(&mut changes, &mut world.resource_mut());
                }
                Err(failure) => {
                    (changes.outcome, changes.failure) = (None, Some(failure.to_string()));
                    world.resource_mut::<Notices>().tell(failure);
                }
            }
        });
        world.trigger(ReloadMaps);
    });
}

fn make(change: ChangeMaps, maps: &OwnMaps, modes: ModeMaps) -> Result<Done, Failure> {
    Ok(match change {
        ChangeMaps::AddCopy(map, place) => Done::Added(maps.add_copy(&map, &place)?),
        ChangeMaps::Paste(text) => {
            let pasted = PastedMap::read(&text)?;
            Done::Added(maps.add(&pasted.map, &pasted.text)?)
        }
        ChangeMaps::Rename(entry, name) => {
            let modes = modes.playing_on(&entry, maps);
            Done::Renamed(maps.rename(&entry.file_name, &name)?, modes)
        }
        ChangeMaps::Delete(entry) => {
            let modes = modes.playing_on(&entry, maps);
            Done::Deleted(maps.delete(&entry.file_name)?, modes)
        }
        ChangeMaps::Restore(deleted) => {
            let placed = maps.restore(&deleted)?;
            Done::Restored(deleted, placed)
        }
    })
}

impl Done {
    fn describe(&self) -> String {
        match self {
            Self::Added(placed) => format!("Added {}.", placed.name),
            Self::Renamed(placed, _) if placed.is_numbered => {
                format!("That name is taken, so it is {}.", placed.name)
            }
            Self::Renamed(placed, _) => format!("Renamed to {}.", placed.name),
            Self::Deleted(deleted, _) => format!("Deleted {}.", deleted.name),
            Self::Restored(_, placed) if placed.is_numbered => {
                format!("{} is back, as {}.", placed.name, printable(&placed.entry.file_name))
            }
            Self::Restored(_, placed) => format!("{} is back.", placed.name),
        }
    }

    fn update_modes(self, changes: &mut MapChanges, settings: &mut Settings) {
        match self {
            Self::Added(placed) => settings.setup_mut().map = placed.entry.id,
            Self::Renamed(placed, modes) => modes.move_to(&placed.entry.id, settings),
            Self::Deleted(deleted, modes) => {
                changes.displaced.push((deleted, modes.move_to_usual_maps(settings)));
            }
            Self::Restored(deleted, placed) => {
                let displaced = changes.displaced.extract_if(.., |(map, _)| *map == deleted);
                displaced.for_each(|(_, modes)| modes.move_to(&placed.entry.id, settings));
            }
        }
    }
}

fn find_last_deleted(
    _: On<ReloadMaps>,
    (folders, dialog): (If<Res<UserFolders>>, Res<State<Dialog>>),
    disk: Res<Disk>,
) {
    if **dialog == Dialog::Maps {
        let folders = folders.clone();
        disk.run(
            move || OwnMaps::new(&folders).last_deleted(),
            |found, world| world.resource_mut::<MapChanges>().last_deleted = found,
        );
    }
}
