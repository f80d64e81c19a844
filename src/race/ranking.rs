//! Who is ahead in a race.

use std::cmp::Reverse;

use super::{Finish, Racer};

/// A racer's place, counted from 1. Racers that are level share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    pub place: usize,
    pub lane: usize,
}

/// The better sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Cleared { steps: u64 },
    Grown { length: Reverse<usize>, at_step: u64 },
}

impl Progress {
    fn of(racer: &Racer) -> Self {
        match racer.finish() {
            Some(Finish::Cleared) => Self::Cleared { steps: racer.steps() },
            _ => Self::Grown {
                length: Reverse(racer.length()),
                at_step: racer.steps() - racer.round().steps_since_meal(),
            },
        }
    }
}

/// The racers from first to last, at any step. Those that have cleared the board lead, by fewest
/// steps. The others follow by length, and then by who reached that length first.
pub fn ranking(racers: &[Racer]) -> Vec<Rank> {
    let all: Vec<_> = racers.iter().map(Progress::of).collect();
    let place = |lane: usize| 1 + all.iter().filter(|&other| *other < all[lane]).count();
    let mut ranks: Vec<_> = (0..all.len()).map(|lane| Rank { place: place(lane), lane }).collect();
    ranks.sort_by_key(|rank| rank.place);
    ranks
}
