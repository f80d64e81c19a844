//! Plans the way while no opponent can do harm: to the best food that it can win, or else to the
//! best place to wait for the next.

use std::cmp::Reverse;

use super::atlas::Atlas;
use super::menu::{COURSES, Menu, NEVER};
use super::post::Posts;
use crate::ai::dice::Dice;
use crate::ai::ghost::{Ghost, Route};
use crate::ai::scout::{Outlook, Scout, Visit};
use crate::grid::{Cell, Direction};
use crate::rules::{Contact, Round, Seat};

/// A plan is made anew after this many steps, or when something happens.
const PLAN_STEPS: u64 = 6;
/// How many opponents are raced: those nearest to the foods in question.
const RACED: usize = 3;

#[derive(Default)]
pub(super) struct Forager {
    pub route: Route,
    planned_at: u64,
    scout: Scout,
    /// For searches that must not disturb the main one.
    aide: Scout,
    /// The foods in question, each with every cell's distance to it.
    foods: Vec<(Cell, Vec<u16>)>,
    paces: [Pace; Seat::MAX],
    posts: Option<Posts>,
}

/// How directly an opponent makes for food. A race against a dawdler is worth running from behind.
#[derive(Clone, Copy, Default)]
struct Pace {
    /// Its steps to food at the last plan, if the food has not changed since.
    distance: Option<u32>,
    /// The share of its recent steps that were wasted, from 0 to 1.
    waste: f32,
}

impl Pace {
    fn observe(&mut self, distance: u32, steps: u64) {
        if let Some(before) = self.distance.replace(distance) {
            let gained = (before as f32 - distance as f32) / steps.max(1) as f32;
            self.waste += (1.0 - gained.clamp(-1.0, 1.0) - self.waste) / 16.0;
        }
    }

    fn time_for(self, steps: u32) -> u32 {
        (steps as f32 / (1.0 - self.waste).max(0.1)) as u32
    }
}

impl Forager {
    pub fn steer(
        &mut self,
        round: &Round,
        seat: Seat,
        atlas: &Atlas,
        dice: &mut Dice,
    ) -> Direction {
        let head = round.snake(seat).head();
        let blocked = self.route.front().is_none_or(|step| {
            round.landing(head, step.heading) != Some(step.cell)
                || round.is_fatal(seat, step.heading)
        });
        let on_the_way = || self.route.iter().rev().skip(1).any(|step| round.has_food(step.cell));
        let news = !round.events().is_empty();
        if blocked || news && on_the_way() {
            self.route.clear();
        }
        if news {
            self.paces.iter_mut().for_each(|pace| pace.distance = None);
        }
        if blocked || news || round.steps() >= self.planned_at + PLAN_STEPS {
            self.plan(round, seat, atlas, dice);
            self.planned_at = round.steps();
        }
        match self.route.pop_front() {
            Some(step) => step.heading,
            None => self.aide.safest(round, seat, dice.turns(round.snake(seat))),
        }
    }

    /// Drops the plan, since another part of the player has steered.
    pub fn interrupt(&mut self) {
        self.route.clear();
        self.paces.iter_mut().for_each(|pace| pace.distance = None);
    }

    fn plan(&mut self, round: &Round, seat: Seat, atlas: &Atlas, dice: &mut Dice) {
        let snake = Ghost::of(round, seat);
        let mut meals = Vec::new();
        self.scout.survey(round, &snake, dice, |visit| {
            meals.extend(round.has_food(visit.step.cell).then_some(visit));
            meals.len() == COURSES.min(round.food().len())
        });
        let menu = self.menu(round, seat, atlas, &meals, dice);
        let worths: Vec<_> =
            (0..meals.len()).map(|food| menu.worth(food, meals[food].steps)).collect();
        let mut order: Vec<_> = (0..meals.len()).collect();
        order.sort_by(|&a, &b| worths[b].unwrap_or(0.0).total_cmp(&worths[a].unwrap_or(0.0)));
        let mut goals: Vec<_> = order.into_iter().map(|food| meals[food]).collect();
        if worths.iter().all(Option::is_none)
            && let Some(food) = (0..meals.len()).min_by_key(|&food| menu.deadlines[food])
            && let Some(post) = self.post(round, atlas, meals[food].step.cell, menu.deadlines[food])
        {
            goals.insert(0, post);
        }
        // Alone, it has nothing to gain by outlasting anyone, so a risk beats circling.
        let starving =
            round.snakes().len() == 1 && round.steps_since_meal() > round.stall_limit() / 2;
        let mut is_safe = |route: &Route| {
            let ghost = Ghost::after(round, seat, route.iter().copied());
            starving || self.aide.outlook(round, &ghost) == Outlook::Safe
        };
        if let Some(route) = goals.iter().map(|&goal| self.scout.route_to(goal)).find(&mut is_safe)
        {
            self.route = route;
        } else if self.route.is_empty() || !is_safe(&self.route) {
            self.route = self.aide.long_way_to_tail(round, &snake, dice).unwrap_or_default();
            // Food may be safe after the very next step.
            self.route.truncate(1);
        }
    }

    /// The race for the foods of `meals`.
    fn menu(
        &mut self,
        round: &Round,
        seat: Seat,
        atlas: &Atlas,
        meals: &[Visit],
        dice: &mut Dice,
    ) -> Menu {
        let mut known = std::mem::take(&mut self.foods);
        for cell in meals.iter().map(|meal| meal.step.cell) {
            self.foods.push(match known.iter().position(|food| food.0 == cell) {
                Some(place) => known.swap_remove(place),
                None => (cell, atlas.distances_to(&[cell])),
            });
        }
        let from = |cell: Cell| self.foods.iter().map(move |food| u32::from(food.1[cell.index()]));
        let between = self.foods.iter().map(|food| from(food.0).collect()).collect();
        let spacing = (round.map().floor() as f32 / round.food().len().max(1) as f32).sqrt();
        let mut menu = Menu::new(between, spacing);
        let mut opponents: Vec<_> = round.living().without(seat).collect();
        opponents.sort_by_key(|&other| from(round.snake(other).head()).min());
        for other in opponents.into_iter().take(RACED) {
            let (mut steps, mut missing) = (vec![NEVER; meals.len()], meals.len());
            self.aide.survey(round, &Ghost::of(round, other), dice, |visit| {
                if round.has_food(visit.step.cell)
                    && let Some(food) = self.foods.iter().position(|it| it.0 == visit.step.cell)
                {
                    (steps[food], missing) = (visit.steps, missing - 1);
                }
                missing == 0
            });
            let pace = &mut self.paces[other.index()];
            pace.observe(
                steps.iter().copied().min().unwrap_or(NEVER),
                round.steps() - self.planned_at,
            );
            let loses_ties = round.rules().contact == Contact::Solid
                && round.snake(seat).length() <= round.snake(other).length();
            menu.expect(&steps, |steps| pace.time_for(steps).saturating_sub(loses_ties.into()));
        }
        menu
    }

    /// The best place to be at step `time`, when an opponent eats on `food`.
    fn post(&mut self, round: &Round, atlas: &Atlas, food: Cell, time: u32) -> Option<Visit> {
        let posts = self.posts.get_or_insert_with(|| Posts::new(round, atlas));
        let in_time = self.scout.visits().iter().take_while(|visit| visit.steps <= time.max(1));
        in_time
            .copied()
            .min_by_key(|visit| Reverse((posts.advantage(visit.step.cell, food), visit.steps)))
    }
}
