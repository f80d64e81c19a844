//! `trails`: no tail moves, there is no food, and each step survived scores.

use super::{Hooks, Twist};
use crate::rules::{Event, FoodSource, Round};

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
        for seat in round.living {
            let snake = &mut round.snakes[seat.index()];
            snake.score += 1;
            if snake.segment(1).is_some_and(|neck| neck.heading != snake.heading) {
                round.events.push(Event::TrailTurned { seat });
            }
        }
        // The board fills with every step, so the round cannot stall.
        round.last_meal = round.steps;
    }

    fn grow_apples(&self, _: &mut Round, _: &mut dyn FoodSource) -> bool {
        true
    }
}
