//! `pathfinder`: takes the shortest way to food if it could still reach its tail afterward, and
//! otherwise follows its tail the long way round.

use super::dice::Dice;
use super::ghost::{self, Ghost, Route};
use super::scout::Scout;
use super::{Plan, Player};
use crate::grid::Direction;
use crate::rules::{Round, Seat};

pub(super) struct Pathfinder {
    scout: Scout,
    dice: Dice,
    route: Route,
    /// Whether the route leads to food, and not to the tail.
    feeding: bool,
}

impl Pathfinder {
    pub fn new(seed: u64) -> Self {
        Self { scout: Scout::default(), dice: Dice::new(seed), route: Route::new(), feeding: false }
    }

    /// A route to food holds until something happens, or another snake moves across it.
    fn route_holds(&self, round: &Round, seat: Seat) -> bool {
        let crosses = |other| self.route.iter().any(|step| step.cell == round.snake(other).head());
        self.feeding && round.events().is_empty() && !round.solid_opponents(seat).any(crosses)
    }

    fn safe_route_to_food(&mut self, round: &Round, snake: &Ghost) -> Option<Route> {
        let route = self.scout.route_to_food(round, snake, &mut self.dice)?;
        // A coil that no shuffling has opened by now never will, so a risk beats circling.
        let starving = round.steps_since_meal() > round.stall_limit() / 2;
        let fed = Ghost::after(round, snake.seat, route.iter().copied());
        (starving || self.scout.is_safe(round, &fed)).then_some(route)
    }
}

impl Player for Pathfinder {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        if !self.route_holds(round, seat) || self.dice.sidesteps(round, seat) {
            let snake = Ghost::of(round, seat);
            let to_food = self.safe_route_to_food(round, &snake);
            self.feeding = to_food.is_some();
            self.route = to_food
                .or_else(|| self.scout.long_way_to_tail(round, &snake, &mut self.dice))
                .unwrap_or_default();
        }
        match self.route.pop_front() {
            Some(step) => step.heading,
            None => self.scout.safest(round, seat, self.dice.turns(round.snake(seat))),
        }
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        let fed = self.feeding.then(|| Ghost::after(round, seat, self.route.iter().copied()));
        Plan {
            path: ghost::cells(round.snake(seat).head(), &self.route),
            ghost: fed.map(|ghost| ghost.cells()).unwrap_or_default(),
            ..Plan::default()
        }
    }
}
