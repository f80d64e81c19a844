//! Whether a snake has shut itself in.

use super::survival_search::{Join, SurvivalSearch};
use super::virtual_snake::VirtualSnake;
use crate::rules::{Round, Seat};

/// Whether the snake in `seat` is alive, and a short search finds no way for it to stay so.
pub fn is_trapped(round: &Round, seat: Seat) -> bool {
    round.living().contains(seat)
        && SurvivalSearch::default()
            .steps_left(round, &VirtualSnake::of(round, seat), Join::Anywhere)
            .is_some()
}
