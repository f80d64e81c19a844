//! The welcome screen's choices, and the way back to it and to the other menus.

use bevy::prelude::*;

use super::actions::{Action, ScreenAction};
use super::campaign::{Calendar, PlayLevel, PlayerProgress, ShowPack, Today};
use super::play::{ChosenLevel, LeaveConfirmed, LeaveRound, NewRound, StartRound};
use super::settings::Settings;
use super::state::{Destination, Dialog, PendingState, Screen};
use crate::store::packs::{Pack, Place};

pub fn plugin(app: &mut App) {
    app.init_resource::<LitChoice>()
        .add_observer(handle_action)
        .add_observer(choose)
        .add_observer(enter_menu);
}

/// What the welcome screen offers. As an event, it goes there.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WelcomeChoice {
    /// The campaign's next level.
    #[default]
    Continue,
    Worlds,
    Daily,
    Packs,
    /// A round from the player's own choices.
    FreePlay,
}

/// The choice that Enter takes.
#[derive(Resource, Default)]
pub struct LitChoice(pub WelcomeChoice);

fn handle_action(
    action: On<ScreenAction>,
    lit: Res<LitChoice>,
    mut screen: PendingState<Screen>,
    mut commands: Commands,
) {
    match (action.screen, action.action) {
        (Screen::Welcome, action) if action.confirms() => commands.trigger(lit.0),
        // A map was dropped on the window.
        (menu, Action::ApplySetup)
            if menu.is_menu() && !matches!(menu, Screen::Lobby | Screen::Race) =>
        {
            screen.set(Screen::Play)
        }
        _ => {}
    }
}

fn choose(
    choice: On<WelcomeChoice>,
    (progress, today, settings): (Res<PlayerProgress>, Res<Today>, Res<Settings>),
    (mut lit, mut screen): (ResMut<LitChoice>, PendingState<Screen>),
    mut commands: Commands,
) {
    let menu = |screen| LeaveRound(Destination::Menu(screen));
    lit.0 = *choice;
    match *choice {
        WelcomeChoice::Continue => {
            let index = progress.of(&Pack::campaign()).current();
            commands.trigger(PlayLevel(Place::InPack(Pack::campaign(), index)));
        }
        WelcomeChoice::Worlds => commands.trigger(ShowPack(Pack::campaign())),
        WelcomeChoice::Daily => {
            commands.insert_resource(Calendar::at(today.0));
            commands.trigger(menu(Screen::Calendar));
        }
        WelcomeChoice::Packs => commands.trigger(menu(Screen::PackList)),
        WelcomeChoice::FreePlay if settings.mode.has_lobby() => {
            commands.trigger(menu(Screen::Lobby))
        }
        WelcomeChoice::FreePlay => {
            screen.set(Screen::Play);
            commands.trigger(StartRound::UnlessSolo);
        }
    }
}

/// Behind every menu, a round of free play stands ready.
fn enter_menu(
    leave: On<LeaveConfirmed>,
    (mut screen, mut dialog): (PendingState<Screen>, PendingState<Dialog>),
    mut commands: Commands,
) {
    let Destination::Menu(menu) = leave.0 else { return };
    if !screen.get().is_menu() {
        commands.remove_resource::<ChosenLevel>();
        commands.trigger(NewRound);
    }
    screen.set(menu);
    dialog.set(Dialog::None);
}
