//! What a move costs: its step, plus penalties for making later meals slower.
//!
//! A body is a wall for as long as it lies there. Two penalties keep that wall short and open:
//!
//! - **Crossings.** The first pass over a crossing decides which way the second must go. A move
//!   pays for the extra time that the crossing stays decided, so running back beside the body is
//!   nearly free.
//! - **Islands.** A move that closes a ring shuts free cells in until the tail opens it. Food may
//!   grow there at every meal until then, so the penalty grows with the square of that time.

use super::occupancy::{Occupancy, Time};
use super::weight::Weight;
use crate::ai::solver::graph::{Edge, EdgeKind, Face};
use crate::grid::Cell;

/// Steps, in 64ths.
pub type Cost = i32;
pub const STEP: Cost = 64;

/// The penalty for the first pass over a crossing.
const CROSSING: Weight = Weight([80, 160, 100, 95]);
/// How many 64ths of that are waived if the body has only just passed there.
const CROSSING_DISCOUNT: Weight = Weight([70, 84, 96, 68]);
/// The penalty for each four steps that an island lasts.
const ISLAND: Weight = Weight([12, 35, 75, 36]);
/// The penalty for the square of those steps, divided by sixteen times the free cells.
const ISLAND_SQUARED: Weight = Weight([70, 80, 55, 14]);
/// The penalty for leaving the lattice, on top of that for a crossing.
const OFF_LATTICE: Cost = 4 * STEP;
/// All that a short snake pays for a crossing, or for leaving the lattice.
const SHORT_SNAKE_COST: Cost = 12;
/// No island costs more, so that sums cannot overflow.
const MAX_ISLAND_COST: i64 = 1 << 18;

/// What a path has done so far.
pub trait PathSoFar {
    fn covers(&self, cell: Cell) -> bool;
    fn touches(&self, face: Face) -> bool;
}

/// The weights of the move costs, fixed for one search.
pub struct MoveCost<'a> {
    occupancy: &'a Occupancy,
    crossing: Cost,
    /// In 1024ths, for each step that the body keeps the crossing decided anyway.
    discount: Cost,
    off_lattice: Cost,
    /// In 65536ths, for each step that an island lasts, and for the square of those steps.
    island: i64,
    island_squared: i64,
    /// Adds a small pseudo-random cost to each cell, unless it is 0.
    noise_seed: u32,
}

impl<'a> MoveCost<'a> {
    pub fn new(occupancy: &'a Occupancy, noise_seed: Option<u32>) -> Self {
        let short = occupancy.is_short();
        let crossing = if short { SHORT_SNAKE_COST } else { CROSSING.at(occupancy) };
        let squared = (ISLAND_SQUARED.at(occupancy) << 12) / (occupancy.free() + 16);
        Self {
            occupancy,
            crossing,
            discount: 16 * crossing * CROSSING_DISCOUNT.at(occupancy) / occupancy.length(),
            off_lattice: if short { crossing } else { crossing + OFF_LATTICE },
            island: i64::from(ISLAND.at(occupancy) << 14),
            island_squared: i64::from(squared.max(1)),
            noise_seed: noise_seed.unwrap_or(0).wrapping_mul(0x9e37_79b9),
        }
    }

    /// The cost of taking `edge` at `time`, on a path that will reach food at `meal_time`.
    #[inline]
    pub fn of(&self, edge: &Edge, time: Time, meal_time: Time, path: &impl PathSoFar) -> Cost {
        let (occupancy, length) = (self.occupancy, self.occupancy.length());
        let penalty = match edge.kind {
            EdgeKind::Plain => 0,
            EdgeKind::OffLattice | EdgeKind::Fork => self.off_lattice,
            EdgeKind::Crossing { other, .. } if path.covers(other) => 0,
            EdgeKind::Crossing { other, touches } => {
                let other_opens = occupancy.opens()[other];
                let discount = ((other_opens - time).clamp(0, length) * self.discount) >> 10;
                let opens = if path.touches(touches) {
                    time + length
                } else {
                    occupancy.face_opens(touches)
                };
                let mut penalty = self.crossing - discount;
                if opens > other_opens.max(meal_time) {
                    penalty += self.island_cost(opens - meal_time)
                        - self.island_cost(other_opens - meal_time);
                }
                penalty
            }
        };
        STEP + penalty + (self.noise_seed.wrapping_mul(edge.to.index() as u32) >> 24) as Cost
    }

    #[inline]
    fn island_cost(&self, steps: Time) -> Cost {
        let steps = i64::from(steps.max(0));
        ((steps * (self.island + steps * self.island_squared)) >> 16).min(MAX_ISLAND_COST) as Cost
    }
}
