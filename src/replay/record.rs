//! All that happened in one round.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::HUMAN;
use crate::grid::{Cell, Direction};
use crate::map::{Map, Start};
use crate::rules::{Ending, Purpose, Round, Rules, Seat, Seats, Snake};

/// A round from start to end. One from a file is well formed, but until [`Replay::check`] has
/// passed, it may be untrue.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub(super) map: Arc<Map>,
    pub(super) rules: Rules,
    pub(super) step_ms: u32,
    pub(super) seed: u64,
    pub(super) tracks: Vec<Track>,
    /// The cells that chance picked, in order, for each [`Purpose`].
    pub(super) picks: [Vec<Cell>; Purpose::COUNT],
    pub(super) summary: Summary,
}

/// What one seat did.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Track {
    pub player: String,
    pub start: Start,
    pub moves: Vec<Direction>,
    /// Who took the seat after how many steps, in order.
    pub handovers: Vec<(u64, String)>,
}

/// How a round came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub ending: Ending,
    pub steps: u64,
    /// By seat.
    pub scores: Vec<usize>,
    /// A seat's index.
    pub winner: Option<usize>,
}

impl Replay {
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The seed that the round was played with. Playing it back needs none.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How long a step took, in milliseconds.
    pub fn step_ms(&self) -> u32 {
        self.step_ms
    }

    pub fn steps(&self) -> u64 {
        self.summary.steps
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    pub fn seats(&self) -> Seats {
        Seat::all().take(self.tracks.len()).collect()
    }

    /// Whose seat it was: [`HUMAN`] if a person ever had it, and otherwise its first player.
    pub fn owner(&self, seat: Seat) -> &str {
        let track = &self.tracks[seat.index()];
        if track.handovers.iter().any(|(_, player)| player == HUMAN) {
            HUMAN
        } else {
            &track.player
        }
    }

    /// Who holds one of the round's seats once `step` steps are played, and so steers the next.
    pub fn player_at(&self, seat: Seat, step: u64) -> &str {
        self.tracks[seat.index()].player_at(step)
    }
}

impl Track {
    /// How many handovers have happened once `step` steps are played.
    pub fn handovers_by(&self, step: u64) -> usize {
        self.handovers.partition_point(|&(at, _)| at <= step)
    }

    pub fn player_at(&self, step: u64) -> &str {
        self.handovers[..self.handovers_by(step)].last().map_or(&self.player, |(_, player)| player)
    }
}

impl Summary {
    /// A round that is not over counts as quit.
    pub(super) fn of(round: &Round) -> Self {
        let outcome = round.outcome();
        Self {
            ending: outcome.map_or(Ending::Quit, |outcome| outcome.ending),
            steps: round.steps(),
            scores: round.snakes().iter().map(Snake::score).collect(),
            winner: outcome.and_then(|outcome| outcome.winner).map(Seat::index),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at step {}, scores {:?}, ", self.ending, self.steps, self.scores)?;
        match self.winner {
            Some(seat) => write!(f, "seat {seat} wins"),
            None => write!(f, "no winner"),
        }
    }
}
