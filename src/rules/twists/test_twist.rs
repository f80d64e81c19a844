//! A twist that exists only in tests. It uses all that a twist may: an item of its own, chance
//! and walls.

use super::{Hooks, Twist};
use crate::rules::{FoodSource, Item, Purpose, Round, Seat};

const PEBBLE: &Item = &Item { name: "pebble", points: 0, growth: 2 };

pub struct Rubble;

impl Hooks for Rubble {
    fn name(&self) -> &'static str {
        "rubble"
    }

    fn describe(&self, _: Twist) -> String {
        "A pebble turns the cell under your tail to wall".into()
    }

    fn after_eating(&self, round: &mut Round, _: Twist, seat: Seat, item: &Item) {
        if item == PEBBLE {
            round.add_wall(round.snake(seat).tail());
        }
    }

    fn after_feeding(&self, round: &mut Round, twist: Twist, source: &mut dyn FoodSource) {
        if round.items().all(|(_, item)| item != PEBBLE)
            && let Some(cell) = round.pick_cell(Purpose::Twist(twist.kind()), None, source)
        {
            round.place(cell, PEBBLE);
        }
    }
}
