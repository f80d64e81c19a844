//! Decides which of the player's keys and clicks egui gets to see, and when.

use bevy::input::keyboard::{Key as LogicalKey, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::egui::{Event, Key};
use bevy_egui::input::{
    ModifierKeysState, write_keyboard_input_messages_system, write_modifiers_keys_state_system,
};
use bevy_egui::{EguiInput, EguiPreUpdateSet};

use crate::app::controls::{ReadControls, Typing};
use crate::app::state::Dialog;
use crate::app::waking::KeepAwake;

pub fn plugin(app: &mut App) {
    let systems = (filter_events, delay_quick_releases)
        .chain()
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    let modifiers = keep_quick_modifiers
        .after(write_modifiers_keys_state_system)
        .before(write_keyboard_input_messages_system);
    app.add_systems(PreUpdate, (systems.before(ReadControls), modifiers));
}

/// bevy_egui gives all of a frame's keys the modifiers that are held at its end, which loses a quick
/// Ctrl+S. This gives them those that were held at the first of them.
fn keep_quick_modifiers(
    mut presses: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    mut held: Local<ModifierKeysState>,
    mut modifiers: ResMut<ModifierKeysState>,
) {
    if focus_losses.read().count() > 0 {
        *held = default();
    }
    let mut at_first_key = None;
    for press in presses.read() {
        let is_down = press.state.is_pressed();
        match press.logical_key {
            LogicalKey::Shift => held.shift = is_down,
            LogicalKey::Control => held.ctrl = is_down,
            LogicalKey::Alt => held.alt = is_down,
            LogicalKey::Super | LogicalKey::Meta => held.win = is_down,
            _ => at_first_key = at_first_key.or(is_down.then_some(*held)),
        }
    }
    *modifiers = at_first_key.unwrap_or(*held);
}

/// The focus has the keys that move between widgets. egui gets only shortcuts and typing.
fn filter_events(
    mut input: Single<&mut EguiInput>,
    typing: Res<Typing>,
    dialog: Res<State<Dialog>>,
) {
    input.events.retain(|event| match *event {
        _ if dialog.is_for_files() => true,
        Event::Key { key: Key::Tab | Key::ArrowUp | Key::ArrowDown, pressed: true, .. } => false,
        Event::Key { modifiers, pressed: true, .. } => typing.0 || modifiers.command,
        _ => true,
    });
}

/// A tap on a touchpad can begin and end within one frame, and a slider would miss it. So its
/// release, and all that follows, waits for the next frame.
fn delay_quick_releases(
    mut input: Single<&mut EguiInput>,
    mut waiting: Local<Vec<Event>>,
    mut awake: ResMut<KeepAwake>,
) {
    let events = &mut input.events;
    events.splice(..0, waiting.drain(..));
    let button = |event: &Event, down| matches!(*event, Event::PointerButton { pressed, .. } if pressed == down);
    let press = events.iter().position(|event| button(event, true)).unwrap_or(events.len());
    if let Some(release) = events[press..].iter().position(|event| button(event, false)) {
        *waiting = events.split_off(press + release);
        awake.for_a_moment();
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState::{Pressed, Released};

    use super::*;

    #[test]
    fn ctrl_counts_for_a_key_though_both_are_let_go_within_the_frame() {
        let mut app = App::new();
        app.add_message::<KeyboardInput>().add_message::<KeyboardFocusLost>();
        app.init_resource::<ModifierKeysState>().add_systems(Update, keep_quick_modifiers);
        let (ctrl, s) = (LogicalKey::Control, LogicalKey::Character("s".into()));
        for (key, state) in [(&ctrl, Pressed), (&s, Pressed), (&s, Released), (&ctrl, Released)] {
            let (key_code, window) = (KeyCode::CapsLock, Entity::PLACEHOLDER);
            let (logical_key, text, repeat) = (key.clone(), None, false);
            app.world_mut().write_message(KeyboardInput {
                key_code,
                logical_key,
                state,
                text,
                repeat,
                window,
            });
        }
        for is_held in [true, false] {
            app.update();
            assert_eq!(app.world().resource::<ModifierKeysState>().ctrl, is_held);
        }
    }
}
