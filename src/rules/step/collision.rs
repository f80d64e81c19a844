//! The phase Collide.

use crate::grid::{Cell, Direction};
use crate::rules::{Cause, Contact, Death, Event, Round, Seat, Seats};

impl Round {
    /// Collide: heads die on walls, on their own bodies and by contact, and the dead leave.
    #[inline(always)]
    pub(super) fn resolve_collisions(&mut self, living: Seats) {
        // The board holds no new head yet, so every death is judged on the same positions.
        let mut dying = Seats::NONE;
        for seat in living {
            if let Some(death) = self.death_of(seat, living.without(seat)) {
                std::hint::cold_path();
                self.snakes[seat.index()].death = Some(death);
                dying = dying.with(seat);
            }
        }
        for seat in living {
            if dying.contains(seat) {
                self.remove(seat);
            } else {
                self.board.enter(self.snake(seat).head, seat);
            }
        }
    }

    /// Whether one of the snake's [`turns`](crate::rules::Snake::turns) leads into a wall, an edge, or
    /// a body that blocks it and is sure to stay. Where the other heads go is not considered.
    pub fn is_fatal(&self, seat: Seat, direction: Direction) -> bool {
        let snake = self.snake(seat);
        let Some(cell) = self.landing(snake.head(), direction) else {
            return true;
        };
        self.snakes_on(cell).any(|owner| {
            let other = self.snake(owner);
            let blocks = owner == seat || self.solid_opponents(seat).contains(owner);
            let tail_opens = self.opening_step(other.length, other.segments.len() - 1);
            let leaves = other.tail() == cell && tail_opens == 1;
            blocks && !leaves
        })
    }

    #[inline(always)]
    fn death_of(&self, seat: Seat, mut rivals: Seats) -> Option<Death> {
        let snake = self.snake(seat);
        let (cause, cell) = match snake.landing() {
            None => {
                let wall = self.map.ahead(snake.from, snake.heading);
                (if wall.is_some() { Cause::Wall } else { Cause::Edge }, wall)
            }
            Some(cell) if self.board.is_added_wall(cell) => (Cause::Wall, Some(cell)),
            Some(cell) if self.snakes_on(cell).contains(seat) => (Cause::Itself, Some(cell)),
            Some(cell) if self.rules.contact == Contact::Solid => {
                let bodies = self.snakes_on(cell);
                let touches = |rival| {
                    let other = self.snake(rival);
                    bodies.contains(rival) | (other.head == cell) | (other.from == cell)
                };
                let killer = |rival| touches(rival).then(|| self.contact(seat, rival, cell))?;
                (rivals.find_map(killer)?, Some(cell))
            }
            Some(_) => return None,
        };
        Some(Death { step: self.steps, cause, cell })
    }

    /// How `rival` kills the solid head that `seat` has put on `cell`, if it does.
    #[cold]
    fn contact(&self, seat: Seat, rival: Seat, cell: Cell) -> Option<Cause> {
        let (snake, other) = (self.snake(seat), self.snake(rival));
        let swapped = other.from == cell && other.landing() == Some(snake.from);
        if !swapped && self.snakes_on(cell).contains(rival) {
            return Some(Cause::Body(rival));
        }
        let met = swapped || other.landing() == Some(cell);
        (met && snake.length <= other.length).then_some(Cause::HeadOn(rival))
    }

    /// Takes a dead snake off the board, and winds its body back to before the fatal step.
    #[cold]
    fn remove(&mut self, seat: Seat) {
        let snake = &mut self.snakes[seat.index()];
        snake.rewind();
        snake.body().for_each(|cell| self.board.leave(cell, seat));
        self.living = self.living.without(seat);
        self.events.push(Event::Died { seat });
    }
}
