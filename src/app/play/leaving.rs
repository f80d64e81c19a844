//! Asks before a round in progress gives way to something else.

use bevy::prelude::*;

use super::flow;
use crate::app::state::{Destination, Dialog, Phase, Question, Screen, Switch};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Dialog::None), |mut commands: Commands| {
        commands.remove_resource::<Departure>()
    });
}

/// A way off the board, which ends the round that is on it.
#[derive(Resource)]
pub struct Departure {
    to: Destination,
    go: Box<dyn FnOnce(&mut Commands) + Send + Sync>,
}

impl Departure {
    pub fn new(to: Destination, go: impl FnOnce(&mut Commands) + Send + Sync + 'static) -> Self {
        Self { to, go: Box::new(go) }
    }
}

/// Goes at once between rounds. In the middle of one, it waits for the player to [`agree`].
pub fn request(
    In(departure): In<Departure>,
    (screen, phase, mut dialog): (Switch<Screen>, Switch<Phase>, Switch<Dialog>),
    mut commands: Commands,
) {
    if screen.get() != Screen::Play || !phase.get().is_mid_round() {
        return (departure.go)(&mut commands);
    }
    dialog.set(Dialog::Ask(Question::Leave(departure.to)));
    commands.insert_resource(departure);
    commands.run_system_cached(flow::pause);
}

pub fn agree(world: &mut World) {
    if let Some(departure) = world.remove_resource::<Departure>() {
        (departure.go)(&mut world.commands());
    }
}
