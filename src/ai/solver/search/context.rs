//! What all the parts of one search for food share.

use super::move_cost::{Cost, MoveCost, STEP};
use super::occupancy::Occupancy;
use super::weights::Weights;
use crate::ai::solver::graph::{Edge, EdgeSet, Graph};
use crate::grid::Cell;
use crate::rules::Round;

/// A search looks no further than this many of the nearest foods.
pub const NEAREST_FOODS: usize = 8;

/// Whether there is so much food that the next is near wherever a path ends. A narrow, local search
/// is then enough.
pub fn is_food_plentiful(round: &Round) -> bool {
    round.food().len() > NEAREST_FOODS
}

pub struct SearchContext<'a> {
    pub graph: &'a Graph,
    pub edge_set: EdgeSet,
    pub occupancy: &'a Occupancy,
    pub(super) weights: Weights,
    pub(super) move_cost: MoveCost<'a>,
    margin_unit: f32,
}

impl<'a> SearchContext<'a> {
    /// With a `noise_seed`, each cell has a small pseudo-random cost.
    pub fn new(
        graph: &'a Graph,
        edge_set: EdgeSet,
        occupancy: &'a Occupancy,
        noise_seed: Option<u32>,
    ) -> Self {
        let weights = Weights::new(occupancy, edge_set);
        let move_cost = MoveCost::new(graph, edge_set, occupancy, weights.moves, noise_seed);
        let margin_unit = occupancy.usual_meal().sqrt() * STEP as f32;
        Self { graph, edge_set, occupancy, weights, move_cost, margin_unit }
    }

    /// A difference in cost between two paths, from a unit that grows with the board.
    #[inline]
    pub(super) fn margin(&self, units: f32) -> Cost {
        (units * self.margin_unit) as Cost
    }

    #[inline]
    pub fn edges_from(&self, cell: Cell) -> &[Edge] {
        self.graph.edges_from(cell, self.edge_set)
    }

    #[inline]
    pub fn edges_into(&self, cell: Cell) -> &[Edge] {
        self.graph.edges_into(cell, self.edge_set)
    }
}
