//! Plans the way while no opponent can do harm: to the best food that it can win, or else to the
//! best place to wait for the next.

use super::atlas::Atlas;
use super::menu::{COURSES, Menu, NEVER};
use super::post::Posts;
use super::race::Race;
use super::trails::{Trail, Trails};
use crate::ai::rng::PlayerRng;
use crate::ai::route::Route;
use crate::ai::route_search::RouteSearch;
use crate::ai::virtual_snake::VirtualSnake;
use crate::grid::{Cell, Direction};
use crate::rules::{Round, Seat};

/// A plan is made anew after this many steps, or when something happens.
const PLAN_STEPS: u64 = 6;
/// The cells that a plan may search. The snakes share them, so that a crowd costs no frame.
const PLAN_WORK: usize = 24_000;
/// The steps of detour that a snake as long as the floor considers, and the routes it compares.
const MOST_CARE: usize = 24;
/// How many unsafe routes it always looks past.
const SPARE_TRIES: usize = 4;
/// What the food that has yet to grow is worth, in meals.
const FRESH: f32 = 4.0;

#[derive(Default)]
pub(super) struct Forager {
    pub route: Route,
    planned_at: u64,
    menu: Menu,
    race: Race,
    trails: Trails,
    route_search: RouteSearch,
    posts: Option<Posts>,
}

impl Forager {
    pub fn steer(
        &mut self,
        round: &Round,
        seat: Seat,
        atlas: &Atlas,
        rng: &mut PlayerRng,
    ) -> Direction {
        let news = !round.events().is_empty();
        if news {
            self.race.restart();
        }
        if !self.route_search.is_clear(round, seat, &self.route) {
            self.route.clear();
        }
        if news || self.route.is_empty() || round.steps() >= self.planned_at + PLAN_STEPS {
            self.plan(round, seat, atlas, rng);
            self.planned_at = round.steps();
        }
        match self.route.pop_front() {
            Some(step) => step.heading,
            None => self.route_search.safest(round, seat, rng.shuffled_turns(round.snake(seat))),
        }
    }

    /// Drops the plan, since another part of the player has steered.
    pub fn interrupt(&mut self) {
        self.route.clear();
        self.race.restart();
    }

    fn plan(&mut self, round: &Round, seat: Seat, atlas: &Atlas, rng: &mut PlayerRng) {
        let (snake, floor) = (VirtualSnake::of(round, seat), round.map().floor());
        let foods = self.nearest_foods(round, &snake, rng);
        self.menu.list(round, seat, atlas, &foods);
        self.race.forecast(round, seat, &mut self.menu, rng);
        // The fuller the board, the more it matters how the body lies.
        let searches = PLAN_WORK / floor / round.living().len();
        let care = (MOST_CARE * snake.length / floor).min(searches);
        self.trails.spread(round, atlas, &snake, &self.menu, care as u32, rng);
        let mut goals = self.meals(round);
        goals.truncate(searches + SPARE_TRIES);
        let hopeless = goals.iter().all(|goal| goal.worth == 0.0);
        let post = hopeless.then(|| self.post(round, atlas)).flatten();
        let best = self.choose(round, seat, post.as_slice(), 1, rng);
        if let Some(route) = best.or_else(|| self.choose(round, seat, &goals, care, rng)) {
            self.route = route;
        } else if self.route.is_empty()
            || !self
                .route_search
                .is_safe(round, &VirtualSnake::after(round, seat, self.route.iter().copied()))
        {
            self.route = self.route_search.long_way_to_tail(round, &snake, rng).unwrap_or_default();
            // Food may be safe after the very next step.
            self.route.truncate(1);
        }
    }

    fn nearest_foods(
        &mut self,
        round: &Round,
        snake: &VirtualSnake,
        rng: &mut PlayerRng,
    ) -> Vec<Cell> {
        if round.food().len() <= COURSES {
            return round.food().to_vec();
        }
        let mut foods = Vec::new();
        self.route_search.explore(round, snake, rng, |visit| {
            foods.extend(round.has_food(visit.step.cell).then_some(visit.step.cell));
            foods.len() == COURSES
        });
        foods
    }

    /// The trails that end on food, the most promising first.
    fn meals(&self, round: &Round) -> Vec<Trail> {
        let promise = |trail: &Trail| {
            let onward = self.menu.distances_from(trail.step.cell);
            trail.worth + self.menu.prospects(trail.eaten, trail.steps, onward)
        };
        let meals =
            self.trails.iter().filter(|trail| self.menu.food_on(round, trail.step.cell).is_some());
        let mut meals: Vec<_> = meals.map(|trail| (promise(trail), *trail)).collect();
        meals.sort_by(|a, b| b.0.total_cmp(&a.0));
        meals.into_iter().map(|(_, trail)| trail).collect()
    }

    /// The trail to the best place to be when an opponent next eats.
    fn post(&mut self, round: &Round, atlas: &Atlas) -> Option<Trail> {
        let (food, time) = self.menu.first_lost()?;
        let posts = self.posts.get_or_insert_with(|| Posts::new(round, atlas));
        let in_time = self.trails.iter().take_while(|trail| trail.steps <= time.max(1));
        in_time.max_by_key(|trail| (posts.advantage(trail.step.cell, food), trail.steps)).copied()
    }

    /// The best of the first few safe routes to `goals`.
    fn choose(
        &mut self,
        round: &Round,
        seat: Seat,
        goals: &[Trail],
        few: usize,
        rng: &mut PlayerRng,
    ) -> Option<Route> {
        // Alone, it has nothing to gain by outlasting anyone, so a risk beats circling.
        let starving =
            round.snakes().len() == 1 && round.steps_since_meal() > round.stall_limit() / 2;
        let mut safe = Vec::new();
        for goal in goals {
            let route = self.trails.route(goal);
            let ghost = VirtualSnake::after(round, seat, route.iter().copied());
            if !starving && !self.route_search.is_safe(round, &ghost) {
                continue;
            }
            if few <= 1 {
                return Some(route);
            }
            safe.push((goal.worth + self.prospects(round, goal, ghost, rng), route));
            if safe.len() == few {
                break;
            }
        }
        safe.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, route)| route)
    }

    /// What `ghost` can hope for at the end of `trail`: the food that is left, and new food.
    fn prospects(
        &mut self,
        round: &Round,
        trail: &Trail,
        mut ghost: VirtualSnake,
        rng: &mut PlayerRng,
    ) -> f32 {
        let free = round.map().floor().saturating_sub(ghost.length).max(1);
        let (mut steps, mut fresh, mut unseen) = ([NEVER; COURSES], 0.0, free);
        // Trails keep a step behind the tail, so this does too.
        ghost.length += 1;
        self.route_search.explore(round, &ghost, rng, |visit| {
            if let Some(food) = self.menu.food_on(round, visit.step.cell) {
                steps[food] = visit.steps;
            }
            if !visit.was_covered {
                fresh += self.menu.weight(trail.steps + visit.steps);
                unseen = unseen.saturating_sub(1);
            }
            false
        });
        // A cell that the body shuts off opens once a good part of that has gone by.
        fresh += unseen as f32 * self.menu.weight(trail.steps + ghost.length as u32 / 4);
        self.menu.prospects(trail.eaten, trail.steps, steps) + FRESH * fresh / free as f32
    }
}
