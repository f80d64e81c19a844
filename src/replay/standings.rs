//! The order in which the snakes of a round finished.

use std::cmp::Reverse;

use super::Replay;
use crate::rules::{Round, Seat};

/// What a replay's result does not say, and only playing it through can.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standings {
    /// By seat, counted from 1. Equals share a place.
    pub places: Vec<usize>,
    /// The round's [`elapsed`](Round::elapsed) time at its end.
    pub elapsed: u64,
}

impl Standings {
    /// The winner is first, and the rest go by how long they lasted, then by score.
    pub fn of(round: &Round) -> Self {
        let winner = round.outcome().and_then(|outcome| outcome.winner);
        let order = |seat: Seat| {
            let snake = round.snake(seat);
            let last_death = snake.death().filter(|_| !round.playing().contains(seat));
            let lasted = last_death.map_or(u64::MAX, |death| death.step);
            Reverse((winner == Some(seat), lasted, snake.score()))
        };
        let orders: Vec<_> = round.seats().map(order).collect();
        Self { places: places(&orders), elapsed: round.elapsed() }
    }
}

impl Replay {
    /// Plays the round through. If the rules disagree with it, the scores that it claims decide.
    pub fn standings(&self) -> Standings {
        self.play_through(|_| {}).map(|end| Standings::of(&end)).unwrap_or_else(|_| {
            let orders: Vec<_> = self.summary.scores.iter().map(Reverse).collect();
            Standings { places: places(&orders), elapsed: self.steps() }
        })
    }
}

fn places(orders: &[impl Ord]) -> Vec<usize> {
    orders.iter().map(|own| 1 + orders.iter().filter(|&other| other < own).count()).collect()
}
