//! What is printed on each key of the player's keyboard.
//!
//! winit tells a key's meaning only when it is pressed, so labels are learnt from presses. On
//! Linux, the X server (or XWayland) gives the whole layout in advance.

use bevy::input::keyboard::{Key as LogicalKey, KeyboardInput};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::app::actions::HumanId;
use crate::app::settings::{Bindings, Control, Key, Settings};
use crate::grid::Direction;

pub fn plugin(app: &mut App) {
    app.init_resource::<KeyLabels>().add_systems(Update, learn_from_presses);
}

/// The hint for a shortcut with that key.
pub fn shortcut_label(key: &str) -> String {
    format!("{}+{key}", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" })
}

#[derive(Resource, Default)]
pub struct KeyLabels(HashMap<KeyCode, char>);

impl KeyLabels {
    pub fn of(&self, key: Key) -> String {
        let name = String::from(key);
        match key.0 {
            KeyCode::ArrowUp => "⬆".into(),
            KeyCode::ArrowRight => "➡".into(),
            KeyCode::ArrowDown => "⬇".into(),
            KeyCode::ArrowLeft => "⬅".into(),
            _ if name.starts_with("Numpad") => name.replace("Numpad", "Num "),
            // Every layout prints the digits on these keys, even where they need Shift.
            _ if name.parse::<u8>().is_ok() => name,
            code => self.0.get(&code).map_or(name, |letter| letter.to_uppercase().collect()),
        }
    }

    /// The label of a control's first key.
    pub fn first(&self, bindings: &Bindings, control: Control) -> String {
        bindings.keys(control).first().map_or(String::new(), |&key| self.of(key))
    }

    /// The keys with which a person steers, in the order of "WASD".
    pub fn steering(&self, settings: &Settings, human: HumanId) -> String {
        let order = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
        let used = order.into_iter().filter(|&way| settings.person(human).steering.uses(way));
        let labels: Vec<_> =
            used.map(|way| self.first(&settings.keys, Control::Steer(human, way))).collect();
        match labels.iter().map(|label| label.strip_prefix("Num ")).collect::<Option<Vec<_>>>() {
            Some(digits) => format!("Num {}", digits.join(" ")),
            None => labels.join(" "),
        }
    }

    /// Asks the X server for the layout.
    #[cfg(target_os = "linux")]
    pub fn from_x11_layout() -> Option<Self> {
        use bevy::winit::converters::convert_physical_key_code;
        use winit::keyboard::PhysicalKey;
        use winit::platform::scancode::PhysicalKeyExtScancode;
        use x11rb::protocol::xproto::ConnectionExt;

        // X numbers keys as Linux does, plus 8. All that type a character come early.
        const FIRST: u8 = 8;
        const COUNT: u8 = 100;
        let (server, _) = x11rb::connect(None).ok()?;
        let layout = server.get_keyboard_mapping(FIRST, COUNT).ok()?.reply().ok()?;
        let keys = layout.keysyms.chunks(usize::from(layout.keysyms_per_keycode).max(1)).zip(0..);
        let mut labels = Self::default();
        for (symbols, scancode) in keys {
            if let Some(letter) = xkeysym::Keysym::new(symbols[0]).key_char() {
                labels
                    .learn(convert_physical_key_code(PhysicalKey::from_scancode(scancode)), letter);
            }
        }
        Some(labels)
    }

    #[cfg(not(target_os = "linux"))]
    pub fn from_x11_layout() -> Option<Self> {
        None
    }

    fn learn(&mut self, code: KeyCode, letter: char) {
        if !letter.is_control() && !letter.is_whitespace() {
            self.0.insert(code, letter);
        }
    }
}

fn learn_from_presses(
    mut presses: MessageReader<KeyboardInput>,
    held: Res<ButtonInput<KeyCode>>,
    mut labels: ResMut<KeyLabels>,
) {
    let shifted = held.any_pressed([
        KeyCode::ShiftLeft,
        KeyCode::ShiftRight,
        KeyCode::AltLeft,
        KeyCode::AltRight,
    ]);
    for press in presses.read().filter(|press| press.state.is_pressed() && !shifted) {
        if let LogicalKey::Character(text) = &press.logical_key
            && let Some(letter) = text.chars().next()
        {
            labels.learn(press.key_code, letter);
        }
    }
}
