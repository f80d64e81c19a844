//! Reads the maps again when their files change.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;

use super::watcher::Watcher;
use super::{ChosenMap, MapFile, MapLibrary};
use crate::app::disk::Disk;
use crate::app::notices::Notices;
use crate::app::state::Dialog;
use crate::app::window::Waker;
use crate::store::catalogue::{Located, MapError, Origin};

pub fn plugin(app: &mut App) {
    app.init_resource::<Watching>()
        .add_systems(PreUpdate, (follow_chosen_file, reload.run_if(files_changed)))
        // The list is right when it opens, even on a system that can watch no files.
        .add_systems(OnEnter(Dialog::Maps), reload);
}

#[derive(Resource)]
struct Watching {
    watcher: Watcher,
    changed: Arc<AtomicBool>,
    file: Option<PathBuf>,
}

impl FromWorld for Watching {
    fn from_world(world: &mut World) -> Self {
        let catalogue = &world.resource::<MapLibrary>().catalogue;
        let folders = [Origin::Player, Origin::Checkout].map(|origin| catalogue.folder(origin));
        let (changed, waker) = (Arc::<AtomicBool>::default(), world.resource::<Waker>().clone());
        let flag = changed.clone();
        let watcher =
            Watcher::start(folders.into_iter().flatten().map(Into::into).collect(), move || {
                flag.store(true, Ordering::Relaxed);
                waker.wake();
            });
        Self { watcher, changed, file: None }
    }
}

fn files_changed(watching: Res<Watching>) -> bool {
    watching.changed.swap(false, Ordering::Relaxed)
}

fn follow_chosen_file(chosen: Res<ChosenMap>, mut watching: ResMut<Watching>) {
    let file = match &chosen.place {
        Some(Located::File(file)) => Some(file),
        _ => None,
    };
    if file != watching.file.as_ref() {
        watching.file = file.cloned();
        watching.watcher.follow(file.cloned());
    }
}

pub fn reload(
    mut library: ResMut<MapLibrary>,
    chosen: Res<ChosenMap>,
    (server, files): (Res<AssetServer>, Res<Assets<MapFile>>),
    disk: Res<Disk>,
) {
    library.entries = None;
    files
        .ids()
        .filter_map(|id| server.get_path(id))
        .for_each(|path| server.reload(path.into_owned()));

    // A new file may have taken the chosen map's name, or a deleted one given it back.
    let (catalogue, name) = (library.catalogue.clone(), chosen.name.clone());
    let read = move || {
        let place = catalogue.locate(&name).ok().filter(|it| it.check_is_regular().is_ok())?;
        match catalogue.read_located(&place) {
            // An editor that is saving may leave the file missing for a moment.
            Err(MapError::Unreadable { .. }) => None,
            read => Some((name, place, read)),
        }
    };
    disk.run(read, |found, world| {
        world.resource_scope(|world, mut chosen: Mut<ChosenMap>| {
            if let Some((_, place, read)) = found.filter(|(name, ..)| *name == chosen.name) {
                chosen.place = Some(place);
                chosen.update(read, &mut world.resource_mut::<Notices>());
            }
        });
    });
}
