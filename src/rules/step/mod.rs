//! One step of a round, phase by phase.

mod collision;
mod eating;
mod movement;

use super::{FoodSource, Round, Seat, Seats};
use crate::grid::Direction;

const ALONE: Seats = Seats::NONE.with(Seat::FIRST);

impl Round {
    /// The phases of a step, in order. In the first four, no snake depends on another.
    #[inline(always)]
    fn play_phases(&mut self, living: Seats, directions: &[Direction], food: &mut impl FoodSource) {
        self.begin_step();
        for seat in living {
            let heading = self.steer(seat, directions);
            self.move_head(seat, heading);
            self.eat(seat);
            self.trim_tail(seat);
        }
        self.finish_eating();
        self.resolve_collisions(living);
        self.feed(food);
    }

    /// Plays one whole step, with a direction for each seat. Does nothing after the end.
    #[inline(always)]
    pub fn step(&mut self, directions: &[Direction], food: &mut impl FoodSource) {
        if self.outcome.is_some() {
            return;
        }
        // With the seats known, the compiler drops the loop from each phase.
        if self.living == ALONE {
            self.play_phases(ALONE, directions, food);
        } else {
            self.step_several(directions, food);
        }
    }

    /// Out of line, so that a caller's loop holds only the lone snake's step.
    #[inline(never)]
    fn step_several(&mut self, directions: &[Direction], food: &mut impl FoodSource) {
        self.play_phases(self.living, directions, food);
    }

    /// Steer and Move alone. With [`Round::collide`] and [`Round::feed`] after it, this makes up
    /// a step for a caller that runs the parts as separate systems.
    pub fn advance(&mut self, directions: &[Direction]) {
        if self.outcome.is_none() {
            self.begin_step();
            for seat in self.living {
                self.move_head(seat, self.steer(seat, directions));
            }
        }
    }

    /// Eat, Trim and Collide alone, after [`Round::advance`].
    pub fn collide(&mut self) {
        if self.outcome.is_none() {
            for seat in self.living {
                self.eat(seat);
                self.trim_tail(seat);
            }
            self.finish_eating();
            self.resolve_collisions(self.living);
        }
    }

    #[inline(always)]
    fn begin_step(&mut self) {
        self.steps += 1;
        self.events.clear();
    }

    /// Feed, the last phase: tops up the food, and ends the round if it is over.
    #[inline(always)]
    pub fn feed(&mut self, source: &mut impl FoodSource) {
        if self.outcome.is_none() {
            self.end_by_twist_or_death();
        }
        if self.outcome.is_none() {
            self.place_items(source);
            self.end_by_food_or_time();
        }
    }
}
