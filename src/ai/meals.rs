//! Which items are worth going for, where they will be, and what eating one does.

use super::distance::manhattan_distance;
use crate::grid::Cell;
use crate::rules::{Item, Round, Seat, TwistKind};

/// Scissors are worth the trip once a snake covers one part in this many of the floor.
const SCISSORS_SHARE: usize = 10;

/// What the item on `cell` is worth, in apples, to a snake that gets there in that many steps.
pub(super) fn worth(round: &Round, seat: Seat, cell: Cell, in_steps: u32) -> usize {
    if last_step(round, cell).is_some_and(|last| in_steps > last) {
        return 0;
    }
    if round.item_at(cell) == Some(Item::SCISSORS) {
        let length = round.snake(seat).length();
        let is_long = SCISSORS_SHARE * length > round.fertile().len();
        return usize::from(is_long && length > round.rules().length);
    }
    round.points_at(cell, in_steps.into())
}

/// The last step in which the item on `cell` can be taken, if a timer or a ring will remove it.
pub(super) fn last_step(round: &Round, cell: Cell) -> Option<u32> {
    let timer = round.timer(cell).map(|timer| timer.steps_left);
    // A head needs a step or two to get off the ring again.
    let ring = round.steps_until_wall(cell).map(|steps| steps.saturating_sub(3));
    timer.into_iter().chain(ring).min().map(|steps| steps as u32)
}

/// The golden apples and scissors that the snake in `seat` wants.
pub(super) fn prizes(round: &Round, seat: Seat) -> impl Iterator<Item = Cell> {
    round.timed_items().filter(move |&cell| worth(round, seat, cell, 1) > 0)
}

/// Where the item on `cell` will lie in each step from the next, if the snakes do not deflect it.
pub(super) fn track(round: &Round, mut cell: Cell) -> impl Iterator<Item = Cell> {
    let mut drift = round.drift(cell);
    (round.steps() + 1..).map(move |step| {
        let during = cell;
        if let Some(way) = &mut drift
            && Round::apples_hop_in(step)
        {
            (cell, *way) = round.next_hop(cell, *way);
        }
        during
    })
}

/// How many steps of a [`track`] are worth following: enough to cross the board and come back.
pub(super) fn track_steps(round: &Round) -> usize {
    let size = round.map().size();
    2 * (size.width() + size.height()) as usize
}

/// Where a head on `from` would meet the item on `cell` on a board with nothing in the way.
pub(super) fn lead(round: &Round, from: Cell, cell: Cell) -> Cell {
    let is_in_reach = |&(at, step): &(Cell, i32)| manhattan_distance(round.map(), from, at) <= step;
    let meeting = |_| track(round, cell).zip(1..).find(is_in_reach);
    round.drift(cell).and_then(meeting).map_or(cell, |(at, _)| at)
}

/// The item that a head will find on `cell` in that many steps, from 1.
pub(super) fn item_on(round: &Round, cell: Cell, in_steps: usize) -> Option<&'static Item> {
    if !round.rules().twists.has(TwistKind::RUNAWAY) || in_steps == 1 {
        return round.item_at(cell);
    }
    let is_near = |&food: &Cell| manhattan_distance(round.map(), food, cell) as usize <= in_steps;
    let arrives = |&food: &Cell| track(round, food).nth(in_steps - 1) == Some(cell);
    let lying = round.item_at(cell).filter(|_| round.drift(cell).is_none());
    lying.or_else(|| round.item_at(round.food().iter().copied().filter(is_near).find(arrives)?))
}

/// How many segments a food adds.
#[inline]
pub(super) fn growth(round: &Round) -> usize {
    1 + usize::from(round.rules().twists.has(TwistKind::GAPS))
}

/// Whether no route can be planned on past a food, since the head may not be there after it.
#[inline]
pub(super) fn food_ends_route(round: &Round) -> bool {
    let twists = round.rules().twists;
    twists.has(TwistKind::FLIP) || twists.has(TwistKind::WARP)
}
