//! Keys, gamepads and buttons all become an [`Action`], and this decides who obeys it.

mod bindings;
mod gamepad;
mod keyboard;
mod labels;

use bevy::input::InputSystems;
use bevy::prelude::*;

use super::play::{flow, leaving};
use super::settings::Settings;
use super::state::{Dialog, Question, Screen, Switch};
use super::ui::editor;
use super::viewer;
use crate::grid::Direction;
use crate::rules::Seat;
use crate::store::SaveChoice;
pub use bindings::{Bindings, Control, Key};
pub use keyboard::{Rebinding, Typing};
pub use labels::KeyLabels;

pub fn plugin(app: &mut App) {
    app.configure_sets(PreUpdate, Listen.after(InputSystems))
        .add_plugins((keyboard::plugin, gamepad::plugin, labels::plugin))
        .add_observer(route);
}

/// Reads the devices, before the frame's states change and before its steps are played.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Listen;

/// One of the people at the machine, counted from 0. Each has a set of keys and a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HumanId(pub usize);

impl HumanId {
    pub const MAX: usize = 4;
}

/// What the player wants. Actions are observed one by one, in the order of the presses.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Steer(HumanId, Direction),
    /// Start, continue, play again, or "yes".
    Confirm,
    /// The answer to a question that is neither "yes" nor "cancel".
    OtherAnswer,
    /// Close what is open, or else pause.
    Back,
    /// Pause or continue.
    Pause,
    /// Pause, and never continue: the player has looked away.
    Interrupt,
    /// Whichever of `Confirm` and `Pause` fits, as on the panel's main button.
    StartOrPause,
    Restart,
    /// The mode, the map or the opponents have been changed.
    Rearrange,
    /// Hand a human's snake to the computer, or take it back.
    HandOver(Seat),
    SingleStep,
    Open(Dialog),
    Overlay,
    Mute,
    FullScreen,
    /// Quit, but ask first if something would be lost.
    Quit,
    QuitAtOnce,
}

fn route(
    action: On<Action>,
    screen: Switch<Screen>,
    mut dialog: Switch<Dialog>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    match (*action, dialog.get()) {
        (Action::QuitAtOnce, _) => drop(commands.write_message(AppExit::Success)),
        (Action::Overlay, _) => settings.overlay ^= true,
        (Action::Mute, _) => settings.muted ^= true,
        (Action::FullScreen, _) => settings.window.full_screen ^= true,
        (Action::Open(wanted), open) => {
            dialog.set(if wanted == open { Dialog::None } else { wanted });
            commands.run_system_cached(flow::pause);
        }
        (action, Dialog::None) | (action @ Action::Rearrange, Dialog::Maps) => match screen.get() {
            Screen::Welcome | Screen::Play => commands.run_system_cached_with(flow::obey, action),
            Screen::Replay => commands.run_system_cached_with(viewer::obey, action),
            Screen::Editor => commands.run_system_cached_with(editor::obey, action),
        },
        (Action::Confirm, Dialog::Ask(question))
        | (Action::Restart, Dialog::Ask(question @ (Question::Restart | Question::Rearrange)))
        | (Action::Quit, Dialog::Ask(question @ Question::Quit)) => {
            dialog.set(Dialog::None);
            agree(question, &mut commands);
        }
        (Action::OtherAnswer, Dialog::Ask(question)) => {
            dialog.set(Dialog::None);
            answer_otherwise(question, &mut commands);
        }
        // The file dialog has its own uses for Enter and Escape.
        (_, Dialog::OpenFile) => {}
        (Action::Back | Action::Confirm | Action::StartOrPause, _) => dialog.set(Dialog::None),
        _ => {}
    }
}

fn agree(question: Question, commands: &mut Commands) {
    match question {
        Question::Restart => commands.run_system_cached(flow::restart),
        Question::Rearrange => commands.run_system_cached(flow::rearrange),
        Question::Quit => commands.trigger(Action::QuitAtOnce),
        Question::Leave(_) => commands.run_system_cached(leaving::agree),
        Question::SaveMap(then) => {
            commands.run_system_cached_with(editor::save, (SaveChoice::Save, then))
        }
        Question::ReplaceMap(then) => {
            commands.run_system_cached_with(editor::settle_clash, (SaveChoice::KeepBoth, then))
        }
        Question::ResumeDrawing => commands.run_system_cached(editor::resume_found_draft),
    }
}

/// These are the answers that lose something, so no key gives them by a slip.
fn answer_otherwise(question: Question, commands: &mut Commands) {
    match question {
        Question::SaveMap(then) => editor::go_on(then, commands),
        Question::ReplaceMap(then) => {
            commands.run_system_cached_with(editor::settle_clash, (SaveChoice::Replace, then))
        }
        _ => {}
    }
}
