//! A way out for a snake that cannot reach its tail, as when its body fills a door.
//!
//! An *escape* is a route that joins the body, or crosses itself, late enough for the tail to have
//! passed there. That makes a loop, which the snake can follow for ever. The search takes the
//! shortest route back to the body, and stretches it.

mod room;
mod stretch;

use self::room::Room;
use super::bottleneck::is_door;
use super::route::Route;
use super::virtual_snake::VirtualSnake;
use super::{large_floor, meals};
use crate::grid::{Cell, Direction};
use crate::rules::{Round, Seat, Segment};

/// How many steps longer than it must be an escape is planned, in case food grows on it.
const SPARE_STEPS: usize = 2;
/// Beyond how many bottlenecks ahead it looks for room to loop.
const MAX_LEAD_INS: usize = 3;

#[derive(Default)]
pub(super) struct EscapeSearch {
    /// The head, and the escape from there that was last found. The search can miss an escape, so
    /// the snake keeps the one that it has relied on.
    kept: Vec<Segment>,
    /// The snake's score, and the first step in which it had no way to its tail with that score.
    held_up: Option<(usize, u64)>,
    room: Room,
    /// For each cell, the first step at which the head may enter it.
    opens: Vec<u32>,
}

impl EscapeSearch {
    /// Whether an escape is needed, and a search finds one with time to spare. It keeps that one.
    pub fn finds_new(&mut self, round: &Round, snake: &VirtualSnake) -> bool {
        self.is_needed(round, snake) && self.search(round, snake, SPARE_STEPS)
    }

    /// Makes the kept escape begin at `head`, with the `route` from there that leads on to it.
    pub fn prepend(&mut self, head: Segment, route: &Route) {
        if let Some(end) = route.back().and_then(|end| self.index_of(end.cell)) {
            self.kept.splice(..=end, std::iter::once(head).chain(route.iter().copied()));
        }
    }

    /// The escape that `snake` is on, or else a new one, however narrow. A snake that has ever
    /// relied on one may look for another.
    pub fn route(&mut self, round: &Round, snake: &VirtualSnake) -> Option<Route> {
        let exists = self.kept_leads_out(round, snake, meals::growth(round))
            || (!self.kept.is_empty() || self.is_needed(round, snake))
                && self.search(round, snake, 0);
        let rest = self.rest_from(snake.head()).filter(|_| exists)?;
        Some(rest[1..].iter().copied().collect())
    }

    /// The next move of the kept escape, if `head` is on it.
    pub fn next_turn(&self, head: Cell) -> Option<Direction> {
        Some(self.rest_from(head)?.get(1)?.heading)
    }

    /// Whether the rest of the kept escape is one for `snake`, with time to spare for new food.
    pub fn is_on_escape(&mut self, round: &Round, snake: &VirtualSnake) -> bool {
        self.kept_leads_out(round, snake, stretch::delay_per_food(round))
    }

    /// Whether the rest of the kept escape is one for `snake`, if each meal holds its tail up for
    /// `delay` steps.
    fn kept_leads_out(&mut self, round: &Round, snake: &VirtualSnake, delay: usize) -> bool {
        let Some(start) = self.index_of(snake.head()) else { return false };
        let rest = &self.kept[start..];
        let [before @ .., join] = rest else { return false };
        let mut laid = before.iter().chain(&snake.segments);
        if before.is_empty() || laid.all(|step| step.cell != join.cell) {
            return false;
        }
        snake.fill_opening_steps(round, &mut self.opens);
        let delay = delay as u32;
        // The food that replaces a meal on the way here may grow on the escape.
        let mut held = delay * u32::from(snake.length > round.snake(snake.seat).length());
        let mut from = snake.segments[0];
        rest[1..].iter().zip(1..).all(|(&to, steps)| {
            let from = std::mem::replace(&mut from, to);
            let opens = &mut self.opens[to.cell.index()];
            let opens = std::mem::replace(opens, steps + snake.length as u32);
            held += delay * u32::from(opens == 0 && round.has_food(to.cell));
            (opens == 0 || opens + held <= steps)
                && to.heading != from.heading.opposite()
                && round.landing(from.cell, to.heading) == Some(to.cell)
        })
    }

    /// Whether walls have kept the snake from its food for twice its length in steps.
    pub fn is_starved(&self, round: &Round, seat: Seat) -> bool {
        let snake = round.snake(seat);
        self.held_up.is_some_and(|(score, since)| {
            score == snake.score() && round.steps() > since + 2 * snake.length() as u64
        })
    }

    /// Whether an escape should stand in for a way to the tail. In the open it does not: the tail
    /// is soon in reach again, and following it is safer.
    fn is_needed(&mut self, round: &Round, snake: &VirtualSnake) -> bool {
        let map = round.map();
        if large_floor::is_large(round) {
            return true;
        }
        if map.floor() == map.size().area() {
            return false;
        }
        let score = round.snake(snake.seat).score();
        self.held_up.take_if(|&mut (earlier, _)| earlier != score);
        self.held_up.get_or_insert((score, round.steps()));
        self.is_starved(round, snake.seat)
            || snake.segments.iter().any(|segment| is_door(map, segment.cell))
    }

    fn index_of(&self, head: Cell) -> Option<usize> {
        self.kept.iter().position(|step| step.cell == head)
    }

    fn rest_from(&self, head: Cell) -> Option<&[Segment]> {
        Some(&self.kept[self.index_of(head)?..])
    }

    /// Looks for an escape with at least `least` steps to spare, and keeps it.
    fn search(&mut self, round: &Round, snake: &VirtualSnake, least: usize) -> bool {
        self.room.explore(round, snake);
        if let Some(escape) = self.room.way_to_body(round, least..=SPARE_STEPS) {
            self.kept = escape;
            return true;
        }
        if self.room.cells() < snake.length + least {
            return false;
        }
        // A head in a corridor has no way back to its body until it has come out.
        for lead_in in self.room.ways_past_bottlenecks(round, MAX_LEAD_INS) {
            let mut moved = snake.clone();
            moved.follow(round, lead_in.iter().copied());
            self.room.explore(round, &moved);
            let new_food = moved.length.saturating_sub(snake.length);
            if let Some(escape) =
                self.room.way_to_body(round, least + new_food..=SPARE_STEPS + new_food)
            {
                self.kept = [&[snake.segments[0]], &lead_in[..], &escape[1..]].concat();
                return true;
            }
        }
        false
    }
}
