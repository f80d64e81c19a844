//! The last phase of a step, Feed, and the sources that food comes from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Event, Round};
use crate::grid::{Cell, CellSet};

/// Decides where food grows: at random in play, from a list in a replay.
pub trait FoodSource {
    /// One of the `free` cells, of which there is at least one. Any other answer places nothing.
    fn pick(&mut self, free: &CellSet) -> Option<Cell>;
}

/// Food placed uniformly at random, the same way for the same seed on every machine.
#[derive(Clone, Debug)]
pub struct SeededFood(Xoshiro256PlusPlus);

impl SeededFood {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl FoodSource for SeededFood {
    fn pick(&mut self, free: &CellSet) -> Option<Cell> {
        // `random_range` may change between releases of rand. This bias is under one in 2^48.
        free.nth(self.0.next_u64().checked_rem(free.len() as u64)? as usize)
    }
}

impl Round {
    /// Feed, after [`Round::collide`]: tops up the food, and ends the round if it is over.
    #[inline]
    pub fn feed(&mut self, source: &mut impl FoodSource) {
        if self.outcome.is_some() {
            return;
        }
        let mut ending = self.ending_by_death();
        if ending.is_none() {
            if self.food().len() < self.rules.food {
                self.top_up(source);
            }
            ending = self.ending_with_snakes_left();
        }
        if let Some(ending) = ending {
            self.end(ending);
        }
    }

    #[cold]
    fn top_up(&mut self, source: &mut impl FoodSource) {
        while self.food().len() < self.rules.food && !self.free().is_empty() {
            let Some(cell) = source.pick(self.free()).filter(|&cell| self.free().contains(cell))
            else {
                return;
            };
            self.board.put_food(cell);
            self.live_exits.forget();
            self.events.push(Event::FoodGrew { cell });
        }
    }
}
