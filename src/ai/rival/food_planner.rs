//! Plans the route while no opponent can do harm: to the best food that it can reach first, or else
//! to the best place to wait for the next.

use super::candidate_routes::{Candidate, CandidateRoutes};
use super::food_targets::{FoodTargets, Goal, MAX_TARGETS, NEVER};
use super::move_table::MoveTable;
use super::opponent_forecast::OpponentForecast;
use super::plan_work;
use super::waiting_spot::WaitingSpots;
use crate::ai::rng::PlayerRng;
use crate::ai::route::Route;
use crate::ai::route_search::RouteSearch;
use crate::ai::virtual_snake::VirtualSnake;
use crate::ai::{food_route, intercept, large_floor, meals};
use crate::grid::{Cell, Direction};
use crate::rules::{Event, Round, Seat, TwistKind};

/// A plan is made anew after this many steps, or after a step with events.
const PLAN_STEPS: u64 = 6;

/// The longest detour in steps, and the most routes compared, for a snake as long as the floor. A
/// shorter snake uses a share of it.
const MAX_DETOUR: usize = 24;
/// How many routes it tries beyond its share of the work, in case the first are unsafe.
const EXTRA_TRIES: usize = 4;
/// A head may be this many steps early for a moving apple, and needs a detour to use them up.
const EARLY_STEPS: usize = 2;
/// On a large floor, a route with more steps to go is kept while it leads to the best target.
const DISTANT_STEPS: usize = 24;
/// What the food that has yet to grow is worth, in meals.
const NEW_FOOD_VALUE: f32 = 4.0;

#[derive(Default)]
pub(super) struct FoodPlanner {
    pub route: Route,
    /// The step at which it plans anew, if nothing has happened by then.
    next_plan: u64,
    targets: FoodTargets,
    forecast: OpponentForecast,
    candidates: CandidateRoutes,
    route_search: RouteSearch,
    waiting_spots: Option<WaitingSpots>,
}

impl FoodPlanner {
    /// One that would sooner stall than take a risk.
    pub fn patient() -> Self {
        let mut planner = Self::default();
        planner.route_search.growth_limit.is_patient = true;
        planner
    }

    fn is_patient(&self) -> bool {
        self.route_search.growth_limit.is_patient
    }

    pub fn steer(
        &mut self,
        round: &Round,
        seat: Seat,
        move_table: &MoveTable,
        rng: &mut PlayerRng,
    ) -> Direction {
        if !round.events().is_empty() {
            self.forecast.restart();
        }
        let has_events = !round.events().is_empty() && !self.has_foreseen_events(round);
        if !self.route_search.is_clear(round, seat, self.route.iter().copied()) {
            self.route.clear();
        }
        if has_events {
            self.next_plan = self.next_plan.min(round.steps() + plan_work::delay(round, seat));
        }
        if self.route.is_empty() || round.steps() >= self.next_plan {
            self.next_plan = round.steps() + PLAN_STEPS;
            self.plan(round, seat, move_table, rng);
        }
        let planned = self.route.pop_front().map(|step| step.heading);
        // An apple may hop into the way out, so with moving apples every move is checked.
        if let Some(turn) = planned.filter(|_| !round.rules().twists.has(TwistKind::RUNAWAY)) {
            return turn;
        }
        let others = rng.shuffled_turns(round.snake(seat));
        let turn = self.route_search.safest(round, seat, planned.into_iter().chain(others));
        if Some(turn) != planned {
            self.route.clear();
        }
        turn
    }

    /// Whether apples have only hopped, and the route still meets one.
    fn has_foreseen_events(&self, round: &Round) -> bool {
        round.events().iter().all(|event| matches!(event, Event::AppleMoved { .. }))
            && !food_route::has_lost_its_meal(round, &self.route)
    }

    /// Drops the plan, since the combat planner has steered.
    pub fn interrupt(&mut self) {
        self.route.clear();
        self.forecast.restart();
    }

