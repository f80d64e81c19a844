//! Opens a file from anywhere on the disk: a replay, a level, a folder as a pack, or else a map.
//! It also shows the player's folders in their file manager.

mod file_manager;

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::campaign::OpenLevelPath;
use super::editor::Editor;
use super::maps::ChooseMap;
use super::notices::Notices;
use super::state::{Dialog, PendingState};
use super::viewer::OpenReplay;
use crate::store::packs::is_level_file;
pub use file_manager::ShowFolder;

pub fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>()
        .add_systems(Update, open_dropped_files)
        .add_observer(open_file)
        .add_plugins(file_manager::plugin);
}

#[derive(Event)]
pub struct OpenFile(pub PathBuf);

pub fn is_replay(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.trigger(OpenFile(path_buf.clone()));
        }
    }
}

fn open_file(
    file: On<OpenFile>,
    editor: Option<Res<Editor>>,
    mut dialog: PendingState<Dialog>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if editor.is_some() {
        return notices.tell("Close the editor before you open another file.");
    }
    dialog.set(Dialog::None);
    let path = &file.0;
    if is_level_file(path) || path.is_dir() {
        commands.trigger(OpenLevelPath(path.clone()));
    } else if is_replay(path) {
        commands.trigger(OpenReplay(path.clone()));
    } else {
        // The settings keep the path, and the next start may be from another folder.
        let path = std::path::absolute(path).unwrap_or(path.clone());
        commands.trigger(ChooseMap(path.to_string_lossy().into()));
    }
}
