//! Breadth-first search for the routes that tours are made of.

use std::collections::VecDeque;

use crate::ai::solver::graph::{Edge, EdgeSet, Graph};
use crate::grid::{Cell, CellSet, Grid};
use crate::rules::Segment;

/// It holds only working memory.
#[derive(Clone)]
pub struct Router {
    /// The search in which each cell was last reached, and the move that did it.
    reached: Grid<Step>,
    search_id: u64,
    usual: VecDeque<Edge>,
    last_resorts: VecDeque<Edge>,
    /// How many cells have been visited in all.
    pub work: usize,
}

/// When a search tries an edge.
#[derive(Clone, Copy)]
pub enum Priority {
    /// Before all others, which makes the search depth-first.
    First,
    Usual,
    /// Only when the others lead nowhere new.
    LastResort,
}

impl Priority {
    /// Keeps to the lattice where it can.
    pub fn by_lattice(edge: &Edge) -> Self {
        if edge.is_on_lattice() { Self::Usual } else { Self::LastResort }
    }

    /// Keeps off `avoided` where it can.
    pub fn avoiding(avoided: &CellSet, edge: &Edge) -> Self {
        if avoided.contains(edge.to) { Self::LastResort } else { Self::Usual }
    }
}

#[derive(Clone, Copy)]
struct Step {
    search_id: u64,
    from: Cell,
    to: Option<Segment>,
}

impl Router {
    pub fn new(graph: &Graph) -> Self {
        let unreached = Step { search_id: 0, from: Cell::from_index(0), to: None };
        Self {
            reached: Grid::filled(graph.size(), unreached),
            search_id: 0,
            usual: VecDeque::new(),
            last_resorts: VecDeque::new(),
            work: 0,
        }
    }

    /// Whether the last search came to `cell`.
    pub fn has_reached(&self, cell: Cell) -> bool {
        self.reached[cell].search_id == self.search_id
    }

    /// A route from `start` to `goal` by the edges that have a `priority`. With no goal, it visits
    /// all that it can reach.
    pub fn route(
        &mut self,
        graph: &Graph,
        edge_set: EdgeSet,
        start: Segment,
        goal: Option<Cell>,
        priority: impl Fn(&Edge) -> Option<Priority>,
    ) -> Option<Vec<Segment>> {
        self.search_id += 1;
        self.usual.clear();
        self.last_resorts.clear();
        let mut at = start;
        while Some(at.cell) != goal {
            self.work += 1;
            for edge in graph.edges_from(at.cell, edge_set) {
                let back = edge.direction == at.heading.opposite() || edge.to == start.cell;
                if back || self.has_reached(edge.to) {
                    continue;
                }
                match priority(edge) {
                    Some(Priority::First) => self.usual.push_front(*edge),
                    Some(Priority::Usual) => self.usual.push_back(*edge),
                    Some(Priority::LastResort) => self.last_resorts.push_back(*edge),
                    None => {}
                }
            }
            let edge = loop {
                let edge = self.usual.pop_front().or_else(|| self.last_resorts.pop_front())?;
                if !self.has_reached(edge.to) {
                    break edge;
                }
            };
            at = edge.segment();
            self.reached[at.cell] =
                Step { search_id: self.search_id, from: edge.from, to: Some(at) };
        }
        let (mut route, mut cell) = (Vec::new(), at.cell);
        while cell != start.cell {
            route.extend(self.reached[cell].to);
            cell = self.reached[cell].from;
        }
        route.reverse();
        Some(route)
    }
}
