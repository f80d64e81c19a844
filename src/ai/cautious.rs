//! `cautious`: plays as `greedy` while its body is out of the way, and otherwise goes straight.

use super::distance::offset;
use super::nearest_food::NearestFood;
use super::risk::ends_on_ring;
use super::rng::PlayerRng;
use super::route::clear_run;
use super::{Plan, Player, greedy};
use crate::grid::{Cell, Direction};
use crate::rules::{Round, Seat};

pub(super) struct Cautious {
    nearest_food: NearestFood,
    rng: PlayerRng,
    chasing: bool,
}

impl Cautious {
    pub fn new(seed: u64) -> Self {
        Self { nearest_food: NearestFood::default(), rng: PlayerRng::new(seed), chasing: false }
    }
}

impl Player for Cautious {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let snake = round.snake(seat);
        let target = self.nearest_food.target(round, seat);
        self.chasing = lies_one_way(target, round, seat)
            || self.rng.should_sidestep(round, seat)
            || ends_on_ring(round, seat, snake.heading());
        if self.chasing {
            return greedy::toward(target, round, seat, &mut self.rng);
        }
        if !round.is_fatal(seat, snake.heading()) {
            return snake.heading();
        }
        let turns = self.rng.shuffled_turns(snake).filter(|&turn| !round.is_fatal(seat, turn));
        turns.max_by_key(|&turn| clear_run(round, seat, turn).count()).unwrap_or(snake.heading())
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        let path = if self.chasing {
            self.nearest_food.straight_line(round, seat)
        } else {
            clear_run(round, seat, round.snake(seat).heading()).collect()
        };
        Plan { path, ..Plan::default() }
    }
}

/// Whether `target` lies in one direction, such as up and left, from every part of the body.
/// The body is traced back move by move, so it stays whole across edges and portals.
fn lies_one_way(target: Cell, round: &Round, seat: Seat) -> bool {
    let snake = round.snake(seat);
    let (mut x, mut y) = offset(round.map(), snake.head(), target);
    let [mut left, mut right, mut up, mut down] = [false; 4];
    snake.segments().all(|segment| {
        (left, right, up, down) = (left || x < 0, right || x > 0, up || y < 0, down || y > 0);
        let (dx, dy) = segment.heading.offset();
        (x, y) = (x + dx, y + dy);
        !(left && right || up && down)
    })
}