    fn plan(&mut self, round: &Round, seat: Seat, move_table: &MoveTable, rng: &mut PlayerRng) {
        let (snake, floor) = (VirtualSnake::of(round, seat), round.map().floor());
        let foods = self.goals(round, &snake, rng);
        self.targets.set_foods(round, seat, move_table, &foods);
        self.forecast.set_deadlines(round, seat, &mut self.targets, rng);
        let is_limited = plan_work::max_cells(round) < floor;
        let first_target = if is_limited { self.targets.best_first(snake.head()) } else { None };
        if self.route.len() > DISTANT_STEPS && self.route.back().map(|end| end.cell) == first_target
        {
            return;
        }
        let searches = plan_work::searches(round);
        // The fuller the board, the more it matters how the body lies. So it does where walls make
        // every short route unsafe.
        let is_starved = self.route_search.escape_search.is_starved(round, seat);
        let share = if is_starved { MAX_DETOUR } else { MAX_DETOUR * snake.length / floor };
        let max_detour = share.min(searches);
        let is_chasing = foods.iter().any(|goal| goal.stop.is_some());
        let slack = if is_chasing { max_detour.max(EARLY_STEPS) } else { max_detour };
        self.candidates.search(round, move_table, &snake, &self.targets, slack as u32, rng);
        let mut goals = self.routes_to_food(round);
        goals.truncate(searches + EXTRA_TRIES);
        let wins_no_food = goals.iter().all(|goal| goal.value == 0.0);
        let mut best = None;
        if let Some(target) = first_target.filter(|&it| self.candidates.stopped_short_of(it)) {
            best = self.safe_route_to_distant(target, round, &snake, rng);
        }
        if best.is_none()
            && wins_no_food
            && let Some(waiting) = self.route_to_waiting_spot(round, move_table)
        {
            best = self.best_safe_route(round, seat, &[waiting], 1, rng);
        }
        if best.is_none() {
            best = self.best_safe_route(round, seat, &goals, max_detour, rng);
        }
        if let Some(route) = best {
            self.route = route;
        } else if self.route_search.growth_limit.is_reached(round, &snake) {
            // The way to its tail might lead over food.
            self.route.clear();
        } else if !self.has_safe_route(round, seat) {
            self.route = self.route_search.way_to_wait(round, &snake, rng).unwrap_or_default();
            // It goes only until it may search again, since food may be safe by then.
            let steps = large_floor::search_interval(round);
            self.route.truncate(steps as usize);
            self.next_plan = self.next_plan.max(round.steps() + steps);
        }
    }

    /// The shortest route to a target that is too far off for the candidates, if it is safe.
    fn safe_route_to_distant(
        &mut self,
        target: Cell,
        round: &Round,
        snake: &VirtualSnake,
        rng: &mut PlayerRng,
    ) -> Option<Route> {
        let end =
            self.route_search.explore(round, snake, rng, |visit| visit.step.cell == target)?;
        let route = self.route_search.route_to(end);
        self.may_take(round, snake.seat, &route).then_some(route)
    }

    /// Whether `route` is safe, or worth the risk.
    fn may_take(&mut self, round: &Round, seat: Seat, route: &Route) -> bool {
        // Alone, it gains nothing by outlasting anyone, so it takes a risk rather than stall.
        let near_stall = !self.is_patient()
            && round.snakes().len() == 1
            && round.steps_since_meal() > round.stall_limit() / 2;
        near_stall || self.route_search.ends_safely(round, seat, route)
    }

    fn has_safe_route(&mut self, round: &Round, seat: Seat) -> bool {
        !self.route.is_empty() && self.route_search.ends_safely(round, seat, &self.route)
    }

    /// The prizes that it wants, and the nearest foods.
    fn goals(&mut self, round: &Round, snake: &VirtualSnake, rng: &mut PlayerRng) -> Vec<Goal> {
        let mut goals: Vec<_> = meals::prizes(round, snake.seat).map(Goal::at).collect();
        for food in self.nearest_foods(round, snake, rng) {
            if goals.iter().all(|goal| goal.cell != food.cell) {
                goals.push(food);
            }
        }
        goals.truncate(MAX_TARGETS);
        goals
    }

