//! Puts a level on the board, and takes it off again.

use std::path::PathBuf;

use bevy::prelude::*;

use super::ShowPack;
use super::progress::ChangeProgress;
use crate::app::actions::{Action, ScreenAction};
use crate::app::disk::{Disk, UserFolders};
use crate::app::notices::Notices;
use crate::app::play::{
    ChosenLevel, LeaveConfirmed, LeaveRound, NewRound, RoundInfo, RoundReplaced,
};
use crate::app::state::{Destination, Dialog, PendingState, Question, Screen};
use crate::app::theme::Theme;
use crate::level::Level;
use crate::store::ProgressChange;
use crate::store::packs::{LevelCatalogue, PackError, Place, Wanted};

pub fn plugin(app: &mut App) {
    let question = Dialog::Ask(Question::Leave(Destination::Level));
    app.init_resource::<PendingLevel>()
        .add_observer(open_path)
        .add_observer(load_level)
        .add_systems(OnExit(question), |mut pending: ResMut<PendingLevel>| pending.0 = None)
        .add_observer(enter_level)
        .add_observer(leave_for_free_play)
        .add_observer(apply_look);
}

/// Reads a level, and shows it with its card.
#[derive(Event)]
pub struct PlayLevel(pub Place);

/// Plays a level's file, or shows a folder as a pack.
#[derive(Event)]
pub struct OpenLevelPath(pub PathBuf);

/// A level that is ready, while the player is asked whether to leave their round.
#[derive(Resource, Default)]
struct PendingLevel(Option<ChosenLevel>);

fn open_path(open: On<OpenLevelPath>, folders: Option<Res<UserFolders>>, disk: Res<Disk>) {
    let (path, folders) = (open.0.clone(), folders.map(|folders| folders.0.clone()));
    let find = move || {
        let catalogue = LevelCatalogue::new(folders.as_ref());
        (catalogue.at(&path), catalogue.is_own(&path))
    };
    disk.run(find, |(found, is_own), world| match found {
        Ok(Wanted::Level(place)) => world.trigger(PlayLevel(place)),
        Ok(Wanted::Pack(pack)) => {
            if let Some(folder) = pack.path.clone().filter(|_| !is_own) {
                world.trigger(ChangeProgress(ProgressChange::Listed { folder, is_listed: true }));
            }
            world.trigger(ShowPack(pack));
        }
        Err(error) => world.resource_mut::<Notices>().tell(error),
    });
}

fn load_level(
    wanted: On<PlayLevel>,
    (folders, disk): (Option<Res<UserFolders>>, Res<Disk>),
    mut commands: Commands,
) {
    let (place, folders) = (wanted.0.clone(), folders.map(|folders| folders.0.clone()));
    let has_file = matches!(&place, Place::InPack(pack, _) if !pack.is_campaign());
    let load = move || (LevelCatalogue::new(folders.as_ref()).load(&place), place);
    if has_file {
        disk.run(load, ask_for_board);
    } else {
        // The disk thread may still be saving the last round, and this need not wait for it.
        commands.queue(|world: &mut World| ask_for_board(load(), world));
    }
}

fn ask_for_board((level, place): (Result<Level, PackError>, Place), world: &mut World) {
    match level {
        Ok(level) => {
            world.insert_resource(PendingLevel(Some(ChosenLevel::new(level, place))));
            world.trigger(LeaveRound(Destination::Level));
        }
        Err(error) => world.resource_mut::<Notices>().tell(error),
    }
}

fn enter_level(
    leave: On<LeaveConfirmed>,
    mut pending: ResMut<PendingLevel>,
    (mut screen, mut dialog): (PendingState<Screen>, PendingState<Dialog>),
    mut commands: Commands,
) {
    if leave.0 == Destination::Level
        && let Some(level) = pending.0.take()
    {
        screen.set(Screen::Play);
        dialog.set(Dialog::LevelCard);
        commands.insert_resource(level);
        commands.trigger(NewRound);
    }
}

/// As when a map is dropped on the window.
fn leave_for_free_play(action: On<ScreenAction>, mut commands: Commands) {
    if action.action == Action::ApplySetup {
        commands.remove_resource::<ChosenLevel>();
    }
}

/// A replay that is watched from a level keeps the level's look.
fn apply_look(
    _: On<RoundReplaced>,
    (info, chosen): (Res<RoundInfo>, Option<Res<ChosenLevel>>),
    mut theme: ResMut<Theme>,
) {
    let look = info.level().or(chosen.as_deref()).and_then(|level| level.look);
    if theme.look != look {
        *theme = theme.with_look(look);
    }
}
