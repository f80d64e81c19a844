//! Decides which of the player's keys egui gets to see.

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key, Modifiers};
use bevy_egui::{EguiInput, EguiPreUpdateSet};

use crate::app::controls::{Listen, Rebinding, Typing};
use crate::app::state::Dialog;

pub fn plugin(app: &mut App) {
    let filter = filter.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, filter.before(Listen));
}

fn filter(
    mut input: Single<&mut EguiInput>,
    (typing, rebinding): (Res<Typing>, Res<Rebinding>),
    dialog: Res<State<Dialog>>,
    mut held: Local<Modifiers>,
) {
    input.events.retain(|event| match *event {
        // bevy_egui sends this on every frame, and egui answers any event by asking for another.
        Event::ModifiersChanged(modifiers) => std::mem::replace(&mut *held, modifiers) != modifiers,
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
