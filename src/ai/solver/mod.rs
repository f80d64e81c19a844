//! `solver`: fills the board in few steps, and never dies.
//!
//! Safety and speed are kept apart. The [`search`] proposes paths to food, mostly along the one-way
//! streets of the [`network`]. The [`driver`] takes one only if [`safety`] finds a tour at its
//! end, and that keeps the snake alive. Where a map is too cramped for tours, it tries every game.

mod driver;
mod network;
mod safety;
mod search;
#[cfg(test)]
mod tests;

use self::driver::Driver;
use super::rng::PlayerRng;
use super::{Plan, Player};
use crate::grid::Direction;
use crate::rules::{Round, Seat};

/// The player that fills the board.
pub struct Solver {
    rng: PlayerRng,
    /// Made at the first step, when the map is known.
    driver: Option<Driver>,
}

impl Solver {
    pub fn new(seed: u64) -> Self {
        Self { rng: PlayerRng::new(seed), driver: None }
    }
}

impl Player for Solver {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let driver = self.driver.get_or_insert_with(|| Driver::new(round));
        driver.steer(round, seat, &mut self.rng)
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        self.driver.as_ref().map(|driver| driver.plan(round, seat)).unwrap_or_default()
    }
}

/// How many pairs the living snakes make, and at least 1. One step has time for one pair's thought.
fn pairs(round: &Round) -> usize {
    round.living().len().div_ceil(2).max(1)
}
