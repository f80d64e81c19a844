//! Finds tours, and lengthens them.

use super::router::{Priority, Router};
use super::settling::{ends_in_clear_board, is_likely_to_settle};
use super::tour::{Capacity, Tour};
use crate::ai::solver::graph::{Edge, EdgeKind, EdgeSet, Graph};
use crate::grid::{Cell, CellSet};
use crate::rules::{Round, Segment};

/// How many spare cells a tour by a portal with several exits keeps, at the least.
const RESERVE: usize = 24;
/// How many more it keeps for each food after the first. To stop eating, the snake must eat the
/// food on its tour until all of it has grown again off the tour, so both need room for all of it.
const RESERVE_PER_FOOD: usize = 4;
/// How many cells one lengthening may visit, for each cell that is wanted. A search for a detour
/// that fails can cover the whole board.
const LENGTHEN_WORK_PER_CELL: usize = 4;
/// How many it may visit besides.
const LENGTHEN_WORK: usize = 100_000;

/// On a board with more cells than this, the search for the way to the tail is greedy.
const GREEDY_AREA: usize = 64 * 64;

/// How much room a limited tour must leave for meals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Margin {
    Full,
    /// Less, for a snake that has no better choice.
    Slim,
    /// Enough for a snake that does not eat.
    None,
}

impl Margin {
    /// The greatest chance that food overfills a tour before the snake has settled on it.
    pub fn risk(self) -> f64 {
        match self {
            Self::Full => 1e-7,
            Self::Slim => 1e-3,
            Self::None => 0.0,
        }
    }

    fn share_of(self, reserve: usize) -> usize {
        match self {
            Self::Full => reserve,
            Self::Slim => reserve / 2,
            Self::None => 0,
        }
    }
}

/// Where a tour is to be built.
#[derive(Clone, Copy)]
pub struct TourRequest<'a> {
    pub graph: &'a Graph,
    pub round: &'a Round,
    /// The cells to keep off.
    pub blocked: &'a CellSet,
    pub margin: Margin,
}

impl<'a> TourRequest<'a> {
    pub fn new(graph: &'a Graph, round: &'a Round, blocked: &'a CellSet) -> Self {
        Self { graph, round, blocked, margin: Margin::Full }
    }
}

/// Builds tours. It holds only working memory.
#[derive(Clone)]
pub struct TourBuilder {
    pub(super) router: Router,
}

impl TourBuilder {
    pub fn new(graph: &Graph) -> Self {
        Self { router: Router::new(graph) }
    }

    /// How many cells it has visited in all.
    pub fn work(&self) -> usize {
        self.router.work
    }

    /// A tour along `body`, which runs from tail to head and will uncoil to `length`.
    pub fn tour_along(
        &mut self,
        request: TourRequest,
        body: &[Segment],
        length: usize,
    ) -> Option<Tour> {
        let TourRequest { graph, round, blocked, margin } = request;
        if body.len() < length && graph.left_out() == Some(body[0].cell) {
            let (tour, taken, gap) = self.close_lasso(request, body, body.len(), 1)?;
            let request = TourRequest { blocked: &taken, ..request };
            return self.make_room_to_settle(request, tour, body, length, gap);
        }
        // The portal may no longer lead to a tail on an exit path, so aim for where that path ends.
        let exit_paths = graph.exit_paths();
        let on_exit_path =
            body.iter().take_while(|at| exit_paths.direction(at.cell).is_some()).count();
        let skipped = if on_exit_path + 2 <= body.len() { on_exit_path } else { 0 };
        let body = &body[skipped..];
        let is_greedy = graph.size().area() > GREEDY_AREA;
        let priority = |edge: &Edge| match Priority::by_lattice(edge) {
            _ if blocked.contains(edge.to) => None,
            Priority::Usual if is_greedy && leads_toward(graph, edge, body[0].cell) => {
                Some(Priority::First)
            }
            priority => Some(priority),
        };
        let mut tour = self.close(graph, body, priority)?;
        let gap = (body[body.len() - 1], body[0].cell);
        let (variation, reserve) = if tour.enters_fork(graph) {
            let more_food = round.rules().food.saturating_sub(1).min(graph.longest_tour());
            let reserve = RESERVE + graph.longest_tour() / 32 + RESERVE_PER_FOOD * more_food;
            (exit_paths.length_variation(), reserve)
        } else if skipped > 0 {
            (0, RESERVE.min(graph.longest_tour().saturating_sub(length)))
        } else {
            return self.make_room_to_settle(request, tour, body, length, gap);
        };
        tour.set_capacity(Capacity::Varying { variation, reserve });
        let wanted = length + variation + margin.share_of(reserve);
        self.lengthen(graph, &mut tour, gap, wanted, |cell| !blocked.contains(cell)).then_some(tour)
    }

    /// A route from `start` to `goal` that keeps off `taken`, and off `avoided` where it can.
    pub fn route_to(
        &mut self,
        graph: &Graph,
        start: Segment,
        goal: Cell,
        taken: &CellSet,
        avoided: &CellSet,
    ) -> Option<Vec<Segment>> {
        self.router.route(graph, EdgeSet::All, start, Some(goal), |edge| {
            (!taken.contains(edge.to)).then(|| Priority::avoiding(avoided, edge))
        })
    }

