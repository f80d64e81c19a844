//! `zigzag`: follows one fixed tour of every cell, a Hamiltonian cycle, and so never meets its own
//! body.

mod tour;

use super::cautious::Cautious;
use super::rng::PlayerRng;
use super::route_search::RouteSearch;
use super::{Plan, Player};
use crate::grid::{Direction, Grid};
use crate::rules::{Round, Seat, TwistKind};

/// The twists that block a fixed tour, or take the head off it.
const BREAKS_TOUR: [TwistKind; 5] =
    [TwistKind::POISON, TwistKind::WALLS, TwistKind::CLOSING, TwistKind::FLIP, TwistKind::WARP];
const NO_TOUR_OF_MAP: &str =
    "zigzag has no route through every cell of this map, so it plays as cautious";
const NO_TOUR_UNDER_TWISTS: &str =
    "zigzag cannot keep to one route under these twists, so it plays as cautious";

pub(super) struct Zigzag {
    method: Method,
    route_search: RouteSearch,
    rng: PlayerRng,
    /// How many moves in a row have kept to the tour.
    moves_on_tour: usize,
}

enum Method {
    /// It has not seen the map yet. This holds the seed, in case it must play as `cautious`.
    Undecided(u64),
    /// The direction in which the tour leaves each cell.
    Tour(Grid<Option<Direction>>),
    /// With the remark that says why.
    Cautious(Cautious, &'static str),
}

impl Zigzag {
    pub fn new(seed: u64) -> Self {
        let (route_search, rng) = (RouteSearch::default(), PlayerRng::new(seed));
        Self { method: Method::Undecided(seed), route_search, rng, moves_on_tour: 0 }
    }

    /// Steers while the tour may be blocked: by another snake, or by a body that someone else
    /// has coiled.
    #[cold]
    fn steer_with_checks(&mut self, round: &Round, seat: Seat) -> Direction {
        let snake = round.snake(seat);
        let directions = match &mut self.method {
            Method::Tour(directions) => directions,
            Method::Cautious(cautious, _) => return cautious.steer(round, seat),
            &mut Method::Undecided(seed) => {
                let cautious = |why| Method::Cautious(Cautious::new(seed), why);
                self.method = if BREAKS_TOUR.iter().any(|&kind| round.rules().twists.has(kind)) {
                    cautious(NO_TOUR_UNDER_TWISTS)
                } else {
                    let tour = tour::through(round, round.fertile());
                    tour.map_or_else(|| cautious(NO_TOUR_OF_MAP), Method::Tour)
                };
                if let Method::Tour(directions) = &self.method {
                    let moves = snake.segments().zip(snake.body().skip(1));
                    self.moves_on_tour = moves
                        .take_while(|(to, from)| directions[*from] == Some(to.heading))
                        .count();
                }
                return self.steer_with_checks(round, seat);
            }
        };
        let onward = directions[snake.head()];
        let preferred =
            onward.filter(|&way| snake.can_turn(way) && !self.rng.should_sidestep(round, seat));
        let on_tour = self.moves_on_tour + 1 >= snake.segments().len();
        let ahead = || tour::ahead(round, directions, snake.head()).take(snake.length());
        let turn = match preferred {
            Some(turn) if on_tour && !round.is_fatal(seat, turn) => turn,
            Some(turn) if !on_tour && self.route_search.is_clear(round, seat, ahead()) => turn,
            _ => {
                // It leaves the tour at random now and then, or its body could block the tour in
                // the same way on every lap.
                let preferred = preferred.filter(|_| !self.rng.one_in(8));
                let turns = preferred.into_iter().chain(self.rng.shuffled_turns(snake));
                self.route_search.safest(round, seat, turns)
            }
        };
        self.moves_on_tour = if Some(turn) == onward { self.moves_on_tour + 1 } else { 0 };
        turn
    }
}

impl Player for Zigzag {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let snake = round.snake(seat);
        // A lone snake that lies wholly on the tour has nothing ahead but free cells and its tail.
        if let Method::Tour(tour) = &self.method
            && round.snakes().len() == 1
            && self.moves_on_tour >= snake.segments().len()
            && let Some(onward) = tour[snake.head()]
        {
            self.moves_on_tour += 1;
            return onward;
        }
        self.steer_with_checks(round, seat)
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        let head = round.snake(seat).head();
        match &self.method {
            Method::Undecided(_) => Plan::default(),
            Method::Cautious(cautious, _) => cautious.plan(round, seat),
            // A snake may start in a dead end, which the tour leaves out.
            Method::Tour(directions) if directions[head].is_none() => {
                Plan { path: vec![head], ..Plan::default() }
            }
            Method::Tour(directions) => {
                let tour = tour::lap(round, directions, head);
                let food = tour.iter().position(|&cell| round.has_food(cell)).unwrap_or(0);
                Plan { path: tour[..=food].to_vec(), tour, ..Plan::default() }
            }
        }
    }

    fn remark(&self) -> Option<&'static str> {
        match self.method {
            Method::Cautious(_, why) => Some(why),
            _ => None,
        }
    }
}
