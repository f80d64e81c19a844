//! The edges again, as a fixed number of cells after each cell, for searches that have no branches.

use super::{AdjacencyLists, EdgeSet};
use crate::grid::{Cell, Grid};

/// A cell with fewer edges has itself in the places that are left.
#[derive(Clone)]
pub struct Successors {
    /// Only a start that the lattice leaves out has more than two, and two of those are enough.
    pub lattice: Grid<[Cell; 2]>,
    pub all: Grid<[Cell; 4]>,
}

impl Successors {
    pub(super) fn new(outgoing: &AdjacencyLists) -> Self {
        Self { lattice: table(outgoing, EdgeSet::Lattice), all: table(outgoing, EdgeSet::All) }
    }
}

fn table<const DEGREE: usize>(
    outgoing: &AdjacencyLists,
    edge_set: EdgeSet,
) -> Grid<[Cell; DEGREE]> {
    Grid::from_fn(outgoing.spans.size(), |cell| {
        let edges = outgoing.of(cell, edge_set);
        std::array::from_fn(|index| edges.get(index).map_or(cell, |edge| edge.to))
    })
}
