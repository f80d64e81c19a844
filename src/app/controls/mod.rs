//! Turns keys and gamepads into [`Action`](super::actions::Action)s. It knows no feature.

mod gamepad;
mod keyboard;
mod labels;

use bevy::input::InputSystems;
use bevy::prelude::*;

pub use keyboard::{Rebinding, Typing};
pub use labels::KeyLabels;

pub fn plugin(app: &mut App) {
    app.configure_sets(PreUpdate, ReadControls.after(InputSystems)).add_plugins((
        keyboard::plugin,
        gamepad::plugin,
        labels::plugin,
    ));
}

/// Reads the devices, before the frame's states change and before its steps are played.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReadControls;
