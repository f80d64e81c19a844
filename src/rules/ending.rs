//! When a round is over, and who has won it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Round, Seat, Seats};

/// Computers that have not eaten for this many steps per floor cell never will.
const STALL_STEPS_PER_CELL: u64 = 10;

/// Why a round ended. Where several apply, the first counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// A snake has the points that the twist `goal` asks for.
    Goal,
    /// No snake is left.
    Died,
    /// One of several is left.
    Survivor,
    /// No food is left, and none can be placed.
    Cleared,
    /// The clock ran out.
    Time,
    /// Only computers were playing, and they had stopped eating.
    Stalled,
    /// The player left the round.
    Quit,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// The result of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    /// `None` for a draw, and for endings that nobody wins.
    pub winner: Option<Seat>,
}

impl Round {
    /// Ends the round as [`Ending::Quit`], unless it is over already.
    pub fn quit(&mut self) {
        if self.outcome.is_none() {
            self.end(Ending::Quit);
        }
    }

    /// After how many steps without a meal a round of computers is [`Ending::Stalled`].
    pub fn stall_limit(&self) -> u64 {
        STALL_STEPS_PER_CELL * self.map.floor() as u64
    }

    /// The one of `seats` with the highest score. `None` if that is shared.
    pub fn leader(&self, seats: Seats) -> Option<Seat> {
        let score = |seat| self.snake(seat).score;
        let best = seats.map(score).max();
        let mut leaders = seats.filter(|&seat| Some(score(seat)) == best);
        leaders.next().filter(|_| leaders.next().is_none())
    }

    /// The endings after which no more food grows.
    #[inline(always)]
    pub(super) fn end_by_twist_or_death<const TWISTED: bool>(&mut self) {
        if TWISTED {
            let mut twists = self.rules.twists;
            self.outcome = twists.find_map(|twist| twist.hooks().outcome(self, twist));
            if self.outcome.is_some() {
                return;
            }
        }
        let playing = if TWISTED { self.playing() } else { self.living };
        if playing.is_empty() {
            self.end(Ending::Died);
        } else if self.snakes.len() > 1 && playing.len() == 1 {
            self.end(Ending::Survivor);
        }
    }

    #[inline(always)]
    pub(super) fn end_by_food_or_time<const TWISTED: bool>(&mut self) {
        if !self.board.has_any_food() && self.free().is_empty() {
            self.end(Ending::Cleared);
        } else if self.rules.clock == Some(if TWISTED { self.elapsed() } else { self.steps }) {
            self.end(Ending::Time);
        } else if self.steps_since_meal() >= self.stall_limit() && !self.has_playing_human() {
            self.end(Ending::Stalled);
        }
    }

    #[cold]
    fn end(&mut self, ending: Ending) {
        let contenders = match ending {
            // There was never any food, so nobody has achieved anything.
            Ending::Cleared if self.steps == 0 => Seats::NONE,
            Ending::Died if self.snakes.len() > 1 => self.just_died(),
            Ending::Survivor | Ending::Cleared | Ending::Time => self.playing(),
            // The twist that gives `Goal` names its winner too.
            Ending::Goal | Ending::Died | Ending::Stalled | Ending::Quit => Seats::NONE,
        };
        self.outcome = Some(Outcome { ending, winner: self.leader(contenders) });
    }
}
