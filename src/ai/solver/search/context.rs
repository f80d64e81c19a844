//! What all the parts of one search for food share.

use super::move_cost::MoveCost;
use super::occupancy::Occupancy;
use crate::ai::solver::graph::{Edge, EdgeSet, Graph};
use crate::grid::Cell;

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
