//! What is recorded during the round: its replay, and the scores over time.

use bevy::prelude::*;

use super::{Round, RoundReplaced};
use crate::app::disk::Shared;
use crate::app::notices::Notices;
use crate::replay::{Playback, Recorder};
use crate::rules::{self, Seat};

/// At how many steps the scores of a replay are looked up. The chart shows no more detail.
const SAMPLES: u64 = 200;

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

    /// The history of a replay's first `steps`, for a round that goes on from there.
    pub fn of_replay(playback: &Playback, steps: u64) -> Self {
        let (mut history, mut round) = (Self::default(), playback.start());
        for sample in 0..=SAMPLES {
            playback.seek(&mut round, steps * sample / SAMPLES);
            history.note(&round);
        }
        history
    }

    fn note(&mut self, round: &rules::Round) {
        for (scores, snake) in self.0.iter_mut().zip(round.snakes()) {
            if scores.last().is_none_or(|&(_, score)| score != snake.score()) {
                scores.push((round.steps(), snake.score()));
            }
        }
    }
}

fn begin_history(_: On<RoundReplaced>, round: Res<Round>, mut history: ResMut<ScoreHistory>) {
    *history = default();
    history.note(&round);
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
    history.note(&round);
}
