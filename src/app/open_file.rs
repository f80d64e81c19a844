//! Opens a file from anywhere on the disk: a replay in the viewer, and anything else as a map.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::editor::Editor;
use super::maps::ChooseMap;
use super::notices::Notices;
use super::state::{Dialog, PendingState};
use super::viewer::OpenReplay;

pub fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>()
        .add_systems(Update, open_dropped_files)
        .add_observer(open_file);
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
    if is_replay(path) {
        commands.trigger(OpenReplay(path.clone()));
    } else {
        // The settings keep the path, and the next start may be from another folder.
        let path = std::path::absolute(path).unwrap_or(path.clone());
        commands.trigger(ChooseMap(path.to_string_lossy().into()));
    }
}
