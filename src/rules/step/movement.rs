//! The phases Steer, Move and Trim.

use crate::grid::{Cell, Direction};
use crate::map::Link;
use crate::rules::{Event, Round, Seat};

impl Round {
    /// Steer: the snake goes the way that it is told, unless that is straight back.
    #[inline(always)]
    pub(super) fn steer(&self, seat: Seat, directions: &[Direction]) -> Direction {
        let (snake, wanted) = (self.snake(seat), directions[seat.index()]);
        if snake.can_turn(wanted) {
            wanted
        } else {
            std::hint::cold_path();
            snake.heading
        }
    }

    /// Move: the snake gains a head, one cell on.
    #[inline(always)]
    pub(super) fn move_head(&mut self, seat: Seat, heading: Direction) {
        // A wall that the round has added is left to Collide, which reads that cell anyway.
        let landing = match self.map.link(self.snake(seat).head, heading) {
            Link::To(cell) => Some(cell),
            _ => self.land_through_portal(seat, heading),
        };
        self.snakes[seat.index()].push_head(heading, landing);
    }

    /// `None` if a wall or an edge is in the way instead.
    #[cold]
    fn land_through_portal(&mut self, seat: Seat, heading: Direction) -> Option<Cell> {
        let from = self.snake(seat).head;
        let (entrance, exit) = (self.map.ahead(from, heading)?, self.landing(from, heading)?);
        self.events.push(Event::UsedPortal { seat, entrance, exit });
        Some(exit)
    }

    /// Trim: a snake with more segments than its length gives up its tail.
    #[inline(always)]
    pub(super) fn trim_tail(&mut self, seat: Seat) {
        if let Some(tail) = self.snakes[seat.index()].trim() {
            self.board.leave(tail, seat);
        }
    }
}
