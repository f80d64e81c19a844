//! The moves that a player has planned.

use std::collections::VecDeque;

use crate::grid::Cell;
use crate::rules::Segment;

/// Moves in the order of travel: each is the cell reached, and the heading that reaches it.
pub(super) type Route = VecDeque<Segment>;

/// `head` and then the cells of `route`, for the overlay.
pub(super) fn cells(head: Cell, route: &Route) -> Vec<Cell> {
    std::iter::once(head).chain(route.iter().map(|step| step.cell)).collect()
}
