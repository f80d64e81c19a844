//! What is chosen before a round, and the choices that cannot be played.

use serde::{Deserialize, Serialize};

use super::Seat;
use crate::map::{Map, Start};

/// What happens when snakes touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Contact {
    /// Snakes pass through each other
    Pass,
    /// A head dies on another snake; head to head, only the longest lives
    Solid,
}

/// The choices that hold for a whole round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The length to which each snake uncoils from its start.
    pub length: usize,
    /// How much food is kept on the board.
    pub food: usize,
    pub contact: Contact,
    /// The round's length in steps, if it has one.
    pub clock: Option<u64>,
}

/// Why a round cannot begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("a round has from 1 to {max} snakes, not {0}", max = Seat::MAX)]
    Seats(usize),
    #[error("this map has no room for {0} snakes")]
    NoRoom(usize),
    #[error("each snake must start on a floor cell of its own")]
    Start,
    #[error("the start length on this map is from 1 to {most} (half its floor), not {length}")]
    Length { length: usize, most: usize },
    #[error("a round needs at least 1 food")]
    NoFood,
    #[error("a round with a clock lasts at least 1 step")]
    NoTime,
}

impl Rules {
    /// The usual start length.
    pub const LENGTH: usize = 6;

    /// The defaults for that many snakes on `map`, with no clock.
    pub fn usual(map: &Map, seats: usize) -> Self {
        let crowd = seats > 2;
        Self {
            length: Self::LENGTH.min(Self::longest_start(map)),
            food: if crowd { seats.div_ceil(2) } else { 1 },
            contact: if crowd { Contact::Solid } else { Contact::Pass },
            clock: None,
        }
    }

    /// The greatest start length that `map` allows.
    pub fn longest_start(map: &Map) -> usize {
        (map.floor() / 2).max(1)
    }

    pub(crate) fn check(&self, map: &Map, starts: &[Start]) -> Result<(), SetupError> {
        let (length, most) = (self.length, Self::longest_start(map));
        let on_own_floor = |(index, start): (usize, &Start)| {
            start.cell.index() < map.size().area()
                && map.tile(start.cell).is_floor()
                && starts[..index].iter().all(|other| other.cell != start.cell)
        };
        if !(1..=Seat::MAX).contains(&starts.len()) {
            Err(SetupError::Seats(starts.len()))
        } else if !starts.iter().enumerate().all(on_own_floor) {
            Err(SetupError::Start)
        } else if !(1..=most).contains(&length) {
            Err(SetupError::Length { length, most })
        } else if self.food == 0 {
            Err(SetupError::NoFood)
        } else if self.clock == Some(0) {
            Err(SetupError::NoTime)
        } else {
            Ok(())
        }
    }
}
