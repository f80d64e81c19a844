//! Finds tours, and lengthens them.

use std::collections::VecDeque;

use super::tour::{Capacity, Tour};
use crate::ai::solver::graph::{Edge, EdgeKind, EdgeSet, Graph};
use crate::grid::{Cell, CellSet, Grid};
use crate::rules::Segment;

/// How many spare cells a limited tour keeps. So many meals in a row, with no chance to step round
/// one, are very unlikely.
const RESERVE: usize = 24;

/// How many spare cells a limited tour must have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Margin {
    /// The whole reserve.
    Full,
    /// Enough for a snake that does not eat.
    None,
}

/// Builds tours by breadth-first search. It holds only working memory.
#[derive(Clone)]
pub struct TourBuilder {
    /// The search in which each cell was last reached, and the move that did it.
    reached: Grid<Option<(u64, Edge)>>,
    search_id: u64,
    on_lattice: VecDeque<Edge>,
    off_lattice: VecDeque<Edge>,
    work: usize,
}

impl TourBuilder {
    pub fn new(graph: &Graph) -> Self {
        Self {
            reached: Grid::filled(graph.size(), None),
            search_id: 0,
            on_lattice: VecDeque::new(),
            off_lattice: VecDeque::new(),
            work: 0,
        }
    }

    /// How many cells it has visited in all.
    pub fn work(&self) -> usize {
        self.work
    }

    /// A tour along `body` that keeps off `blocked`. The body runs from tail to head, and will
    /// uncoil to `length`.
    pub fn tour_along(
        &mut self,
        graph: &Graph,
        body: &[Segment],
        length: usize,
        blocked: &CellSet,
        margin: Margin,
    ) -> Option<Tour> {
        let exit_paths = graph.exit_paths();
        self.work += body.len();
        if !body.windows(2).all(|pair| graph.allows(pair[0].cell, pair[1].heading)) {
            return None;
        }
        // The portal may no longer lead to a tail on an exit path, so aim for where that path ends.
        let on_exit_path =
            body.iter().take_while(|at| exit_paths.direction(at.cell).is_some()).count();
        let body = if on_exit_path + 2 <= body.len() { &body[on_exit_path..] } else { body };
        let &[tail, .., head] = body else { return None };

        let mut tour = Tour::along(graph.size(), body);
        let open = |edge: &Edge| !blocked.contains(edge.to);
        let gap = self.route(graph, EdgeSet::All, &tour, head, tail.cell, open)?;
        tour.add_route(head.cell, &gap);
        let mut pairs = body.iter().chain(&gap).zip(body.iter().chain(&gap).skip(1));
        let uses_fork = pairs.any(|(from, to)| exit_paths.is_entry(from.cell, to.heading));
        if body.len() == length && !uses_fork {
            return Some(tour);
        }

        let length_variation = if uses_fork { exit_paths.length_variation() } else { 0 };
        let reserve = reserve(graph, length, uses_fork);
        tour.limit(Capacity::AllBut(length_variation + reserve));
        let wanted = length + length_variation + if margin == Margin::Full { reserve } else { 0 };
        let open = |cell| !blocked.contains(cell);
        self.lengthen(graph, &mut tour, (head, tail.cell), wanted, open).then_some(tour)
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
        for edge_set in [EdgeSet::Lattice, EdgeSet::All] {
            let mut next = Some(start);
            while let Some(at) = next.filter(|at| at.cell != end && tour.len() < wanted) {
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
        if graph.exit_paths().is_entry(from.cell, to.heading)
            || !edges_in.any(|edge| !tour.contains(edge.from))
        {
            return false;
        }
        let detour = |edge: &Edge| {
            let leads_on = if edge.to == to.cell { edge.from != from.cell } else { open(edge.to) };
            leads_on && edge.kind != EdgeKind::Fork
        };
        let Some(route) = self.route(graph, edge_set, tour, from, to.cell, detour) else {
            return false;
        };
        tour.add_route(from.cell, &route);
        true
    }

    /// A route off `tour`, by edges that are `open`, that joins it at `goal`. The search is breadth
    /// first, and leaves the lattice only when that leads nowhere new.
    fn route(
        &mut self,
        graph: &Graph,
        edge_set: EdgeSet,
        tour: &Tour,
        start: Segment,
        goal: Cell,
        open: impl Fn(&Edge) -> bool,
    ) -> Option<Vec<Segment>> {
        let against = tour.after(goal)?.heading.opposite();
        self.search_id += 1;
        self.on_lattice.clear();
        self.off_lattice.clear();
        let mut at = start;
        let last = 'search: loop {
            self.work += 1;
            for &edge in graph.edges_from(at.cell, edge_set) {
                let joins = edge.to == goal && edge.direction != against;
                let back = edge.direction == at.heading.opposite() || edge.to == start.cell;
                if !back && (joins || !tour.contains(edge.to)) && open(&edge) {
                    let queue = if edge.is_on_lattice() {
                        &mut self.on_lattice
                    } else {
                        &mut self.off_lattice
                    };
                    queue.push_back(edge);
                }
            }
            at = loop {
                let edge = self.on_lattice.pop_front().or_else(|| self.off_lattice.pop_front())?;
                if edge.to == goal {
                    break 'search edge;
                }
                if self.reached[edge.to].is_none_or(|(search_id, _)| search_id != self.search_id) {
                    self.reached[edge.to] = Some((self.search_id, edge));
                    break edge.segment();
                }
            };
        };
        let before = |edge: &Edge| self.reached[edge.from].filter(|_| edge.from != start.cell);
        let back = std::iter::successors(Some(last), |edge| Some(before(edge)?.1));
        let mut route: Vec<_> = back.map(|edge| edge.segment()).collect();
        route.reverse();
        Some(route)
    }
}

/// How many spare cells a limited tour must have.
fn reserve(graph: &Graph, length: usize, uses_fork: bool) -> usize {
    let floor = graph.longest_tour();
    // No snake outgrows a tour of the whole floor, but a tour leaves some exit paths out.
    if uses_fork { RESERVE + floor / 32 } else { RESERVE.min(floor.saturating_sub(length)) }
}
