//! Keeps the snake on a safe tour while it has no path to food.

use super::{Planner, is_stuck};
use crate::ai::rng::PlayerRng;
use crate::ai::solver::graph::EdgeSet;
use crate::ai::solver::safety::{
    Capacity, Margin, Tour, TourRequest, find_escape, is_likely_to_settle,
};
use crate::grid::{CellSet, Direction};
use crate::rules::{Round, Seat, Segment, Snake};

impl Planner {
    /// Finds a tour if there is none, or a better one if a few more meals would overfill it.
    pub(super) fn ensure_tour(&mut self, round: &Round, snake: &Snake, rng: &mut PlayerRng) {
        if self.is_tour_safe(round, snake) {
            return;
        }
        let (body, length) = (Vec::from_iter(snake.segments().rev()), snake.length());
        let blocked_or_food = self.blocked_or_food(round);
        let Self { graph, tour_builder, blocked, .. } = self;
        let full = TourRequest::new(graph, round, blocked);
        let unfed = TourRequest { blocked: &blocked_or_food, margin: Margin::None, ..full };
        let mut better = tour_builder.tour_along(full, &body, length).or_else(|| {
            let tour = tour_builder.tour_along(unfed, &body, length);
            tour.filter(|tour| !tour.passes_food(graph, round))
        });
        let is_too_long = |tour: &Tour| needs_room_for_food(round) && leaves_no_room(tour, length);
        if better.is_none() && self.tour.as_ref().is_some_and(is_too_long) {
            let slim = TourRequest { margin: Margin::Slim, ..full };
            better = tour_builder.tour_along(slim, &body, length);
        }
        let is_varying = |tour: &Tour| matches!(tour.capacity(), Capacity::Varying { .. });
        if better.is_none() && self.tour.as_ref().is_some_and(is_varying) {
            return;
        }
        if better.is_none() && !graph.is_lattice_connected() {
            better = [full, unfed]
                .into_iter()
                .find_map(|request| tour_builder.any_lasso(request, &body, length, rng));
        }
        if better.is_some() {
            (self.tour, self.is_tour_checked) = (better, true);
            return;
        }
        let escape = find_escape(full, tour_builder, snake, &blocked_or_food, rng);
        // A tour that is at some risk is better than no tour.
        let may_settle = |tour: &Tour| is_likely_to_settle(tour, round, &body, length, f64::MAX);
        if escape.tour.is_some() || !self.tour.as_ref().is_some_and(may_settle) {
            (self.path, self.tour) = (escape.path.into(), escape.tour);
        }
    }

    /// Whether there is a tour that food is unlikely to overfill.
    fn is_tour_safe(&mut self, round: &Round, snake: &Snake) -> bool {
        let Some(tour) = &self.tour else { return false };
        if tour.capacity() != Capacity::Unsettled {
            return tour.fits(snake.length()) || !tour.passes_food(&self.graph, round);
        }
        if !self.is_tour_checked {
            let (body, risk) = (Vec::from_iter(snake.segments().rev()), Margin::Full.risk());
            self.is_tour_checked = is_likely_to_settle(tour, round, &body, snake.length(), risk);
        }
        self.is_tour_checked
    }

    pub(super) fn blocked_or_food(&self, round: &Round) -> CellSet {
        let mut cells = self.blocked.clone();
        cells.extend(round.food().iter().copied());
        cells
    }

    /// The next move along the tour. It adds every detour that it passes to the tour, which brings
    /// all food on to it within a lap.
    pub(super) fn follow_tour(&mut self, round: &Round, seat: Seat) -> Option<Direction> {
        let (tour, snake) = (self.tour.as_mut()?, round.snake(seat));
        // A snake that must stop eating leaves cells off its tour for the food to grow on.
        let must_stop_eating = needs_room_for_food(round)
            && matches!(tour.capacity(), Capacity::Varying { .. })
            && !tour.fits(snake.length())
            && tour.passes_food(&self.graph, round);
        if !must_stop_eating && !self.is_shortening {
            let edge_set = if is_stuck(round) { EdgeSet::All } else { EdgeSet::Lattice };
            let may_eat = tour.fits(snake.length() + 1);
            let open = |cell| {
                !self.blocked.contains(cell)
                    && !round.snakes_on(cell).contains(seat)
                    && (may_eat || !round.has_food(cell))
            };
            let head = Segment { cell: snake.head(), heading: snake.heading() };
            // At a lasso's junction, a detour would have to suit two headings.
            if snake.segment(1).is_some_and(|neck| tour.contains(neck.cell)) {
                self.tour_builder.insert_detour(&self.graph, edge_set, tour, head, open);
            }
        }
        tour.direction(&self.graph, snake.head())
    }
}

/// Whether a snake that must stop eating needs cells off its tour for food to grow on. It can steer
/// round a single food.
fn needs_room_for_food(round: &Round) -> bool {
    round.rules().food > 1
}

/// Whether `tour` has so much of its reserve that food has too few cells to grow on beside it.
fn leaves_no_room(tour: &Tour, length: usize) -> bool {
    let Capacity::Varying { variation, reserve } = tour.capacity() else { return false };
    tour.len() > length + variation + 3 * reserve / 4
}
