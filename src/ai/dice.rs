//! A player's own source of chance, for breaking ties.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::grid::Direction;
use crate::rules::{Round, Seat, Snake};

/// Uses only the generator's raw output, which is the same in every release of rand.
pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.0.next_u32() % (range.end() - range.start() + 1)
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.roll(1..=times) == 1
    }

    /// A coin toss while another head shares this one's cell, and otherwise no. Two players
    /// with one fixed habit would never part without it.
    pub fn sidesteps(&mut self, round: &Round, seat: Seat) -> bool {
        let head = round.snake(seat).head();
        let mut others = round.snakes_on(head).without(seat);
        others.any(|other| round.snake(other).head() == head) && self.one_in(2)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.roll(0..=last as u32) as usize);
        }
    }

    /// The turns that `snake` would obey, in a random order.
    pub fn turns<'a>(&mut self, snake: &'a Snake) -> impl Iterator<Item = Direction> + use<'a> {
        let mut directions = Direction::ALL;
        self.shuffle(&mut directions);
        directions.into_iter().filter(|&direction| snake.can_turn(direction))
    }
}
