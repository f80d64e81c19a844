//! Moves that are not fatal yet, but may be: by what another snake does, or a ring that closes.

use crate::grid::Direction;
use crate::rules::{Round, Seat};

/// The steps before a ring closes in which the players that do not search keep off it.
const RING_MARGIN: u64 = 6;

/// Whether that move ends on a ring that is about to close.
pub(super) fn ends_on_ring(round: &Round, seat: Seat, turn: Direction) -> bool {
    let closes = |cell| round.steps_until_wall(cell).is_some_and(|steps| steps <= RING_MARGIN);
    !round.marked_ring().is_empty()
        && round.landing(round.snake(seat).head(), turn).is_some_and(closes)
}

/// Whether a solid snake could make that move fatal: by meeting it head on while no shorter, or
/// by eating, which keeps its tail where it is.
pub(super) fn is_risky(round: &Round, seat: Seat, turn: Direction) -> bool {
    let snake = round.snake(seat);
    let Some(cell) = round.landing(snake.head(), turn) else { return false };
    round.solid_opponents(seat).map(|other| round.snake(other)).any(|other| {
        other.turns().filter_map(|turn| round.landing(other.head(), turn)).any(|next| {
            next == cell && other.length() >= snake.length()
                || other.tail() == cell && round.has_food(next)
        })
    })
}
