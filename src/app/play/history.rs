//! What is recorded during the round: its replay, and the scores over time.

use bevy::prelude::*;

use super::{Round, RoundReplaced};
use crate::app::disk::Shared;
use crate::app::notices::Notices;
use crate::replay::Recorder;
use crate::rules::Seat;

pub fn plugin(app: &mut App) {
    app.init_resource::<ScoreHistory>().add_observer(begin_history);
}

/// The replay so far, which the disk thread reads if the game ends in mid-round. Absent while a
/// replay is being watched.
#[derive(Resource, Clone, Deref)]
pub struct Recording(pub Shared<Recorder>);

/// For each seat, the step at which it reached each score.
#[derive(Resource, Default)]
pub struct ScoreHistory([Vec<(u64, usize)>; Seat::MAX]);

impl ScoreHistory {
    pub fn of(&self, seat: Seat) -> &[(u64, usize)] {
        &self.0[seat.index()]
    }
}

fn begin_history(_: On<RoundReplaced>, round: Res<Round>, mut history: ResMut<ScoreHistory>) {
    *history = default();
    for seat in round.seats() {
        history.0[seat.index()].push((round.steps(), round.snake(seat).score()));
    }
}

pub fn record_step(
    (round, recording): (Res<Round>, Res<Recording>),
    (mut history, mut notices): (ResMut<ScoreHistory>, ResMut<Notices>),
) {
    let mut recording = recording.lock();
    let had_room = !recording.is_full();
    recording.record(&round);
    if had_room && recording.is_full() {
        notices.tell("This round has outgrown a replay file, so its recording stops here.");
    }
    for (scores, snake) in history.0.iter_mut().zip(round.snakes()) {
        if scores.last().is_some_and(|&(_, score)| score != snake.score()) {
            scores.push((round.steps(), snake.score()));
        }
    }
}
