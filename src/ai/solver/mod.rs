//! `solver`: fills the board in few steps, and would sooner stall than die.
//!
//! Speed and safety are kept apart:
//!
//! - [`search`] proposes paths to food by beam search, mostly along the one-way lattice in
//!   [`graph`].
//! - [`safety`] finds tours: cycles that hold the whole body, which the snake can follow for ever.
//!   A tour of every cell is a Hamiltonian cycle.
//! - [`planner`] takes a path only if there is a tour at its end, or beyond a door a lasso. On a
//!   map too small for a safe tour, it checks its moves by expectimax.
//!
//! Under a twist that breaks tours a [`stand_in`] steers, and says so.

mod graph;
mod planner;
mod safety;
mod search;
mod stand_in;
#[cfg(test)]
mod tests;

use self::planner::Planner;
use self::stand_in::StandIn;
use super::player::is_large;
use super::rng::PlayerRng;
use super::{Plan, Player};
use crate::grid::Direction;
use crate::rules::{Round, Seat};

/// A longer snake may have to wait so long for its tail that the search outlasts a frame.
const QUICK_LENGTH: usize = 256;

/// The player that fills the board.
pub struct Solver {
    seed: u64,
    rng: PlayerRng,
    /// Made at the first step, when the map is known.
    planner: Option<Planner>,
    /// The snake's count of fresh starts at the last step.
    fresh_starts: u32,
    /// The player that steers instead, under a twist that breaks tours.
    stand_in: Option<StandIn>,
}

impl Solver {
    pub fn new(seed: u64) -> Self {
        Self { seed, rng: PlayerRng::new(seed), planner: None, fresh_starts: 0, stand_in: None }
    }
}

impl Player for Solver {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        if self.planner.is_none() && self.stand_in.is_none() {
            self.stand_in = StandIn::for_round(round, self.seed);
        }
        if let Some(stand_in) = &mut self.stand_in {
            return stand_in.steer(round, seat);
        }
        let planner = self.planner.get_or_insert_with(|| Planner::new(round));
        let fresh_starts = round.snake(seat).fresh_starts();
        if std::mem::replace(&mut self.fresh_starts, fresh_starts) != fresh_starts {
            planner.restart();
        }
        planner.steer(round, seat, &mut self.rng)
    }

    fn may_think_long(&self, round: &Round, seat: Seat) -> bool {
        match &self.planner {
            Some(planner) if planner.is_due_to_search(round, seat) => {
                is_large(round) || round.snake(seat).length() > QUICK_LENGTH
            }
            // A lone snake only follows its plan, but another snake may spoil that at any step.
            Some(_) if round.playing().len() == 1 => false,
            _ => is_large(round),
        }
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        match (&self.stand_in, &self.planner) {
            (Some(stand_in), _) => stand_in.plan(round, seat),
            (_, Some(planner)) => planner.plan(round, seat),
            _ => Plan::default(),
        }
    }

    fn remark(&self) -> Option<&'static str> {
        self.stand_in.as_ref()?.remark()
    }
}

/// How many groups of two the living snakes make, and at least 1. Only one group searches in each
/// step, to stay within a frame.
fn search_groups(round: &Round) -> usize {
    round.living().len().div_ceil(2).max(1)
}
