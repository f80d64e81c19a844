//! `flip`: at each apple, head and tail change places.

use super::{Hooks, Twist};
use crate::rules::{Event, Item, Round, Seat};

pub struct Flip;

impl Hooks for Flip {
    fn name(&self) -> &'static str {
        "flip"
    }

    fn describe(&self, _: Twist) -> String {
        "Each apple swaps your head and tail".into()
    }

    fn needs_apples(&self) -> bool {
        true
    }

    fn after_colliding(&self, round: &mut Round, _: Twist) {
        for seat in round.eaters(Item::is_food).and(round.living) {
            if round.can_flip(seat) {
                round.flip(seat);
            }
        }
    }
}

impl Round {
    /// A tail in a wall or a dead end would make a head that is doomed, and one that the snake's
    /// own body crosses a head that has crashed.
    fn can_flip(&self, seat: Seat) -> bool {
        let snake = self.snake(seat);
        let is_crossed =
            snake.is_gap(snake.body.len() - 1) && self.snakes_on(snake.tail()).contains(seat);
        self.fertile().contains(snake.tail()) && !is_crossed
    }

    fn flip(&mut self, seat: Seat) {
        let snake = &mut self.snakes[seat.index()];
        let last = snake.body.len() - 1;
        // A head is always solid, so a gap at either end changes.
        if snake.is_gap(last) {
            self.board.enter(snake.tail(), seat);
            self.board.release(snake.tail());
        }
        if snake.lays_gap == Some(true) {
            self.board.reserve(snake.head);
            self.board.leave(snake.head, seat);
        }
        snake.lays_gap = snake.lays_gap.map(|_| snake.is_gap(last));
        snake.body.reverse();
        let head = snake.body.get(0);
        (snake.head, snake.heading) = (head.cell, head.heading);
        snake.fresh_starts += 1;
        self.events.push(Event::Flipped { seat });
    }
}
