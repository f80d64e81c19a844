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
    pub(super) fn move_head<const TWISTED: bool>(&mut self, seat: Seat, heading: Direction) {
        // A wall that the round has added is left to Collide, which reads that cell anyway.
        let mut landing = match self.map.link(self.snake(seat).head, heading) {
            Link::To(cell) => Some(cell),
            _ => self.land_through_portal(seat, heading),
        };
        if TWISTED
            && let Some(from) = landing
            && let Some(twin) = self.twin(from)
        {
            self.events.push(Event::Warped { seat, from, to: twin.cell });
            landing = Some(twin.cell);
        }
        self.snakes[seat.index()].push_head(heading, landing);
    }

    /// `None` if a wall or an edge is in the way instead.
    #[cold]
    fn land_through_portal(&mut self, seat: Seat, heading: Direction) -> Option<Cell> {
        let from = self.snake(seat).head;
        let entrance = self.map.ahead(from, heading)?;
        let exit = self.landing_past_walls(from, heading)?;
        self.events.push(Event::UsedPortal { seat, entrance, exit });
        Some(exit)
    }

    /// Trim: a snake with more segments than its length gives up its tail, whose cell this gives.
    #[inline(always)]
    pub(in crate::rules) fn trim_tail<const TWISTED: bool>(&mut self, seat: Seat) -> Option<Cell> {
        let snake = &mut self.snakes[seat.index()];
        let tail = snake.trim()?;
        if TWISTED && snake.is_gap(snake.body.len()) {
            self.board.release(tail);
        } else {
            self.board.leave(tail, seat);
        }
        Some(tail)
    }
}
