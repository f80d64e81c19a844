//! The closed route that keeps the snake alive.
//!
//! **The invariant.** A tour is a closed route that crosses no cell twice and never turns straight
//! back, and the whole body lies along it. The head then meets only empty cells until it comes to
//! the tail. Food lies only on empty cells, so the step on to the tail's cell is never a meal, and
//! the tail has left by the time the head is judged. Each step leaves the body on the same tour.
//! So a snake that follows a tour lives for ever, wherever food grows.

use std::collections::VecDeque;

use super::network::{Freedom, Kind, Network, Way};
use crate::grid::{Cell, CellSet, Direction, Grid};
use crate::rules::Segment;

/// A closed route.
#[derive(Clone, Debug)]
pub struct Tour {
    /// The cell after each one on the route, and the move that leads there.
    next: Grid<Option<Segment>>,
    len: usize,
}

impl Way {
    /// The segment that this move lays.
    pub fn segment(&self) -> Segment {
        Segment { cell: self.to, heading: self.direction }
    }
}

impl Tour {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn after(&self, cell: Cell) -> Option<Segment> {
        self.next[cell]
    }

    /// One lap, from the cell after `cell` back to it.
    pub fn lap(&self, cell: Cell) -> impl Iterator<Item = Segment> {
        std::iter::successors(self.next[cell], |segment| self.next[segment.cell]).take(self.len)
    }

    fn lay(&mut self, mut cell: Cell, route: &[Segment]) {
        for &segment in route {
            self.len += usize::from(self.next[cell].replace(segment).is_none());
            cell = segment.cell;
        }
    }
}

/// Finds tours and lengthens them. It holds only scratch space.
pub struct Surveyor {
    /// The search in which each cell was last reached, and the move that did it.
    reached: Grid<Option<(u64, Way)>>,
    search: u64,
    on_street: VecDeque<Way>,
    off_street: VecDeque<Way>,
    /// How many cells it has visited in all.
    pub work: usize,
}

impl Surveyor {
    pub fn new(network: &Network) -> Self {
        Self {
            reached: Grid::filled(network.size(), None),
            search: 0,
            on_street: VecDeque::new(),
            off_street: VecDeque::new(),
            work: 0,
        }
    }

    /// A tour along `body`, which runs from tail to head, that keeps off `blocked`.
    pub fn close(
        &mut self,
        network: &Network,
        body: &[Segment],
        blocked: &CellSet,
    ) -> Option<Tour> {
        let mut tour = Tour { next: Grid::filled(network.size(), None), len: 0 };
        let (tail, head) = (body[0], body[body.len() - 1]);
        tour.lay(tail.cell, &body[1..]);
        self.work += body.len();
        let goal = (tail.cell, body.get(1)?.heading);
        let open = |cell| tour.next[cell].is_none() && !blocked.contains(cell);
        let route = self.route(network, Freedom::Anywhere, head, goal, open, false)?;
        tour.lay(head.cell, &route);
        Some(tour)
    }

    /// Replaces the tour's move from `from` by a longer way round, if there is one.
    pub fn widen(
        &mut self,
        network: &Network,
        freedom: Freedom,
        tour: &mut Tour,
        from: Segment,
        blocked: &CellSet,
    ) -> Option<()> {
        let to = tour.after(from.cell)?.cell;
        let goal = (to, tour.after(to)?.heading);
        let open = |cell| tour.next[cell].is_none() && !blocked.contains(cell);
        network.ways_into(to, freedom).iter().find(|way| open(way.from))?;
        let route = self.route(network, freedom, from, goal, open, true)?;
        tour.lay(from.cell, &route);
        Some(())
    }

    /// A way over `open` cells to the goal's cell, arriving so that it can leave in the goal's
    /// direction. It keeps to the streets for as long as they lead anywhere new.
    fn route(
        &mut self,
        network: &Network,
        freedom: Freedom,
        start: Segment,
        (goal, leaving): (Cell, Direction),
        open: impl Fn(Cell) -> bool,
        detour: bool,
    ) -> Option<Vec<Segment>> {
        self.search += 1;
        self.on_street.clear();
        self.off_street.clear();
        let mut at = start;
        let last = 'search: loop {
            self.work += 1;
            for &way in network.ways_from(at.cell, freedom) {
                let ends = way.to == goal
                    && way.direction != leaving.opposite()
                    && !(detour && at.cell == start.cell);
                let back = way.direction == at.heading.opposite() || way.to == start.cell;
                if back || !(ends || open(way.to)) {
                    continue;
                }
                if way.kind == Kind::OffStreet {
                    self.off_street.push_back(way);
                } else {
                    self.on_street.push_back(way);
                }
            }
            at = loop {
                let way = self.on_street.pop_front().or_else(|| self.off_street.pop_front())?;
                if way.to == goal {
                    break 'search way;
                }
                if self.reached[way.to].is_none_or(|(search, _)| search != self.search) {
                    self.reached[way.to] = Some((self.search, way));
                    break way.segment();
                }
            };
        };
        let before = |way: &Way| self.reached[way.from].filter(|_| way.from != start.cell);
        let back = std::iter::successors(Some(last), |way| Some(before(way)?.1));
        let mut route: Vec<_> = back.map(|way| way.segment()).collect();
        route.reverse();
        Some(route)
    }
}
