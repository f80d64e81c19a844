//! Chooses the path to the next meal.

use super::detour::with_detours;
use super::{Planner, is_stuck, pick_random};
use crate::ai::rng::PlayerRng;
use crate::ai::solver::graph::EdgeSet;
use crate::ai::solver::safety::{Margin, Tour, TourRequest};
use crate::ai::solver::search::{SearchContext, is_food_plentiful};
use crate::ai::solver::search_groups;
use crate::rules::{Round, Seat, Segment};

/// The fewest steps between two searches for the same food.
const MIN_SEARCH_GAP: u64 = 4;

/// How many cells may be visited in checking the paths of one search.
const CHECK_WORK: usize = 40_000;

/// A longer snake tries detours only when it is stuck.
const MAX_DETOUR_LENGTH: usize = 4_096;

/// A snake that leaves the lattice needs this many spare cells on its tour for each food on the
/// board.
const SPARE_CELLS_PER_FOOD: usize = 32;

/// A snake that has long to uncoil first tries to keep this part of the board's side from its body.
const CLEARANCE_SHARE: u32 = 12;

impl Planner {
    /// Takes the best of the beam's paths that is safe, if any is.
    pub(super) fn search_for_food(&mut self, round: &Round, seat: Seat, rng: &mut PlayerRng) {
        self.occupancy.read(&self.graph, round, seat, &self.blocked);
        let on_lattice =
            self.graph.is_lattice_connected() && self.graph.follows_lattice(self.occupancy.body());
        self.was_on_lattice |= on_lattice;
        let noise_seed = is_stuck(round).then(|| self.randomise_search(round, rng));
        // A body that stays in place walls off whatever a path beside it encloses. Wide gaps leave
        // a way in for later meals.
        if self.occupancy.has_long_to_uncoil() && !is_food_plentiful(round) {
            let side = self.graph.size().width().min(self.graph.size().height()) as u32;
            let widest = side / CLEARANCE_SHARE;
            let clearances = std::iter::successors(Some(widest), |wider| Some(wider / 3));
            for clearance in clearances.take_while(|&clearance| clearance >= 2) {
                self.occupancy.keep_clear_of_body(&self.graph, round.food(), clearance);
                self.budget.spend(2 * self.occupancy.body().len());
                if self.try_search(round, EdgeSet::Lattice, noise_seed, rng).is_ok() {
                    return;
                }
                self.occupancy.read(&self.graph, round, seat, &self.blocked);
            }
        }
        let mut pause = MIN_SEARCH_GAP;
        for &edge_set in self.edge_sets(round, on_lattice) {
            match self.try_search(round, edge_set, noise_seed, rng) {
                Ok(()) => return,
                Err(Some(distance)) => pause = MIN_SEARCH_GAP.max(distance / 2),
                Err(None) => {}
            }
        }
        self.next_search = round.steps() + pause;
    }

    /// Searches once, and takes a path. If none is safe, it gives the fewest steps in which food
    /// might be reached.
    fn try_search(
        &mut self,
        round: &Round,
        edge_set: EdgeSet,
        noise_seed: Option<u32>,
        rng: &mut PlayerRng,
    ) -> Result<(), Option<u64>> {
        let context = SearchContext::new(&self.graph, edge_set, &self.occupancy, noise_seed);
        let distance = self.beam.search(&context, round);
        if self.take_a_path(round, rng) { Ok(()) } else { Err(distance.map(|it| it as u64)) }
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
        // Other tours are reshaped instead.
        if self.path.is_empty() && self.tour.as_ref().is_some_and(|it| it.enters_fork(&self.graph))
        {
            let (body, length) = (self.occupancy.body(), self.occupancy.length() as usize);
            let request = TourRequest::new(&self.graph, round, &self.blocked);
            if let Some(fresh) = self.tour_builder.tour_along(request, body, length) {
                self.tour = Some(fresh);
            }
        }
        rng.in_range(1..=0xffff)
    }

    /// Tries the paths of the last search, best first. If none ends on a closed tour, it tries the
    /// best with a lasso, and then with detours.
    fn take_a_path(&mut self, round: &Round, rng: &mut PlayerRng) -> bool {
        let Some(best) = self.beam.next_path() else { return false };
        let limit = self.tour_builder.work() + CHECK_WORK / search_groups(round);
        let mut path = Some(best.clone());
        while let Some(next) = path
            && self.tour_builder.work() < limit
        {
            if self.take_if_safe(round, &next) {
                return true;
            }
            path = self.beam.next_path();
        }
        // A tour by a portal with several exits is kept to join rooms, and no lasso could do that.
        let joins_rooms = self.tour.as_ref().is_some_and(|tour| tour.enters_fork(&self.graph));
        let may_need_lasso = !self.graph.is_lattice_connected() && !joins_rooms;
        if may_need_lasso && self.take_with_lasso(round, &best, rng) {
            return true;
        }
        // The search for detours builds a tour for each halving of the body.
        if self.occupancy.body().len() > MAX_DETOUR_LENGTH && !is_stuck(round) {
            return false;
        }
        let request = TourRequest::new(&self.graph, round, &self.blocked);
        let slower = with_detours(request, &mut self.tour_builder, &self.occupancy, &best);
        slower.is_some_and(|slower| self.take_if_safe(round, &slower))
    }

