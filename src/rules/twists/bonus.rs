//! `bonus`: every fifth apple brings a golden one, for a while.

use super::{Hooks, Twist, TwistKind};
use crate::grid::Cell;
use crate::rules::{FoodSource, Item, Role, Round};

const EVERY: usize = 5;

impl Item {
    pub const GOLDEN_APPLE: &Self =
        &Self { name: "golden apple", points: 5, growth: 1, role: Role::Prize };
}

pub struct Bonus;

impl Hooks for Bonus {
    fn name(&self) -> &'static str {
        "bonus"
    }

    fn describe(&self, _: Twist) -> String {
        "Every fifth apple brings a golden one".into()
    }

    fn needs_apples(&self) -> bool {
        true
    }

    fn item_taken(&self, round: &mut Round, cell: Cell, _: &Item) {
        round.forget_timer(cell);
    }

    fn before_feeding(&self, round: &mut Round, _: &mut dyn FoodSource) {
        round.remove_expired_items();
    }

    fn after_feeding(&self, round: &mut Round, source: &mut dyn FoodSource) {
        for _ in 0..round.times_due(EVERY) {
            round.place_timed(TwistKind::BONUS, Item::GOLDEN_APPLE, source);
        }
    }
}

impl Round {
    /// What the item on `cell` scores for a head that lands there in that many steps.
    ///
    /// A golden apple keeps its points for half its time, and then loses one each sixth.
    pub fn points_at(&self, cell: Cell, in_steps: u64) -> usize {
        let points = self.item_at(cell).map_or(0, |item| item.points);
        let Some(timer) = self.timer(cell) else { return points };
        let Some(left) = timer.steps_left.checked_sub(in_steps) else { return 0 };
        let sixths_gone = ((timer.lifetime - left) * 6).div_ceil(timer.lifetime) as usize;
        points.saturating_sub(sixths_gone.saturating_sub(3))
    }
}
