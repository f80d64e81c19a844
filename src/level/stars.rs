//! What each star takes, and how many a round has earned.

use std::time::Duration;

use super::{Level, points};
use crate::clock::minutes;
use crate::rules::{Ending, Round, Seat, TwistKind};

/// The first star is for finishing. Each further one also takes all that the earlier ones do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stars {
    pub one: Requirement,
    pub two: Requirement,
    pub three: Requirement,
}

impl Stars {
    pub const MOST: u8 = 3;

    pub fn each(self) -> [Requirement; Self::MOST as usize] {
        [self.one, self.two, self.three]
    }
}

/// What a star takes beyond finishing. All that is given must hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Requirement {
    /// The longest that the round may take.
    pub seconds: Option<u32>,
    /// The lowest score.
    pub score: Option<usize>,
    /// The most lives lost.
    pub deaths: Option<u16>,
}

impl Requirement {
    /// In words, such as "within 0:45, with no life lost". `None` if it asks nothing.
    pub fn describe(self) -> Option<String> {
        let time = self.seconds.map(|seconds| format!("within {}", minutes(seconds.into())));
        let deaths = self.deaths.map(|deaths| match deaths {
            0 => "no life lost".into(),
            1 => "at most 1 life lost".into(),
            _ => format!("at most {deaths} lives lost"),
        });
        let with: Vec<_> = self.score.map(points).into_iter().chain(deaths).collect();
        let with = (!with.is_empty()).then(|| format!("with {}", with.join(" and ")));
        let parts: Vec<_> = time.into_iter().chain(with).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    /// Whether the player has already taken too long, or died too often.
    fn is_missed(self, level: &Level, round: &Round) -> bool {
        let limit = self.seconds.map(|seconds| Duration::from_secs(seconds.into()));
        limit.is_some_and(|limit| level.duration(round.elapsed()) > limit)
            || self.deaths.is_some_and(|most| round.snake(Seat::FIRST).deaths() > most)
    }

    fn is_met(self, level: &Level, round: &Round) -> bool {
        !self.is_missed(level, round) && round.snake(Seat::FIRST).score() >= self.score.unwrap_or(0)
    }
}

/// How well a level was finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// From 1 to 3.
    pub stars: u8,
    pub time: Duration,
    pub score: usize,
}

impl Finish {
    /// The better of each.
    pub fn best_of(self, other: Self) -> Self {
        Self {
            stars: self.stars.max(other.stars),
            time: self.time.min(other.time),
            score: self.score.max(other.score),
        }
    }
}

impl Level {
    /// What a round of this level has earned. `None` unless the player has finished it.
    pub fn finish(&self, round: &Round) -> Option<Finish> {
        let outcome = round.outcome().filter(|outcome| outcome.winner == Some(Seat::FIRST))?;
        // A lone snake wins a round by outlasting the clock, which falls short of a goal.
        let is_too_late = outcome.ending == Ending::Time
            && self.seats() == 1
            && self.rules.twists.has(TwistKind::GOAL);
        let stars = self.stars.each().into_iter().take_while(|it| it.is_met(self, round)).count();
        (stars > 0 && !is_too_late).then(|| Finish {
            stars: stars as u8,
            time: self.duration(round.elapsed()),
            score: round.snake(Seat::FIRST).score(),
        })
    }

    /// How many stars the round has earned, or can still earn while it goes on.
    pub fn stars_in_reach(&self, round: &Round) -> u8 {
        if round.outcome().is_some() {
            return self.finish(round).map_or(0, |finish| finish.stars);
        }
        self.stars.each().into_iter().take_while(|it| !it.is_missed(self, round)).count() as u8
    }

    /// Whether a best is a score. Otherwise it is a time.
    pub fn ranks_by_score(&self) -> bool {
        let asks_for_score = self.stars.each().iter().any(|star| star.score.is_some());
        !self.rules.twists.has(TwistKind::GOAL) && (self.rules.clock.is_some() || asks_for_score)
    }
}