    /// Makes `path` the plan if the snake has a closed tour at its end.
    pub(super) fn take_if_safe(&mut self, round: &Round, path: &[Segment]) -> bool {
        let (fed, length) = self.occupancy.after_meal(path);
        let request = TourRequest::new(&self.graph, round, &self.blocked);
        let tour = self.tour_builder.tour_along(request, &fed, length);
        let tour = tour.and_then(|tour| self.keep_food_in_reach(round, &fed, path.len(), tour));
        // The meal that clears the board needs no tour.
        let safe = tour.is_some() || clears_board(round, &fed);
        if safe {
            self.take(round, path, tour);
        }
        safe
    }

    /// Makes `path` the plan if the snake has a lasso at its end.
    pub(super) fn take_with_lasso(
        &mut self,
        round: &Round,
        path: &[Segment],
        rng: &mut PlayerRng,
    ) -> bool {
        let (fed, length) = self.occupancy.after_meal(path);
        let margin = if is_stuck(round) { Margin::Slim } else { Margin::Full };
        let request = TourRequest { margin, ..TourRequest::new(&self.graph, round, &self.blocked) };
        let tour = self.tour_builder.any_lasso(request, &fed, length, rng);
        let tour = tour.and_then(|tour| self.keep_food_in_reach(round, &fed, path.len(), tour));
        let safe = tour.is_some();
        if safe {
            self.take(round, path, tour);
        }
        safe
    }

    fn take(&mut self, round: &Round, path: &[Segment], tour: Option<Tour>) {
        self.next_search = round.steps() + path.len() as u64;
        (self.path, self.tour) = (path.iter().copied().collect(), tour);
    }

    /// The edges that each search may use, in the order in which to try them.
    fn edge_sets(&self, round: &Round, on_lattice: bool) -> &'static [EdgeSet] {
        let is_left_out = |&food| self.graph.left_out() == Some(food);
        // With plenty of food, the lattice is hardly a longer way.
        if self.occupancy.is_short() && !(on_lattice && is_food_plentiful(round)) {
            &[EdgeSet::All, EdgeSet::Lattice]
        } else if on_lattice && round.living().len() == 1 && !round.food().iter().all(is_left_out) {
            &[EdgeSet::Lattice]
        } else {
            &[EdgeSet::Lattice, EdgeSet::All]
        }
    }

    /// The `tour` of a body that has just been `fed` by so many `moves`, unless that meal could keep later food out of
    /// reach. A snake that is stuck asks only that it be safe.
    fn keep_food_in_reach(
        &mut self,
        round: &Round,
        fed: &[Segment],
        moves: usize,
        mut tour: Tour,
    ) -> Option<Tour> {
        let (graph, blocked) = (&self.graph, &self.blocked);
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
        // A body off the lattice can end up in a loop that never reaches some cell. So a path that
        // leaves it must have a tour of the whole floor, or enough spare cells to get back on.
        // Other snakes would soon cut a tour with cells for every food.
        let foods = if round.living().len() == 1 { round.food().len() } else { 1 };
        let enough = round.fertile().len().min(fed.len() + SPARE_CELLS_PER_FOOD * foods);
        // With few cells left, an older part of the body that is off the lattice can lock it too.
        let checked = if enough == round.fertile().len() { fed.len() } else { moves + 1 };
        let checked_part = &fed[fed.len().saturating_sub(checked)..];
        let may_lock = self.was_on_lattice && !graph.follows_lattice(checked_part);
        let open = |cell| !blocked.contains(cell) && cell != tail;
        // A tail off the tour is at a start that the lattice leaves out, and the gap ends after it.
        let gap = (head, if tour.contains(tail) { tail } else { fed[1].cell });
        if may_lock && !self.tour_builder.lengthen(graph, &mut tour, gap, enough, open) {
            return None;
        }
        Some(tour)
    }
}

/// Whether `body` leaves no cell for food.
fn clears_board(round: &Round, body: &[Segment]) -> bool {
    body.iter().filter(|at| round.fertile().contains(at.cell)).count() == round.fertile().len()
}
