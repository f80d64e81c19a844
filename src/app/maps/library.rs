//! The list of map files.

use bevy::prelude::*;

use super::{MapFile, ReloadMaps};
use crate::app::disk::{Disk, UserFolders};
use crate::app::notices::Notices;
use crate::app::state::Dialog;
use crate::map::printable_path;
use crate::store::catalogue::{Catalogue, Entry, Origin};

pub fn plugin(app: &mut App) {
    app.add_observer(list_maps).add_observer(open_folder);
}

#[derive(Resource)]
pub struct MapLibrary {
    pub catalogue: Catalogue,
    /// Up to date only while the list is open, so that a full folder costs nothing until then.
    pub entries: Vec<Entry>,
}

impl MapLibrary {
    pub fn new(catalogue: Catalogue) -> Self {
        Self { catalogue, entries: Vec::new() }
    }
}

/// Shows the player's maps folder in the system's file manager.
#[derive(Event)]
pub struct OpenMapsFolder;

fn list_maps(
    _: On<ReloadMaps>,
    (library, dialog): (Res<MapLibrary>, Res<State<Dialog>>),
    (server, files): (Res<AssetServer>, Res<Assets<MapFile>>),
    disk: Res<Disk>,
) {
    if **dialog != Dialog::Maps {
        return;
    }
    for path in files.ids().filter_map(|id| server.get_path(id)) {
        server.reload(path.into_owned());
    }
    let catalogue = library.catalogue.clone();
    let list = move || {
        let mut entries = catalogue.entries();
        // A file that was just dropped in shows at the top, not under twenty others.
        entries.sort_by_key(|entry| entry.origin != Origin::Player);
        entries
    };
    disk.run(list, |entries, world| world.resource_mut::<MapLibrary>().entries = entries);
}

fn open_folder(_: On<OpenMapsFolder>, folders: If<Res<UserFolders>>, disk: Res<Disk>) {
    let folder = folders.maps();
    disk.run(
        move || {
            // It may have been deleted since the start. If it cannot be made, opening it fails too.
            let _ = std::fs::create_dir_all(&folder);
            opener::open(&folder).map_err(|_| folder)
        },
        |result, world| {
            if let Err(folder) = result {
                world.resource_mut::<Notices>().tell(format!(
                    "No file manager opened. Your maps folder is {}",
                    printable_path(&folder)
                ));
            }
        },
    );
}
