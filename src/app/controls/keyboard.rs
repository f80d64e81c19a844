//! Turns key presses into actions.
//!
//! It reads the messages and not `ButtonInput`, which forgets the order of a frame's presses.

use bevy::input::keyboard::{Key as LogicalKey, KeyboardFocusLost, KeyboardInput};
use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use super::ReadControls;
use crate::app::actions::Action;
use crate::app::settings::{Control, Key, Settings};
use crate::app::state::Dialog;

const COMMAND_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

pub fn plugin(app: &mut App) {
    app.init_resource::<Typing>()
        .init_resource::<Rebinding>()
        .add_systems(PreUpdate, read_keys.in_set(ReadControls))
        .add_systems(OnExit(Dialog::Settings), |mut rebinding: ResMut<Rebinding>| {
            *rebinding = default()
        });
}

/// Whether a text field has the keyboard.
#[derive(Resource, Default, PartialEq)]
pub struct Typing(pub bool);

#[derive(Resource, Default)]
pub struct Rebinding {
    /// The key that the next press replaces.
    pub replacing: Option<Key>,
    /// The control that had the new key, and was given the old one in exchange.
    pub clash: Option<Control>,
}

fn read_keys(
    mut presses: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    mut held_commands: Local<HashSet<KeyCode>>,
    typing: Res<Typing>,
    mut rebinding: ResMut<Rebinding>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    if focus_losses.read().count() > 0 {
        held_commands.clear();
    }
    for press in presses.read().filter(|press| !press.repeat) {
        let key = Key(press.key_code);
        if !press.state.is_pressed() {
            held_commands.remove(&key.0);
        } else if COMMAND_KEYS.contains(&key.0) {
            held_commands.insert(key.0);
        } else if !held_commands.is_empty() && is_q(press) {
            commands.trigger(Action::QuitAtOnce);
        } else if let Some(old) = rebinding.replacing.take() {
            rebinding.clash = key.can_be_bound().then(|| settings.keys.swap(old, key)).flatten();
        } else if !typing.0 {
            let action = if key.0 == KeyCode::Escape {
                Some(Action::Back)
            } else {
                settings.keys.control(key).map(Control::action)
            };
            // Ctrl makes a letter a shortcut, but a hand that rests on it must not cost a turn.
            if let Some(action) = action
                .filter(|action| held_commands.is_empty() || matches!(action, Action::Steer(..)))
            {
                commands.trigger(action);
            }
        }
    }
}

/// Ctrl+Q is the key that is labelled Q or, on a layout without Latin letters, the one in its place.
fn is_q(press: &KeyboardInput) -> bool {
    match &press.logical_key {
        LogicalKey::Character(text) if text.chars().all(|letter| letter.is_ascii_graphic()) => {
            text.eq_ignore_ascii_case("q")
        }
        _ => press.key_code == KeyCode::KeyQ,
    }
}
