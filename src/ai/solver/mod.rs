//! `solver`: fills the board in few steps, and never dies.
//!
//! Speed and safety are kept apart:
//!
//! - [`search`] proposes paths to food by beam search, mostly along the one-way lattice in
//!   [`graph`].
//! - [`safety`] finds tours: cycles that hold the whole body, which the snake can follow for ever.
//!   A tour of every cell is a Hamiltonian cycle.
//! - [`planner`] takes a path only if there is a tour at its end. On a map too small for a safe
//!   tour, it checks its moves by expectimax.

mod graph;
mod planner;
mod safety;
mod search;
#[cfg(test)]
mod tests;

use self::planner::Planner;
use super::rng::PlayerRng;
use super::{Plan, Player};
use crate::grid::Direction;
use crate::rules::{Round, Seat};

/// The player that fills the board.
pub struct Solver {
    rng: PlayerRng,
    /// Made at the first step, when the map is known.
    planner: Option<Planner>,
}

impl Solver {
    pub fn new(seed: u64) -> Self {
        Self { rng: PlayerRng::new(seed), planner: None }
    }
}

impl Player for Solver {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let planner = self.planner.get_or_insert_with(|| Planner::new(round));
        planner.steer(round, seat, &mut self.rng)
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        self.planner.as_ref().map(|planner| planner.plan(round, seat)).unwrap_or_default()
    }
}

/// How many groups of two the living snakes make, and at least 1. Only one group searches in each
/// step, to stay within a frame.
fn search_groups(round: &Round) -> usize {
    round.living().len().div_ceil(2).max(1)
}
