//! Which foods to take, and in what order, given when the opponents would take them.

use super::atlas::Atlas;
use crate::grid::Cell;
use crate::rules::{Round, Seat};

/// How many of the nearest foods are weighed.
pub(super) const COURSES: usize = 6;
/// How many meals ahead it plans, past the end of a route.
const FORESIGHT: u32 = 3;
/// A meal is worth a quarter as much if it comes this many usual gaps between meals later.
const FADE: f32 = 8.0;

/// A time that never comes.
pub(super) const NEVER: u32 = u32::MAX / 4;

/// A set of the menu's foods, a bit for each.
pub(super) type Eaten = u8;

/// The steps to each food of the menu.
pub(super) type Distances = [u32; COURSES];

/// A few foods, and the race for each.
#[derive(Default)]
pub(super) struct Menu {
    courses: Vec<Course>,
    /// The usual number of steps between meals. Plans fade over a few of those, as new food grows.
    spacing: f32,
    /// Whether the snake is so long that distances which ignore its body mean little.
    crowded: bool,
}

struct Course {
    cell: Cell,
    /// The steps to it from each cell, ignoring bodies.
    distances: Vec<u16>,
    /// The last step at which it can be had.
    deadline: u32,
}

impl Menu {
    /// Lists these foods, with no opponent after them yet.
    pub fn list(&mut self, round: &Round, seat: Seat, atlas: &Atlas, foods: &[Cell]) {
        self.courses.retain(|course| foods.contains(&course.cell));
        self.courses.iter_mut().for_each(|course| course.deadline = NEVER);
        for &cell in foods {
            if self.place_of(cell).is_none() {
                let distances = atlas.distances_to(&[cell]);
                self.courses.push(Course { cell, distances, deadline: NEVER });
            }
        }
        self.spacing = (round.map().floor() as f32 / round.food().len().max(1) as f32).sqrt();
        self.crowded = 3 * round.snake(seat).length() > round.map().floor();
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.courses.iter().map(|course| course.cell)
    }

    /// The place on the menu of the food on `cell`.
    pub fn food_on(&self, round: &Round, cell: Cell) -> Option<usize> {
        round.has_food(cell).then(|| self.place_of(cell))?
    }

    fn place_of(&self, cell: Cell) -> Option<usize> {
        self.cells().position(|food| food == cell)
    }

    /// The steps from `cell` to each food, ignoring bodies.
    pub fn distances_from(&self, cell: Cell) -> Distances {
        let distance = |course: &Course| course.distances[cell.index()].into();
        std::array::from_fn(|place| self.courses.get(place).map_or(NEVER, distance))
    }

    /// Expects an opponent to go to its nearest food each time. It is `steps` from each, and
    /// `deadline` turns the steps that it needs into the last moment to beat it.
    pub fn expect(&mut self, steps: Distances, deadline: impl Fn(u32) -> u32) {
        let mut left: Vec<usize> = (0..COURSES).filter(|&food| steps[food] < NEVER).collect();
        let (mut from, mut time) = (steps, 0);
        while let Some(place) = (0..left.len()).min_by_key(|&place| from[left[place]]) {
            let food = left.swap_remove(place);
            time += from[food];
            from = self.distances_from(self.courses[food].cell);
            // It comes sooner if a food before this one is taken from it.
            let likely = steps[food] + time.saturating_sub(steps[food]) / 2;
            self.courses[food].deadline = self.courses[food].deadline.min(deadline(likely));
        }
    }

    /// The food that an opponent will have first, and when, if it is worth leaving to them.
    pub fn first_lost(&self) -> Option<(Cell, u32)> {
        let races = self.courses.iter().map(|course| (course.cell, course.deadline));
        races
            .min_by_key(|&(_, deadline)| deadline)
            .filter(|&(_, deadline)| deadline < NEVER && !self.crowded)
    }

    /// The food on `cell` as a set, and what reaching it at step `time` is worth.
    pub fn meal(&self, cell: Cell, time: u32) -> (Eaten, f32) {
        self.place_of(cell).map_or((0, 0.0), |food| (1 << food, self.worth(food, time)))
    }

    /// The worth of the best run of meals for a head that is `steps` from each food at `time`.
    pub fn prospects(&self, eaten: Eaten, time: u32, steps: Distances) -> f32 {
        self.best_run(if self.crowded { 1 } else { FORESIGHT }, eaten, time, steps)
    }

    /// What a meal at step `time` counts for, beside one now.
    pub fn weight(&self, time: u32) -> f32 {
        let fade = 1.0 + time as f32 / (FADE * self.spacing);
        1.0 / (fade * fade)
    }

    fn best_run(&self, meals: u32, eaten: Eaten, time: u32, steps: Distances) -> f32 {
        let runs = self.courses.iter().enumerate().map(|(food, course)| {
            let time = time + steps[food];
            if eaten & (1 << food) != 0 || time > course.deadline.min(NEVER - 1) {
                return 0.0;
            }
            let rest = || {
                self.best_run(
                    meals - 1,
                    eaten | (1 << food),
                    time,
                    self.distances_from(course.cell),
                )
            };
            self.worth(food, time) + if meals > 1 { rest() } else { 0.0 }
        });
        runs.fold(0.0, f32::max)
    }

    /// A food that an opponent was about to have counts again, as a loss to them.
    fn worth(&self, food: usize, time: u32) -> f32 {
        let deadline = self.courses[food].deadline;
        if time > deadline { 0.0 } else { self.weight(time) + self.weight(deadline) }
    }
}
