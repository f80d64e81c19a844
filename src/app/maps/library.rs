//! The list of map files.

use bevy::prelude::*;

use super::{MapFile, ReloadMaps};
use crate::app::disk::Disk;
use crate::app::state::Dialog;
use crate::store::catalogue::{Catalogue, Entry, Origin};

pub fn plugin(app: &mut App) {
    app.add_observer(list_maps);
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

fn list_maps(
    _: On<ReloadMaps>,
    (library, dialog): (Res<MapLibrary>, Res<State<Dialog>>),
    disk: Res<Disk>,
) {
    if **dialog != Dialog::Maps {
        return;
    }
    let catalogue = library.catalogue.clone();
    let list = move || {
        let mut entries = catalogue.entries();
        // A file that was just dropped in shows at the top, not under twenty others.
        entries.sort_by_key(|entry| entry.origin != Origin::Player);
        entries
    };
    disk.run(list, |entries, world| {
        MapFile::reload_listed(&entries, world.resource(), world.resource());
        world.resource_mut::<MapLibrary>().entries = entries;
    });
}
