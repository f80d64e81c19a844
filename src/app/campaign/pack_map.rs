//! The map of a pack's worlds, from which a level is picked.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::progress::ChangeProgress;
use super::{PlayLevel, PlayerProgress};
use crate::app::actions::{Action, ScreenAction};
use crate::app::disk::{Disk, UserFolders};
use crate::app::play::LeaveRound;
use crate::app::state::{Destination, Screen};
use crate::store::ProgressChange;
use crate::store::packs::{LevelCatalogue, Pack, Place};

pub fn plugin(app: &mut App) {
    let has_refocused = in_state(Screen::Pack).and_eager(on_message::<WindowFocused>);
    app.add_observer(show_pack)
        .add_observer(handle_action)
        .add_systems(OnEnter(Screen::Pack), read_again)
        // The player may have mended a level in another window.
        .add_systems(Update, read_again.run_if(has_refocused))
        .add_systems(Update, note_revisions.run_if(resource_exists_and_changed::<ShownPack>));
}

/// The pack that [`Screen::Pack`] shows.
#[derive(Resource)]
pub struct ShownPack {
    pub pack: Arc<Pack>,
    pub selected: usize,
}

/// Shows a pack, at the level to continue with.
#[derive(Event)]
pub struct ShowPack(pub Arc<Pack>);

fn show_pack(show: On<ShowPack>, progress: Res<PlayerProgress>, mut commands: Commands) {
    let (pack, selected) = (show.0.clone(), progress.of(&show.0).current());
    commands.insert_resource(ShownPack { pack, selected });
    commands.trigger(LeaveRound(Destination::Menu(Screen::Pack)));
}

fn read_again(shown: If<Res<ShownPack>>, folders: Option<Res<UserFolders>>, disk: Res<Disk>) {
    let (old, folders) = (shown.pack.clone(), folders.map(|folders| folders.0.clone()));
    let read = move || (LevelCatalogue::new(folders.as_ref()).reopen(&old), old);
    disk.run(read, |(new, old), world| {
        let mut shown = world.resource_mut::<ShownPack>();
        if let Some(pack) = new.filter(|_| Arc::ptr_eq(&shown.pack, &old)) {
            shown.selected = shown.selected.min(pack.entries.len() - 1);
            shown.pack = pack.into();
        }
    });
}

fn note_revisions(shown: Res<ShownPack>, progress: Res<PlayerProgress>, mut commands: Commands) {
    if progress.is_behind(&shown.pack) {
        commands.trigger(ChangeProgress(ProgressChange::Revised(shown.pack.clone())));
    }
}

fn handle_action(
    action: On<ScreenAction>,
    (shown, progress): (If<Res<ShownPack>>, Res<PlayerProgress>),
    mut commands: Commands,
) {
    let (pack, selected) = (shown.pack.clone(), shown.selected);
    match action.on(Screen::Pack) {
        Some(action) if action.confirms() && progress.of(&pack).is_open(selected) => {
            commands.trigger(PlayLevel(Place::InPack(pack, selected)));
        }
        Some(Action::Back) => {
            let screen = if pack.is_campaign() { Screen::Welcome } else { Screen::PackList };
            commands.trigger(LeaveRound(Destination::Menu(screen)));
        }
        _ => {}
    }
}
