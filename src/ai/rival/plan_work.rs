//! How much a plan for food may search, so that a step stays within a frame on any floor.

use super::food_targets::MAX_TARGETS;
use crate::ai::large_floor::{self, SMALL_SEARCH};
use crate::rules::{Round, Seat};

/// How many cells the plans of one step may search. The snakes divide this among them.
const PLAN_WORK: usize = 24_000;

/// How many searches of the whole floor one snake's share of the work pays for.
pub(super) fn searches(round: &Round) -> usize {
    PLAN_WORK / round.map().floor() / round.living().len()
}

/// How many steps the snake in `seat` keeps to its route after an event. On a large floor two
/// snakes plan in a step, and they take turns to be first.
pub(super) fn delay(round: &Round, seat: Seat) -> u64 {
    if !large_floor::is_large(round) {
        return 0;
    }
    let place = round.living().take_while(|&other| other != seat).count() as u64;
    (place + round.steps()) % round.living().len() as u64 / 2
}

/// How many cells one search may visit. Farther distances are estimated.
pub(super) fn max_cells(round: &Round) -> usize {
    if !large_floor::is_large(round) || searches(round) > 0 {
        usize::MAX
    } else if round.food().len() > MAX_TARGETS {
        // The nearest foods are close, and change with every meal.
        SMALL_SEARCH / 2
    } else {
        (PLAN_WORK / 2 / round.living().len()).max(SMALL_SEARCH / 2)
    }
}
