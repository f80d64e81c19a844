//! Where a round's chance comes from. Every random choice is the pick of one cell from a set.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Event, Round, TwistKind};
use crate::grid::{Cell, CellSet};

/// What a random choice is for. Each purpose has its own stream, so that one's picks never shift
/// another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Food,
    Twist(TwistKind),
}

impl Purpose {
    pub const COUNT: usize = 1 + TwistKind::COUNT;

    /// In the order of [`Purpose::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        std::iter::once(Self::Food).chain(TwistKind::ALL.map(Self::Twist))
    }

    pub fn index(self) -> usize {
        match self {
            Self::Food => 0,
            Self::Twist(kind) => 1 + kind.index(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Food => "food",
            Self::Twist(kind) => kind.name(),
        }
    }
}

/// Decides where food grows, and whatever else is left to chance: at random in play, from lists
/// in a replay.
pub trait FoodSource {
    /// One of the `free` cells, of which there is at least one. Any other answer places nothing.
    fn pick(&mut self, free: &CellSet) -> Option<Cell>;

    /// The same for a choice that a twist makes.
    fn pick_for(&mut self, _twist: TwistKind, cells: &CellSet) -> Option<Cell> {
        self.pick(cells)
    }
}

/// Picks uniformly at random, the same way for the same seed on every machine.
#[derive(Clone, Debug)]
pub struct SeededFood {
    food: Xoshiro256PlusPlus,
    twists: [Xoshiro256PlusPlus; TwistKind::COUNT],
}

impl SeededFood {
    pub fn new(seed: u64) -> Self {
        // Seeded by name, so that a new twist in the list changes no other's stream.
        let stream = |kind: TwistKind| {
            Xoshiro256PlusPlus::seed_from_u64(xxh3_64_with_seed(kind.name().as_bytes(), seed))
        };
        Self { food: Xoshiro256PlusPlus::seed_from_u64(seed), twists: TwistKind::ALL.map(stream) }
    }
}

impl FoodSource for SeededFood {
    fn pick(&mut self, free: &CellSet) -> Option<Cell> {
        pick_uniformly(&mut self.food, free)
    }

    fn pick_for(&mut self, twist: TwistKind, cells: &CellSet) -> Option<Cell> {
        pick_uniformly(&mut self.twists[twist.index()], cells)
    }
}

fn pick_uniformly(stream: &mut Xoshiro256PlusPlus, cells: &CellSet) -> Option<Cell> {
    // `random_range` may change between releases of rand. This bias is under one in 2^48.
    cells.nth(stream.next_u64().checked_rem(cells.len() as u64)? as usize)
}

impl Round {
    /// Picks one of `among`, or else one of the free cells, and announces it for the replay.
    pub fn pick_cell(
        &mut self,
        purpose: Purpose,
        among: Option<&CellSet>,
        source: &mut dyn FoodSource,
    ) -> Option<Cell> {
        let cells = among.unwrap_or(self.free());
        let picked = match purpose {
            _ if cells.is_empty() => None,
            Purpose::Food => source.pick(cells),
            Purpose::Twist(kind) => source.pick_for(kind, cells),
        };
        let cell = picked.filter(|&cell| cells.contains(cell))?;
        self.picks[purpose.index()] += 1;
        self.events.push(Event::Picked { purpose, cell });
        Some(cell)
    }

    /// How many cells have been picked for that purpose so far.
    pub fn picks(&self, purpose: Purpose) -> usize {
        self.picks[purpose.index()]
    }
}
