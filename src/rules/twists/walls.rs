//! `walls`: every second apple leaves a wall.

use super::{Hooks, Twist, TwistKind};
use crate::rules::{FoodSource, Purpose, Round};

const EVERY: usize = 2;

pub struct Walls;

impl Hooks for Walls {
    fn name(&self) -> &'static str {
        "walls"
    }

    fn describe(&self, _: Twist) -> String {
        "Every second apple leaves a wall".into()
    }

    fn needs_apples(&self) -> bool {
        true
    }

    fn after_feeding(&self, round: &mut Round, source: &mut dyn FoodSource) {
        for _ in 0..round.times_due(EVERY) {
            let (purpose, sites) = (Purpose::Twist(TwistKind::WALLS), round.obstacle_sites());
            if let Some(cell) = round.pick_cell(purpose, Some(&sites), source) {
                round.add_wall(cell);
            }
        }
    }
}
