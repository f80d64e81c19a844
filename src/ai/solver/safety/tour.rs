//! The closed route that keeps the snake alive.
//!
//! **The invariant.** A tour is a closed route that crosses no cell twice and never turns straight
//! back, and the whole body lies along it. The head then meets only empty cells until it comes to
//! the tail. Food lies only on empty cells, so the step on to the tail's cell is never a meal, and
//! the tail has left before collisions are checked. Each step leaves the body on the same tour.
//! So a lone snake that follows a tour lives for ever, wherever food grows.
//!
//! The snake leaves a tour only by a path that it has played out in advance, and that ends on
//! another tour. The path's only meal is its last step, and a lone snake's food changes only at a
//! meal, so nothing can surprise it on the way.
//!
//! **Limited tours.** Some tours need more cells than the body covers, and enough meals in a row
//! would overfill them. [`Capacity`] lists them. They keep cells spare, which makes that unlikely
//! but not impossible.

use crate::ai::solver::graph::{Graph, Rooms};
use crate::grid::{Cell, Direction, Grid, Size};
use crate::rules::{Round, Segment, Snake};

/// A cycle that holds the whole body, or soon will. One through every cell is a Hamiltonian cycle.
#[derive(Clone, Debug)]
pub struct Tour {
    /// The cell after each one on the cycle, and the move that leads there.
    next: Grid<Option<Segment>>,
    len: usize,
    /// The way from a head that is not on the cycle yet: the head, and then each move up to the
    /// first cell of the cycle.
    lead_in: Vec<Segment>,
    capacity: Capacity,
}

/// How long a snake is safe on a tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capacity {
    /// No food can overfill it.
    Any,
    /// The snake is still uncoiling, or its tail is not on the cycle yet. It must *settle* on the
    /// cycle before meals make it too long.
    Unsettled,
    /// It goes through a portal with several exits, so it may get shorter by `variation`. The snake
    /// eats by choice only while `reserve` more cells are spare.
    Varying { variation: usize, reserve: usize },
}

impl Tour {
    /// The beginning of a tour: `body`, from tail to head.
    pub fn along(size: Size, body: &[Segment]) -> Self {
        let next = Grid::filled(size, None);
        let mut tour = Self { next, len: 0, lead_in: Vec::new(), capacity: Capacity::Any };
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

    /// The cycle from `start` to `end`, with both.
    pub fn stretch(&self, start: Segment, end: Cell) -> Vec<Segment> {
        let onward = |at: &Segment| self.next[at.cell].filter(|_| at.cell != end);
        std::iter::successors(Some(start), onward).collect()
    }

    /// Takes out all of `stretch` but its ends. [`Tour::add_route`] must then join those.
    pub fn remove_inside(&mut self, stretch: &[Segment]) {
        for at in &stretch[1..stretch.len() - 1] {
            self.next[at.cell] = None;
            self.len -= 1;
        }
    }

    pub fn set_lead_in(&mut self, lead_in: &[Segment]) {
        self.lead_in = lead_in.to_vec();
    }

    pub fn capacity(&self) -> Capacity {
        self.capacity
    }

    pub fn set_capacity(&mut self, capacity: Capacity) {
        self.capacity = capacity;
    }

    /// Lifts the limit once the whole of `snake` lies on the cycle.
    pub fn note_settled(&mut self, snake: &Snake) {
        if self.capacity == Capacity::Unsettled
            && snake.growing() == 0
            && self.contains(snake.tail())
        {
            self.capacity = Capacity::Any;
            self.lead_in.clear();
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether `cell` is on the cycle.
    pub fn contains(&self, cell: Cell) -> bool {
        self.next[cell].is_some()
    }

    pub fn after(&self, cell: Cell) -> Option<Segment> {
        self.next[cell]
    }

    /// The moves that take a head at `cell` to the cycle. There are none if it is there already.
    pub fn lead_in_from(&self, cell: Cell) -> &[Segment] {
        match self.lead_in.iter().position(|at| at.cell == cell) {
            Some(index) if !self.contains(cell) => &self.lead_in[index + 1..],
            _ => &[],
        }
    }

    /// Whether it goes through more than one room.
    pub fn spans_rooms(&self, rooms: &Rooms) -> bool {
        self.next.iter().any(|(cell, next)| next.is_some_and(|to| rooms.are_apart(cell, to.cell)))
    }

    /// Whether it goes through a portal with several exits.
    pub fn enters_fork(&self, graph: &Graph) -> bool {
        let mut entries = graph.exit_paths().entries().iter();
        entries.any(|&(from, heading)| self.next[from].is_some_and(|to| to.heading == heading))
    }

    /// Whether a snake of that length may eat whatever it finds on the way.
    pub fn fits(&self, length: usize) -> bool {
        match self.capacity {
            Capacity::Any => true,
            Capacity::Unsettled => false,
            Capacity::Varying { variation, reserve } => length + variation + reserve <= self.len,
        }
    }

    /// Whether the snake may come to any food. That on an exit path counts, as the portal may lead
    /// over it.
    pub fn passes_food(&self, graph: &Graph, round: &Round) -> bool {
        round.food().iter().any(|&at| self.direction(graph, at).is_some())
    }

    /// The way on from `cell`. A portal may have put the head on an exit path beside the tour.
    pub fn direction(&self, graph: &Graph, cell: Cell) -> Option<Direction> {
        let next = self.next[cell].or_else(|| self.lead_in_from(cell).first().copied());
        next.map(|next| next.heading).or(graph.exit_paths().direction(cell))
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
