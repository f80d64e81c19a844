//! What a move costs: its step, plus penalties for making later meals slower.
//!
//! A body is a wall for as long as it lies there. Its *life* is how long that is after the meal, as
//! a share of the snake's length. The penalties keep that wall short and open:
//!
//! - **Crossings.** The first pass over a crossing decides which way the second must go. A move
//!   pays for the extra time that the crossing stays decided, and gains by running back beside the
//!   body.
//! - **Islands.** A move that closes a ring shuts free cells in until the tail opens it. Food may
//!   grow there at every meal until then, so the penalty grows with the square of that time.
//! - **The rim.** A wall is less in the way far from the middle of the empty floor.

use super::occupancy::{Occupancy, Time};
use super::weights::MoveWeights;
use crate::ai::solver::graph::{Edge, EdgeKind, EdgeSet, Face, Graph};
use crate::grid::Cell;

/// Steps, in 64ths.
pub type Cost = i32;
pub const STEP: Cost = 64;

/// No move costs more, so that sums cannot overflow.
const MAX_COST: f32 = 2048.0;

/// What a path has done so far.
pub trait PathSoFar {
    fn covers(&self, cell: Cell) -> bool;
    fn touches(&self, face: Face) -> bool;
}

/// The costs of moves, fixed for one search.
pub struct MoveCost<'a> {
    graph: &'a Graph,
    edge_set: EdgeSet,
    occupancy: &'a Occupancy,
    weights: MoveWeights,
    per_length: f32,
    per_floor: f32,
    usual_meal: f32,
    middle: [f32; 2],
    /// Makes the square of a cell's distance from the middle 1 on average.
    rim_scale: f32,
    /// Adds a small pseudo-random cost to each cell, unless it is 0.
    noise_seed: u32,
}

impl<'a> MoveCost<'a> {
    pub fn new(
        graph: &'a Graph,
        edge_set: EdgeSet,
        occupancy: &'a Occupancy,
        weights: MoveWeights,
        noise_seed: Option<u32>,
    ) -> Self {
        let [width, height] = [graph.size().width(), graph.size().height()].map(|it| it as f32);
        Self {
            graph,
            edge_set,
            occupancy,
            weights,
            per_length: 1.0 / occupancy.length() as f32,
            per_floor: 1.0 / occupancy.floor() as f32,
            usual_meal: occupancy.usual_meal(),
            middle: occupancy.middle_of_empty_floor(),
            rim_scale: 12.0 / (width * width + height * height),
            noise_seed: noise_seed.unwrap_or(0).wrapping_mul(0x9e37_79b9),
        }
    }

    /// The cost of taking `edge` at `time`, on a path that will reach food at `meal_time`.
    #[inline(always)]
    pub fn of(&self, edge: &Edge, time: Time, meal_time: Time, path: &impl PathSoFar) -> Cost {
        let (occupancy, weights) = (self.occupancy, &self.weights);
        // For how many steps after the meal this move's cell stays covered, and any other.
        let own = (time + occupancy.length() - meal_time).max(0);
        let lasts = |cell| {
            let old = (occupancy.opens()[cell] - meal_time).max(0).min(own);
            if path.covers(cell) { own } else { old }
        };
        let (life, rim) = (own as f32 * self.per_length, self.rim(edge));
        let mut cost = weights.step + weights.rim * rim * life;
        if self.edge_set == EdgeSet::All {
            let beside = self.graph.successors().all[edge.to];
            let is_side = |cell| cell != edge.to && cell != edge.from;
            let exposed = beside.map(|cell| if is_side(cell) { own - lasts(cell) } else { 0 });
            cost += weights.exposure * exposed.iter().sum::<Time>() as f32 * self.per_length;
        }
        match edge.kind {
            EdgeKind::Plain => {}
            EdgeKind::OffLattice | EdgeKind::Fork => cost += weights.off_lattice * life,
            EdgeKind::Crossing { other, touches } => {
                let decided = lasts(other);
                let shared = decided as f32 * self.per_length;
                let rate = weights.crossing
                    + weights.crossing_rim * rim
                    + weights.crossing_shared * shared;
                cost += rate * (life - shared) + weights.beside_body * shared;
                let old_ring = (occupancy.face_opens(touches) - meal_time).min(own);
                let ring = if path.touches(touches) { own } else { old_ring };
                if ring > decided {
                    cost += weights.ring + self.island_cost(ring) - self.island_cost(decided);
                }
            }
        }
        let noise = self.noise_seed.wrapping_mul(edge.to.index() as u32) >> 24;
        (cost.min(MAX_COST) * STEP as f32) as Cost + noise as Cost
    }

    /// How far out `edge` leads: -1 in the middle of the empty floor, and 0 on average.
    #[inline]
    fn rim(&self, edge: &Edge) -> f32 {
        let [x, y] = [0, 1].map(|axis| f32::from(edge.to_xy[axis]) - self.middle[axis]);
        (x * x + y * y) * self.rim_scale - 1.0
    }

    #[inline]
    fn island_cost(&self, steps: Time) -> f32 {
        let (weights, steps) = (&self.weights, steps as f32);
        steps * (weights.island + weights.island_squared * steps * self.per_floor)
            + weights.island_soon * steps.min(self.usual_meal)
    }
}
