//! `trails`: no tail moves, there is no food, and each step survived scores.

use super::{Hooks, Twist};
use crate::rules::{FoodSource, Round};

pub struct Trails;

impl Hooks for Trails {
    fn name(&self) -> &'static str {
        "trails"
    }

    fn describe(&self, _: Twist) -> String {
        "Tails never move. Each step scores".into()
    }

    fn has_no_apples(&self) -> bool {
        true
    }

    fn before_moving(&self, round: &mut Round) {
        round.living.for_each(|seat| round.snakes[seat.index()].length += 1);
    }

    fn after_colliding(&self, round: &mut Round, _: Twist) {
        round.living.for_each(|seat| round.snakes[seat.index()].score += 1);
        // The board fills with every step, so the round cannot stall.
        round.last_meal = round.steps;
    }

    fn grow_apples(&self, _: &mut Round, _: &mut dyn FoodSource) -> bool {
        true
    }
}