    fn nearest_foods(
        &mut self,
        round: &Round,
        snake: &VirtualSnake,
        rng: &mut PlayerRng,
    ) -> Vec<Goal> {
        if round.rules().twists.has(TwistKind::RUNAWAY) {
            // Moving targets need new distances in every plan, so a crowd weighs fewer of them.
            let count = plan_work::searches(round).clamp(2, MAX_TARGETS);
            let meetings = intercept::meetings(&mut self.route_search, round, snake, count, rng);
            return meetings
                .iter()
                .map(|it| Goal { cell: it.stop.cell, stop: Some(it.stop) })
                .collect();
        }
        if round.food().len() <= MAX_TARGETS {
            return round.food().iter().copied().map(Goal::at).collect();
        }
        let (mut foods, mut cells_left) = (Vec::new(), plan_work::max_cells(round));
        self.route_search.explore(round, snake, rng, |visit| {
            if round.has_food(visit.step.cell) {
                foods.push(Goal::at(visit.step.cell));
            }
            cells_left = cells_left.saturating_sub(1);
            foods.len() == MAX_TARGETS || cells_left == 0 && !foods.is_empty()
        });
        foods
    }

    /// The candidates that end on a target, the most promising first.
    fn routes_to_food(&self, round: &Round) -> Vec<Candidate> {
        let estimate = |candidate: &Candidate| {
            let onward = self.targets.distances_from(candidate.step.cell);
            candidate.value + self.targets.future_value(candidate.eaten, candidate.steps, onward)
        };
        let to_food = self
            .candidates
            .iter()
            .filter(|candidate| self.targets.index_of_food(round, candidate.step.cell).is_some());
        let mut to_food: Vec<_> =
            to_food.map(|candidate| (estimate(candidate), *candidate)).collect();
        to_food.sort_by(|a, b| b.0.total_cmp(&a.0));
        to_food.into_iter().map(|(_, candidate)| candidate).collect()
    }

    /// The candidate that ends at the best place to be when an opponent next eats.
    fn route_to_waiting_spot(
        &mut self,
        round: &Round,
        move_table: &MoveTable,
    ) -> Option<Candidate> {
        let (food, time) = self.targets.first_taken_by_opponent()?;
        let waiting_spots =
            self.waiting_spots.get_or_insert_with(|| WaitingSpots::new(round, move_table));
        let in_time = self.candidates.iter().take_while(|candidate| candidate.steps <= time.max(1));
        let rank = |it: &Candidate| (waiting_spots.advantage(it.step.cell, food), it.steps);
        in_time.copied().max_by_key(rank)
    }

    /// The best of the first `max_compared` of `goals` that are safe.
    fn best_safe_route(
        &mut self,
        round: &Round,
        seat: Seat,
        goals: &[Candidate],
        max_compared: usize,
        rng: &mut PlayerRng,
    ) -> Option<Route> {
        let mut safe = Vec::new();
        for goal in goals {
            let route = self.candidates.route(goal);
            if !self.may_take(round, seat, &route) {
                continue;
            }
            if max_compared <= 1 {
                return Some(route);
            }
            let snake = VirtualSnake::after(round, seat, route.iter().copied());
            safe.push((goal.value + self.future_value(round, goal, snake, rng), route));
            if safe.len() == max_compared {
                break;
            }
        }
        let (_, route) = safe.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        // The search keeps the escape of the route that it checked last.
        self.may_take(round, seat, &route);
        Some(route)
    }

    /// The value that `snake` can expect after `candidate`, from the food that is left and from new
    /// food.
    fn future_value(
        &mut self,
        round: &Round,
        candidate: &Candidate,
        mut snake: VirtualSnake,
        rng: &mut PlayerRng,
    ) -> f32 {
        let free = round.map().floor().saturating_sub(snake.length).max(1);
        let (mut steps, mut new_food, mut unseen) = ([NEVER; MAX_TARGETS], 0.0, free);
        // Candidates stay a step behind the tail, so this search does too.
        snake.length += 1;
        self.route_search.explore(round, &snake, rng, |visit| {
            if let Some(food) = self.targets.index_of_food(round, visit.step.cell) {
                steps[food] = visit.steps;
            }
            if !visit.was_covered {
                new_food += self.targets.discount(candidate.steps + visit.steps);
                unseen = unseen.saturating_sub(1);
            }
            false
        });
        // A cell that the body shuts off counts as reached when a quarter of the body has gone by.
        new_food +=
            unseen as f32 * self.targets.discount(candidate.steps + snake.length as u32 / 4);
        self.targets.future_value(candidate.eaten, candidate.steps, steps)
            + NEW_FOOD_VALUE * new_food / free as f32
    }
}
