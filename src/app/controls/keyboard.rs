//! Reads the keyboard.
//!
//! It reads the messages and not `ButtonInput`, which forgets the order of a frame's presses.

use bevy::input::keyboard::{Key as LogicalKey, KeyboardFocusLost, KeyboardInput};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::navigation::{Meaning, Pressed};
use super::{Device, ReadControls};
use crate::app::actions::Action;
use crate::app::settings::{Bindings, Control, Key, Settings};
use crate::app::state::{Dialog, Phase};
use crate::grid::Direction;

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

/// A key that goes by what it means, since people move these: Caps Lock is often Esc or Ctrl.
#[derive(Clone, Copy, PartialEq)]
enum Special {
    Escape,
    Command,
    Shift,
}

impl Special {
    fn of(press: &KeyboardInput) -> Option<Self> {
        match press.logical_key {
            LogicalKey::Escape => Some(Self::Escape),
            LogicalKey::Control | LogicalKey::Super | LogicalKey::Meta => Some(Self::Command),
            LogicalKey::Shift => Some(Self::Shift),
            _ => None,
        }
    }
}

fn read_keys(
    mut presses: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    mut held: Local<HashMap<KeyCode, Special>>,
    (typing, phase): (Res<Typing>, Res<State<Phase>>),
    mut rebinding: ResMut<Rebinding>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    if focus_losses.read().count() > 0 {
        held.clear();
    }
    for press in presses.read() {
        let (key, special) = (Key(press.key_code), Special::of(press));
        match special.filter(|_| press.state.is_pressed()) {
            Some(special) => held.insert(key.0, special),
            None => held.remove(&key.0),
        };
        let is_held = |special| held.values().any(|&it| it == special);
        if !press.state.is_pressed() || special == Some(Special::Command) {
            continue;
        }
        if is_held(Special::Command) && is_q(press) {
            commands.trigger(Action::QuitAtOnce);
        } else if let Some(old) = rebinding.replacing.take_if(|_| !press.repeat) {
            let is_new_key = key.can_be_bound() && special != Some(Special::Escape);
            rebinding.clash = is_new_key.then(|| settings.keys.rebind(old, key)).flatten();
        } else {
            let meaning = match meaning(key, special, &settings.keys, typing.0) {
                Some(Meaning::Next) if is_held(Special::Shift) => Meaning::Previous,
                Some(meaning) => meaning,
                None => continue,
            };
            // Ctrl makes a letter a shortcut, but a hand that rests on it must not cost a turn.
            let is_direction =
                matches!(meaning, Meaning::Action(Action::Steer(..)) | Meaning::Arrow(_));
            let is_shortcut = is_held(Special::Command) && !(is_direction && phase.is_live());
            if !is_shortcut && (is_direction || !press.repeat) {
                commands.trigger(Pressed {
                    device: Device::Keyboard,
                    meaning,
                    is_repeat: press.repeat,
                });
            }
        }
    }
}

fn meaning(
    key: Key,
    special: Option<Special>,
    keys: &Bindings,
    is_typing: bool,
) -> Option<Meaning> {
    // The arrows and Tab work the menus, even when they are bound to nothing.
    let in_menus = match key.0 {
        KeyCode::Tab => Some(Meaning::Next),
        _ => key.arrow().map(Meaning::Arrow),
    };
    match keys.control(key) {
        // Left and right move a text field's cursor.
        _ if is_typing => {
            in_menus.filter(|it| !matches!(it, Meaning::Arrow(Direction::Left | Direction::Right)))
        }
        _ if special == Some(Special::Escape) => Some(Meaning::Action(Action::Back)),
        Some(control) => Some(Meaning::Action(control.action())),
        None => in_menus,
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
