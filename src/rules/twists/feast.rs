//! `feast`: a dead snake leaves apples.

use super::{Hooks, Twist};
use crate::rules::{FoodSource, Item, Role, Round};

/// One on every so many cells of the body.
const EVERY: usize = 3;

impl Item {
    /// An apple that is not replaced.
    pub const LEFTOVER: &Self = &Self { name: "leftover", points: 1, growth: 1, role: Role::Apple };
}

pub struct Feast;

impl Hooks for Feast {
    fn name(&self) -> &'static str {
        "feast"
    }

    fn describe(&self, _: Twist) -> String {
        "A dead snake turns into apples".into()
    }

    fn needs_apples(&self) -> bool {
        true
    }

    fn before_feeding(&self, round: &mut Round, _: &mut dyn FoodSource) {
        for seat in round.just_died() {
            let cells: Vec<_> = round.snake(seat).body().step_by(EVERY).collect();
            cells.into_iter().for_each(|cell| round.place(cell, Item::LEFTOVER));
        }
    }
}