    /// The tour that joins the end of `walk` to its start, by the edges that have a `priority`.
    pub(super) fn close(
        &mut self,
        graph: &Graph,
        walk: &[Segment],
        priority: impl Fn(&Edge) -> Option<Priority>,
    ) -> Option<Tour> {
        self.router.work += walk.len();
        let &[first, .., last] = walk else { return None };
        if !walk.windows(2).all(|pair| graph.allows(pair[0].cell, pair[1].heading)) {
            return None;
        }
        let mut tour = Tour::along(graph.size(), walk);
        let gap = self.route_off_tour(graph, &tour, last, first.cell, priority)?;
        tour.add_route(last.cell, &gap);
        Some(tour)
    }

    /// Lengthens the `gap` of `tour` until the snake is likely enough to settle on it.
    pub(super) fn make_room_to_settle(
        &mut self,
        TourRequest { graph, round, blocked, margin }: TourRequest,
        mut tour: Tour,
        body: &[Segment],
        length: usize,
        gap: (Segment, Cell),
    ) -> Option<Tour> {
        if body.len() == length && tour.contains(body[0].cell) {
            return Some(tour);
        }
        let mut spare = if margin == Margin::None { 0 } else { 4 };
        loop {
            let open = |cell| !blocked.contains(cell);
            let may_grow = self.lengthen(graph, &mut tour, gap, length + spare, open);
            if ends_in_clear_board(&tour, round, body[0]) {
                return Some(tour);
            }
            if is_likely_to_settle(&tour, round, body, length, margin.risk()) {
                tour.set_capacity(Capacity::Unsettled);
                return Some(tour);
            }
            if !may_grow || margin == Margin::None {
                return None;
            }
            spare = 3 * (tour.len() - length);
        }
    }

    /// Adds detours over `open` cells to `tour` between `start` and `end`, until it has `wanted`
    /// cells. Says whether it got that many.
    pub fn lengthen(
        &mut self,
        graph: &Graph,
        tour: &mut Tour,
        (start, end): (Segment, Cell),
        wanted: usize,
        open: impl Fn(Cell) -> bool,
    ) -> bool {
        let missing = wanted.min(graph.size().area()).saturating_sub(tour.len());
        let limit = self.work() + LENGTHEN_WORK + LENGTHEN_WORK_PER_CELL * missing;
        for edge_set in [EdgeSet::Lattice, EdgeSet::All] {
            let mut next = Some(start);
            while let Some(at) = next.filter(|at| at.cell != end && tour.len() < wanted)
                && self.work() < limit
            {
                if !self.insert_detour(graph, edge_set, tour, at, &open) {
                    next = tour.after(at.cell);
                }
            }
        }
        tour.len() >= wanted
    }

    /// Replaces the tour's move from `from` by a longer route over `open` cells. Says whether there
    /// was one.
    pub fn insert_detour(
        &mut self,
        graph: &Graph,
        edge_set: EdgeSet,
        tour: &mut Tour,
        from: Segment,
        open: impl Fn(Cell) -> bool,
    ) -> bool {
        let Some(to) = tour.after(from.cell) else { return false };
        let mut edges_in = graph.edges_into(to.cell, edge_set).iter();
        if !edges_in.any(|edge| !tour.contains(edge.from) && open(edge.from))
            || graph.exit_paths().is_entry(from.cell, to.heading)
        {
            return false;
        }
        let detour = |edge: &Edge| {
            let leads_on = if edge.to == to.cell { edge.from != from.cell } else { open(edge.to) };
            (leads_on && edge.kind != EdgeKind::Fork).then(|| Priority::by_lattice(edge))
        };
        let Some(route) = self.route(graph, edge_set, tour, from, to.cell, detour) else {
            return false;
        };
        tour.add_route(from.cell, &route);
        true
    }

    /// A route off `tour`, by any edges that have a `priority`, that joins it at `goal`.
    pub(super) fn route_off_tour(
        &mut self,
        graph: &Graph,
        tour: &Tour,
        start: Segment,
        goal: Cell,
        priority: impl Fn(&Edge) -> Option<Priority>,
    ) -> Option<Vec<Segment>> {
        self.route(graph, EdgeSet::All, tour, start, goal, priority)
    }

    /// A route off `tour`, by the edges that have a `priority`, that joins it at `goal`.
    fn route(
        &mut self,
        graph: &Graph,
        edge_set: EdgeSet,
        tour: &Tour,
        start: Segment,
        goal: Cell,
        priority: impl Fn(&Edge) -> Option<Priority>,
    ) -> Option<Vec<Segment>> {
        let against = tour.after(goal)?.heading.opposite();
        self.router.route(graph, edge_set, start, Some(goal), |edge| {
            let joins = edge.to == goal && edge.direction != against;
            if joins || !tour.contains(edge.to) { priority(edge) } else { None }
        })
    }
}

/// Whether `edge` lessens the Manhattan distance to `goal`.
fn leads_toward(graph: &Graph, edge: &Edge, goal: Cell) -> bool {
    let ((x, y), (goal_x, goal_y)) = (graph.size().xy(edge.from), graph.size().xy(goal));
    let (dx, dy) = edge.direction.offset();
    dx * (goal_x - x) + dy * (goal_y - y) > 0
}
