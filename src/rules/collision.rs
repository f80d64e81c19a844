//! The middle phases of a step: Eat, Trim and Collide.

use super::{Cause, Contact, Death, Event, Round, Seat, Seats};
use crate::grid::{Cell, Direction};

impl Round {
    /// Eat, Trim and Collide, after [`Round::advance`]. [`Round::feed`] must follow.
    #[inline]
    pub fn collide(&mut self) {
        if self.outcome.is_some() {
            return;
        }
        for seat in self.living {
            self.eat(seat);
            self.trim(seat);
        }
        if self.last_meal == self.steps {
            self.clear_eaten_food();
        }
        // The board holds no new head yet, so every death is judged on the same positions.
        let mut dying = Seats::NONE;
        for seat in self.living {
            if let Some(death) = self.death_of(seat) {
                self.snakes[seat.index()].death = Some(death);
                dying = dying.with(seat);
            }
        }
        for seat in self.living {
            if dying.contains(seat) {
                self.remove(seat);
            } else {
                self.board.enter(self.snake(seat).head(), seat);
            }
        }
    }

    /// Whether that move would kill the snake in `seat`, wherever the other heads go.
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

    #[inline]
    fn eat(&mut self, seat: Seat) {
        let snake = &mut self.snakes[seat.index()];
        if let Some(cell) = snake.landing
            && self.board.has_food(cell)
        {
            snake.score += 1;
            snake.length += 1;
            self.last_meal = self.steps;
            self.events.push(Event::Ate { seat, cell });
        }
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

    #[inline]
    fn trim(&mut self, seat: Seat) {
        let snake = &mut self.snakes[seat.index()];
        snake.vacated =
            if snake.segments.len() > snake.length { snake.segments.pop_back() } else { None };
        if let Some(tail) = snake.vacated {
            self.board.leave(tail.cell, seat);
        }
    }

    #[inline]
    fn death_of(&self, seat: Seat) -> Option<Death> {
        let snake = self.snake(seat);
        let (cause, cell) = match snake.landing {
            None => {
                let wall = self.map.ahead(snake.from, snake.heading);
                (if wall.is_some() { Cause::Wall } else { Cause::Edge }, wall)
            }
            Some(cell) if self.snakes_on(cell).contains(seat) => (Cause::Itself, Some(cell)),
            Some(cell) if self.rules.contact == Contact::Solid => {
                (self.contact(seat, cell)?, Some(cell))
            }
            Some(_) => return None,
        };
        Some(Death { step: self.steps, cause, cell })
    }

    fn contact(&self, seat: Seat, cell: Cell) -> Option<Cause> {
        let snake = self.snake(seat);
        self.living.without(seat).find_map(|rival| {
            let other = self.snake(rival);
            let swapped = other.from == cell && other.landing == Some(snake.from);
            if !swapped && self.snakes_on(cell).contains(rival) {
                Some(Cause::Body(rival))
            } else {
                let met = swapped || other.landing == Some(cell);
                (met && snake.length <= other.length).then_some(Cause::HeadOn(rival))
            }
        })
    }

    /// Takes a dead snake off the board, and winds its body back to before the fatal step.
    #[cold]
    fn remove(&mut self, seat: Seat) {
        let snake = &mut self.snakes[seat.index()];
        snake.segments.pop_front();
        snake.body().for_each(|cell| self.board.leave(cell, seat));
        snake.segments.extend(snake.vacated.take());
        self.living = self.living.without(seat);
        self.events.push(Event::Died { seat });
    }
}
