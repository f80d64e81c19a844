//! Decides whether a press is an action, or is for the focus.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::joining::Joining;
use super::navigation::{Meaning, Pressed};
use super::{Device, MashGuard, Navigate, Navigation, Place, Rebinding, Typing};
use crate::app::actions::{Action, HumanId};
use crate::app::play::{PauseRound, RoundInfo};
use crate::app::state::{Dialog, PendingState, Phase, Screen};
use crate::grid::Direction;

pub fn plugin(app: &mut App) {
    app.add_observer(route);
}

#[derive(SystemParam)]
struct Situation<'w> {
    screen: PendingState<'w, Screen>,
    dialog: PendingState<'w, Dialog>,
    phase: PendingState<'w, Phase>,
    info: Res<'w, RoundInfo>,
}

impl Situation<'_> {
    fn place(&self) -> Place {
        (self.screen.get(), self.dialog.get())
    }

    fn is_in_play(&self) -> bool {
        self.place() == (Screen::Play, Dialog::None)
            && self.phase.get().is_live()
            && self.info.has_human()
    }

    fn steers(&self) -> bool {
        Navigation::is_for_steering(self.place(), self.phase.get(), &self.info)
    }
}

impl Navigation {
    /// Whether the direction keys have a use of their own here, so that they move the focus only
    /// after Tab.
    pub fn is_for_steering(place: Place, phase: Phase, info: &RoundInfo) -> bool {
        match place {
            (Screen::Play, Dialog::None) => {
                info.has_human() && !matches!(phase, Phase::Paused | Phase::Over)
            }
            (Screen::Replay | Screen::Lobby, Dialog::None) => true,
            _ => false,
        }
    }
}

fn route(
    press: On<Pressed>,
    now: Situation,
    (mut navigation, mut rebinding): (ResMut<Navigation>, ResMut<Rebinding>),
    (mut joining, mut guard, typing): (Joining, ResMut<MashGuard>, Res<Typing>),
    mut commands: Commands,
) {
    let (mut press, place) = (*press, now.place());
    navigation.device = Some(press.device);
    // A pad cannot give the key that is waited for.
    if guard.blocks(press.meaning, &now.info) || rebinding.replacing.take().is_some() {
        return;
    }
    let is_open = navigation.is_captured || !navigation.pending.is_empty();
    let mut has_focus = navigation.moved_in == Some(place)
        || is_open
        || matches!(press.meaning, Meaning::Arrow(_)) && typing.0;
    if place == (Screen::Lobby, Dialog::None) {
        // While one person makes choices, the others can still join and try their keys.
        let is_guest = matches!(press.meaning, Meaning::Action(Action::Steer(human, _)) if human != HumanId::FIRST);
        has_focus &= navigation.navigator.is_none_or(|navigator| navigator == press.device)
            && !(is_guest && press.device == Device::Keyboard);
        if !has_focus && !press.is_repeat && joining.take(&mut press, &mut commands) {
            return;
        }
    }

    let wanted = match press.meaning {
        Meaning::Action(action) => match navigate(action, press.device, has_focus, is_open, &now) {
            Some(wanted) => wanted,
            // Only stepping through a replay gains from a key that is held.
            None if press.is_repeat && !(place.0 == Screen::Replay && is_sideways(action)) => {
                return;
            }
            None => {
                let pauses = matches!(action, Action::Pause | Action::StartOrPause | Action::Back);
                if pauses && now.is_in_play() {
                    guard.raise_for_pause();
                }
                return commands.trigger(action);
            }
        },
        Meaning::Next | Meaning::Previous if now.steers() && !has_focus => {
            if now.is_in_play() {
                commands.trigger(PauseRound);
            }
            navigation.navigator = Some(press.device);
            Navigate::Enter
        }
        Meaning::Next => Navigate::Next,
        Meaning::Previous => Navigate::Previous,
        Meaning::Arrow(way) if (has_focus || !now.steers()) && !now.is_in_play() => {
            Navigate::Move(way)
        }
        Meaning::Arrow(_) | Meaning::Other => return,
    };
    // The file dialog reads the keyboard for itself.
    let is_read = press.device == Device::Keyboard && place.1.is_for_files();
    if !is_read && (!press.is_repeat || navigation.pending.is_empty()) {
        navigation.pending.push_back(wanted);
    }
}

fn is_sideways(action: Action) -> bool {
    matches!(action, Action::Steer(_, Direction::Left | Direction::Right))
}

/// What an action does to the focus, if that is what it is for.
fn navigate(
    action: Action,
    device: Device,
    has_focus: bool,
    is_open: bool,
    now: &Situation,
) -> Option<Navigate> {
    let (screen, dialog) = now.place();
    let has_focus = has_focus || (dialog.is_for_files() && device != Device::Keyboard);
    let can_be_paused =
        dialog == Dialog::None && matches!(screen, Screen::Play | Screen::Replay | Screen::Race);
    match action {
        Action::Back if has_focus && (is_open || dialog.is_for_files()) => Some(Navigate::Back),
        _ if now.is_in_play() => None,
        Action::Steer(_, way) if has_focus || !now.steers() => Some(Navigate::Move(way)),
        Action::Back if has_focus && now.steers() => Some(Navigate::Back),
        Action::Confirm if has_focus => Some(Navigate::Activate),
        Action::Pause if has_focus && !can_be_paused => Some(Navigate::Activate),
        Action::StartOrPause if has_focus && is_open => Some(Navigate::Finish),
        _ => None,
    }
}
