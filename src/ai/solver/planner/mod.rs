//! Decides each step: go for food if that is safe, and otherwise keep to a tour.

mod detour;
mod feeding;
mod replan;
mod reshape;
mod upkeep;
mod work_budget;

use std::collections::VecDeque;

use self::work_budget::WorkBudget;
use crate::ai::Plan;
use crate::ai::rng::PlayerRng;
use crate::ai::solver::graph::{Graph, Rooms};
use crate::ai::solver::safety::{Capacity, Expectimax, Tour, TourBuilder};
use crate::ai::solver::search::{Beam, Occupancy};
use crate::ai::solver::search_groups;
use crate::grid::{Cell, CellSet, Direction};
use crate::rules::{Round, Seat, Segment, Snake};

/// Clearing this many cells of a search's tables counts as a visit to one cell.
const CELLS_CLEARED_PER_VISIT: usize = 16;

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
    /// Whether an unsettled snake was found safe on its tour, with the food as it lies now.
    is_tour_checked: bool,
    /// Whether the tour is meant to leave cells out, so that it takes no detours.
    is_shortening: bool,
    /// The food as it lay when the path was last checked.
    food: Vec<Cell>,
    /// Cells to keep off because of other snakes.
    blocked: CellSet,
    /// Whether the body has ever lain wholly on a lattice that covers the map.
    was_on_lattice: bool,
    /// The step at which to look for food again.
    next_search: u64,
    budget: WorkBudget,
}

impl Planner {
    pub fn new(round: &Round) -> Self {
        let graph = Graph::new(round);
        Self {
            rooms: Rooms::new(round.map(), round.fertile()),
            occupancy: Occupancy::new(&graph),
            beam: Beam::new(&graph, round.fertile()),
            tour_builder: TourBuilder::new(&graph),
            expectimax: Expectimax::default(),
            path: VecDeque::new(),
            tour: None,
            is_tour_checked: false,
            is_shortening: false,
            food: Vec::new(),
            blocked: CellSet::new(graph.size()),
            was_on_lattice: false,
            next_search: 0,
            budget: WorkBudget::new(),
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
        if let Some(tour) = &mut self.tour
            && self.path.is_empty()
        {
            tour.note_settled(snake);
        }
        self.budget.refill(round.living().len());
        let work_before = self.work();
        let may_search = may_search(round, seat) && self.budget.has_work_left();
        if may_search && round.steps() >= self.next_search {
            self.budget.spend(self.overhead(snake));
            self.search_for_food(round, seat, rng);
        }
        if !self.path.is_empty() || !self.is_overdue(round, snake) {
            self.is_shortening = false;
        } else if may_search {
            self.reshape(round, seat, rng);
        }
        if self.path.is_empty() {
            self.ensure_tour(round, snake, rng);
        }
        self.budget.spend(self.work() - work_before);
        let uncertain = Expectimax::applies_to(round) && !self.is_plan_certain(round);
        let on_path = self.path.pop_front().map(|segment| segment.heading);
        let planned = on_path
            .or_else(|| self.follow_tour(round, seat))
            .or_else(|| snake.turns().find(|&turn| !round.is_fatal(seat, turn)))
            .unwrap_or(snake.heading());
        let safest = if uncertain { self.expectimax.safest(round, planned) } else { planned };
        if safest != planned {
            self.drop_plan();
        }
        safest
    }

    /// Whether the next step will search, even if no other snake gets in the way.
    pub fn is_due_to_search(&self, round: &Round, seat: Seat) -> bool {
        let is_stranded = || self.tour.is_none() || self.is_overdue(round, round.snake(seat));
        round.steps() >= self.next_search
            || self.food != round.food()
            || self.path.is_empty() && is_stranded()
    }

    pub fn plan(&self, round: &Round, seat: Seat) -> Plan {
        let mut path = vec![round.snake(seat).head()];
        path.extend(self.path.iter().map(|segment| segment.cell));
        if let Some(tour) = &self.tour {
            // A lasso's stem is travelled once, so it belongs to the path.
            let stem = tour.lead_in_from(path[path.len() - 1]);
            path.extend(stem.iter().map(|segment| segment.cell));
        }
        let end = path[path.len() - 1];
        let tour = self.tour.as_ref().map(|tour| tour.lap(&self.graph, round, end));
        Plan { path, tour: tour.unwrap_or_default(), ..Plan::default() }
    }

    /// How many cells its searches have visited in all.
    pub fn work(&self) -> usize {
        self.beam.work() + self.tour_builder.work()
    }

    /// The work of reading the body and clearing the tables for one search.
    fn overhead(&self, snake: &Snake) -> usize {
        snake.body().len() / 2 + self.graph.size().area() / CELLS_CLEARED_PER_VISIT
    }

    /// Whether following the tour and its detours has failed to bring the snake to food.
    fn is_overdue(&self, round: &Round, snake: &Snake) -> bool {
        let size = self.graph.size();
        let lap = snake.length() + (size.width() + size.height()) as usize;
        let has_tours_to_all = self.graph.is_lattice_connected();
        let needs_rooms_joined = !self.graph.exit_paths().entries().is_empty();
        !round.food().is_empty()
            && match has_tours_to_all || needs_rooms_joined {
                true => is_stuck(round),
                false => round.steps_since_meal() > lap as u64,
            }
    }

    /// Whether the plan holds wherever food grows.
    fn is_plan_certain(&self, round: &Round) -> bool {
        let mut on_the_way = self.path.iter().rev().skip(1);
        self.tour.as_ref().is_some_and(|tour| tour.capacity() == Capacity::Any)
            && !on_the_way.any(|segment| round.has_food(segment.cell))
    }
}

/// Whether it is this snake's turn to search for food. Two snakes search in each step, to stay
/// within a frame.
fn may_search(round: &Round, seat: Seat) -> bool {
    let index = round.living().into_iter().take_while(|&other| other != seat).count();
    round.steps() % search_groups(round) as u64 == index as u64 / 2
}

fn pick_random<T: Copy>(items: &[T], rng: &mut PlayerRng) -> Option<T> {
    let last = items.len().checked_sub(1)?;
    Some(items[rng.in_range(0..=last as u32) as usize])
}

/// Whether food has been out of reach for so long that the usual search will not get it. On a
/// lattice that covers the map, two laps are always enough.
fn is_stuck(round: &Round) -> bool {
    round.steps_since_meal() > 2 * round.fertile().len() as u64
}
