//! The phase Collide.

use crate::grid::{Cell, Direction};
use crate::rules::{Cause, Contact, Death, Event, Role, Round, Seat, Seats};

impl Round {
    /// Collide: heads die on walls, on their own bodies and by contact, and the dead leave.
    #[inline(always)]
    pub(super) fn resolve_collisions<const TWISTED: bool>(&mut self, living: Seats) {
        if TWISTED {
            self.each_twist(|hooks, round, _| hooks.before_colliding(round));
        }
        let poisoned =
            if TWISTED { self.eaters(|item| item.role == Role::Deadly) } else { Seats::NONE };
        // The board holds no new head yet, so every death is judged on the same positions.
        let mut dying = Seats::NONE;
        for seat in living {
            let rivals = if TWISTED { self.solid_opponents(seat) } else { living.without(seat) };
            let crash = match poisoned.contains(seat) {
                true => Some((Cause::Poison, self.snake(seat).landing())),
                false => self.crash_of(seat, rivals),
            };
            if let Some((cause, cell)) = crash {
                std::hint::cold_path();
                let death = Death { step: self.steps, elapsed: self.elapsed(), cause, cell };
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
        if TWISTED {
            self.each_twist(|hooks, round, twist| hooks.after_colliding(round, twist));
        }
    }

    /// Whether one of the snake's [`turns`](crate::rules::Snake::turns) leads into a wall, an edge,
    /// a deadly item, a ring that closes now, or a body that blocks it and is sure to stay. Where
    /// the other heads go is not considered.
    pub fn is_fatal(&self, seat: Seat, direction: Direction) -> bool {
        let snake = self.snake(seat);
        let Some(cell) = self.landing(snake.head(), direction) else {
            return true;
        };
        let stays = |owner| {
            let (other, last) = (self.snake(owner), self.snake(owner).body.len() - 1);
            let tail_leaves = other.tail() == cell
                && !other.is_gap(last)
                && self.opening_step(other.length, last) == 1;
            !(tail_leaves || (other.head == cell && other.lays_gap == Some(true)))
        };
        self.steps_until_wall(cell) == Some(1)
            || self.snakes_on(cell).and(self.solid_opponents(seat).with(seat)).any(stays)
    }

    /// What the head has run into, and where.
    #[inline(always)]
    fn crash_of(&self, seat: Seat, mut rivals: Seats) -> Option<(Cause, Option<Cell>)> {
        let snake = self.snake(seat);
        Some(match snake.landing() {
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
        })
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
        for (index, cell) in snake.body().enumerate().skip(1) {
            match snake.is_gap(index) {
                true => self.board.release(cell),
                false => self.board.leave(cell, seat),
            }
        }
        snake.rewind();
        snake.deaths += 1;
        self.living = self.living.without(seat);
        self.events.push(Event::Died { seat });
    }
}
