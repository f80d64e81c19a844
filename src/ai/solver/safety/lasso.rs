//! Tours for a snake whose head has no way back to its tail, as when its body fills a door.
//!
//! The route is then a *lasso*: a stem that leads to a cycle. The snake is safe if the cycle is
//! long enough to hold it once the tail has left the stem.

use super::router::Priority;
use super::tour::Tour;
use super::tour_builder::{Margin, TourBuilder, TourRequest};
use crate::ai::rng::PlayerRng;
use crate::ai::solver::graph::{Edge, EdgeKind, EdgeSet};
use crate::ai::solver::search_groups;
use crate::grid::{Cell, CellSet};
use crate::rules::Segment;

/// How many random waypoints are tried.
const WAYPOINTS: usize = 6;
/// How many stretches of a cycle that is a little too short are laid anew.
const REROUTES: u32 = 40;
/// How many spare cells that aims for, if the snake is to eat.
const TIGHT_SPARE: usize = 6;
/// No more waypoints are tried once this many cells have been visited.
const WAYPOINT_WORK: usize = 20_000;

impl TourBuilder {
    /// A lasso round the head's own room or, failing that, round one further on.
    pub fn any_lasso(
        &mut self,
        request: TourRequest,
        body: &[Segment],
        length: usize,
        rng: &mut PlayerRng,
    ) -> Option<Tour> {
        let limit = self.work() + WAYPOINT_WORK / search_groups(request.round).pow(2);
        let mut tour = self.lasso(request, body, length, None, rng);
        let free = request.round.free();
        for _ in 0..WAYPOINTS {
            if tour.is_some() || free.is_empty() || self.work() > limit {
                break;
            }
            let waypoint = free.nth(rng.in_range(0..=free.len() as u32 - 1) as usize);
            tour = self.lasso(request, body, length, waypoint, rng);
        }
        tour
    }

    /// A tour that goes on from `body` to `waypoint`, and then closes on the oldest cell of that
    /// walk that it can reach. The waypoint decides which room the cycle is in.
    pub fn lasso(
        &mut self,
        request: TourRequest,
        body: &[Segment],
        length: usize,
        waypoint: Option<Cell>,
        rng: &mut PlayerRng,
    ) -> Option<Tour> {
        let graph = request.graph;
        let mut walk = body.to_vec();
        let mut taken = request.blocked.clone();
        taken.extend(body.iter().map(|at| at.cell));
        if waypoint.is_some() {
            let open = |edge: &Edge| priority(edge, &taken);
            let onward = self.router.route(graph, EdgeSet::All, *body.last()?, waypoint, open)?;
            taken.extend(onward.iter().map(|at| at.cell));
            walk.extend(onward);
        }
        let end = *walk.last()?;
        self.router.route(graph, EdgeSet::All, end, None, |edge| priority(edge, &taken));
        let junction = walk.windows(2).position(|pair| {
            graph.edges_into(pair[0].cell, EdgeSet::All).iter().any(|edge| {
                let is_ahead = edge.from == end.cell && edge.direction != end.heading.opposite();
                (is_ahead || self.router.has_reached(edge.from))
                    && edge.direction != pair[1].heading.opposite()
            })
        })?;
        let (mut tour, taken, gap) = self.close_lasso(request, &walk, body.len(), junction)?;
        // Where the room is only just large enough, detours alone do not fill enough of it.
        let open = |cell| !taken.contains(cell);
        let wanted = length + if request.margin == Margin::None { 0 } else { TIGHT_SPARE };
        if request.margin != Margin::Full && !self.lengthen(graph, &mut tour, gap, wanted, open) {
            let is_close = tour.len() + 4 + length / 16 >= length;
            for _ in 0..REROUTES {
                if is_close && tour.len() < wanted {
                    self.reroute(graph, &mut tour, gap, open, |_| 1, rng);
                }
            }
        }
        let request = TourRequest { blocked: &taken, ..request };
        self.make_room_to_settle(request, tour, body, length, gap)
    }

    /// Closes `walk` on its cell number `junction`. Its first `body_len` cells are the body.
    /// Gives the tour, the cells that it must keep off, and the part of it that may be changed.
    pub(super) fn close_lasso(
        &mut self,
        request: TourRequest,
        walk: &[Segment],
        body_len: usize,
        junction: usize,
    ) -> Option<(Tour, CellSet, (Segment, Cell))> {
        let (stem, on_cycle) = walk.split_at(junction);
        let mut taken = request.blocked.clone();
        taken.extend(stem.iter().map(|at| at.cell));
        let mut tour = self.close(request.graph, on_cycle, |edge| priority(edge, &taken))?;
        if tour.enters_fork(request.graph) {
            return None;
        }
        let head = body_len - 1;
        if head < junction {
            tour.set_lead_in(&walk[head..=junction]);
        }
        // The move on from the junction stays, as it suits both of the headings that arrive there.
        let gap = (walk[head.max(junction + 1)], walk[junction].cell);
        Some((tour, taken, gap))
    }
}

/// A lasso keeps off portals with several exits, as any exit might be under its stem.
fn priority(edge: &Edge, taken: &CellSet) -> Option<Priority> {
    (edge.kind != EdgeKind::Fork && !taken.contains(edge.to)).then(|| Priority::by_lattice(edge))
}
