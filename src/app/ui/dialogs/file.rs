//! A dialog for picking a map or a replay from anywhere on the disk.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::app::open_file::{OpenFile, is_replay};
use crate::app::state::{Dialog, PendingState};
use crate::map::Format;

const FILTER: &str = "Maps and replays";

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Dialog::OpenFile), open);
}

#[derive(Resource)]
pub struct Browser(FileDialog);

fn open(browser: Option<ResMut<Browser>>, mut commands: Commands) {
    // The same dialog is used again, because it remembers its folder.
    if let Some(mut browser) = browser {
        return browser.0.pick_file();
    }
    let known = Filter::new(|path: &std::path::Path| Format::of(path).is_some() || is_replay(path));
    let dialog =
        FileDialog::new().title("Open a map or a replay").anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
    let mut dialog = dialog
        .default_size([680.0, 380.0])
        .add_file_filter(FILTER, known)
        .default_file_filter(FILTER);
    dialog.pick_file();
    commands.insert_resource(Browser(dialog));
}

pub fn show(
    InMut(ui): InMut<Ui>,
    mut browser: ResMut<Browser>,
    mut dialog: PendingState<Dialog>,
    mut commands: Commands,
) {
    browser.0.update(ui.ctx());
    if *browser.0.state() != DialogState::Open {
        dialog.set(Dialog::None);
    }
    if let Some(path) = browser.0.take_picked() {
        commands.trigger(OpenFile(path));
    }
}
