//! `zigzag`: follows one fixed route through every cell, and so never meets its own body.

mod tour;

use super::cautious::Cautious;
use super::dice::Dice;
use super::scout::Scout;
use super::{Plan, Player};
use crate::grid::{Direction, Grid};
use crate::rules::{Round, Seat};

pub(super) struct Zigzag {
    method: Method,
    scout: Scout,
    dice: Dice,
    /// How many moves in a row have kept to the tour.
    streak: usize,
}

enum Method {
    /// It has not seen the map yet.
    Undecided(u64),
    /// The way on from each cell of the tour.
    Tour(Grid<Option<Direction>>),
    Cautious(Cautious),
}

impl Zigzag {
    pub fn new(seed: u64) -> Self {
        let (scout, dice) = (Scout::default(), Dice::new(seed));
        Self { method: Method::Undecided(seed), scout, dice, streak: 0 }
    }

    /// Steers while the tour may be blocked: by another snake, or by a body that someone else
    /// has coiled.
    #[cold]
    fn steer_with_care(&mut self, round: &Round, seat: Seat) -> Direction {
        let snake = round.snake(seat);
        let ways = match &mut self.method {
            Method::Tour(ways) => ways,
            Method::Cautious(cautious) => return cautious.steer(round, seat),
            &mut Method::Undecided(seed) => {
                self.method = tour::through(round, round.fertile())
                    .map_or_else(|| Method::Cautious(Cautious::new(seed)), Method::Tour);
                if let Method::Tour(ways) = &self.method {
                    let moves = snake.segments().iter().zip(snake.body().skip(1));
                    self.streak =
                        moves.take_while(|(to, from)| ways[*from] == Some(to.heading)).count();
                }
                return self.steer_with_care(round, seat);
            }
        };
        let onward = ways[snake.head()];
        let wish = onward.filter(|&way| snake.can_turn(way) && !self.dice.sidesteps(round, seat));
        let on_tour = self.streak + 1 >= snake.segments().len();
        let ahead = || tour::ahead(round, ways, snake.head()).take(snake.length()).collect();
        let turn = match wish {
            Some(wish) if on_tour && !round.is_fatal(seat, wish) => wish,
            Some(wish) if !on_tour && self.scout.is_clear(round, seat, &ahead()) => wish,
            _ => {
                // Now and then it strays, or a coil that blocks the tour could do so on every lap.
                let wish = wish.filter(|_| !self.dice.one_in(8));
                self.scout.safest(round, seat, wish.into_iter().chain(self.dice.turns(snake)))
            }
        };
        self.streak = if Some(turn) == onward { self.streak + 1 } else { 0 };
        turn
    }
}

impl Player for Zigzag {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let snake = round.snake(seat);
        // A lone snake that lies wholly on the tour has nothing ahead but free cells and its tail.
        if let Method::Tour(tour) = &self.method
            && round.snakes().len() == 1
            && self.streak >= snake.segments().len()
            && let Some(onward) = tour[snake.head()]
        {
            self.streak += 1;
            return onward;
        }
        self.steer_with_care(round, seat)
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        match &self.method {
            Method::Undecided(_) => Plan::default(),
            Method::Cautious(cautious) => cautious.plan(round, seat),
            Method::Tour(ways) => {
                let tour = tour::lap(round, ways, round.snake(seat).head());
                let food = tour.iter().position(|&cell| round.has_food(cell)).unwrap_or(0);
                Plan { path: tour[..=food].to_vec(), tour, ..Plan::default() }
            }
        }
    }

    fn remark(&self) -> Option<&'static str> {
        matches!(self.method, Method::Cautious(_)).then_some(
            "zigzag has no route through every cell of this map, so it plays as cautious",
        )
    }
}
