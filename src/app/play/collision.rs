//! The collision system: Eat, Trim and Collide.

use bevy::prelude::*;

use super::{Round, Stage, Step};

pub fn plugin(app: &mut App) {
    app.add_systems(Step, collide.in_set(Stage::Collision));
}

fn collide(mut round: ResMut<Round>) {
    round.collide();
}
