//! The list of the player's own packs.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::progress::ChangeProgress;
use super::{OpenLevelPath, PlayerProgress};
use crate::app::actions::{Action, ScreenAction};
use crate::app::disk::{Disk, UserFolders};
use crate::app::play::LeaveRound;
use crate::app::state::{Destination, Screen};
use crate::store::ProgressChange;
use crate::store::packs::{LevelCatalogue, ListedPack};

pub fn plugin(app: &mut App) {
    // The player may have added a pack in their file manager.
    let may_differ = state_changed::<Screen>
        .or_eager(on_message::<WindowFocused>)
        .or_eager(resource_changed::<PlayerProgress>);
    app.init_resource::<PackList>()
        .add_systems(Update, list_packs.run_if(in_state(Screen::PackList).and_eager(may_differ)))
        .add_observer(forget_pack)
        .add_observer(handle_action);
}

/// Up to date only while [`Screen::PackList`] shows it.
#[derive(Resource, Default)]
pub struct PackList {
    pub packs: Vec<ListedPack>,
    pub selected: usize,
}

/// Takes a pack from outside the player's folder off the list. Its files and its stars stay.
#[derive(Event)]
pub struct ForgetPack(pub PathBuf);

fn list_packs(progress: Res<PlayerProgress>, folders: Option<Res<UserFolders>>, disk: Res<Disk>) {
    let (elsewhere, folders) = (progress.listed_folders(), folders.map(|it| it.0.clone()));
    disk.run(
        move || LevelCatalogue::new(folders.as_ref()).list(&elsewhere),
        |packs, world| {
            let mut list = world.resource_mut::<PackList>();
            list.selected = list.selected.min(packs.len().saturating_sub(1));
            list.packs = packs;
        },
    );
}

fn forget_pack(forget: On<ForgetPack>, mut commands: Commands) {
    let folder = forget.0.clone();
    commands.trigger(ChangeProgress(ProgressChange::Listed { folder, is_listed: false }));
}

fn handle_action(action: On<ScreenAction>, list: Res<PackList>, mut commands: Commands) {
    match action.on(Screen::PackList) {
        Some(action) if action.confirms() => {
            if let Some(pack) = list.packs.get(list.selected) {
                commands.trigger(OpenLevelPath(pack.folder.clone()));
            }
        }
        Some(Action::Back) => commands.trigger(LeaveRound(Destination::Menu(Screen::Welcome))),
        _ => {}
    }
}
