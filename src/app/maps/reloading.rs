//! Says when the maps have to be read again.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;

use super::watcher::Watcher;
use super::{ChosenMap, MapLibrary};
use crate::app::state::Dialog;
use crate::app::waking::Waker;
use crate::store::catalogue::Origin;

pub fn plugin(app: &mut App) {
    app.init_resource::<Watching>()
        .add_systems(PreUpdate, (follow_chosen_file, reload.run_if(files_changed)))
        // The list is right when it opens, even on a system that can watch no files.
        .add_systems(OnEnter(Dialog::Maps), reload);
}

/// A map file may have changed.
#[derive(Event)]
pub struct ReloadMaps;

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
    let file = chosen.outside_file();
    if file != watching.file.as_ref() {
        watching.file = file.cloned();
        watching.watcher.follow(file.cloned());
    }
}

fn reload(mut commands: Commands) {
    commands.trigger(ReloadMaps);
}
