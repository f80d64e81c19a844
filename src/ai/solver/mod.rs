//! `solver`: fills the board in few steps, and never dies.

mod beam;
mod network;
mod streets;
mod timetable;
mod tour;

use std::collections::VecDeque;

use self::beam::Beam;
use self::network::{Freedom, Network};
use self::tour::{Surveyor, Tour};
use super::{Plan, Player};
use crate::grid::{Cell, CellSet, Direction};
use crate::rules::{Contact, Round, Seat, Segment};

/// The weights of the search.
fn k(index: usize) -> i32 {
    [128, 128, 0, 0, 16, 16, 32, 20000, 16, 20, 2, 24, 64, 64, 50, 256, 0][index]
}

/// The player that fills the board.
pub struct Solver {
    driver: Option<Driver>,
}

impl Solver {
    pub fn new(_seed: u64) -> Self {
        Self { driver: None }
    }
}

impl Player for Solver {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        self.driver.get_or_insert_with(|| Driver::new(round)).steer(round, seat)
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        let Some(driver) = &self.driver else { return Plan::default() };
        let mut path = vec![round.snake(seat).head()];
        path.extend(driver.approach.iter().map(|segment| segment.cell));
        let lap = driver.tour.iter().flat_map(|tour| tour.lap(path[path.len() - 1]));
        Plan { tour: lap.map(|segment| segment.cell).collect(), path, ..Plan::default() }
    }
}

struct Driver {
    network: Network,
    beam: Beam,
    surveyor: Surveyor,
    approach: VecDeque<Segment>,
    tour: Option<Tour>,
    food: Vec<Cell>,
    retry: u64,
}

impl Driver {
    fn new(round: &Round) -> Self {
        let network = Network::new(round);
        Self {
            beam: Beam::new(&network),
            surveyor: Surveyor::new(&network),
            network,
            approach: VecDeque::new(),
            tour: None,
            food: Vec::new(),
            retry: 0,
        }
    }

    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let snake = round.snake(seat);
        let solid = round.rules().contact == Contact::Solid && round.living().len() > 1;
        if solid || self.food != round.food() {
            if solid || !self.approach.is_empty() {
                self.approach.clear();
                self.tour = None;
            }
            self.food = round.food().to_vec();
            self.retry = 0;
        }
        if let Some(next) = self.approach.pop_front() {
            return next.heading;
        }
        let network = &self.network;
        let mut blocked = CellSet::new(network.size());
        for other in round.living().without(seat).filter(|_| solid) {
            round.snake(other).body().for_each(|cell| _ = blocked.insert(cell));
        }
        let body: Vec<_> = snake.segments().iter().rev().copied().collect();
        if round.steps() >= self.retry {
            self.retry = round.steps() + 8;
            let tidy = network.is_complete()
                && body.windows(2).all(|pair| network.is_street(pair[0].cell, pair[1].cell));
            let short = (snake.length() as i32) < k(16);
            let tries: &[_] = if short || !network.is_complete() {
                &[Freedom::Anywhere]
            } else if tidy {
                &[Freedom::Streets]
            } else {
                &[Freedom::Streets, Freedom::Anywhere]
            };
            for &freedom in tries {
                self.beam.search(network, freedom, round, seat, &blocked);
                for &(_, trace) in &self.beam.arrivals {
                    let path = self.beam.path(trace);
                    let trail = [&body[..], &path[..]].concat();
                    let after = &trail[trail.len() - snake.length() - 1..];
                    let tour = self.surveyor.close(network, after, &blocked);
                    if tour.is_some() || after.len() == round.fertile().len() {
                        self.tour = tour;
                        self.approach = path[1..].iter().copied().collect();
                        return path[0].heading;
                    }
                }
            }
        }
        if self.tour.is_none() {
            self.tour = self
                .surveyor
                .close(network, &body, &blocked)
                .filter(|tour| tour.len() >= snake.length());
        }
        if let Some(tour) = &mut self.tour {
            let freedom = if network.is_complete() { Freedom::Streets } else { Freedom::Anywhere };
            self.surveyor.widen(network, freedom, tour, snake.segments()[0], &blocked);
            if let Some(next) = tour.after(snake.head()) {
                return next.heading;
            }
        }
        let ways =
            network.ways_from(snake.head(), Freedom::Anywhere).iter().map(|way| way.direction);
        ways.chain(snake.turns())
            .find(|&turn| snake.can_turn(turn) && !round.is_fatal(seat, turn))
            .unwrap_or(snake.heading())
    }
}
