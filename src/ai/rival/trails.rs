//! Many ways to food at once: the shortest, and those that take a little longer but eat more on
//! the way, wait for a tail to leave, or lay the body out better.

use super::atlas::{Atlas, Spot, spot};
use super::menu::{Eaten, Menu};
use crate::ai::rng::PlayerRng;
use crate::ai::route::Route;
use crate::ai::virtual_snake::VirtualSnake;
use crate::grid::{Cell, Direction};
use crate::rules::{Round, Segment};

/// The worth, in meals, of each side of a cell that touches a wall or a body. A trail that keeps
/// to those leaves the free cells in one piece.
const SNUG: f32 = 0.01;

const NEVER: u32 = u32::MAX / 2;

/// The end of a way from the head.
#[derive(Clone, Copy)]
pub(super) struct Trail {
    pub step: Segment,
    pub steps: u32,
    /// The foods of the menu that lie on it, and what they are worth.
    pub eaten: Eaten,
    pub worth: f32,
    /// Its worth, and a little for its shape.
    merit: f32,
    /// How many foods of any kind lie on it. Each holds up the tail for a step.
    meals: u32,
    /// The place of the trail that it extends.
    parent: u32,
}

/// When a cell was first reached, and the place of the latest trail that ends on it.
#[derive(Clone, Copy)]
struct Reached {
    first: u32,
    latest: u32,
}

/// A breadth-first search that keeps the best trail for each cell and number of steps.
#[derive(Default)]
pub(super) struct Trails {
    opens: Vec<u32>,
    reached: Vec<Reached>,
    /// Shortest first, beginning with the head itself.
    all: Vec<Trail>,
}

impl Trails {
    /// Spreads until it has every food of the menu. No trail reaches a cell more than `patience`
    /// steps after the first.
    pub fn spread(
        &mut self,
        round: &Round,
        atlas: &Atlas,
        snake: &VirtualSnake,
        menu: &Menu,
        patience: u32,
        rng: &mut PlayerRng,
    ) {
        snake.fill_opening_steps(round, &mut self.opens);
        self.opens.push(NEVER);
        self.reached.clear();
        self.reached.resize(self.opens.len(), Reached { first: NEVER, latest: 0 });
        let step = snake.segments[0];
        let head = Trail { step, steps: 0, eaten: 0, worth: 0.0, merit: 0.0, meals: 0, parent: 0 };
        self.all.clear();
        self.all.push(head);
        for turn in rng.shuffled_turns(round.snake(snake.seat)) {
            self.extend(round, atlas, menu, patience, 0, turn);
        }
        let (mut place, mut steps) = (1, 0);
        while let Some(&trail) = self.all.get(place) {
            let is_done = |food: Cell| self.reached[food.index()].first + patience <= trail.steps;
            if std::mem::replace(&mut steps, trail.steps) < steps && menu.cells().all(is_done) {
                break;
            }
            for turn in trail.step.heading.onward() {
                self.extend(round, atlas, menu, patience, place, turn);
            }
            place += 1;
        }
    }

    /// The trails of the latest search, shortest first.
    pub fn iter(&self) -> impl Iterator<Item = &Trail> {
        self.all[1..].iter()
    }

    pub fn route(&self, trail: &Trail) -> Route {
        let mut route = Route::with_capacity(trail.steps as usize);
        self.back_from(trail).for_each(|trail| route.push_front(trail.step));
        route
    }

    fn back_from<'a>(&'a self, trail: &'a Trail) -> impl Iterator<Item = &'a Trail> {
        std::iter::successors(Some(trail), |trail| Some(&self.all[trail.parent as usize]))
            .take_while(|trail| trail.steps > 0)
    }

    #[inline(always)]
    fn extend(
        &mut self,
        round: &Round,
        atlas: &Atlas,
        menu: &Menu,
        patience: u32,
        place: usize,
        heading: Direction,
    ) {
        let from = &self.all[place];
        let next = atlas.moves[from.step.cell.index()][heading.index()];
        let (steps, Reached { first, latest }) = (from.steps + 1, self.reached[next as usize]);
        // It stays a step behind the tail, in case new food grows on its way.
        let delay = from.meals + u32::from(steps > 1);
        if steps > first + patience || !self.is_open(next, steps, delay) {
            return;
        }
        let recent = self.back_from(from).take_while(|trail| trail.steps >= first);
        if recent.map(|trail| spot(trail.step.cell)).any(|earlier| earlier == next) {
            return;
        }
        let cell = Cell::from_index(next as usize);
        let mut trail =
            Trail { step: Segment { cell, heading }, steps, parent: place as u32, ..*from };
        if round.has_food(cell) {
            let (food, worth) = menu.meal(cell, steps);
            (trail.eaten, trail.meals) = (trail.eaten | food, trail.meals + 1);
            (trail.worth, trail.merit) = (trail.worth + worth, trail.merit + worth);
        }
        if patience > 0 {
            let sides = atlas.moves[next as usize].iter();
            let closed = sides.filter(|&&side| !self.is_open(side, steps, trail.meals));
            trail.merit += SNUG * closed.count() as f32;
        }
        let held = &mut self.all[latest as usize];
        if held.steps < steps {
            self.reached[next as usize] =
                Reached { first: first.min(steps), latest: self.all.len() as u32 };
            self.all.push(trail);
        } else if trail.merit > held.merit {
            *held = trail;
        }
    }

    fn is_open(&self, spot: Spot, steps: u32, delay: u32) -> bool {
        let opens = self.opens[spot as usize];
        opens == 0 || opens + delay <= steps
    }
}
