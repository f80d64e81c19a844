//! The closed route that keeps the snake alive.
//!
//! **The invariant.** A tour is a closed route that crosses no cell twice and never turns straight
//! back, and the whole body lies along it. The head then meets only empty cells until it comes to
//! the tail. Food lies only on empty cells, so the step on to the tail's cell is never a meal, and
//! the tail has left before collisions are checked. Each step leaves the body on the same tour.
//! So a snake that follows a tour lives for ever, wherever food grows.
//!
//! The snake leaves a tour only by a path that it has played out in advance, and that ends on
//! another tour. The path's only meal is its last step, and a lone snake's food changes only at a
//! meal, so nothing can surprise it on the way.
//!
//! **Limited tours.** A snake that is still uncoiling, or whose tour goes through a portal with
//! several exits, needs more of the tour than it covers. Food can then outgrow the tour, and no
//! play rules that out: food that keeps growing on a portal's exit cannot be refused. Such a tour
//! keeps a reserve of spare cells, and the snake steers round food when they run short.

use crate::ai::solver::graph::{Graph, Rooms};
use crate::grid::{Cell, Direction, Grid, Size};
use crate::rules::{Round, Segment};

/// A cycle that holds the whole body. One through every cell is a Hamiltonian cycle.
#[derive(Clone, Debug)]
pub struct Tour {
    /// The cell after each one on the route, and the move that leads there.
    next: Grid<Option<Segment>>,
    len: usize,
    /// The longest snake that is safe on it.
    capacity: Capacity,
}

#[derive(Clone, Copy, Debug)]
pub enum Capacity {
    /// The invariant holds.
    Any,
    /// A limited tour: it is safe for a snake that leaves this many of its cells spare.
    AllBut(usize),
}

impl Tour {
    /// The beginning of a tour: `body`, from tail to head.
    pub fn along(size: Size, body: &[Segment]) -> Self {
        let mut tour = Self { next: Grid::filled(size, None), len: 0, capacity: Capacity::Any };
        tour.add_route(body[0].cell, &body[1..]);
        tour
    }

    /// Makes `route` the way on from `cell`.
    pub fn add_route(&mut self, mut cell: Cell, route: &[Segment]) {
        for &segment in route {
            self.len += usize::from(self.next[cell].replace(segment).is_none());
            cell = segment.cell;
        }
    }

    pub fn limit(&mut self, capacity: Capacity) {
        self.capacity = capacity;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.next[cell].is_some()
    }

    pub fn after(&self, cell: Cell) -> Option<Segment> {
        self.next[cell]
    }

    /// Whether it goes through more than one room.
    pub fn spans_rooms(&self, rooms: &Rooms) -> bool {
        self.next.iter().any(|(cell, next)| next.is_some_and(|to| rooms.are_apart(cell, to.cell)))
    }

    /// Whether no food can outgrow it.
    pub fn fits_any_length(&self) -> bool {
        matches!(self.capacity, Capacity::Any)
    }

    /// Whether a snake of that length may follow it without avoiding food.
    pub fn fits(&self, length: usize) -> bool {
        match self.capacity {
            Capacity::Any => true,
            Capacity::AllBut(spare) => length + spare <= self.len,
        }
    }

    /// The way on from `cell`. A portal may have put the head on an exit path beside the tour.
    pub fn direction(&self, graph: &Graph, cell: Cell) -> Option<Direction> {
        self.next[cell].map(|next| next.heading).or(graph.exit_paths().direction(cell))
    }

    /// One lap from `start`, through the exits that are live.
    pub fn lap(&self, graph: &Graph, round: &Round, start: Cell) -> Vec<Cell> {
        let next = |&cell: &Cell| round.landing(cell, self.direction(graph, cell)?);
        let rest = std::iter::successors(next(&start), next).take_while(|&cell| cell != start);
        std::iter::once(start)
            .chain(rest)
            .take(self.len + graph.exit_paths().length_variation())
            .collect()
    }
}
