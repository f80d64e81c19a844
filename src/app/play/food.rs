//! The food system: Feed, and the ending.

use bevy::prelude::*;

use super::{Round, Stage, Step};
use crate::rules::SeededFood;

pub fn plugin(app: &mut App) {
    app.add_systems(Step, feed.in_set(Stage::Food));
}

/// Kept apart from the [`Round`], where computer players could read the future from it.
#[derive(Resource)]
pub struct FoodSupply(pub SeededFood);

fn feed(mut round: ResMut<Round>, mut supply: ResMut<FoodSupply>) {
    round.feed(&mut supply.0);
}
