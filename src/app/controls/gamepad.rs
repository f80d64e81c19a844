//! Turns gamepad buttons and sticks into actions. The first pad plugged in is player 1's.

use bevy::input::gamepad::{GamepadConnection, GamepadEvent};
use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::ReadControls;
use crate::app::actions::{Action, HumanId};
use crate::grid::Direction;

/// How far a stick is pushed to steer, and how far it comes back before it can again. The gap
/// (hysteresis) keeps a stick near the threshold from steering twice.
const PUSHED: f32 = 0.6;
const RELEASED: f32 = 0.35;
/// How much one axis must outweigh the other, so that a diagonal steers neither way.
const DOMINANCE: f32 = 1.25;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, read_gamepads.in_set(ReadControls));
}

struct Pad {
    entity: Entity,
    stick: Vec2,
    pointing: Option<Direction>,
    held: Vec<GamepadButton>,
}

/// A pad that is unplugged leaves a gap, so that the others stay with their players.
type Pads = [Option<Pad>; HumanId::MAX];

fn read_gamepads(
    mut events: MessageReader<GamepadEvent>,
    mut pads: Local<Pads>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut is_in_background: Local<bool>,
    mut commands: Commands,
) {
    // A pad sends events whichever program has the focus. The frame that brings the focus back also
    // brings whatever was pressed in the other program.
    let mut is_for_others = *is_in_background;
    for change in focus_changes.read() {
        *is_in_background = !change.focused;
        is_for_others |= *is_in_background;
    }
    for event in events.read() {
        let action = match event {
            GamepadEvent::Connection(event) => match event.connection {
                GamepadConnection::Connected { .. } => owner(&mut pads, event.gamepad).and(None),
                GamepadConnection::Disconnected => unplug(&mut pads, event.gamepad),
            },
            GamepadEvent::Button(event) => {
                owner(&mut pads, event.entity).and_then(|(human, pad)| {
                    // An analogue button reports every change in pressure.
                    let was_held = pad.held.contains(&event.button);
                    pad.held.retain(|&button| button != event.button);
                    pad.held.extend(event.state.is_pressed().then_some(event.button));
                    button_action(event.button, human)
                        .filter(|_| event.state.is_pressed() && !was_held)
                })
            }
            GamepadEvent::Axis(event) => owner(&mut pads, event.entity).and_then(|(human, pad)| {
                Some(Action::Steer(human, pad.tilt(event.axis, event.value)?))
            }),
        };
        if let Some(action) = action.filter(|_| !is_for_others) {
            commands.trigger(action);
        }
    }
}

/// The player who holds a pad. A new pad goes to the first player without one.
fn owner(pads: &mut Pads, entity: Entity) -> Option<(HumanId, &mut Pad)> {
    let known = pads.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.entity == entity));
    let index = known.or_else(|| pads.iter().position(Option::is_none))?;
    let new = Pad { entity, stick: Vec2::ZERO, pointing: None, held: Vec::new() };
    Some((HumanId(index), pads[index].get_or_insert(new)))
}

fn unplug(pads: &mut Pads, entity: Entity) -> Option<Action> {
    pads.iter_mut()
        .find_map(|pad| pad.take_if(|pad| pad.entity == entity))
        .and(Some(Action::Interrupt))
}

fn button_action(button: GamepadButton, human: HumanId) -> Option<Action> {
    Some(match button {
        GamepadButton::DPadUp => Action::Steer(human, Direction::Up),
        GamepadButton::DPadRight => Action::Steer(human, Direction::Right),
        GamepadButton::DPadDown => Action::Steer(human, Direction::Down),
        GamepadButton::DPadLeft => Action::Steer(human, Direction::Left),
        GamepadButton::South => Action::Confirm,
        GamepadButton::East => Action::Back,
        GamepadButton::Start => Action::StartOrPause,
        GamepadButton::Select => Action::Restart,
        _ => return None,
    })
}

impl Pad {
    /// Moves the left stick, and gives the direction if it now points a new way.
    fn tilt(&mut self, axis: GamepadAxis, value: f32) -> Option<Direction> {
        match axis {
            GamepadAxis::LeftStickX => self.stick.x = value,
            GamepadAxis::LeftStickY => self.stick.y = value,
            _ => return None,
        }
        let Vec2 { x, y } = self.stick;
        if self.stick.length() < RELEASED {
            self.pointing = None;
        }
        let ways = [
            (Direction::Up, y, x),
            (Direction::Right, x, y),
            (Direction::Down, -y, x),
            (Direction::Left, -x, y),
        ];
        let (direction, ..) = ways
            .into_iter()
            .find(|&(_, along, across)| along > PUSHED.max(across.abs() * DOMINANCE))?;
        (self.pointing.replace(direction) != Some(direction)).then_some(direction)
    }
}
