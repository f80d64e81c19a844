//! What the player wants, whichever key, gamepad or button said so.
//!
//! An [`Action`] is passed on as one of the other events here, by what is open at that moment.
//! Each feature observes those that it cares about.

use std::fmt;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::state::{Dialog, PendingState, Question, Screen};
use crate::grid::Direction;
use crate::rules::Seat;

pub fn plugin(app: &mut App) {
    app.add_observer(dispatch).add_observer(open_dialog).add_observer(quit_if_confirmed);
}

/// One of the people at the machine, counted from 0. Each has a set of keys and a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "usize", try_from = "usize")]
pub struct HumanId(pub usize);

impl HumanId {
    pub const MAX: usize = 4;
    pub const FIRST: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::MAX).map(Self)
    }
}

impl fmt::Display for HumanId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Player {}", usize::from(*self))
    }
}

/// Players are shown and stored counted from 1.
impl From<HumanId> for usize {
    fn from(human: HumanId) -> Self {
        human.0 + 1
    }
}

impl TryFrom<usize> for HumanId {
    type Error = String;

    fn try_from(number: usize) -> Result<Self, String> {
        let human = Self::all().find(|&human| usize::from(human) == number);
        human.ok_or_else(|| format!("expected a number from 1 to {}", Self::MAX))
    }
}

/// Actions are observed one by one, in the order of the presses.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Steer(HumanId, Direction),
    /// Take a place in the next game, or give it up.
    Join(HumanId),
    Leave(HumanId),
    /// Start, continue, play again, or "yes".
    Confirm,
    /// The answer to a question that is neither "yes" nor "cancel".
    OtherAnswer,
    /// Close what is open, or else pause.
    Back,
    /// Pause or continue.
    Pause,
    /// Pause, and never continue: the window has lost the focus, or a gamepad was unplugged.
    Interrupt,
    /// Whichever of `Confirm` and `Pause` fits, as on the panel's main button.
    StartOrPause,
    Restart,
    /// The mode, the map or the opponents have been changed.
    ApplySetup,
    /// Hand a human's snake to the computer, or take it back.
    HandOver(Seat),
    SingleStep,
    /// Open a dialog, or close it if it is open.
    Open(Dialog),
    Overlay,
    Mute,
    FullScreen,
    /// Quit, but ask first if something would be lost.
    Quit,
    QuitAtOnce,
}

impl Action {
    /// Whether it picks what is selected in a menu.
    pub fn confirms(self) -> bool {
        matches!(self, Self::Confirm | Self::StartOrPause | Self::Pause)
    }
}

/// An action that no dialog has taken. It names the screen that it was meant for, because an
/// earlier observer of it may already have changed the screen.
#[derive(Event)]
pub struct ScreenAction {
    pub screen: Screen,
    pub action: Action,
}

impl ScreenAction {
    /// The action, if it is meant for that screen.
    pub fn on(&self, screen: Screen) -> Option<Action> {
        (self.screen == screen).then_some(self.action)
    }
}

/// Opens a dialog in place of any other.
#[derive(Event)]
pub struct OpenDialog(pub Dialog);

/// A question has been answered, and its dialog closed. "Cancel" gives no event.
#[derive(Event, Clone, Copy)]
pub enum Answered {
    Yes(Question),
    /// This is the answer that loses something, so no key gives it.
    Other(Question),
}

/// The player wants to quit. An observer with something to lose sets the question to ask first.
#[derive(Event, Default)]
pub struct QuitRequested {
    pub question: Option<Question>,
}

fn dispatch(
    action: On<Action>,
    screen: PendingState<Screen>,
    mut dialog: PendingState<Dialog>,
    mut commands: Commands,
) {
    match (*action, dialog.get()) {
        (Action::QuitAtOnce, _) => drop(commands.write_message(AppExit::Success)),
        // The settings observe these themselves, whatever is open.
        (Action::Overlay | Action::Mute | Action::FullScreen, _) => {}
        (Action::Open(wanted), open) if wanted == open => dialog.set(Dialog::None),
        (Action::Open(wanted), _) => commands.trigger(OpenDialog(wanted)),
        (Action::Quit, Dialog::None) => commands.queue(quit_or_ask),
        (action, Dialog::None) | (action @ Action::ApplySetup, Dialog::Maps) => {
            commands.trigger(ScreenAction { screen: screen.get(), action });
        }
        (Action::Confirm, Dialog::Ask(question))
        | (Action::Restart, Dialog::Ask(question @ (Question::Restart | Question::ApplySetup)))
        | (Action::Quit, Dialog::Ask(question @ Question::Quit)) => {
            dialog.set(Dialog::None);
            commands.trigger(Answered::Yes(question));
        }
        (Action::OtherAnswer, Dialog::Ask(question)) => {
            dialog.set(Dialog::None);
            commands.trigger(Answered::Other(question));
        }
        // The file dialog has its own uses for Enter and Escape.
        (_, Dialog::OpenFile | Dialog::OpenFolder) => {}
        (Action::Back | Action::Quit | Action::ApplySetup, Dialog::LevelCard) => {
            dialog.set(Dialog::None);
            commands.trigger(*action);
        }
        (Action::Pause | Action::Restart, Dialog::LevelCard) => {
            dialog.set(Dialog::None);
        }
        (Action::Back | Action::Confirm | Action::StartOrPause, _) => dialog.set(Dialog::None),
        _ => {}
    }
}

fn open_dialog(wanted: On<OpenDialog>, mut dialog: PendingState<Dialog>) {
    dialog.set(wanted.0);
}

fn quit_or_ask(world: &mut World) {
    let mut request = QuitRequested::default();
    world.trigger_ref(&mut request);
    match request.question {
        Some(question) => world.trigger(OpenDialog(Dialog::Ask(question))),
        None => world.trigger(Action::QuitAtOnce),
    }
}

fn quit_if_confirmed(answer: On<Answered>, mut commands: Commands) {
    if let Answered::Yes(Question::Quit) = *answer {
        commands.trigger(Action::QuitAtOnce);
    }
}
