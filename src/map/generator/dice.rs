//! The generator's seeded random numbers.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::grid::{Cell, Size};

/// Uses only the generator's raw output, which is the same in every release of rand.
pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        // A round with the same seed must not draw the same numbers for its food.
        Self(Xoshiro256PlusPlus::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(b"map", seed)))
    }

    pub fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + (self.0.next_u32() % (range.end() - range.start() + 1) as u32) as i32
    }

    pub fn one_in(&mut self, times: i32) -> bool {
        self.roll(1..=times) == 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.roll(0..=items.len() as i32 - 1) as usize]
    }

    pub fn cell(&mut self, size: Size) -> Cell {
        Cell::from_index(self.roll(0..=size.area() as i32 - 1) as usize)
    }
}
