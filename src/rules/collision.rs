//! The middle phases of a step: Eat, Trim and Collide.

use super::{Cause, Contact, Death, Event, Round, Seat, Seats};
use crate::grid::{Cell, Direction};

impl Round {
    /// Eat, Trim and Collide, after [`Round::advance`]. [`Round::feed`] must follow.
    pub fn collide(&mut self) {
        if self.outcome.is_none() {
            self.collide_among(self.living);
        }
    }

    #[inline(always)]
    pub(super) fn collide_among(&mut self, living: Seats) {
        for seat in living {
            // A blocked head stands on its old cell, where there is no food.
            if self.has_food(self.snake(seat).head) {
                self.eat(seat);
            }
            if let Some(tail) = self.snakes[seat.index()].trim() {
                self.board.leave(tail, seat);
            }
        }
        if self.last_meal == self.steps {
            self.clear_eaten_food();
        }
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

    /// Whether one of the snake's [`turns`](super::Snake::turns) leads into a wall, an edge, or
    /// a body that blocks it and is sure to stay. Where the other heads go is not considered.
    pub fn is_fatal(&self, seat: Seat, direction: Direction) -> bool {
        let snake = self.snake(seat);
        let Some(cell) = self.landing(snake.head(), direction) else {
            return true;
        };
        self.snakes_on(cell).any(|owner| {
            let other = self.snake(owner);
            let blocks = owner == seat || self.rules.contact == Contact::Solid;
            let leaves = other.tail() == cell && other.growing() == 0;
            blocks && !leaves
        })
    }

    #[cold]
    fn eat(&mut self, seat: Seat) {
        let snake = &mut self.snakes[seat.index()];
        snake.score += 1;
        snake.length += 1;
        self.last_meal = self.steps;
        self.events.push(Event::Ate { seat, cell: snake.head });
    }

    /// Only after all have eaten, since two heads on one food both eat.
    #[cold]
    fn clear_eaten_food(&mut self) {
        for event in &self.events {
            if let Event::Ate { cell, .. } = *event {
                self.board.take_food(cell);
            }
        }
        self.live_exits.forget();
    }

    #[inline(always)]
    fn death_of(&self, seat: Seat, mut rivals: Seats) -> Option<Death> {
        let snake = self.snake(seat);
        let (cause, cell) = match snake.landing() {
            None => {
                let wall = self.map.ahead(snake.from, snake.heading);
                (if wall.is_some() { Cause::Wall } else { Cause::Edge }, wall)
            }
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
