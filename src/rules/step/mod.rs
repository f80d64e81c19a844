//! One step of a round, phase by phase.
//!
//! Each phase is compiled twice. With `TWISTED` false it calls no hook, so the plain game pays
//! nothing for the twists.

mod collision;
mod eating;
mod movement;

use super::{FoodSource, Round, Seat, Seats};
use crate::grid::Direction;

const ALONE: Seats = Seats::NONE.with(Seat::FIRST);

impl Round {
    /// The phases of a step, in order. In the first four, no snake depends on another.
    #[inline(always)]
    fn play_phases<const TWISTED: bool>(
        &mut self,
        living: Seats,
        directions: &[Direction],
        food: &mut impl FoodSource,
    ) {
        self.begin_step::<TWISTED>();
        for seat in living {
            let heading = self.steer(seat, directions);
            self.move_head::<TWISTED>(seat, heading);
            self.eat(seat);
            self.trim_tail::<TWISTED>(seat);
        }
        self.finish_eating();
        self.resolve_collisions::<TWISTED>(living);
        self.feed_and_judge::<TWISTED>(food);
    }

    /// Plays one whole step, with a direction for each seat. Does nothing after the end.
    #[inline(always)]
    pub fn step(&mut self, directions: &[Direction], food: &mut impl FoodSource) {
        if self.outcome.is_some() {
            return;
        }
        if !self.rules.twists.is_empty() {
            self.step_twisted(directions, food);
        } else if self.living == ALONE {
            // With the seats known, the compiler drops the loop from each phase.
            self.play_phases::<false>(ALONE, directions, food);
        } else {
            self.step_several(directions, food);
        }
    }

    /// Out of line, so that a caller's loop holds only the lone snake's step.
    #[inline(never)]
    fn step_several(&mut self, directions: &[Direction], food: &mut impl FoodSource) {
        self.play_phases::<false>(self.living, directions, food);
    }

    #[inline(never)]
    fn step_twisted(&mut self, directions: &[Direction], food: &mut impl FoodSource) {
        self.play_phases::<true>(self.living, directions, food);
    }

    /// Steer and Move alone. With [`Round::collide`] and [`Round::feed`] after it, this makes up
    /// a step for a caller that runs the parts as separate systems.
    pub fn advance(&mut self, directions: &[Direction]) {
        if self.outcome.is_none() {
            self.begin_step::<true>();
            for seat in self.living {
                self.move_head::<true>(seat, self.steer(seat, directions));
            }
        }
    }

    /// Eat, Trim and Collide alone, after [`Round::advance`].
    pub fn collide(&mut self) {
        if self.outcome.is_none() {
            for seat in self.living {
                self.eat(seat);
                self.trim_tail::<true>(seat);
            }
            self.finish_eating();
            self.resolve_collisions::<true>(self.living);
        }
    }

    /// Feed, the last phase: tops up the food, and ends the round if it is over.
    pub fn feed(&mut self, source: &mut impl FoodSource) {
        if self.outcome.is_none() {
            self.feed_and_judge::<true>(source);
        }
    }

    #[inline(always)]
    fn begin_step<const TWISTED: bool>(&mut self) {
        self.steps += 1;
        self.events.clear();
        if TWISTED {
            self.apples_eaten.start = self.apples_eaten.end;
            self.each_twist(|hooks, round, _| hooks.before_moving(round));
        }
    }

    #[inline(always)]
    fn feed_and_judge<const TWISTED: bool>(&mut self, source: &mut impl FoodSource) {
        self.end_by_twist_or_death::<TWISTED>();
        if self.outcome.is_none() {
            self.place_items::<TWISTED>(source);
            self.end_by_food_or_time::<TWISTED>();
        }
    }
}
