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
//!
//! Under a twist that breaks tours it plays as `rival`, and says so.

mod graph;
mod planner;
mod safety;
mod search;
#[cfg(test)]
mod tests;

use self::planner::Planner;
use super::rival::Rival;
use super::rng::PlayerRng;
use super::{Plan, Player};
use crate::grid::Direction;
use crate::rules::{Round, Seat, TwistKind};

/// The twists under which a tour does not keep a snake safe, or does not bring it to food.
const BREAKS_TOURS: [TwistKind; 8] = [
    TwistKind::POISON,
    TwistKind::WALLS,
    TwistKind::CLOSING,
    TwistKind::TRAILS,
    TwistKind::FLIP,
    TwistKind::GAPS,
    TwistKind::WARP,
    TwistKind::RUNAWAY,
];

/// The player that fills the board.
pub struct Solver {
    seed: u64,
    rng: PlayerRng,
    /// Made at the first step, when the map is known.
    planner: Option<Planner>,
    /// The snake's count of fresh starts at the last step.
    fresh_starts: u32,
    /// The player that steers instead, under a twist that breaks tours.
    stand_in: Option<Box<Rival>>,
}

impl Solver {
    pub fn new(seed: u64) -> Self {
        Self { seed, rng: PlayerRng::new(seed), planner: None, fresh_starts: 0, stand_in: None }
    }
}

impl Player for Solver {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        if BREAKS_TOURS.iter().any(|&kind| round.rules().twists.has(kind)) {
            let stand_in = self.stand_in.get_or_insert_with(|| Box::new(Rival::patient(self.seed)));
            return stand_in.steer(round, seat);
        }
        let planner = self.planner.get_or_insert_with(|| Planner::new(round));
        let fresh_starts = round.snake(seat).fresh_starts();
        if std::mem::replace(&mut self.fresh_starts, fresh_starts) != fresh_starts {
            planner.restart();
        }
        planner.steer(round, seat, &mut self.rng)
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        match (&self.stand_in, &self.planner) {
            (Some(stand_in), _) => stand_in.plan(round, seat),
            (_, Some(planner)) => planner.plan(round, seat),
            _ => Plan::default(),
        }
    }

    fn remark(&self) -> Option<&'static str> {
        let remark = "solver's guarantee does not hold under these twists, so it plays as rival";
        self.stand_in.as_ref().map(|_| remark)
    }
}

/// How many groups of two the living snakes make, and at least 1. Only one group searches in each
/// step, to stay within a frame.
fn search_groups(round: &Round) -> usize {
    round.living().len().div_ceil(2).max(1)
}
