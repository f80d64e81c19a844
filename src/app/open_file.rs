//! Opens a file from anywhere on the disk: a replay, a level, a folder as a pack, or else a map.
//! It also shows the player's folders in their file manager.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::campaign::OpenLevelPath;
use super::disk::{Disk, UserFolders};
use super::editor::Editor;
use super::maps::ChooseMap;
use super::notices::Notices;
use super::state::{Dialog, PendingState};
use super::viewer::OpenReplay;
use crate::map::printable_path;
use crate::store::Folders;
use crate::store::packs::is_level_file;

pub fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>()
        .add_systems(Update, open_dropped_files)
        .add_observer(open_file)
        .add_observer(show_folder);
}

#[derive(Event)]
pub struct OpenFile(pub PathBuf);

/// Shows one of the player's folders in the system's file manager.
#[derive(Event)]
pub struct ShowFolder(pub fn(&Folders) -> PathBuf);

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

fn show_folder(show: On<ShowFolder>, folders: If<Res<UserFolders>>, disk: Res<Disk>) {
    let folder = show.0(&folders);
    disk.run(
        move || {
            // It may have been deleted since the start. If it cannot be made, opening it fails too.
            let _ = std::fs::create_dir_all(&folder);
            opener::open(&folder).map_err(|_| folder)
        },
        |result, world| {
            if let Err(folder) = result {
                let notice =
                    format!("No file manager opened. The folder is {}", printable_path(&folder));
                world.resource_mut::<Notices>().tell(notice);
            }
        },
    );
}
