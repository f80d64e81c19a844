//! `pathfinder`: takes the shortest way to food if it could still reach its tail afterward, and
//! otherwise follows its tail the long way round. Behind a door that its body fills, an
//! [escape](super::escape) stands in for the way to the tail.

use super::player::is_large;
use super::rng::PlayerRng;
use super::route::{self, Route};
use super::route_search::RouteSearch;
use super::virtual_snake::VirtualSnake;
use super::{Plan, Player, food_route, large_floor};
use crate::grid::Direction;
use crate::rules::{Round, Seat};

pub(super) struct Pathfinder {
    route_search: RouteSearch,
    rng: PlayerRng,
    route: Route,
    /// Whether the route leads to food, and not to the tail.
    leads_to_food: bool,
}

impl Pathfinder {
    pub fn new(seed: u64) -> Self {
        Self {
            route_search: RouteSearch::default(),
            rng: PlayerRng::new(seed),
            route: Route::new(),
            leads_to_food: false,
        }
    }

    /// A route to food is kept until a step has events, or a solid snake moves across it. On a
    /// large floor, so is the way to the tail for a few steps.
    fn can_keep_route(&self, round: &Round, seat: Seat) -> bool {
        let crosses = |other| self.route.iter().any(|step| step.cell == round.snake(other).head());
        let is_waiting = !self.route.is_empty() && !large_floor::is_search_due(round, seat);
        (self.leads_to_food || is_waiting)
            && round.events().is_empty()
            && !round.solid_opponents(seat).any(crosses)
    }

    fn safe_route_to_food(&mut self, round: &Round, snake: &VirtualSnake) -> Option<Route> {
        let route = food_route::find(&mut self.route_search, round, snake, &mut self.rng)?;
        // If following the tail has not made the food safe by now, it never will. So it takes the
        // risk rather than stall.
        let near_stall = round.steps_since_meal() > round.stall_limit() / 2;
        (near_stall || self.route_search.ends_safely(round, snake.seat, &route)).then_some(route)
    }
}

impl Player for Pathfinder {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        if !self.can_keep_route(round, seat) || self.rng.should_sidestep(round, seat) {
            let snake = VirtualSnake::of(round, seat);
            let to_food = self.safe_route_to_food(round, &snake);
            self.leads_to_food = to_food.is_some();
            self.route = to_food
                .or_else(|| self.route_search.way_to_wait(round, &snake, &mut self.rng))
                .unwrap_or_default();
        }
        match self.route.pop_front() {
            Some(step) => step.heading,
            None => {
                self.route_search.safest(round, seat, self.rng.shuffled_turns(round.snake(seat)))
            }
        }
    }

    fn may_think_long(&self, round: &Round, _: Seat) -> bool {
        is_large(round)
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        let path = route::cells(round.snake(seat).head(), &self.route);
        if !self.leads_to_food {
            return Plan { path, ..Plan::default() };
        }
        let fed = VirtualSnake::after(round, seat, self.route.iter().copied());
        Plan { path, ghost: fed.cells(), ..Plan::default() }
    }
}
