//! Which of the round's scores make the top ten.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::HighScores;
use crate::app::play::{Round, RoundInfo};
use crate::app::settings::Settings;
use crate::rules::{Ending, Seat, Snake};
use crate::store::{HighScore, RoundNames, ScoreKey, Scores};

/// A score that makes the top ten.
pub struct Placing {
    pub seat: Seat,
    /// 0 for the top of the table.
    pub rank: usize,
    /// Whether it beats an earlier best. The first score of a table beats none.
    pub is_record: bool,
    /// The name in the text field, which may not be stored yet.
    pub name: String,
    pub(super) stored_name: String,
}

/// Compares the round on the board with its table.
#[derive(SystemParam)]
pub struct Ranking<'w> {
    pub round: Res<'w, Round>,
    pub info: Res<'w, RoundInfo>,
    scores: Res<'w, HighScores>,
    settings: Res<'w, Settings>,
}

impl Ranking<'_> {
    pub fn placings(&self) -> Vec<Placing> {
        let Self { round, info, scores, settings } = self;
        let Some(key) = &info.score_key else { return Vec::new() };
        let order = |seat| HighScore::order(round.snake(seat).score(), self.steps_to_goal(seat));
        let place = |seat: Seat| {
            let table = scores.table(key).iter().map(|old| HighScore::order(old.score, old.steps));
            let earlier = table.filter(|old| *old <= order(seat)).count();
            let better = info.humans().filter(|&(other, _)| order(other) < order(seat)).count();
            let (rank, name) = (earlier + better, info.name(seat, settings));
            let is_record = rank == 0 && !scores.table(key).is_empty();
            let placing = Placing { seat, rank, is_record, stored_name: name.clone(), name };
            (round.snake(seat).score() > 0 && rank < Scores::PLACES).then_some(placing)
        };
        info.humans().filter_map(|(seat, _)| place(seat)).collect()
    }

    /// A line for the round's table from each placing, dated today.
    pub fn high_scores(&self, placings: &[Placing]) -> Vec<(ScoreKey, HighScore)> {
        let Some(key) = &self.info.score_key else { return Vec::new() };
        let line = |placing: &Placing| HighScore {
            name: placing.name.clone(),
            score: self.round.snake(placing.seat).score(),
            steps: self.steps_to_goal(placing.seat),
            splits: self.round.splits(placing.seat).into(),
            date: crate::clock::today(),
            replay: None,
        };
        placings.iter().map(|placing| (key.clone(), line(placing))).collect()
    }

    /// The names that the round's replay is listed with.
    pub fn names(&self) -> RoundNames {
        let level = self.info.level().map(|level| level.name.clone());
        RoundNames { humans: self.info.human_names(&self.settings), level }
    }

    fn steps_to_goal(&self, seat: Seat) -> Option<u64> {
        let round = &self.round;
        let is_top =
            round.snakes().iter().map(Snake::score).max() == Some(round.snake(seat).score());
        (round.outcome()?.ending == Ending::Goal && is_top).then(|| round.elapsed())
    }
}
