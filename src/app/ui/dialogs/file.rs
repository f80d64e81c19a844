//! A dialog for picking a map, a level, a replay or a folder from anywhere on the disk.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::app::disk::Disk;
use crate::app::open_file::{OpenFile, is_replay};
use crate::app::state::{Dialog, PendingState};
use crate::map::Format;
use crate::store::packs::is_level_file;

const FILTER: &str = "Maps, levels and replays";

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Dialog::OpenFile), open).add_systems(OnEnter(Dialog::OpenFolder), open);
}

#[derive(Resource)]
pub struct Browser(FileDialog);

impl Default for Browser {
    fn default() -> Self {
        let known = Filter::new(|path: &Path| {
            Format::of(path).is_some() || is_replay(path) || is_level_file(path)
        });
        let dialog = FileDialog::new()
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([680.0, 380.0])
            .add_file_filter(FILTER, known)
            .default_file_filter(FILTER);
        Self(dialog)
    }
}

/// Opening it looks up the user's folders and drives, so the disk thread does that.
fn open(world: &mut World) {
    // The same dialog is used again, because it remembers its folder.
    let earlier = world.remove_resource::<Browser>();
    let wants_folder = **world.resource::<State<Dialog>>() == Dialog::OpenFolder;
    let open = move || {
        let mut browser = earlier.unwrap_or_default();
        let title = if wants_folder {
            "Add a folder of levels or maps"
        } else {
            "Open a map, a level or a replay"
        };
        browser.0.config_mut().title = Some(title.into());
        if wants_folder {
            browser.0.pick_directory()
        } else {
            browser.0.pick_file()
        }
        browser
    };
    world.resource::<Disk>().run(open, |browser, world| world.insert_resource(browser));
}

pub fn show(
    InMut(ui): InMut<Ui>,
    browser: Option<ResMut<Browser>>,
    mut dialog: PendingState<Dialog>,
    mut commands: Commands,
) {
    let Some(mut browser) = browser else { return };
    browser.0.update(ui.ctx());
    if *browser.0.state() != DialogState::Open {
        dialog.set(Dialog::None);
    }
    if let Some(path) = browser.0.take_picked() {
        commands.trigger(OpenFile(path));
    }
}
