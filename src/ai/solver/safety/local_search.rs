//! Improves a tour by local search: it lays a short stretch anew, and keeps that if it is no worse.
//!
//! Detours alone leave single cells out. A new stretch of the same length moves such a cell, and
//! two that meet make a detour.

use super::router::Priority;
use super::tour::{Capacity, Tour};
use super::tour_builder::TourBuilder;
use crate::ai::rng::PlayerRng;
use crate::ai::solver::graph::{Edge, EdgeKind, Graph};
use crate::grid::Cell;
use crate::rules::Segment;

/// The most moves in a stretch.
const MAX_STRETCH: u32 = 24;
/// How many cells a new stretch may take in by detours.
const MAX_DETOURS: usize = 64;
/// The most cells of the tail that a stretch takes in.
const MAX_TAIL_CELLS: u32 = 6;

impl TourBuilder {
    /// Tries a new route over `open` cells for one random stretch of `tour`, between `start` and
    /// `end`. `worth` gives the value of having a cell on the tour.
    pub fn reroute(
        &mut self,
        graph: &Graph,
        tour: &mut Tour,
        (start, end): (Segment, Cell),
        open: impl Fn(Cell) -> bool,
        worth: impl Fn(Cell) -> i32,
        rng: &mut PlayerRng,
    ) {
        let gap = tour.stretch(start, end);
        // The head may be on the tail's own cell, and then there is nothing to reroute.
        if gap.len() < 2 {
            return;
        }
        self.router.work += gap.len() / 4;
        // A stretch may be cut short by either end of the gap, so that each move is as likely.
        let moves = rng.in_range(1..=MAX_STRETCH) as usize;
        let last = rng.in_range(1..=(gap.len() + moves) as u32 - 2) as usize;
        let old = &gap[last.saturating_sub(moves)..=last.min(gap.len() - 1)];
        self.replace(graph, tour, old, open, worth, rng);
    }

    /// `tour` with a new route over `open` cells from the head of `body` to a cell a little way up
    /// from its tail. This changes a tour that has hardly any gap. The tail is then off the tour for
    /// a few steps, so `open` must leave out the body and the food.
    pub fn reroute_past_tail(
        &mut self,
        graph: &Graph,
        tour: &Tour,
        body: &[Segment],
        open: impl Fn(Cell) -> bool,
        worth: impl Fn(Cell) -> i32,
        rng: &mut PlayerRng,
    ) -> Option<Tour> {
        let (head, rest) = body.split_last()?;
        let end = rest.get(rng.in_range(1..=MAX_TAIL_CELLS) as usize);
        let end = end.filter(|end| end.cell != head.cell)?;
        let (old, mut tour) = (tour.stretch(*head, end.cell), tour.clone());
        tour.set_capacity(Capacity::Unsettled);
        let is_replaced = self.replace(graph, &mut tour, &old, open, worth, rng);
        (is_replaced && tour.len() >= body.len()).then_some(tour)
    }

    /// Replaces the stretch `old` by a random route with detours, unless that is worth less.
    fn replace(
        &mut self,
        graph: &Graph,
        tour: &mut Tour,
        old: &[Segment],
        open: impl Fn(Cell) -> bool,
        worth: impl Fn(Cell) -> i32,
        rng: &mut PlayerRng,
    ) -> bool {
        let (from, to) = (old[0], old[old.len() - 1].cell);
        tour.remove_inside(old);
        let noise_seed = rng.in_range(0..=u32::MAX - 1) | 1;
        let priority = |edge: &Edge| {
            let is_shunned = noise_seed.wrapping_mul(edge.to.index() as u32 + 1) >> 30 == 0;
            match edge.to {
                _ if edge.kind == EdgeKind::Fork => None,
                cell if cell == to => Some(Priority::Usual),
                cell if !open(cell) => None,
                cell if is_shunned || worth(cell) <= 0 => Some(Priority::LastResort),
                _ => Some(Priority::Usual),
            }
        };
        if let Some(route) = self.route_off_tour(graph, tour, from, to, priority) {
            tour.add_route(from.cell, &route);
            let wanted = tour.len() + MAX_DETOURS;
            self.lengthen(graph, tour, (from, to), wanted, |cell| open(cell) && worth(cell) > 0);
            let new = tour.stretch(from, to);
            let total = |stretch: &[Segment]| stretch.iter().map(|at| worth(at.cell)).sum::<i32>();
            if total(&new) >= total(old) {
                return true;
            }
            tour.remove_inside(&new);
        }
        tour.add_route(from.cell, &old[1..]);
        false
    }
}
