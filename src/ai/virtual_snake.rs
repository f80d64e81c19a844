//! A copy of a snake that is moved along a route, to see where its body would end up.

use std::collections::VecDeque;

use super::meals;
use crate::grid::{Cell, Direction};
use crate::rules::{Item, Round, Seat, Segment, TwistKind};

/// A snake as it would be some steps from now.
#[derive(Clone)]
pub(super) struct VirtualSnake {
    pub seat: Seat,
    /// Head first.
    pub segments: VecDeque<Segment>,
    pub length: usize,
    /// How many steps it is ahead of the round.
    pub steps: usize,
    /// Under `gaps`, whether the head's cell is one once the head has moved on.
    lays_gap: Option<bool>,
    /// Where it last ate, in a round with twists. The round still has that food.
    last_meal: Option<Cell>,
}

impl VirtualSnake {
    /// The snake in `seat` as it is now.
    pub fn of(round: &Round, seat: Seat) -> Self {
        let snake = round.snake(seat);
        Self {
            seat,
            segments: snake.to_segments(),
            length: snake.length(),
            steps: 0,
            lays_gap: round.rules().twists.has(TwistKind::GAPS).then(|| snake.is_gap(2)),
            last_meal: None,
        }
    }

    /// The snake in `seat` at the end of `route`, having eaten the food on it.
    pub fn after(round: &Round, seat: Seat, route: impl IntoIterator<Item = Segment>) -> Self {
        let mut snake = Self::of(round, seat);
        snake.follow(round, route);
        snake
    }

    /// Moves it along `route`, and feeds it the food on that.
    pub fn follow(&mut self, round: &Round, route: impl IntoIterator<Item = Segment>) {
        if !round.rules().twists.is_empty() {
            return self.follow_under_twists(round, route);
        }
        for step in route {
            self.length += usize::from(round.has_food(step.cell));
            // The tail goes first, since the copy has no room to spare.
            self.segments.truncate(self.length - 1);
            self.segments.push_front(step);
            self.steps += 1;
        }
    }

    fn follow_under_twists(&mut self, round: &Round, route: impl IntoIterator<Item = Segment>) {
        let mut route = route.into_iter().peekable();
        while let Some(step) = route.next() {
            self.segments.push_front(step);
            self.steps += 1;
            self.lays_gap = self.lays_gap.map(|lays_gap| !lays_gap);
            self.length += usize::from(round.rules().twists.has(TwistKind::TRAILS));
            // Tracking the moving apples is dear, and a route is aimed at one only with its end.
            let in_steps = if route.peek().is_none() { self.steps } else { 1 };
            match meals::item_on(round, step.cell, in_steps) {
                Some(item) if item.is_food() => self.eat(round),
                Some(item) if item == Item::SCISSORS => {
                    self.length = round.length_after_scissors(self.length);
                }
                _ => {}
            }
            self.segments.truncate(self.length);
        }
    }

    fn eat(&mut self, round: &Round) {
        self.length += meals::growth(round);
        self.last_meal = Some(self.head());
        if round.rules().twists.has(TwistKind::FLIP) && self.can_flip(round) {
            self.flip();
        }
    }

    fn can_flip(&self, round: &Round) -> bool {
        let (tail, last) = (self.tail(), self.segments.len() - 1);
        let crosses = |index| self.segments[index].cell == tail && !self.is_gap(index);
        round.fertile().contains(tail) && !(self.is_gap(last) && (1..last).any(crosses))
    }

    fn flip(&mut self) {
        let last = self.segments.len() - 1;
        self.lays_gap = self.lays_gap.map(|_| self.is_gap(last));
        self.segments.make_contiguous().reverse();
        for index in 0..=last {
            self.segments[index].heading = self.segments[last.min(index + 1)].heading.opposite();
        }
    }

    /// Whether it has eaten on its way, in a round with twists.
    pub fn has_fed(&self) -> bool {
        self.last_meal.is_some()
    }

    /// Whether the food that the round has on `cell` went with its last meal.
    pub fn has_eaten(&self, round: &Round, cell: Cell) -> bool {
        let is_twin = |meal| round.twin(meal).is_some_and(|twin| twin.cell == cell);
        self.last_meal.is_some_and(|meal| meal == cell || is_twin(meal))
    }

    /// Whether that segment is a gap. The head never is.
    #[inline]
    pub fn is_gap(&self, index: usize) -> bool {
        index > 0 && self.lays_gap == Some(index.is_multiple_of(2))
    }

    pub fn head(&self) -> Cell {
        self.segments[0].cell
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
        // From the tail, so that where the body crosses itself the later step is kept.
        let segments = self.segments.iter().enumerate().rev();
        let fill = |(index, segment): (usize, &Segment)| {
            opens[segment.cell.index()] = round.opening_step(self.length, index) as u32;
        };
        // Every search begins here, so a body with no gaps is spared the test for one.
        match self.lays_gap {
            None => segments.for_each(fill),
            Some(_) => segments.filter(|&(index, _)| !self.is_gap(index)).for_each(fill),
        }
        // Bodies may overlap where a snake that has come back passed through.
        for other in round.solid_opponents(self.seat) {
            for (cell, step) in round.opening_steps(other) {
                let step = step.saturating_sub(self.steps) as u32;
                opens[cell.index()] = opens[cell.index()].max(step);
            }
        }
    }

    /// The step, counted from its own time, from which the marked ring is wall, if there is one.
    pub fn ring_closes(&self, round: &Round) -> Option<u32> {
        let steps = round.steps_until_wall(*round.marked_ring().first()?)?;
        Some(steps.saturating_sub(self.steps as u64) as u32)
    }

    /// The body from tail to head, for the overlay.
    pub fn cells(&self) -> Vec<Cell> {
        self.segments.iter().rev().map(|segment| segment.cell).collect()
    }
}
