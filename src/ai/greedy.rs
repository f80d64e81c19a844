//! `greedy`: of the moves that do not kill it at once, takes the one that ends nearest the food.

use super::distance::squared_distance;
use super::nearest_food::NearestFood;
use super::risk::ends_on_ring;
use super::rng::PlayerRng;
use super::{Plan, Player};
use crate::grid::{Cell, Direction};
use crate::rules::{Round, Seat};

pub(super) struct Greedy {
    nearest_food: NearestFood,
    rng: PlayerRng,
}

impl Greedy {
    pub fn new(seed: u64) -> Self {
        Self { nearest_food: NearestFood::default(), rng: PlayerRng::new(seed) }
    }
}

impl Player for Greedy {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        toward(self.nearest_food.target(round, seat), round, seat, &mut self.rng)
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        Plan { path: self.nearest_food.straight_line(round, seat), ..Plan::default() }
    }
}

/// The greedy move toward `target`, which is food or a portal's entrance.
pub(super) fn toward(target: Cell, round: &Round, seat: Seat, rng: &mut PlayerRng) -> Direction {
    let (map, snake) = (round.map(), round.snake(seat));
    let distance = |&direction: &Direction| {
        let entered = map.ahead(snake.head(), direction).filter(|&cell| cell == target);
        let end = entered.or(round.landing(snake.head(), direction));
        end.map(|cell| squared_distance(map, cell, target))
    };
    let harmless = rng.shuffled_turns(snake).filter(|&direction| !round.is_fatal(seat, direction));
    let rank = |turn: &Direction| (ends_on_ring(round, seat, *turn), distance(turn));
    harmless.min_by_key(rank).unwrap_or(snake.heading())
}
