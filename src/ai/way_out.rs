//! What lets a snake live on, and for how long that holds with no new search.

use super::bottleneck::keeps_room_whole;
use super::distance::manhattan_distance;
use super::escape::EscapeSearch;
use super::large_floor;
use crate::grid::Direction;
use crate::rules::{Round, Seat};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WayOut {
    /// A way to its tail or, while that has yet to move, room to uncoil.
    Tail,
    Escape,
}

/// The way out that a search found a few steps ago. On a large floor it spares most searches.
pub(super) struct RecentWayOut {
    way_out: WayOut,
    /// The step that follows the last move known to be safe.
    next_step: u64,
    expires: u64,
}

impl RecentWayOut {
    /// The way out after this step's move, if the floor is large.
    pub fn new(round: &Round, way_out: WayOut) -> Option<Self> {
        let (next_step, expires) =
            (round.steps() + 1, round.steps() + large_floor::search_interval(round));
        large_floor::is_large(round).then_some(Self { way_out, next_step, expires })
    }

    /// Whether `turn` is sure to keep the way out. If so, the snake must take it.
    pub fn allows(
        &mut self,
        round: &Round,
        seat: Seat,
        turn: Direction,
        escape: &EscapeSearch,
    ) -> bool {
        // An opponent can close the way from afar.
        if round.steps() != self.next_step
            || round.steps() >= self.expires
            || !round.solid_opponents(seat).is_empty()
        {
            return false;
        }
        let snake = round.snake(seat);
        let Some(cell) = round.landing(snake.head(), turn) else { return false };
        let is_kept = match self.way_out {
            WayOut::Escape => {
                round.events().is_empty() && escape.next_turn(snake.head()) == Some(turn)
            }
            // The tail stays in reach unless the head divides the room, or goes right up to it.
            WayOut::Tail => {
                manhattan_distance(round.map(), cell, snake.tail()) > 2
                    && keeps_room_whole(round, snake.head())
                    && keeps_room_whole(round, cell)
            }
        };
        let is_allowed = is_kept && snake.can_turn(turn) && round.snakes_on(cell).is_empty();
        self.next_step += u64::from(is_allowed);
        is_allowed
    }
}
