//! `gaps`: every second segment is a gap that any head may cross.

use super::{Hooks, Twist};
use crate::rules::{Event, Item, Round, Seat};

pub struct Gaps;

impl Hooks for Gaps {
    fn name(&self) -> &'static str {
        "gaps"
    }

    fn describe(&self, _: Twist) -> String {
        "Any head may cross a snake's gaps".into()
    }

    /// A gap opens as the head leaves its cell, and stays on that cell until the tail has passed.
    fn before_moving(&self, round: &mut Round) {
        for seat in round.living {
            let snake = &mut round.snakes[seat.index()];
            let lays_gap = snake.lays_gap == Some(true);
            if lays_gap {
                round.board.reserve(snake.head);
                round.board.leave(snake.head, seat);
            }
            snake.lays_gap = Some(!lays_gap);
        }
    }

    fn after_eating(&self, round: &mut Round, seat: Seat, item: &Item) {
        round.snakes[seat.index()].length += item.growth;
    }

    fn after_colliding(&self, round: &mut Round, _: Twist) {
        for seat in round.living {
            if round.board.is_claimed(round.snake(seat).head) {
                round.events.push(Event::CrossedGap { seat });
            }
        }
    }
}
