//! The movement system: Steer and Move.

use bevy::prelude::*;

use super::{NextDirection, Round, Seated, Stage, Step};
use crate::grid::Direction;
use crate::rules::Seat;

pub fn plugin(app: &mut App) {
    app.add_systems(Step, move_snakes.in_set(Stage::Movement));
}

fn move_snakes(mut round: ResMut<Round>, snakes: Query<(&Seated, &NextDirection)>) {
    let mut directions = [Direction::Right; Seat::MAX];
    for (seat, next) in &snakes {
        directions[seat.index()] = next.0;
    }
    round.advance(&directions);
}
