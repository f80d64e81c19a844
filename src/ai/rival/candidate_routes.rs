//! Candidate routes to food: the shortest, and those that take a little longer but eat more on the
//! way, wait for a tail to leave, or keep the free cells in one piece.

use super::food_targets::{FoodTargets, TargetSet};
use super::move_table::{CellIndex, MoveTable, index_of};
use super::plan_work;
use crate::ai::meals;
use crate::ai::rng::PlayerRng;
use crate::ai::route::Route;
use crate::ai::virtual_snake::VirtualSnake;
use crate::grid::{Cell, Direction};
use crate::rules::{Round, Segment};

/// The value, in meals, of each side of a cell that touches a wall or a body. A route along those
/// leaves the free cells in one piece.
const CLOSED_SIDE_VALUE: f32 = 0.01;

const NEVER: u32 = u32::MAX / 2;

/// A route from the head, held as its last move and a link to the rest.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub step: Segment,
    pub steps: u32,
    /// The targets that lie on it, and what they are worth.
    pub eaten: TargetSet,
    pub value: f32,
    /// Its value, plus `CLOSED_SIDE_VALUE` for each closed side along it.
    score: f32,
    /// The segments that the food on it adds, targets or not. Each delays the tail by a step.
    grown: u32,
    /// The index of the candidate that it extends.
    parent: u32,
}

/// When a cell was first reached, and the index of the latest candidate that ends on it.
#[derive(Clone, Copy)]
struct Reached {
    first: u32,
    latest: u32,
}

/// A breadth-first search that keeps the best route for each cell and number of steps.
#[derive(Default)]
pub(super) struct CandidateRoutes {
    opens: Vec<u32>,
    reached: Vec<Reached>,
    /// Shortest first, beginning with the head itself.
    all: Vec<Candidate>,
    /// The step from which the marked ring is wall, or `NEVER`.
    ring_closes: u32,
    /// Whether the latest search ran out of work.
    is_cut_short: bool,
}

impl CandidateRoutes {
    /// Searches until it has reached every target or its work is spent. No route reaches a cell more than `max_detour`
    /// steps later than the shortest does.
    pub fn search(
        &mut self,
        round: &Round,
        move_table: &MoveTable,
        snake: &VirtualSnake,
        targets: &FoodTargets,
        max_detour: u32,
        rng: &mut PlayerRng,
    ) {
        snake.fill_opening_steps(round, &mut self.opens);
        self.opens.push(NEVER);
        self.ring_closes = snake.ring_closes(round).unwrap_or(NEVER);
        self.reached.clear();
        self.reached.resize(self.opens.len(), Reached { first: NEVER, latest: 0 });
        let step = snake.segments[0];
        let head =
            Candidate { step, steps: 0, eaten: 0, value: 0.0, score: 0.0, grown: 0, parent: 0 };
        self.all.clear();
        self.all.push(head);
        for turn in rng.shuffled_turns(round.snake(snake.seat)) {
            self.extend(round, move_table, targets, max_detour, 0, turn);
        }
        let (mut index, mut steps, food_ends_route) = (1, 0, meals::food_ends_route(round));
        let max_routes = plan_work::max_cells(round).saturating_mul(1 + max_detour as usize);
        self.is_cut_short = false;
        while let Some(&candidate) = self.all.get(index) {
            let is_done =
                |food: Cell| self.reached[food.index()].first + max_detour <= candidate.steps;
            if candidate.steps > steps && targets.cells().all(is_done) {
                break;
            }
            if index > max_routes {
                self.is_cut_short = true;
                break;
            }
            steps = candidate.steps;
            if !(food_ends_route && candidate.grown > 0) {
                for turn in candidate.step.heading.onward() {
                    self.extend(round, move_table, targets, max_detour, index, turn);
                }
            }
            index += 1;
        }
    }

    /// The candidates of the latest search, shortest first.
    pub fn iter(&self) -> impl Iterator<Item = &Candidate> {
        self.all[1..].iter()
    }

    /// Whether the latest search ran out of work before it came to `cell`.
    pub fn stopped_short_of(&self, cell: Cell) -> bool {
        self.is_cut_short && self.reached[cell.index()].first == NEVER
    }

    pub fn route(&self, candidate: &Candidate) -> Route {
        let mut route = Route::with_capacity(candidate.steps as usize);
        self.back_from(candidate).for_each(|candidate| route.push_front(candidate.step));
        route
    }

    fn back_from<'a>(&'a self, candidate: &'a Candidate) -> impl Iterator<Item = &'a Candidate> {
        std::iter::successors(Some(candidate), |candidate| {
            Some(&self.all[candidate.parent as usize])
        })
        .take_while(|candidate| candidate.steps > 0)
    }

    /// Adds the route that goes on from candidate `index` by one move, unless that is blocked, too
    /// slow or no better than one already kept.
    #[inline(always)]
    fn extend(
        &mut self,
        round: &Round,
        move_table: &MoveTable,
        targets: &FoodTargets,
        max_detour: u32,
        index: usize,
        heading: Direction,
    ) {
        let from = &self.all[index];
        let next = move_table.moves[from.step.cell.index()][heading.index()];
        let (steps, Reached { first, latest }) = (from.steps + 1, self.reached[next as usize]);
        // It stays a step behind the tail, in case new food grows on its way.
        let delay = from.grown + u32::from(steps > 1);
        if steps > first + max_detour || !self.is_open(next, steps, delay) {
            return;
        }
        let recent = self.back_from(from).take_while(|candidate| candidate.steps >= first);
        if recent.map(|candidate| index_of(candidate.step.cell)).any(|earlier| earlier == next) {
            return;
        }
        let cell = Cell::from_index(next as usize);
        if steps >= self.ring_closes && round.steps_until_wall(cell).is_some() {
            return;
        }
        let mut candidate =
            Candidate { step: Segment { cell, heading }, steps, parent: index as u32, ..*from };
        if targets.may_lie_on(round, cell) {
            let (food, value) = targets.meal(cell, steps);
            candidate.eaten |= food;
            if value > 0.0 || round.has_food(cell) {
                candidate.grown += meals::growth(round) as u32;
            }
            (candidate.value, candidate.score) = (candidate.value + value, candidate.score + value);
        }
        if max_detour > 0 {
            let sides = move_table.moves[next as usize].iter();
            let closed = sides.filter(|&&side| !self.is_open(side, steps, candidate.grown));
            candidate.score += CLOSED_SIDE_VALUE * closed.count() as f32;
        }
        let kept = &mut self.all[latest as usize];
        if kept.steps < steps {
            self.reached[next as usize] =
                Reached { first: first.min(steps), latest: self.all.len() as u32 };
            self.all.push(candidate);
        } else if candidate.score > kept.score {
            *kept = candidate;
        }
    }

    fn is_open(&self, cell: CellIndex, steps: u32, delay: u32) -> bool {
        let opens = self.opens[cell as usize];
        opens == 0 || opens + delay <= steps
    }
}
