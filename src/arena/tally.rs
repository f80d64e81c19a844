//! Adds up finished games.

use super::estimate::Sums;
use crate::level::Stars;
use crate::rules::{Ending, Round, Seat};

/// The endings that a round of computers can have.
pub(super) const ENDINGS: [Ending; 6] =
    [Ending::Goal, Ending::Died, Ending::Survivor, Ending::Cleared, Ending::Time, Ending::Stalled];

/// The totals of some games. Merging them in any order gives the same result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(super) games: u64,
    pub(super) draws: u64,
    pub(super) steps: Sums,
    pub(super) endings: [u64; ENDINGS.len()],
    pub(super) stars: [u64; Stars::MOST as usize + 1],
    pub(super) seats: [Totals; Seat::MAX],
    pub(super) starts: [Totals; Seat::MAX],
}

/// The totals of one seat, or of one start.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Totals {
    pub wins: u64,
    pub deaths: u64,
    pub score: Sums,
}

impl Tally {
    /// The tally of one game, in which the first seat had the start `rotation` and earned `stars`.
    pub(super) fn of(round: &Round, rotation: usize, stars: u8) -> Self {
        let (seats, outcome) = (round.snakes().len(), round.outcome());
        let winner = outcome.and_then(|outcome| outcome.winner);
        let mut tally = Self {
            games: 1,
            draws: (seats > 1 && winner.is_none()).into(),
            steps: Sums::of(round.steps()),
            endings: ENDINGS.map(|ending| outcome.is_some_and(|it| it.ending == ending).into()),
            ..Self::default()
        };
        tally.stars[usize::from(stars)] = 1;
        for seat in round.seats() {
            let totals = Totals {
                wins: (winner == Some(seat)).into(),
                deaths: (round.snake(seat).deaths() > 0).into(),
                score: Sums::of(round.snake(seat).score() as u64),
            };
            tally.seats[seat.index()] = totals;
            tally.starts[(seat.index() + rotation) % seats] = totals;
        }
        tally
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.games += other.games;
        self.draws += other.draws;
        self.steps.add(other.steps);
        self.endings.iter_mut().zip(other.endings).for_each(|(sum, count)| *sum += count);
        self.stars.iter_mut().zip(other.stars).for_each(|(sum, count)| *sum += count);
        let ours = self.seats.iter_mut().chain(&mut self.starts);
        for (sum, totals) in ours.zip(other.seats.iter().chain(&other.starts)) {
            sum.wins += totals.wins;
            sum.deaths += totals.deaths;
            sum.score.add(totals.score);
        }
        self
    }
}
