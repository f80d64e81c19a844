//! The moves that a player has planned.

use std::collections::VecDeque;

use crate::grid::{Cell, Direction};
use crate::rules::{Round, Seat, Segment};

/// Moves in the order of travel: each is the cell reached, and the heading that reaches it.
pub(super) type Route = VecDeque<Segment>;

/// `head` and then the cells of `route`, for the overlay.
pub(super) fn cells(head: Cell, route: &Route) -> Vec<Cell> {
    std::iter::once(head).chain(route.iter().map(|step| step.cell)).collect()
}

/// The head, and the empty cells in a straight line from it.
pub(super) fn clear_run(
    round: &Round,
    seat: Seat,
    direction: Direction,
) -> impl Iterator<Item = Cell> {
    let next = move |&cell: &Cell| {
        round.landing(cell, direction).filter(|&next| round.snakes_on(next).is_empty())
    };
    // Portals can bend a line into a loop that misses the head.
    std::iter::successors(Some(round.snake(seat).head()), next).take(round.map().floor())
}
