//! Puts a round on the board in place of the last, wherever it came from.

use std::sync::Arc;

use bevy::prelude::*;

use super::seats::NextDirection;
use super::step::FoodSupply;
use super::{Computer, Human, Recording, Round, RoundEnded, RoundInfo, Seated};
use crate::app::disk::Shared;
use crate::app::settings::Occupant;
use crate::app::state::Phase;
use crate::replay::Recorder;
use crate::rules::{self, SeededFood};

/// The board holds another round than before, or has jumped to another step of it.
#[derive(Event)]
pub struct RoundReplaced;

/// A command that replaces the round, its resources and its snake entities.
pub struct PreparedRound {
    pub round: rules::Round,
    pub info: RoundInfo,
    /// Its food and its recorder. `None` for a replay, which is only looked at.
    pub play: Option<(SeededFood, Recorder)>,
}

impl Command for PreparedRound {
    type Out = ();

    fn apply(self, world: &mut World) {
        despawn_round(world);
        spawn_round(self, world);
        world.trigger(RoundReplaced);
    }
}

fn despawn_round(world: &mut World) {
    if let Some(mut round) = world.get_resource_mut::<Round>()
        && round.steps() > 0
        && round.outcome().is_none()
    {
        round.quit();
        world.trigger(RoundEnded);
        // Whatever the observers have queued is about the old round.
        world.flush();
    }
    let snakes: Vec<_> = world.query_filtered::<Entity, With<Seated>>().iter(world).collect();
    for snake in snakes {
        world.despawn(snake);
    }
    world.remove_resource::<FoodSupply>();
    world.remove_resource::<Recording>();
}

fn spawn_round(PreparedRound { round, info, play }: PreparedRound, world: &mut World) {
    let phase = if round.outcome().is_some() { Phase::Over } else { Phase::Ready };
    world.resource_mut::<NextState<Phase>>().set_if_different(phase);
    let heading = |seat| NextDirection(round.snake(seat).heading());
    let seats: Vec<_> = round.seats().map(|it| (it, heading(it), info.seats[it.index()])).collect();
    let seed = info.seed;
    world.insert_resource(Round(Arc::new(round)));
    world.insert_resource(info);

    let Some((food, recorder)) = play else { return };
    world.insert_resource(FoodSupply(food));
    world.insert_resource(Recording(Shared::new(recorder)));
    for (seat, direction, occupant) in seats {
        let name = Name::new(format!("Seat {}", seat.index() + 1));
        let mut snake = world.spawn((name, Seated(seat), direction));
        match occupant {
            Occupant::Human => snake.insert(Human::default()),
            Occupant::Computer(kind) => snake.insert(Computer::new(kind, seed, seat)),
        };
    }
}
