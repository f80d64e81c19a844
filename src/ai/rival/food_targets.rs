//! Which foods to take, and in what order, given when the opponents would take them.

use std::sync::Arc;

use super::move_table::{MoveTable, UNREACHABLE};
use super::plan_work;
use crate::ai::distance::manhattan_distance;
use crate::ai::intercept::Stop;
use crate::ai::meals;
use crate::grid::Cell;
use crate::map::Map;
use crate::rules::{Round, Seat};

/// How many of the nearest foods are weighed.
pub(super) const MAX_TARGETS: usize = 6;
/// How many meals ahead it plans, past the end of a route.
const MEALS_AHEAD: u32 = 3;
/// A meal is worth a quarter as much if it comes this many times `steps_per_meal` from now.
const DISCOUNT_SCALE: f32 = 8.0;

/// A time that never comes.
pub(super) const NEVER: u32 = u32::MAX / 4;

/// A set of targets, with a bit for each.
pub(super) type TargetSet = u8;

/// The steps to each target.
pub(super) type Distances = [u32; MAX_TARGETS];

/// The nearest few foods, each with the step by which it must be reached to beat the opponents.
#[derive(Default)]
pub(super) struct FoodTargets {
    targets: Vec<Target>,
    /// The usual number of steps between meals. New food grows at that rate, so it sets how fast
    /// later meals are discounted.
    steps_per_meal: f32,
    /// Whether the snake is so long that distances which ignore its body mean little.
    crowded: bool,
    /// Whether a target has no food on it now: scissors, or where a moving apple will be.
    has_other_targets: bool,
}

struct Target {
    cell: Cell,
    /// The steps to it from each cell, ignoring bodies.
    distances: Vec<u16>,
    /// If `distances` has only the nearest cells: the least for the rest, and the map to estimate
    /// theirs on.
    beyond: Option<(u16, Arc<Map>)>,
    /// The last step at which the snake still gets it before an opponent.
    deadline: u32,
    /// The targets that go when it is eaten: itself, and its twin.
    eaten_with: TargetSet,
    /// What it is worth in each step until it is gone. `None` for an apple that stays.
    worth: Option<Vec<f32>>,
}

impl Target {
    #[inline]
    fn distance_from(&self, cell: Cell) -> u32 {
        match (self.distances[cell.index()], &self.beyond) {
            (UNREACHABLE, Some((least, map))) => {
                (manhattan_distance(map, cell, self.cell) as u32).max((*least).into())
            }
            (distance, _) => distance.into(),
        }
    }
}

/// Where to take an item. Only one that moves has a `stop`.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub cell: Cell,
    pub stop: Option<Stop>,
}

impl Goal {
    pub fn at(cell: Cell) -> Self {
        Self { cell, stop: None }
    }

    fn worth_by_step(self, round: &Round, seat: Seat) -> Option<Vec<f32>> {
        if let Some(Stop { first, last, .. }) = self.stop {
            let is_there = |step| f32::from(step >= first);
            return (last < NEVER).then(|| (0..=last).map(is_there).collect());
        }
        let worth = |step| meals::worth(round, seat, self.cell, step) as f32;
        Some((0..=meals::last_step(round, self.cell)?).map(worth).collect())
    }
}

impl FoodTargets {
    /// Makes `goals` the targets, with no deadlines yet.
    pub fn set_foods(&mut self, round: &Round, seat: Seat, move_table: &MoveTable, goals: &[Goal]) {
        self.targets.retain(|target| goals.iter().any(|goal| goal.cell == target.cell));
        // A head lands on one apple of a `warp` pair by entering the other.
        let entrance = |cell| round.twin(cell).map_or(cell, |twin| twin.cell);
        for &Goal { cell, .. } in goals {
            if self.index_of(cell).is_none() {
                let (distances, least) =
                    move_table.distances_within(&[entrance(cell)], plan_work::max_cells(round));
                let beyond = least.map(|least| (least, round.map().clone()));
                let target =
                    Target { cell, distances, beyond, deadline: NEVER, eaten_with: 0, worth: None };
                self.targets.push(target);
            }
        }
        for goal in goals {
            let Some(index) = self.index_of(goal.cell) else { continue };
            let twin = self.index_of(entrance(goal.cell)).unwrap_or(index);
            let target = &mut self.targets[index];
            (target.deadline, target.eaten_with) = (NEVER, 1 << index | 1 << twin);
            target.worth = goal.worth_by_step(round, seat);
        }
        self.has_other_targets = goals.iter().any(|goal| !round.has_food(goal.cell));
        self.steps_per_meal =
            (round.map().floor() as f32 / round.food().len().max(1) as f32).sqrt();
        self.crowded = 3 * round.snake(seat).length() > round.map().floor();
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.targets.iter().map(|target| target.cell)
    }

