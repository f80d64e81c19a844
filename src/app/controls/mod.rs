//! Turns keys and gamepads into [`Action`](super::actions::Action)s, or into moves of the focus
//! while a menu has them. It knows no feature.

mod gamepad;
mod joining;
mod keyboard;
mod labels;
mod mash_guard;
mod navigation;
mod routing;

use bevy::input::InputSystems;
use bevy::prelude::*;

pub use keyboard::{Rebinding, Typing};
pub use labels::{KeyLabels, shortcut_label};
pub use mash_guard::MashGuard;
pub use navigation::{Device, Navigate, Navigation, Place};

pub fn plugin(app: &mut App) {
    app.configure_sets(PreUpdate, ReadControls.after(InputSystems));
    // The devices.
    app.add_plugins((keyboard::plugin, gamepad::plugin, labels::plugin));
    // What a press means at this moment.
    app.add_plugins((routing::plugin, navigation::plugin, joining::plugin, mash_guard::plugin));
}

/// Reads the devices, before the frame's states change and before its steps are played.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReadControls;
