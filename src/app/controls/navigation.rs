//! What the keys and gamepads ask of the focus. The `ui` layer carries it out.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::app::actions::Action;
use crate::app::state::{Dialog, Screen};
use crate::grid::Direction;

pub fn plugin(app: &mut App) {
    app.init_resource::<Navigation>();
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Pad(Entity),
}

/// A screen and the dialog on it. Each such place has a focus of its own.
pub type Place = (Screen, Dialog);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigate {
    /// To the nearest widget that way.
    Move(Direction),
    Next,
    Previous,
    /// Show the focus where the direction keys have been steering.
    Enter,
    Activate,
    /// Accept what is typed or set.
    Finish,
    /// Close the open list, number or text field, or else give the direction keys back to the
    /// steering. With neither to do, this is [`Action::Back`].
    Back,
}

#[derive(Resource, Default)]
pub struct Navigation {
    pub pending: VecDeque<Navigate>,
    /// Where the player has moved the focus. Elsewhere, it rests on what Enter does anyway.
    pub moved_in: Option<Place>,
    /// Whether a list, a number or the on-screen keyboard is open.
    pub is_captured: bool,
    /// What was used last. `None` for the mouse.
    pub device: Option<Device>,
    /// What moves the focus while people are getting ready.
    pub(super) navigator: Option<Device>,
}

/// What a key or a button stands for, before it is known what is on screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Action(Action),
    /// An arrow key that steers no snake.
    Arrow(Direction),
    /// Tab, or a pad's Y.
    Next,
    Previous,
    /// A button that has no other use than to join a game.
    Other,
}

#[derive(Event, Clone, Copy)]
pub(super) struct Pressed {
    pub device: Device,
    pub meaning: Meaning,
    /// Whether it only goes on being held.
    pub is_repeat: bool,
}
