//! Decides which of the player's keys and clicks egui gets to see, and when.

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key};
use bevy_egui::{EguiInput, EguiPreUpdateSet};

use crate::app::controls::{ReadControls, Rebinding, Typing};
use crate::app::state::Dialog;
use crate::app::waking::KeepAwake;

pub fn plugin(app: &mut App) {
    let systems = (filter_events, delay_quick_releases)
        .chain()
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, systems.before(ReadControls));
}

fn filter_events(
    mut input: Single<&mut EguiInput>,
    (typing, rebinding): (Res<Typing>, Res<Rebinding>),
    dialog: Res<State<Dialog>>,
) {
    input.events.retain(|event| match *event {
        Event::Key { key, modifiers, pressed: true, .. } => match **dialog {
            _ if typing.0 => true,
            Dialog::OpenFile => true,
            // A focused widget would take the arrows and Space for itself.
            Dialog::None => modifiers.command,
            _ => rebinding.replacing.is_none() && !matches!(key, Key::Enter | Key::Escape),
        },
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
