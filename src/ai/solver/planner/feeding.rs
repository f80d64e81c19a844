//! Chooses the path to the next meal.

use super::detour::with_detours;
use super::{Planner, is_stuck};
use crate::ai::rng::PlayerRng;
use crate::ai::solver::graph::EdgeSet;
use crate::ai::solver::safety::{Margin, Tour};
use crate::ai::solver::search::{MoveCost, SearchContext};
use crate::ai::solver::search_groups;
use crate::rules::{Round, Seat, Segment};

/// The fewest steps between two searches for the same food.
const MIN_SEARCH_GAP: u64 = 4;

/// How many cells may be visited in checking the paths of one search.
const CHECK_WORK: usize = 40_000;

/// A snake that leaves the lattice needs this many spare cells on its tour for each food on the
/// board.
const SPARE_CELLS_PER_FOOD: usize = 32;

impl Planner {
    /// Takes the best of the beam's paths that is safe, if any is.
    pub(super) fn search_for_food(&mut self, round: &Round, seat: Seat, rng: &mut PlayerRng) {
        self.occupancy.read(&self.graph, round, seat, &self.blocked);
        let on_lattice =
            self.graph.is_lattice_connected() && self.graph.follows_lattice(self.occupancy.body());
        self.was_on_lattice |= on_lattice;
        let noise_seed = is_stuck(round).then(|| self.randomise_search(round, rng));
        let mut pause = MIN_SEARCH_GAP;
        for &edge_set in self.edge_sets(on_lattice && round.living().len() == 1) {
            let move_cost = MoveCost::new(&self.occupancy, noise_seed);
            let context = SearchContext {
                graph: &self.graph,
                edge_set,
                occupancy: &self.occupancy,
                move_cost,
            };
            if let Some(distance) = self.beam.search(&context, round) {
                pause = MIN_SEARCH_GAP.max(distance as u64 / 2);
            }
            if self.take_a_path(round) {
                return;
            }
        }
        self.next_search = round.steps() + pause;
    }

    /// Varies a search that keeps finding the same unsafe paths. It keeps a random way out from the
    /// food open, rebuilds the tour, and returns a seed for noise in the move costs.
    fn randomise_search(&mut self, round: &Round, rng: &mut PlayerRng) -> u32 {
        let mut way_out = pick_random(round.food(), rng);
        for _ in 0..rng.in_range(0..=6) {
            let edges = way_out.map_or(&[][..], |at| self.graph.edges_from(at, EdgeSet::All));
            way_out = pick_random(edges, rng).map(|edge| edge.to).filter(|&at| !round.has_food(at));
            if let Some(cell) = way_out {
                self.occupancy.leave_open(cell);
            }
        }
        if self.path.is_empty() {
            let (body, length) = (self.occupancy.body(), self.occupancy.length() as usize);
            let Self { graph, tour_builder, blocked, .. } = self;
            let fresh = tour_builder.tour_along(graph, body, length, blocked, Margin::Full);
            if fresh.is_some() {
                self.tour = fresh;
            }
        }
        rng.in_range(1..=0xffff)
    }

    /// Tries the paths of the last search, best first, and then the best one with detours.
    fn take_a_path(&mut self, round: &Round) -> bool {
        let Some(best) = self.beam.next_path() else { return false };
        let limit = self.tour_builder.work() + CHECK_WORK / search_groups(round);
        let mut path = Some(best.clone());
        while let Some(next) = path
            && self.tour_builder.work() < limit
        {
            if self.take_if_safe(round, next) {
                return true;
            }
            path = self.beam.next_path();
        }
        let Self { graph, tour_builder, occupancy, blocked, .. } = self;
        let slower = with_detours(graph, tour_builder, round, occupancy, blocked, &best);
        slower.is_some_and(|slower| self.take_if_safe(round, slower))
    }

    /// Makes `path` the plan if the snake has a tour at its end.
    fn take_if_safe(&mut self, round: &Round, path: Vec<Segment>) -> bool {
        let body_and_path = [self.occupancy.body(), &path].concat();
        let fed = &body_and_path[body_and_path.len() - self.occupancy.length() as usize - 1..];
        let tour = self.tour_for(round, fed);
        // The meal that clears the board needs no tour.
        let safe = tour.is_some() || clears_board(round, fed);
        if safe {
            self.next_search = round.steps() + path.len() as u64;
            (self.path, self.tour) = (path.into(), tour);
        }
        safe
    }

    /// The edges that each search may use, in the order in which to try them.
    fn edge_sets(&self, lattice_suffices: bool) -> &'static [EdgeSet] {
        if self.occupancy.is_short() {
            &[EdgeSet::All, EdgeSet::Lattice]
        } else if lattice_suffices {
            &[EdgeSet::Lattice]
        } else {
            &[EdgeSet::Lattice, EdgeSet::All]
        }
    }

    /// The tour for a body that has just been `fed`, unless that meal is unsafe or could keep later
    /// food out of reach. A snake that is stuck asks only that it be safe.
    fn tour_for(&mut self, round: &Round, fed: &[Segment]) -> Option<Tour> {
        let (graph, blocked) = (&self.graph, &self.blocked);
        let mut tour =
            self.tour_builder.tour_along(graph, fed, fed.len(), blocked, Margin::Full)?;
        if is_stuck(round) {
            return Some(tour);
        }
        // A long snake whose tour stays in one room would block the portal by which it could come
        // back.
        let (head, tail) = (fed[fed.len() - 1], fed[0].cell);
        let room = self.rooms.size_at(head.cell);
        let spans_rooms = |tour: &Tour| tour.spans_rooms(&self.rooms);
        let room_is_small = room < round.fertile().len() && room < 3 * fed.len();
        if room_is_small && self.tour.as_ref().is_some_and(spans_rooms) && !spans_rooms(&tour) {
            return None;
        }
        // A body off the lattice can end up in a loop that never reaches some cell. So it must have
        // a tour of the whole floor, or enough spare cells to get back on the lattice.
        let may_lock = self.was_on_lattice && !graph.follows_lattice(fed);
        let enough =
            round.fertile().len().min(fed.len() + SPARE_CELLS_PER_FOOD * round.food().len());
        let open = |cell| !blocked.contains(cell);
        if may_lock && !self.tour_builder.lengthen(graph, &mut tour, (head, tail), enough, open) {
            return None;
        }
        Some(tour)
    }
}

fn pick_random<T: Copy>(items: &[T], rng: &mut PlayerRng) -> Option<T> {
    let last = items.len().checked_sub(1)?;
    Some(items[rng.in_range(0..=last as u32) as usize])
}

/// Whether `body` leaves no cell for food.
fn clears_board(round: &Round, body: &[Segment]) -> bool {
    body.iter().filter(|at| round.fertile().contains(at.cell)).count() == round.fertile().len()
}
