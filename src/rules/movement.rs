//! The first phases of a step: Steer and Move.

use super::{Event, Round, Seat, Seats};
use crate::grid::{Cell, Direction};
use crate::map::Link;

impl Round {
    /// Steer and Move: every living snake turns to its entry of `directions` if it may, and
    /// gains a new head. [`Round::collide`] must follow.
    pub fn advance(&mut self, directions: &[Direction]) {
        if self.outcome.is_none() {
            self.advance_among(self.living, directions);
        }
    }

    #[inline(always)]
    pub(super) fn advance_among(&mut self, living: Seats, directions: &[Direction]) {
        self.steps += 1;
        self.events.clear();
        for seat in living {
            let snake = self.snake(seat);
            let wanted = directions[seat.index()];
            let heading = if snake.can_turn(wanted) {
                wanted
            } else {
                std::hint::cold_path();
                snake.heading
            };
            let landing = match self.map.link(snake.head, heading) {
                Link::To(cell) => Some(cell),
                _ => self.land_elsewhere(seat, snake.head, heading),
            };
            self.snakes[seat.index()].push_head(heading, landing);
        }
    }

    #[cold]
    fn land_elsewhere(&mut self, seat: Seat, from: Cell, heading: Direction) -> Option<Cell> {
        let exit = self.landing(from, heading)?;
        let entrance = self.map.ahead(from, heading)?;
        self.events.push(Event::UsedPortal { seat, entrance, exit });
        Some(exit)
    }
}
