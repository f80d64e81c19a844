//! The route to the best food, for the players that plan one meal at a time.

use super::rng::PlayerRng;
use super::route::Route;
use super::route_search::{RouteSearch, Visit};
use super::virtual_snake::VirtualSnake;
use super::{intercept, meals};
use crate::rules::{Round, TwistKind};

/// The shortest route to a prize that it can reach in time, or else to the nearest food. It prefers
/// straight lines.
pub(super) fn find(
    search: &mut RouteSearch,
    round: &Round,
    snake: &VirtualSnake,
    rng: &mut PlayerRng,
) -> Option<Route> {
    let is_wanted =
        |visit: Visit| meals::worth(round, snake.seat, visit.step.cell, visit.steps) > 0;
    let time_limits = meals::prizes(round, snake.seat).filter_map(|at| meals::last_step(round, at));
    if let Some(limit) = time_limits.max() {
        let is_prize = |visit: Visit| round.timer(visit.step.cell).is_some() && is_wanted(visit);
        let end = search.explore(round, snake, rng, |visit| visit.steps > limit || is_prize(visit));
        if let Some(end) = end.filter(|&end| is_prize(end)) {
            return Some(search.route_to(end));
        }
    }
    if round.rules().twists.has(TwistKind::RUNAWAY) {
        return intercept::route(search, round, snake, rng);
    }
    round.food().first()?;
    let is_meal = |visit: Visit| round.has_food(visit.step.cell) && is_wanted(visit);
    search.explore(round, snake, rng, is_meal).map(|end| search.route_to(end))
}

/// Whether the item at the end of `route` will be gone by then: off its course, or out of time.
pub(super) fn has_lost_its_meal(round: &Round, route: &Route) -> bool {
    route.back().is_some_and(|end| {
        meals::item_on(round, end.cell, route.len()).is_none()
            || meals::last_step(round, end.cell).is_some_and(|last| route.len() > last as usize)
    })
}