    /// The index of the target on `cell`, if there is one.
    pub fn index_of_food(&self, round: &Round, cell: Cell) -> Option<usize> {
        if self.may_lie_on(round, cell) { self.index_of(cell) } else { None }
    }

    /// A quick test that rules out most cells.
    #[inline]
    pub fn may_lie_on(&self, round: &Round, cell: Cell) -> bool {
        self.has_other_targets || round.has_food(cell)
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        self.cells().position(|food| food == cell)
    }

    /// The steps from `cell` to each food, ignoring bodies.
    pub fn distances_from(&self, cell: Cell) -> Distances {
        let distance = |target: &Target| target.distance_from(cell);
        std::array::from_fn(|index| self.targets.get(index).map_or(NEVER, distance))
    }

    /// Brings the deadlines forward for an opponent that always goes to its nearest food. It is
    /// `steps` from each, and `deadline` turns the steps that it needs into the last step at which
    /// it can be beaten.
    pub fn expect_opponent(&mut self, steps: Distances, deadline: impl Fn(u32) -> u32) {
        let mut left: Vec<usize> = (0..MAX_TARGETS).filter(|&food| steps[food] < NEVER).collect();
        let (mut from, mut time) = (steps, 0);
        while let Some(index) = (0..left.len()).min_by_key(|&index| from[left[index]]) {
            let food = left.swap_remove(index);
            time += from[food];
            from = self.distances_from(self.targets[food].cell);
            // The opponent comes sooner if it loses an earlier food, so this takes the middle of
            // the direct and the full time.
            let likely = steps[food] + time.saturating_sub(steps[food]) / 2;
            self.targets[food].deadline = self.targets[food].deadline.min(deadline(likely));
        }
    }

    /// The food that an opponent will have first, and when, if it is worth leaving to them.
    pub fn first_taken_by_opponent(&self) -> Option<(Cell, u32)> {
        let deadlines = self.targets.iter().map(|target| (target.cell, target.deadline));
        deadlines
            .min_by_key(|&(_, deadline)| deadline)
            .filter(|&(_, deadline)| deadline < NEVER && !self.crowded)
    }

    /// The target that begins the best sequence of meals for a head on `cell`. If it can win none
    /// and has no reason to wait, the nearest.
    pub fn best_first(&self, cell: Cell) -> Option<Cell> {
        let steps = self.distances_from(cell);
        let value = |food: usize| {
            let only = std::array::from_fn(|other| if other == food { steps[food] } else { NEVER });
            self.future_value(0, 0, only)
        };
        let rank =
            |&a: &usize, &b: &usize| value(a).total_cmp(&value(b)).then(steps[b].cmp(&steps[a]));
        let best = (0..self.targets.len()).max_by(rank)?;
        (value(best) > 0.0 || self.first_taken_by_opponent().is_none())
            .then(|| self.targets[best].cell)
    }

    /// The food on `cell` as a set, and what reaching it at step `time` is worth.
    pub fn meal(&self, cell: Cell, time: u32) -> (TargetSet, f32) {
        let meal = |food: usize| (self.targets[food].eaten_with, self.value(food, time));
        self.index_of(cell).map_or((0, 0.0), meal)
    }

    /// The value of the best sequence of meals for a head that is `steps` from each food at `time`.
    pub fn future_value(&self, eaten: TargetSet, time: u32, steps: Distances) -> f32 {
        self.best_sequence(if self.crowded { 1 } else { MEALS_AHEAD }, eaten, time, steps)
    }

    /// The discount factor of a meal at step `time`: 1 now, and less later.
    pub fn discount(&self, time: u32) -> f32 {
        let divisor = 1.0 + time as f32 / (DISCOUNT_SCALE * self.steps_per_meal);
        1.0 / (divisor * divisor)
    }

    fn best_sequence(&self, meals: u32, eaten: TargetSet, time: u32, steps: Distances) -> f32 {
        let sequences = self.targets.iter().enumerate().map(|(food, target)| {
            let time = time + steps[food];
            if eaten & (1 << food) != 0 || time > target.deadline.min(NEVER - 1) {
                return 0.0;
            }
            let mut value = self.value(food, time);
            if meals > 1 {
                let onward = self.distances_from(target.cell);
                value += self.best_sequence(meals - 1, eaten | target.eaten_with, time, onward);
            }
            value
        });
        sequences.fold(0.0, f32::max)
    }

    /// The value of eating `food` at step `time`. One that an opponent was about to eat counts
    /// twice, since it is also their loss.
    fn value(&self, food: usize, time: u32) -> f32 {
        let Target { deadline, ref worth, .. } = self.targets[food];
        let worth =
            worth.as_ref().map_or(1.0, |by_step| *by_step.get(time as usize).unwrap_or(&0.0));
        if time > deadline { 0.0 } else { worth * (self.discount(time) + self.discount(deadline)) }
    }
}
