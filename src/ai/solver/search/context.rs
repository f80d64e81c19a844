//! What all the parts of one search for food share.

use super::move_cost::MoveCost;
use super::occupancy::Occupancy;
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
    pub move_cost: MoveCost<'a>,
}

impl SearchContext<'_> {
    #[inline]
    pub fn edges_from(&self, cell: Cell) -> &[Edge] {
        self.graph.edges_from(cell, self.edge_set)
    }

    #[inline]
    pub fn edges_into(&self, cell: Cell) -> &[Edge] {
        self.graph.edges_into(cell, self.edge_set)
    }
}
