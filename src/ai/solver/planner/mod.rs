//! Decides each step: go for food if that is safe, and otherwise keep to a tour.

mod detour;
mod feeding;
mod replan;

use std::collections::VecDeque;

use crate::ai::Plan;
use crate::ai::rng::PlayerRng;
use crate::ai::solver::graph::{EdgeSet, Graph, Rooms};
use crate::ai::solver::safety::{Expectimax, Margin, Tour, TourBuilder, find_escape};
use crate::ai::solver::search::{Beam, Occupancy};
use crate::ai::solver::search_groups;
use crate::grid::{Cell, CellSet, Direction};
use crate::rules::{Round, Seat, Segment, Snake};

/// The solver's plan and the searches that make it.
///
/// Once `path` has been played, the body lies on `tour`. Only a snake that was handed over in a
/// trap, or is hemmed in by others, has no tour.
#[derive(Clone)]
pub struct Planner {
    graph: Graph,
    rooms: Rooms,
    occupancy: Occupancy,
    beam: Beam,
    tour_builder: TourBuilder,
    expectimax: Expectimax,
    path: VecDeque<Segment>,
    tour: Option<Tour>,
    /// The food as it lay when the path was last checked.
    food: Vec<Cell>,
    /// Cells to keep off because of other snakes.
    blocked: CellSet,
    /// Whether the body has ever lain wholly on a lattice that covers the map.
    was_on_lattice: bool,
    /// The step at which to look for food again.
    next_search: u64,
}

impl Planner {
    pub fn new(round: &Round) -> Self {
        let graph = Graph::new(round);
        Self {
            rooms: Rooms::new(round.map(), round.fertile()),
            occupancy: Occupancy::new(&graph),
            beam: Beam::new(&graph),
            tour_builder: TourBuilder::new(&graph),
            expectimax: Expectimax::default(),
            path: VecDeque::new(),
            tour: None,
            food: Vec::new(),
            blocked: CellSet::new(graph.size()),
            was_on_lattice: false,
            next_search: 0,
            graph,
        }
    }

    pub fn steer(&mut self, round: &Round, seat: Seat, rng: &mut PlayerRng) -> Direction {
        if self.food != round.food() {
            self.check_food(round, seat);
        }
        if round.playing().len() > 1 {
            self.check_opponents(round, seat, rng);
        }
        let snake = round.snake(seat);
        if round.steps() >= self.next_search && may_search(round, seat) {
            self.search_for_food(round, seat, rng);
        }
        if self.path.is_empty() {
            self.ensure_tour(round, snake, rng);
        }
        let uncertain = Expectimax::applies_to(round) && !self.is_plan_certain(round);
        let on_path = self.path.pop_front().map(|segment| segment.heading);
        let planned = on_path
            .or_else(|| self.follow_tour(round, snake))
            .or_else(|| snake.turns().find(|&turn| !round.is_fatal(seat, turn)))
            .unwrap_or(snake.heading());
        let safest = if uncertain { self.expectimax.safest(round, planned) } else { planned };
        if safest != planned {
            self.drop_plan();
        }
        safest
    }

    pub fn plan(&self, round: &Round, seat: Seat) -> Plan {
        let mut path = vec![round.snake(seat).head()];
        path.extend(self.path.iter().map(|segment| segment.cell));
        let end = path[path.len() - 1];
        let tour = self.tour.as_ref().map(|tour| tour.lap(&self.graph, round, end));
        Plan { path, tour: tour.unwrap_or_default(), ..Plan::default() }
    }

    /// Whether the plan holds wherever food grows.
    fn is_plan_certain(&self, round: &Round) -> bool {
        let mut on_the_way = self.path.iter().rev().skip(1);
        self.tour.as_ref().is_some_and(Tour::fits_any_length)
            && !on_the_way.any(|segment| round.has_food(segment.cell))
    }

    /// Finds a tour if there is none, or a better one if a few more meals would overfill it.
    fn ensure_tour(&mut self, round: &Round, snake: &Snake, rng: &mut PlayerRng) {
        let (graph, length) = (&self.graph, snake.length());
        // Food on an exit path counts, as the portal may lead over it.
        let passes_food =
            |tour: &Tour| round.food().iter().any(|&at| tour.direction(graph, at).is_some());
        if self.tour.as_ref().is_some_and(|tour| tour.fits(length) || !passes_food(tour)) {
            return;
        }
        let body: Vec<_> = snake.segments().rev().collect();
        let mut blocked_or_food = self.blocked.clone();
        round.food().iter().for_each(|&food| _ = blocked_or_food.insert(food));
        let mut tour_along =
            |blocked, margin| self.tour_builder.tour_along(graph, &body, length, blocked, margin);
        if let Some(with_reserve) = tour_along(&self.blocked, Margin::Full) {
            self.tour = Some(with_reserve);
        } else if let Some(without_reserve) =
            tour_along(&blocked_or_food, Margin::None).filter(|tour| !passes_food(tour))
        {
            self.tour = Some(without_reserve);
        }
        if self.tour.is_none() {
            let escape = find_escape(
                graph,
                &mut self.tour_builder,
                round,
                snake,
                (&self.blocked, &blocked_or_food),
                rng,
            );
            (self.path, self.tour) = (escape.path.into(), escape.tour);
        }
    }

    /// The next move along the tour. It adds every detour that it passes to the tour, which brings
    /// all food on to it within a lap.
    fn follow_tour(&mut self, round: &Round, snake: &Snake) -> Option<Direction> {
        let tour = self.tour.as_mut()?;
        let edge_set = if is_stuck(round) { EdgeSet::All } else { EdgeSet::Lattice };
        let may_eat = tour.fits(snake.length() + 1);
        let open = |cell| !self.blocked.contains(cell) && (may_eat || !round.has_food(cell));
        self.tour_builder.insert_detour(
            &self.graph,
            edge_set,
            tour,
            Segment { cell: snake.head(), heading: snake.heading() },
            open,
        );
        tour.direction(&self.graph, snake.head())
    }
}

/// Whether it is this snake's turn to search for food. Two snakes search in each step, to stay
/// within a frame.
fn may_search(round: &Round, seat: Seat) -> bool {
    let index = round.living().into_iter().take_while(|&other| other != seat).count();
    round.steps() % search_groups(round) as u64 == index as u64 / 2
}

/// Whether food has been out of reach for so long that the usual search will not get it. On a
/// lattice that covers the map, two laps are always enough.
fn is_stuck(round: &Round) -> bool {
    round.steps_since_meal() > 2 * round.fertile().len() as u64
}
