//! A copy of a snake that is moved along a route, to see where its body would end up.

use std::collections::VecDeque;

use crate::grid::{Cell, Direction};
use crate::rules::{Round, Seat, Segment};

/// A snake as it would be some steps from now.
#[derive(Clone)]
pub(super) struct VirtualSnake {
    pub seat: Seat,
    /// Head first.
    pub segments: VecDeque<Segment>,
    pub length: usize,
    /// How many steps it is ahead of the round.
    pub steps: usize,
}

impl VirtualSnake {
    /// The snake in `seat` as it is now.
    pub fn of(round: &Round, seat: Seat) -> Self {
        let snake = round.snake(seat);
        Self { seat, segments: snake.segments().collect(), length: snake.length(), steps: 0 }
    }

    /// The snake in `seat` at the end of `route`, having eaten the food on it.
    pub fn after(round: &Round, seat: Seat, route: impl IntoIterator<Item = Segment>) -> Self {
        let mut snake = Self::of(round, seat);
        for step in route {
            snake.segments.push_front(step);
            snake.length += usize::from(round.has_food(step.cell));
            snake.segments.truncate(snake.length);
            snake.steps += 1;
        }
        snake
    }

    pub fn tail(&self) -> Cell {
        self.segments[self.segments.len() - 1].cell
    }

    pub fn is_uncoiling(&self) -> bool {
        self.segments.len() < self.length
    }

    /// The turns that it can take next.
    pub fn turns(&self) -> impl Iterator<Item = Direction> + use<> {
        let heading = self.segments[0].heading;
        heading.onward().into_iter().chain((self.segments.len() == 1).then(|| heading.opposite()))
    }

    /// Fills `opens` with the first step at which its head may enter each cell, walls aside.
    pub fn fill_opening_steps(&self, round: &Round, opens: &mut Vec<u32>) {
        opens.clear();
        opens.resize(round.map().size().area(), 0);
        for other in round.solid_opponents(self.seat) {
            for (cell, step) in round.opening_steps(other) {
                opens[cell.index()] = step.saturating_sub(self.steps) as u32;
            }
        }
        for (index, segment) in self.segments.iter().enumerate() {
            opens[segment.cell.index()] = round.opening_step(self.length, index) as u32;
        }
    }

    /// The body from tail to head, for the overlay.
    pub fn cells(&self) -> Vec<Cell> {
        self.segments.iter().rev().map(|segment| segment.cell).collect()
    }
}
