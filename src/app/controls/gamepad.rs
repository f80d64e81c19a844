//! Reads gamepad buttons and sticks. The first pad plugged in is player 1's.

use std::time::Duration;

use bevy::input::gamepad::{GamepadConnection, GamepadConnectionEvent, GamepadEvent};
use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::navigation::{Meaning, Pressed};
use super::{Device, ReadControls};
use crate::app::actions::{Action, HumanId};
use crate::app::settings::{Settings, Steering};
use crate::app::waking::KeepAwake;
use crate::grid::Direction;

/// How far a stick is pushed to steer, and how far it comes back before it can again. The gap
/// (hysteresis) keeps a stick near the threshold from steering twice.
const PUSHED: f32 = 0.6;
const RELEASED: f32 = 0.35;
/// How much one axis must outweigh the other, so that a diagonal steers neither way.
const DOMINANCE: f32 = 1.25;
/// A direction that is held repeats as a key does.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(90);

const D_PAD: [(GamepadButton, Direction); 4] = [
    (GamepadButton::DPadUp, Direction::Up),
    (GamepadButton::DPadRight, Direction::Right),
    (GamepadButton::DPadDown, Direction::Down),
    (GamepadButton::DPadLeft, Direction::Left),
];

pub fn plugin(app: &mut App) {
    let systems = (seat_new_pads, read_gamepads, repeat_held_directions).chain();
    app.init_resource::<Pads>().add_systems(PreUpdate, systems.in_set(ReadControls));
}

struct Pad {
    entity: Entity,
    stick: Vec2,
    pointing: Option<Direction>,
    held: Vec<GamepadButton>,
    /// The direction that was last pressed, and when it next repeats.
    repeat: Option<(Direction, Duration)>,
}

/// Each person's pad. One that is unplugged leaves a gap, so that the others stay with theirs.
#[derive(Resource, Default)]
pub(super) struct Pads([Option<Pad>; HumanId::MAX]);

impl Pads {
    pub fn owner(&self, entity: Entity) -> Option<HumanId> {
        HumanId::all().find(|human| self.0[human.0].as_ref().is_some_and(|it| it.entity == entity))
    }

    pub fn exchange(&mut self, one: HumanId, other: HumanId) {
        self.0.swap(one.0, other.0);
    }

    /// A pad and its owner. A new one goes to the first person without a pad.
    fn seat(&mut self, entity: Entity) -> Option<(HumanId, &mut Pad)> {
        let human =
            self.owner(entity).or_else(|| HumanId::all().find(|it| self.0[it.0].is_none()))?;
        let new = Pad { entity, stick: Vec2::ZERO, pointing: None, held: Vec::new(), repeat: None };
        Some((human, self.0[human.0].get_or_insert(new)))
    }
}

/// A pad that is there at launch sends only this message, and no [`GamepadEvent`].
fn seat_new_pads(mut connections: MessageReader<GamepadConnectionEvent>, mut pads: ResMut<Pads>) {
    for event in connections.read().filter(|event| event.connected()) {
        pads.seat(event.gamepad);
    }
}

fn read_gamepads(
    mut events: MessageReader<GamepadEvent>,
    mut pads: ResMut<Pads>,
    (settings, time): (Res<Settings>, Res<Time<Real>>),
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
        let entity = match event {
            GamepadEvent::Connection(event) => event.gamepad,
            GamepadEvent::Button(event) => event.entity,
            GamepadEvent::Axis(event) => event.entity,
        };
        if let GamepadEvent::Connection(event) = event
            && event.connection == GamepadConnection::Disconnected
        {
            if pads.owner(entity).and_then(|human| pads.0[human.0].take()).is_some() {
                commands.trigger(Action::Interrupt);
            }
            continue;
        }
        let Some((human, pad)) = pads.seat(entity) else { continue };
        let meaning = match event {
            GamepadEvent::Connection(_) => None,
            GamepadEvent::Button(event) => pad
                .press(event.button, event.state.is_pressed())
                .then(|| meaning(event.button, human, settings.person(human).steering)),
            GamepadEvent::Axis(event) => pad
                .tilt(event.axis, event.value)
                .map(|way| Meaning::Action(Action::Steer(human, way))),
        };
        let Some(meaning) = meaning.filter(|_| !is_for_others) else { continue };
        if let Meaning::Action(Action::Steer(_, way)) = meaning {
            pad.repeat = Some((way, time.elapsed() + REPEAT_DELAY));
        }
        commands.trigger(Pressed { device: Device::Pad(entity), meaning, is_repeat: false });
    }
}

fn repeat_held_directions(
    mut pads: ResMut<Pads>,
    time: Res<Time<Real>>,
    mut awake: ResMut<KeepAwake>,
    mut commands: Commands,
) {
    for (human, pad) in HumanId::all().zip(&mut pads.0) {
        let Some(pad) = pad else { continue };
        pad.repeat = pad.repeat.filter(|&(way, _)| pad.holds(way));
        let Some((way, due)) = &mut pad.repeat else { continue };
        awake.for_a_moment();
        if time.elapsed() >= *due {
            *due = time.elapsed() + REPEAT_INTERVAL;
            let meaning = Meaning::Action(Action::Steer(human, *way));
            commands.trigger(Pressed { device: Device::Pad(pad.entity), meaning, is_repeat: true });
        }
    }
}

fn meaning(button: GamepadButton, human: HumanId, steering: Steering) -> Meaning {
    let steer = |way| Meaning::Action(Action::Steer(human, way));
    match (button, steering) {
        (GamepadButton::South, _) => Meaning::Action(Action::Confirm),
        (GamepadButton::East, _) => Meaning::Action(Action::Back),
        (GamepadButton::North, _) => Meaning::Next,
        (GamepadButton::Start, _) => Meaning::Action(Action::StartOrPause),
        (GamepadButton::Select, _) => Meaning::Action(Action::Restart),
        (GamepadButton::LeftTrigger, Steering::TwoKeys) => steer(Direction::Left),
        (GamepadButton::RightTrigger, Steering::TwoKeys) => steer(Direction::Right),
        _ => D_PAD.iter().find(|it| it.0 == button).map_or(Meaning::Other, |it| steer(it.1)),
    }
}

impl Pad {
    /// Says whether the button has just gone down. An analogue one reports each change in pressure.
    fn press(&mut self, button: GamepadButton, is_down: bool) -> bool {
        let was_down = self.held.contains(&button);
        self.held.retain(|&held| held != button);
        self.held.extend(is_down.then_some(button));
        is_down && !was_down
    }

    fn holds(&self, way: Direction) -> bool {
        self.pointing == Some(way) || self.held.iter().any(|&it| D_PAD.contains(&(it, way)))
    }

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
