//! The first phases of a step: Steer and Move.

use super::{Event, Round, Seat, Segment};
use crate::grid::{Cell, Direction};
use crate::map::Link;

impl Round {
    /// Steer and Move: every living snake turns to its entry of `directions` if it may, and
    /// gains a new head. [`Round::collide`] must follow.
    #[inline]
    pub fn advance(&mut self, directions: &[Direction]) {
        if self.outcome.is_some() {
            return;
        }
        self.steps += 1;
        self.events.clear();
        for seat in self.living {
            let snake = self.snake(seat);
            let wanted = directions[seat.index()];
            let heading = if snake.can_turn(wanted) { wanted } else { snake.heading };
            let from = snake.head();
            let landing = match self.map.link(from, heading) {
                Link::To(cell) => Some(cell),
                _ => self.land_elsewhere(seat, from, heading),
            };
            let snake = &mut self.snakes[seat.index()];
            (snake.heading, snake.from, snake.landing) = (heading, from, landing);
            // A head in a wall has no cell of its own, so it stands on the old one until it dies.
            snake.segments.push_front(Segment { cell: landing.unwrap_or(from), heading });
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
