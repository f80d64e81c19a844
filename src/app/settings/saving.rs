//! Has the disk thread save the settings whenever they change.

use bevy::prelude::*;

use super::{Settings, file};
use crate::app::disk::{Disk, Flush, Shared, Unsaved, UserFolders};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, autosave.before(Flush).run_if(resource_exists::<UserFolders>));
}

#[derive(Resource)]
struct Saving {
    /// As they were last handed to the disk thread.
    latest: Settings,
    file: Shared<FileState>,
}

struct FileState {
    /// What fills a file that does not exist yet.
    stored: Settings,
    /// Only differences from these reach the file. They start out with the command line's options
    /// in them, which is why those apply to one run alone.
    saved: Settings,
}

/// Makes `current` the settings of this run, given those that were `stored`.
pub fn insert(app: &mut App, stored: Settings, current: Settings) {
    let file = Shared::new(FileState { stored, saved: current.clone() });
    app.insert_resource(Saving { latest: current.clone(), file }).insert_resource(current);
}

fn autosave(
    settings: Res<Settings>,
    mut saving: ResMut<Saving>,
    folders: Res<UserFolders>,
    disk: Res<Disk>,
) {
    if !settings.is_changed() || saving.latest == *settings {
        return;
    }
    saving.latest = settings.clone();
    let (path, state, latest) = (folders.settings(), saving.file.clone(), settings.clone());
    disk.autosave(Unsaved::Settings, move |_| {
        let mut state = state.lock();
        if state.saved != latest {
            // After a failure, the next save tries these changes again.
            if let Err(error) = file::save(&path, &state.stored, &state.saved, &latest) {
                return vec![error.to_string()];
            }
            state.saved = latest.clone();
        }
        Vec::new()
    });
}
