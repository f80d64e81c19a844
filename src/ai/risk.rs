//! Moves that are fatal or not depending on what another snake does in the same step.

use crate::grid::Direction;
use crate::rules::{Round, Seat};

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
