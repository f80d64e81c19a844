//! A player's own seeded random numbers, for breaking ties and making mistakes.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::grid::Direction;
use crate::rules::{Round, Seat, Snake};

/// Uses only the generator's raw output, which is the same in every release of rand.
pub(super) struct PlayerRng(Xoshiro256PlusPlus);

impl PlayerRng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn in_range(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.0.next_u32() % (range.end() - range.start() + 1)
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.in_range(1..=times) == 1
    }

    /// Whether to leave the usual move: true half the time while another head shares this one's
    /// cell, and otherwise false. Without it, two players of one kind would move together for ever.
    pub fn should_sidestep(&mut self, round: &Round, seat: Seat) -> bool {
        let head = round.snake(seat).head();
        let mut others = round.snakes_on(head).without(seat);
        others.any(|other| round.snake(other).head() == head) && self.one_in(2)
    }

    /// The Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.in_range(0..=last as u32) as usize);
        }
    }

    /// The turns that `snake` would obey, in a random order.
    pub fn shuffled_turns<'a>(
        &mut self,
        snake: &'a Snake,
    ) -> impl Iterator<Item = Direction> + use<'a> {
        let mut directions = Direction::ALL;
        self.shuffle(&mut directions);
        directions.into_iter().filter(|&direction| snake.can_turn(direction))
    }
}
