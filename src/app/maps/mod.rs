//! The maps on offer and the one that is chosen, kept up to date with the files.

mod asset;
mod reloading;
mod watcher;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::controls::Action;
use super::disk::{Disk, Home};
use super::notices::Notices;
use super::settings::Settings;
use super::state::{Dialog, Switch};
use super::ui::editor::Editor;
use super::viewer;
use crate::map::{Map, printable_path};
use crate::store::catalogue::{Catalogue, Entry, Located, MapError, Origin};
pub use asset::{MapFile, sources};
pub use reloading::reload;

pub fn plugin(app: &mut App) {
    app.add_plugins((asset::plugin, reloading::plugin))
        .add_message::<FileDragAndDrop>()
        .add_systems(Update, (open_dropped_files, follow_settings).chain());
}

/// The list of map files. Reading one waits until somebody looks at it.
#[derive(Resource)]
pub struct MapLibrary {
    pub catalogue: Catalogue,
    /// Listed when first asked for, so that a full folder does not slow the start.
    entries: Option<Vec<Entry>>,
}

impl MapLibrary {
    pub fn new(catalogue: Catalogue) -> Self {
        Self { catalogue, entries: None }
    }

    pub fn entries(&mut self) -> &[Entry] {
        self.entries.get_or_insert_with(|| {
            let mut entries = self.catalogue.entries();
            // A file that was just dropped in shows at the top, not under twenty others.
            entries.sort_by_key(|entry| entry.origin != Origin::Player);
            entries
        })
    }
}

/// The map of the next round. A round keeps the one that it started with.
#[derive(Resource)]
pub struct ChosenMap {
    /// Its name, path or size, as in the settings.
    name: String,
    map: Arc<Map>,
    /// Where it is from. `None` if it could not be read, and another stands in for it.
    place: Option<Located>,
    /// What the player was last told is wrong with the file.
    complaint: String,
}

impl ChosenMap {
    /// The map that `--map` names, which may come down a pipe.
    pub fn from_option(name: &str, library: &MapLibrary) -> Result<Self, MapError> {
        Self::read(name, library.catalogue.locate(name)?, library)
    }

    fn load(name: &str, library: &MapLibrary) -> Result<Self, MapError> {
        let place = library.catalogue.locate(name)?;
        place.check_is_regular()?;
        Self::read(name, place, library)
    }

    fn read(name: &str, place: Located, library: &MapLibrary) -> Result<Self, MapError> {
        let map = Arc::new(library.catalogue.read_located(&place)?);
        Ok(Self { name: name.into(), map, place: Some(place), complaint: String::new() })
    }

    /// The map in the settings or, while that is missing or broken, a plain board.
    pub fn remembered(settings: &Settings, library: &MapLibrary, notices: &mut Notices) -> Self {
        let name = &settings.setup().map;
        Self::load(name, library).unwrap_or_else(|error| {
            notices.tell(&error);
            let map = library
                .catalogue
                .load(&settings.mode.preset().map)
                .or_else(|_| library.catalogue.load("20x16"));
            let map = Arc::new(map.expect("a size needs no file"));
            Self {
                name: name.clone(),
                map,
                place: library.catalogue.locate(name).ok(),
                complaint: error.to_string(),
            }
        })
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn is(&self, entry: &Entry) -> bool {
        matches!(&self.place, Some(Located::Listed(chosen)) if chosen == entry)
    }

    fn update(&mut self, read: Result<Map, MapError>, notices: &mut Notices) {
        let complaint = read.as_ref().err().map(ToString::to_string).unwrap_or_default();
        if complaint != self.complaint {
            // A complaint about the file goes away by itself once the file is mended.
            notices.dismiss(&std::mem::replace(&mut self.complaint, complaint));
            read.as_ref().err().into_iter().for_each(|error| notices.tell(error));
        }
        if let Some(map) = read.ok().filter(|map| *map != *self.map) {
            self.map = Arc::new(map);
        }
    }
}

/// Makes a name, a path or a size the current mode's map, or says why it cannot be.
pub fn choose(
    In(name): In<String>,
    library: Res<MapLibrary>,
    mut chosen: ResMut<ChosenMap>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    match ChosenMap::load(&name, &library) {
        Ok(map) => {
            *chosen = map;
            settings.setup_mut().map = name;
            commands.trigger(Action::Rearrange);
        }
        Err(error) => notices.tell(error),
    }
}

/// Opens a file from anywhere: a replay in the viewer, and anything else as a map.
pub fn open_file(
    In(path): In<PathBuf>,
    editor: Option<Res<Editor>>,
    mut dialog: Switch<Dialog>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if editor.is_some() {
        return notices.tell("Close the editor before you open another file.");
    }
    dialog.set(Dialog::None);
    if is_replay(&path) {
        commands.run_system_cached_with(viewer::open, path);
    } else {
        commands.run_system_cached_with(choose, lasting_name(&path));
    }
}

pub fn is_replay(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

/// Shows the player's maps folder in the system's file manager.
pub fn open_folder(home: Option<Res<Home>>, disk: Res<Disk>) {
    let Some(folder) = home.map(|home| home.maps()) else { return };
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

/// A path that still leads to the file when the game is next started from another folder.
fn lasting_name(path: &Path) -> String {
    std::path::absolute(path).unwrap_or(path.into()).to_string_lossy().into()
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.run_system_cached_with(open_file, path_buf.clone());
        }
    }
}

/// Each mode has a map of its own.
pub fn follow_settings(
    settings: Res<Settings>,
    library: Res<MapLibrary>,
    mut chosen: ResMut<ChosenMap>,
    mut notices: ResMut<Notices>,
) {
    if settings.setup().map != chosen.name {
        *chosen = ChosenMap::remembered(&settings, &library, &mut notices);
    }
}
