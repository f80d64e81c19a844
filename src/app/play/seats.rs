//! Hands a human's snake to the computer and back, by swapping its controller component.

use bevy::prelude::*;

use super::{Computer, Human, Owner, Recording, Round, Seated, Terms, flow};
use crate::ai::PlayerKind;
use crate::app::settings::{Occupant, Pace};
use crate::app::state::{Phase, Switch};
use crate::rules::Seat;

pub fn toggle(
    In(seat): In<Seat>,
    snakes: Query<(Entity, &Seated, Has<Human>), With<Owner>>,
    (mut round, terms, recording): (ResMut<Round>, Res<Terms>, Res<Recording>),
    (phase, mut pace): (Switch<Phase>, ResMut<Pace>),
    mut commands: Commands,
) {
    let found = snakes.iter().find(|(_, seated, _)| seated.0 == seat);
    let Some((snake, _, steering)) = found.filter(|_| round.living().contains(seat)) else {
        return;
    };
    let occupant = if steering {
        let kind = if round.snakes().len() == 1 { PlayerKind::Solver } else { PlayerKind::Rival };
        commands.entity(snake).remove::<Human>().insert(Computer::new(kind, terms.seed, seat));
        Occupant::Computer(kind)
    } else {
        commands.entity(snake).remove::<Computer>().insert(Human::default());
        *pace = Pace(terms.step_ms);
        if phase.get().is_live() {
            commands.run_system_cached(flow::go);
        }
        Occupant::Human
    };
    round.set_human(seat, occupant == Occupant::Human);
    recording.lock().hand_over(&round, seat, occupant.name());
}
